"""The two ways to run, and what can go wrong with each."""

import resource
import signal
import sys
import time
from contextlib import suppress
from datetime import timedelta

import psutil

from benchmarks.chaos.workload import START
from recurring import clock
from tests.support.processes import status_of
from tests.support.servers import wait_until


class System:
    def __init__(self, site, processes, rng, watch, broken):
        self.site, self.processes, self.rng, self.watch, self.broken = (
            site,
            processes,
            rng,
            watch,
            broken,
        )
        self.furthest = START
        self._frozen = None

    def start(self, command):
        module = "benchmarks.chaos.broken" if self.broken else "recurring"
        return self.processes.start([sys.executable, "-m", module, command])

    def jump_the_clock(self):
        self.furthest = max(self.furthest, clock.now())
        self.site.at(max(START, clock.now() + timedelta(minutes=self.rng.randint(-30, 90))))

    def freeze(self, process):
        self.heal()
        self._frozen, self.watch.frozen = process, True
        process.signal_all(signal.SIGSTOP)

    def heal(self):
        if self._frozen:
            self._frozen.signal_all(signal.SIGCONT)
            self._frozen, self.watch.frozen, self.watch.thawed_at = None, False, time.monotonic()


class OnPostgresql(System):
    """A web dyno and two worker dynos."""

    def __init__(self, site, processes, rng, watch, broken, postgres, redis):
        super().__init__(site, processes, rng, watch, broken)
        self.postgres, self.redis = postgres, redis
        self.web = processes.web()
        self.dynos = [self.start("worker").wait_for("Worker started") for _ in range(2)]
        self.faults = [
            *(self.kill_a_worker, self.freeze_a_worker, self.jump_the_clock),
            *(self.flush_redis, self.restart_redis, self.restart_postgresql),
        ]

    def kill_a_worker(self):
        which, how = self.rng.randrange(2), self.rng.choice(["dyno", "child", "child", "web"])
        parent = self.web if how == "web" else self.dynos[which]
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(parent.popen.pid).children()
            if how != "dyno" and children:
                self.rng.choice(children).kill()
                return
        self.dynos[which].kill()
        self.dynos[which] = self.start("worker")

    def freeze_a_worker(self):
        """It stays frozen through the next few faults, holding whatever it held."""
        self.freeze(self.rng.choice(self.dynos))

    def flush_redis(self):
        self.redis.client.flushall()

    def restart_redis(self):
        self.redis.stop()
        self.redis.start()

    def restart_postgresql(self):
        self.postgres.stop()
        self.postgres.start()

    def heal(self):
        super().heal()
        # As a platform restarts a dyno that found the database down as it started.
        self.dynos = [
            self.start("worker") if each.popen.poll() is not None else each for each in self.dynos
        ]


class OnSqlite(System):
    """`recurring serve`."""

    def __init__(self, *setup):
        super().__init__(*setup)
        self._serve()
        self.faults = [
            self.kill_the_server,
            self.freeze_the_server,
            self.jump_the_clock,
            self.fill_the_disk,
        ]

    def kill_the_server(self):
        self.server.kill()
        self._serve()

    def freeze_the_server(self):
        self.freeze(self.server)
        self.site.at(clock.now() + timedelta(minutes=3))
        time.sleep(0.3)
        self.heal()

    def fill_the_disk(self):
        """Every write to a file fails for a while. Unlike a real disk, this needs no root."""
        pid, unlimited = self.server.popen.pid, resource.RLIM_INFINITY
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, unlimited))
        self.site.at(clock.now() + timedelta(minutes=1))
        time.sleep(0.5)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))

    def _serve(self):
        self.server = self.start("serve")
        wait_until(lambda: status_of(f"{self.processes.url}/healthz"))
