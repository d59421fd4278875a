"""The code that the processes run: this checkout's, a broken copy of it, or an earlier commit's."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from benchmarks.chaos.expected import Person
from tests.support.processes import ROOT
from tests.support.site import PASSWORD

# The commands, which every release has, in one process since each is slow to start.
_ADD_ACCOUNTS = f"""
import io, sys
from recurring.cli import main
main(["migrate"])
for name, zone in zip(sys.argv[1::2], sys.argv[2::2]):
    email, sys.stdin = name + "@example.com", io.StringIO({PASSWORD!r})
    main(["user", "add", email, "--zone", zone, "--password-stdin"])
    print("Token:", end=" ")
    main(["token", email])
"""


class Release(NamedTuple):
    folder: Path = ROOT
    module: str = "recurring"
    wsgi: str = "app:app"

    @classmethod
    def broken(cls):
        return cls(ROOT, "benchmarks.chaos.broken", "benchmarks.chaos.broken:app")

    @classmethod
    def at(cls, commit, folder):
        """It runs on the packages that are installed here."""
        folder.mkdir()
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        return cls(folder)

    def start(self, processes, command):
        return processes.start([sys.executable, "-m", self.module, command], cwd=self.folder)

    def start_web(self, processes):
        lines = (self.folder / "Procfile").read_text().splitlines()
        web = dict(line.split(": ", 1) for line in lines)["web"].replace("app:app", self.wsgi)
        command = f"exec {web} --bind 127.0.0.1:{processes.port}"
        return processes.start(["sh", "-c", command], cwd=self.folder)

    def install(self, processes, zones):
        """Makes the database, and an account for each name in `zones`."""
        pairs = [each for pair in zones.items() for each in pair]
        command = [sys.executable, "-c", _ADD_ACCOUNTS, *pairs]
        lines = processes.start(command, cwd=self.folder).finish(120).splitlines()
        tokens = [line.split()[1] for line in lines if line.startswith("Token:")]
        return [
            Person(name, ZoneInfo(zone), token)
            for (name, zone), token in zip(zones.items(), tokens, strict=True)
        ]
