"""Real processes of an installation, on its clock."""

import os
import signal
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.servers import free_port, wait_until

ROOT = Path(__file__).parents[2]
SHIFTED_CLOCK = Path(__file__).parent / "shifted_clock"
SETTINGS = ("RECURRING_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "PORT", "WEB_CONCURRENCY")


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}


def status_of(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        return direct.open(url, timeout=10).status
    except urllib.error.HTTPError as error:
        return error.code
    except OSError:
        return None


class Process:
    def __init__(self, command, environ, log, cwd=ROOT, **options):
        self.log = log
        with log.open("w") as output:
            self.popen = subprocess.Popen(
                command,
                env=environ,
                cwd=cwd,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **options,
            )

    @property
    def output(self):
        return self.log.read_text()

    def wait_for(self, text):
        wait_until(lambda: text in self.output or self.popen.poll() is not None)
        assert text in self.output, self.output
        return self

    def finish(self, seconds=60):
        assert self.popen.wait(seconds) == 0, self.output
        return self.output

    def stop(self):
        self.popen.terminate()
        return self.finish(30)

    def signal_all(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)

    def kill(self):
        """Waits for its children too, since Redis would hand a job to one that is still dying."""
        self.signal_all(signal.SIGKILL)
        self.popen.wait()
        wait_until(lambda: not any(map(self._is_alive_in_its_group, psutil.pids())))

    def _is_alive_in_its_group(self, pid):
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            is_its = os.getpgid(pid) == self.popen.pid
            return is_its and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        return False


class Processes:
    def __init__(self, site):
        self.site = site
        self.started = []
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._programs = Path(sys.executable).parent
        self._python_path = str(SHIFTED_CLOCK)

    def use_python_in(self, venv):
        """It has no time-machine, so its processes run on the real clock."""
        self._programs, self._python_path = venv / "bin", ""

    def close(self):
        for process in self.started:
            process.kill()

    def environ(self):
        own = {
            "PORT": str(self.port),
            "PATH": f"{self._programs}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": self._python_path,
            "TEST_CLOCK_FILE": str(self.site.clock_file),
        }
        return clean_environment() | self.site.environ | own

    def next_log(self):
        return self.site.folder / f"process-{len(self.started)}.log"

    def start(self, command, **options):
        self.started.append(Process(command, self.environ(), self.next_log(), **options))
        return self.started[-1]

    def recurring(self, *args, **options):
        return self.start([sys.executable, "-m", "recurring", *args], **options)

    def serve(self, **options):
        return self.recurring("serve", **options).wait_for("Recurring is running")

    def procfile(self, name):
        lines = dict(line.split(": ", 1) for line in (ROOT / "Procfile").read_text().splitlines())
        # Given a PORT, gunicorn would listen on every interface.
        loopback = f" --bind 127.0.0.1:{self.port}" if name == "web" else ""
        return self.start(["sh", "-c", f"exec {lines[name]}{loopback}"])

    def web(self):
        process = self.procfile("web")
        wait_until(lambda: status_of(f"{self.url}/healthz"))
        return process

    def worker(self):
        return self.procfile("worker").wait_for("Worker started")
