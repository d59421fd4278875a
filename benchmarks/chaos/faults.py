"""The two ways to run, and what can go wrong with each."""

import resource
import signal
import time
from contextlib import suppress

import psutil

from tests.support.processes import status_of
from tests.support.servers import wait_until


class System:
    def __init__(self, processes, timeline, rng, watch):
        self.processes, self.timeline, self.rng, self.watch = processes, timeline, rng, watch
        self.release = self._frozen = None

    def suffer(self, step):
        self.timeline.move(step.minutes)
        time.sleep(self.rng.uniform(0, 0.6))
        if step.fault == "jump_the_clock":
            self.timeline.move(step.jump)
        else:
            getattr(self, step.fault)()

    def freeze(self, process):
        self.heal()
        self._frozen, self.watch.frozen = process, True
        process.signal_all(signal.SIGSTOP)

    def heal(self):
        if self._frozen:
            self._frozen.signal_all(signal.SIGCONT)
            self._frozen, self.watch.frozen, self.watch.thawed_at = None, False, time.monotonic()

    def die(self):
        """Gives what it leaves behind, besides the database."""
        self.processes.close()
        return {}

    def _start(self, command):
        return self.release.start(self.processes, command)

    def _wait_for_the_web(self):
        wait_until(lambda: status_of(f"{self.processes.url}/healthz"))


class OnPostgresql(System):
    """A web dyno and two worker dynos."""

    faults = (
        *("kill_a_worker", "freeze_a_worker", "jump_the_clock"),
        *("flush_redis", "restart_redis", "restart_postgresql"),
    )

    def __init__(self, *setup, postgres, redis):
        super().__init__(*setup)
        self.postgres, self.redis = postgres, redis

    def run(self, release):
        self.release, self.web = release, release.start_web(self.processes)
        self.dynos = [self._start("worker") for _ in range(2)]
        for each in self.dynos:
            each.wait_for("Worker started")
        self._wait_for_the_web()

    def kill_a_worker(self):
        which, how = self.rng.randrange(2), self.rng.choice(["dyno", "child", "child", "web"])
        parent = self.web if how == "web" else self.dynos[which]
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(parent.popen.pid).children()
            if how != "dyno" and children:
                self.rng.choice(children).kill()
                return
        self.dynos[which].kill()
        self.dynos[which] = self._start("worker")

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
            self._start("worker") if each.popen.poll() is not None else each for each in self.dynos
        ]

    def die(self):
        """With jobs both scheduled and queued, since its RQ workers are stopped first."""

        def has_left_both():
            self.heal()
            for dyno in self.dynos:
                with suppress(psutil.NoSuchProcess):
                    for child in psutil.Process(dyno.popen.pid).children():
                        child.suspend()
            self.timeline.move(1)
            time.sleep(1)
            return all(self._jobs().values())

        wait_until(has_left_both, 60)
        super().die()
        return {"left_in_redis": self._jobs()}

    def _jobs(self):
        redis = self.redis.client
        return {
            "scheduled": redis.zcard("rq:scheduler:scheduled_jobs"),
            "queued": redis.llen("rq:queue:recurring-clock"),
        }


class OnSqlite(System):
    """`recurring serve`."""

    faults = ("kill_the_server", "freeze_the_server", "jump_the_clock", "fill_the_disk")

    def run(self, release):
        self.release = release
        self.server = self._start("serve")
        self._wait_for_the_web()

    def kill_the_server(self):
        self.server.kill()
        self.run(self.release)

    def freeze_the_server(self):
        self.freeze(self.server)
        self.timeline.move(3)
        time.sleep(0.3)
        self.heal()

    def fill_the_disk(self):
        """Every write to a file fails for a while. Unlike a real disk, this needs no root."""
        pid, unlimited = self.server.popen.pid, resource.RLIM_INFINITY
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, unlimited))
        self.timeline.move(1)
        time.sleep(0.5)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
