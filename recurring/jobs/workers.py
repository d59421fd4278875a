"""Names a worker process as "host:pid:start time", so its host can check that it is alive."""

import os
import socket
from contextlib import suppress
from functools import cache

import psutil


def own_name() -> str:
    return _name_of_pid(os.getpid())


@cache
def _name_of_pid(pid: int) -> str:
    return _name(psutil.Process(pid))


def is_running_here(name: str) -> bool:
    """Returns whether the named process is alive on this machine, and not frozen."""
    with suppress(psutil.Error, ValueError, IndexError):
        process = psutil.Process(int(name.split(":")[1]))
        is_halted = process.status() in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)
        return name == _name(process) and not is_halted
    return False


def _name(process: psutil.Process) -> str:
    # Include the start time, because a restarted container's process often gets the same pid.
    return f"{socket.gethostname()}:{process.pid}:{process.create_time():.0f}"
