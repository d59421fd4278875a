"""Releasing memory left over from earlier imports, before a large import begins.

A preview and its import are two requests, usually on different threads. The C allocator keeps freed
memory for the thread that freed it, so without this the import would double the usage.
"""

import ctypes
import gc


def release_unused_memory() -> None:
    # An import's objects refer to one another, so only a full collection frees them.
    gc.collect()
    # Only glibc has this function, and other C libraries have less need of it.
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None)
    if trim:
        trim(0)
