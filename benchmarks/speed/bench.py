"""A fresh installation to measure."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import psutil

from benchmarks.speed.workload import Workload
from recurring import clock
from recurring.config import load_settings
from recurring.outages import lock_clock_state
from recurring.site import create_site
from recurring.storage.db import session
from recurring.storage.migrations import migrate
from tests.support.processes import clean_environment


class Bench:
    def __init__(self, folder, postgres, scale):
        """On SQLite, if `postgres` is None."""
        self.folder, self.scale = tempfile.mkdtemp(dir=folder), scale
        self.postgres = postgres
        self.environ = {"RECURRING_DATA_DIR": self.folder, "SECRET_KEY": "k" * 32}
        self.environ |= {"DATABASE_URL": postgres.new_database()} if postgres else {}
        self.app = create_site(load_settings(self.environ))
        with self.app.app_context():
            migrate()

    def scaled(self, size):
        return max(int(size * self.scale), 1)

    def on_fresh_tasks(self, size, run, **kind):
        """Tasks come due on the quarter hour, so a run that crosses one is made again."""
        while True:
            workload = Workload(self.scaled(size), **kind)
            with self.app.app_context():
                workload.store()
                try:
                    return run(workload)
                except (AssertionError, ValueError):
                    if _quarter(clock.now()) == _quarter(workload.now):
                        raise

    def start(self, *args, **environ):
        # Or a `recurring tick` would be timed with the hour's upkeep.
        with self.app.app_context():
            lock_clock_state().last_catch_up_at = clock.now()
            session.commit()
        command = [sys.executable, "-m", "recurring", *map(str, args)]
        return subprocess.Popen(
            command, env=clean_environment() | self.environ | environ, stdout=subprocess.DEVNULL
        )

    def finish(self, *processes):
        """Gives the most memory that any of them used, in MB."""
        peak = 0
        while running := [each for each in processes if each.poll() is None]:
            for each in running:
                with suppress(psutil.NoSuchProcess):
                    peak = max(peak, psutil.Process(each.pid).memory_info().rss)
            time.sleep(0.02)
        assert not any(each.returncode for each in processes)
        return round(peak / 2**20)


def _quarter(moment):
    return int(moment.timestamp()) // (15 * 60)
