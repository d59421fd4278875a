"""Starts `recurring serve` by forking a process that has already loaded and compiled the site.

Loading takes seconds, which was most of a browser test. A fork is still a process of its own, with
its own database. Tests of how a command starts use `Processes.serve`, which loads afresh.
"""

import gc
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from contextlib import closing
from pathlib import Path

import psutil

import recurring.site
from recurring.cli import main
from tests.support.processes import ROOT, SHIFTED_CLOCK, Process, clean_environment
from tests.support.reuse import share_compiled_code
from tests.support.servers import wait_until
from tests.support.site import Site


class ForkServer:
    def __init__(self):
        self._popen = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=ROOT,
            env=clean_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def serve(self, processes):
        """Returns a running server, which `processes` will end."""
        log = processes.next_log()
        log.touch()
        order = {"environ": processes.environ(), "log": str(log)}
        print(json.dumps(order), file=self._popen.stdin, flush=True)
        pid = int(self._popen.stdout.readline())
        process = ForkedProcess(pid, log)
        processes.started.append(process)
        return process.wait_for("Recurring is running")

    def close(self):
        self._popen.communicate()


class ForkedProcess(Process):
    def __init__(self, pid, log):
        self.log = log
        self.popen = _Fork(pid, _status_file(log))


class _Fork:
    """Stands in for `Popen`. Only a parent is told a status, so the fork writes its own down."""

    def __init__(self, pid, status_file):
        self.pid = pid
        self._status_file = status_file

    def poll(self):
        if psutil.pid_exists(self.pid):
            return None
        if self._status_file.exists():
            return int(self._status_file.read_text())
        return -signal.SIGKILL

    def wait(self, seconds=30):
        wait_until(lambda: self.poll() is not None, seconds)
        return self.poll()

    def terminate(self):
        os.kill(self.pid, signal.SIGTERM)


def _status_file(log):
    return Path(log).with_suffix(".status")


def _warm_up():
    """Uses a site, so that its templates and its commonest statements are compiled."""
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder))) as site:
        site.migrate()
        for name in site.app.jinja_env.list_templates():
            site.app.jinja_env.get_template(name)
        ada = site.account()
        task = ada.task()
        todo = ada.todo(due="2026-03-02")
        site.upkeep("2026-03-03T12:00Z")
        visitor = site.visitor(ada)
        visitor.post("/add", text="Bins every tuesday at 7pm")
        for path in ("/", "/upcoming", "/tasks", "/settings", task, todo):
            visitor.get(path)
        visitor.undo(visitor.post(f"{todo}/act", do="done"))
    # A lock that another thread held would stay locked in the fork.
    wait_until(lambda: threading.active_count() == 1)
    gc.collect()
    gc.freeze()


def _serve(environ, log):
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    output = os.open(log, os.O_WRONLY | os.O_APPEND)
    os.dup2(output, sys.stdout.fileno())
    os.dup2(output, sys.stderr.fileno())
    os.environ.clear()
    os.environ.update(environ)
    runpy.run_path(str(SHIFTED_CLOCK / "sitecustomize.py"))
    create_site = recurring.site.create_site

    def create_warm_site(settings):
        app = create_site(settings)
        share_compiled_code(app)
        return app

    recurring.site.create_site = create_warm_site
    main(["serve"])


def _serve_and_exit(environ, log):
    status = 1
    try:
        _serve(environ, log)
        status = 0
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        _status_file(log).write_text(str(status))
        os._exit(status)


def _take_orders():
    # The site logs to standard output, so the answers go by a copy of it.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    _warm_up()
    # The system then clears away each fork as it ends.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for line in sys.stdin:
        pid = os.fork()
        if pid == 0:
            answers.close()
            _serve_and_exit(**json.loads(line))
        print(pid, file=answers, flush=True)


if __name__ == "__main__":
    _take_orders()
