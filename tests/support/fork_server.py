"""A process that has loaded the `recurring` command, and forks to run it. See `forking.py`.

It has loaded what most commands share. `tests/cli/test_loading.py` starts them afresh, and so shows
an import that one of them lacks.
"""

import gc
import json
import os
import runpy
import select
import sys
from contextlib import suppress
from pathlib import Path

import alembic.command  # noqa: F401

import recurring.cli.restoring
import recurring.cli.tick
import recurring.cli.worker  # noqa: F401
from recurring.cli import main

_status_files = {}


def _write_down_statuses():
    """Only a parent is told how a process ended."""
    for pid in list(_status_files):
        has_ended, status = os.waitpid(pid, os.WNOHANG)
        if not has_ended:
            continue
        # A test that gave up on its command may have removed the folder.
        with suppress(FileNotFoundError):
            _status_files.pop(pid).write_text(str(os.waitstatus_to_exitcode(status)))


def _take_orders(answers):
    """Returns its order in each fork, and None in the server once there are no more."""
    while True:
        _write_down_statuses()
        has_an_order, _, _ = select.select([sys.stdin], [], [], 0.02)
        if not has_an_order:
            continue
        line = sys.stdin.readline()
        if not line:
            return None
        order = json.loads(line)
        pid = os.fork()
        if pid == 0:
            return order
        _status_files[pid] = Path(order["status"])
        print(pid, file=answers, flush=True)


def _become_the_command(order):
    os.setsid()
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
