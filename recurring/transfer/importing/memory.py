"""Freeing what earlier imports left in a process, before a large one begins.

A preview and its import are two requests, usually on two threads. The C library keeps what a
thread has freed for that thread, so the second would otherwise take as much memory again.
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
