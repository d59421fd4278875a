"""Runs a script, and sees that it and all its children end: `warden.py SECONDS SILENCE SCRIPT`.

They end when the script exits, when the time is up, or when standard input closes or falls silent,
as it does if the worker dies or freezes. This is a process of its own so that it outlives either.
"""

import ctypes
import os
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

_PR_SET_CHILD_SUBREAPER = 36


def main(seconds: float, silence: float, path: str) -> int:
    deadline, heard = time.monotonic() + seconds, time.monotonic()
    # A platform signals every process at once, and the worker decides when the script must end.
    # The script inherits this.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform == "linux":
        # Children that detach themselves then become ours, and not init's.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        script = subprocess.Popen([path], stdin=subprocess.DEVNULL, process_group=0)
    except OSError as error:
        print(f"The script could not start: {error.strerror}.")
        return 126
    while script.poll() is None and time.monotonic() < min(deadline, heard + silence):
        if select.select([sys.stdin], [], [], 0.02)[0]:
            if not os.read(sys.stdin.fileno(), 1024):
                break
            heard = time.monotonic()
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(script.pid, signal.SIGKILL)
    script.kill()
    status = script.wait()
    _end_orphans()
    return status if status >= 0 else 128 - status


def _end_orphans() -> None:
    """Each one that dies hands us its own children."""
    while orphans := _children():
        for pid in orphans:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _children() -> list[int]:
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == os.getpid():
                found.append(int(stat.parent.name))
    return found


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]), float(sys.argv[2]), sys.argv[3]))
