"""Real CalDAV clients, on the site's clock.

They have an environment of their own, since installing `caldav` replaces urllib3.
"""

import fcntl
import json
import subprocess
import sys
from functools import partial

from tests.support.processes import ROOT
from tests.support.servers import NotInstalled

FOLDER = ROOT / "tests/dav/clients"
VENV = FOLDER / ".venv"


def install():
    pins, installed = FOLDER / "requirements.txt", VENV / "installed.txt"
    with pins.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if installed.exists() and installed.read_text() == pins.read_text():
            return
        subprocess.run([sys.executable, "-m", "venv", "--clear", "--without-pip", VENV], check=True)
        pip = [sys.executable, "-m", "pip", "--python", VENV / "bin/python", "install"]
        done = subprocess.run([*pip, "--no-compile", "-r", pins], capture_output=True, text=True)
        if done.returncode:
            raise NotInstalled(f"the CalDAV clients could not be installed: {done.stderr[-300:]}")
        installed.write_text(pins.read_text())


def _environ(site):
    clock = {"TEST_CLOCK_FILE": site.clock_file, "PYTHONPATH": ROOT / "tests/support/shifted_clock"}
    return clock | {"HOME": site.folder, "TZ": "UTC", "PYTHONUTF8": "1"}


class Library:
    """Its methods are the functions of `clients/library.py`."""

    def __init__(self, url, account):
        self._process = subprocess.Popen(
            [VENV / "bin/python", FOLDER / "library.py", url, account.email, account.token],
            env=_environ(account.site),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __getattr__(self, name):
        return partial(self._call, name)

    def close(self):
        self._process.kill()
        self._process.communicate()

    def _call(self, *call):
        print(json.dumps(call), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        assert answer, f"the library failed at {call}"
        return json.loads(answer)


class Laptop:
    """todoman, on folders that vdirsyncer keeps in step."""

    def __init__(self, url, account, wins_conflicts=False):
        self._site, self._lists = account.site, account.site.folder / "lists"
        self._lists.mkdir()
        sections = {
            "general": {"status_path": str(self._site.folder / "status")},
            "pair lists": {"a": "here", "b": "there", "collections": ["from b"]},
            "storage here": {"type": "filesystem", "path": str(self._lists), "fileext": ".ics"},
            "storage there": {"type": "caldav", "url": url},
        }
        sections["pair lists"]["metadata"] = ["displayname"]
        if wins_conflicts:
            sections["pair lists"]["conflict_resolution"] = "a wins"
        sections["storage there"] |= {"username": account.email, "password": account.token}
        self._configure(
            "vdirsyncer/config",
            "".join(
                f"[{name}]\n" + "".join(f"{key} = {json.dumps(n)}\n" for key, n in values.items())
                for name, values in sections.items()
            ),
        )
        self._configure("todoman/config.py", f"path = '{self._lists}/*'\ndate_format = '%Y-%m-%d'")
        self._run("vdirsyncer", "discover", answers="y\n" * 9)
        self._run("vdirsyncer", "metasync")

    def sync(self):
        """Gives what it says that it copied or deleted."""
        said = self._run("vdirsyncer", "sync").stderr.splitlines()
        return [each for each in said if not each.startswith("Syncing")]

    def write(self, name, text):
        """Puts a file in the Inbox, as another program on the laptop would."""
        (self._lists / "inbox" / name).write_text(text)

    def todo(self, *arguments):
        return self._run("todo", *map(str, arguments)).stdout

    def open(self):
        """Each one's number, by its title."""
        listed = json.loads(self.todo("--porcelain", "list"))
        found = {each["summary"]: each["id"] for each in listed}
        assert len(found) == len(listed), listed
        return found

    def _configure(self, name, text):
        (file := self._site.folder / ".config" / name).parent.mkdir(parents=True)
        file.write_text(text)

    def _run(self, program, *arguments, answers=""):
        done = subprocess.run(
            [VENV / "bin" / program, *arguments],
            env=_environ(self._site),
            input=answers,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done
