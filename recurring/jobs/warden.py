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
    """Returns the script's exit status, as a shell would give it."""
    heard_at = time.monotonic()
    deadline = heard_at + seconds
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
    while script.poll() is None and time.monotonic() < min(deadline, heard_at + silence):
        if select.select([sys.stdin], [], [], 0.02)[0]:
            if not os.read(sys.stdin.fileno(), 1024):
                break
            heard_at = time.monotonic()
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(script.pid, signal.SIGKILL)
    script.kill()
    status = script.wait()
    _end_orphans()
    if status < 0:
        # It was ended by a signal.
        return 128 - status
    return status


def _end_orphans() -> None:
    """Kills this process's children until it has none. Each that dies hands over its own."""
    while orphans := _children():
        for pid in orphans:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _children() -> list[int]:
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            # The process's name ends at the last bracket. Its state and its parent follow.
            after_name = stat.read_bytes().rpartition(b")")[2].split()
            if int(after_name[1]) == os.getpid():
                found.append(int(stat.parent.name))
    return found


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]), float(sys.argv[2]), sys.argv[3]))
