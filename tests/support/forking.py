"""Starts `recurring` by forking a process that has already loaded it.

Loading is most of a short command. A fork is still a process of its own, with its own environment,
streams and exit status. The Procfile's and the container's commands always load afresh.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.support.processes import ROOT, Process, Processes, clean_environment
from tests.support.servers import wait_until


class ForkServer:
    def __init__(self, *options):
        """With "--warm" it compiles the pages and the commonest statements too."""
        self._popen = subprocess.Popen(
            [sys.executable, "-m", "tests.support.fork_server", *options],
            cwd=ROOT,
            env=clean_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def start(self, args, environ, stdout, stderr, stdin=os.devnull):
        """The streams are files. Returns a stand-in for `Popen`."""
        stdout.touch()
        stderr.touch()
        status = stdout.with_suffix(".status")
        order = {
            "args": [str(each) for each in args],
            "environ": environ,
            "stdin": stdin,
            "stdout": stdout,
            "stderr": stderr,
            "status": status,
        }
        print(json.dumps(order, default=str), file=self._popen.stdin, flush=True)
        return _Fork(int(self._popen.stdout.readline()), status)

    def run(self, args, environ, stdin=""):
        """Runs a command to its end, as `subprocess.run` does."""
        with tempfile.TemporaryDirectory() as folder:
            given, output, errors = (Path(folder, name) for name in ("in", "out", "errors"))
            given.write_bytes(stdin.encode())
            fork = self.start(args, environ, output, errors, given)
            try:
                status = fork.wait(60)
            finally:
                fork.kill()
            return subprocess.CompletedProcess(args, status, output.read_text(), errors.read_text())

    def close(self):
        self._popen.communicate()


class ForkedProcesses(Processes):
    def __init__(self, site, fork_server):
        super().__init__(site)
        self._fork_server = fork_server

    def recurring(self, *args):
        log = self.next_log()
        fork = self._fork_server.start(args, self.environ(), log, log)
        self.started.append(_ForkedProcess(fork, log))
        return self.started[-1]


class _ForkedProcess(Process):
    def __init__(self, fork, log):
        self.log = log
        self.popen = fork

    def signal_all(self, number):
        # A fork takes a moment to start a group of its own.
        wait_until(self.popen.leads_a_group_or_has_ended)
        super().signal_all(number)


class _Fork:
    def __init__(self, pid, status_file):
        self.pid = pid
        self._status_file = status_file

    def poll(self):
        written = self._status_file.exists() and self._status_file.read_text()
        if written:
            return int(written)
        return None

    def wait(self, seconds=30):
        wait_until(lambda: self.poll() is not None, seconds)
        return self.poll()

    def leads_a_group_or_has_ended(self):
        with suppress(ProcessLookupError):
            return self.poll() is not None or os.getpgid(self.pid) == self.pid
        return True

    def terminate(self):
        self._send(signal.SIGTERM)

    def kill(self):
        self._send(signal.SIGKILL)

    def _send(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)
