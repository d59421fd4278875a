"""Naming the process that carries out a run, so that its machine can tell whether it lives."""

import os
import socket
from contextlib import suppress

import psutil


def own_name() -> str:
    return _name(psutil.Process(os.getpid()))


def is_running_here(name: str) -> bool:
    """Returns whether the named process is alive on this machine, and not frozen."""
    with suppress(psutil.Error, ValueError, IndexError):
        process = psutil.Process(int(name.split(":")[1]))
        is_halted = process.status() in (psutil.STATUS_STOPPED, psutil.STATUS_ZOMBIE)
        return name == _name(process) and not is_halted
    return False


def _name(process: psutil.Process) -> str:
    # The name includes when it began, since a container's next process has the same pid.
    return f"{socket.gethostname()}:{process.pid}:{process.create_time():.0f}"
