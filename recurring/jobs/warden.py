"""Runs a script and cleans up all its processes. Usage: `warden.py SECONDS SILENCE SCRIPT`.

The script and its descendants are killed when the script exits, when SECONDS have passed, or when
stdin closes or receives nothing for SILENCE seconds. The last two mean that the worker has died,
frozen or aborted the run. The warden is a separate process so that it still works in those cases.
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
    # Ignore SIGTERM: a hosting platform sends it to every process at once, but the worker should
    # decide when the script ends. The script inherits this setting.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform == "linux":
        # Become a subreaper, so that orphaned descendants are reparented to this process instead of
        # init.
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
    """Kills child processes until none remain. A killed child's children are reparented to us."""
    while orphans := _children():
        for pid in orphans:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


def _children() -> list[int]:
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            # The format is "pid (name) state ppid ...", and the name may itself contain ")".
            after_name = stat.read_bytes().rpartition(b")")[2].split()
            if int(after_name[1]) == os.getpid():
                found.append(int(stat.parent.name))
    return found


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]), float(sys.argv[2]), sys.argv[3]))
