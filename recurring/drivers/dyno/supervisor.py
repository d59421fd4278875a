"""The worker dyno's main process: it keeps time, and keeps its RQ workers alive."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from multiprocessing.process import BaseProcess

from flask import Flask

from recurring import clock
from recurring.drivers.dyno import jobs
from recurring.drivers.dyno.queues import AUTOMATIONS, CLOCK, connect, queue_named
from recurring.drivers.dyno.timekeeper import Timekeeper
from recurring.drivers.dyno.worker import work
from recurring.drivers.heartbeat import Heartbeat
from recurring.drivers.steps import try_step
from recurring.jobs.queue import startable

# Platforms kill a dyno 30 seconds after SIGTERM.
_KILL_AFTER = 23
# Each dyno takes one, and starts as many runs as it has room for.
_WAKE_AT_ONCE = 8

log = logging.getLogger(__name__)


def run_dyno(app: Flask) -> None:
    # rq-scheduler reads cron in the process's zone, and would stall when its clocks go back.
    os.environ["TZ"] = "UTC"
    time.tzset()
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())

    heartbeat = Heartbeat("worker")
    with app.app_context():
        redis = connect(socket_timeout=3)
        heartbeat.start()
    timekeeper, automations = Timekeeper(redis), queue_named(AUTOMATIONS, redis)
    workers = _Workers(app, [CLOCK, AUTOMATIONS])

    def wake_runners() -> None:
        """Asked of the database each second, so whatever Redis has lost is sent again."""
        if automations.is_empty():
            for _ in range(startable(clock.now(), _WAKE_AT_ONCE)):
                jobs.send(automations, jobs.take_runs)

    log.info("Worker started.")
    while not stopping.is_set():
        if try_step(app, timekeeper.keep_time):
            workers.replace_dead()
            try_step(app, wake_runners)
        try_step(app, heartbeat.beat)
        # Wakes just after each second begins, and so just after each minute.
        stopping.wait(1.02 - clock.now().microsecond / 1e6)
    workers.stop()
    try_step(app, heartbeat.stop)
    log.info("Worker stopped.")


class _Workers:
    def __init__(self, app: Flask, queues: list[str]) -> None:
        self._app = app
        self._queues = queues
        self._processes: dict[int, BaseProcess] = {}

    def replace_dead(self) -> None:
        for slot, queue in enumerate(self._queues):
            if slot not in self._processes or not self._processes[slot].is_alive():
                # Forked, so that each starts with the application already loaded.
                fork = multiprocessing.get_context("fork")
                self._processes[slot] = fork.Process(
                    target=work, args=(self._app, queue, os.getpid())
                )
                self._processes[slot].start()

    def stop(self) -> None:
        deadline = time.monotonic() + _KILL_AFTER
        for process in self._processes.values():
            process.terminate()
        for process in self._processes.values():
            process.join(max(0, deadline - time.monotonic()))
            process.kill()
