"""A process that has loaded the `recurring` command, and forks to run it. See `forking.py`.

It loads only what the command itself does, so a fork shows an import that a command lacks.
"""

import gc
import json
import os
import runpy
import signal
import sys
from contextlib import suppress
from pathlib import Path

from recurring.cli import main

_status_files = {}


def _write_down_statuses(*_):
    """Only a parent is told how a process ended."""
    with suppress(ChildProcessError):
        while True:
            pid, status = os.waitpid(-1, os.WNOHANG)
            if pid == 0:
                return
            _status_files.pop(pid).write_text(str(os.waitstatus_to_exitcode(status)))


def _take_orders(answers):
    """Returns its order in each fork, and None in the server once there are no more."""
    signal.signal(signal.SIGCHLD, _write_down_statuses)
    for line in sys.stdin:
        order = json.loads(line)
        # A fork may end before it has been noted.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
        pid = os.fork()
        if pid == 0:
            return order
        _status_files[pid] = Path(order["status"])
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])
        print(pid, file=answers, flush=True)
    return None


def _become_the_command(order):
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])
    _redirect(sys.stdin, order["stdin"], os.O_RDONLY)
    _redirect(sys.stdout, order["stdout"], os.O_WRONLY | os.O_APPEND)
    _redirect(sys.stderr, order["stderr"], os.O_WRONLY | os.O_APPEND)
    os.environ.clear()
    os.environ.update(order["environ"])
    if "TEST_CLOCK_FILE" in os.environ:
        runpy.run_path(str(Path(__file__).parent / "shifted_clock/sitecustomize.py"))
    main(order["args"])


def _redirect(stream, path, flags):
    opened = os.open(path, flags)
    os.dup2(opened, stream.fileno())
    os.close(opened)


def _run():
    # The site logs to standard output, so the answers go by a copy of it.
    with os.fdopen(os.dup(sys.stdout.fileno()), "w") as answers:
        _redirect(sys.stdout, os.devnull, os.O_WRONLY)
        if "--warm" in sys.argv:
            from tests.support.warm_site import warm_up

            warm_up()
        sys.stdout.flush()
        gc.freeze()
        order = _take_orders(answers)
    if order:
        _become_the_command(order)


if __name__ == "__main__":
    _run()
