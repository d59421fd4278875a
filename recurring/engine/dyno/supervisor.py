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
from recurring.engine.attempt import attempt
from recurring.engine.dyno.queues import CLOCK, connect
from recurring.engine.dyno.timekeeper import Timekeeper
from recurring.engine.dyno.worker import work
from recurring.engine.heartbeat import Heartbeat

# Platforms kill a dyno 30 seconds after SIGTERM.
_KILL_AFTER = 23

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
        timekeeper = Timekeeper(connect(socket_timeout=3))
        heartbeat.start()
    workers = _Workers(app, [CLOCK])
    log.info("Worker started.")
    while not stopping.is_set():
        if attempt(app, timekeeper.keep_time):
            workers.replace_dead()
        attempt(app, heartbeat.beat)
        # Wakes just after each second begins, and so just after each minute.
        stopping.wait(1.02 - clock.now().microsecond / 1e6)
    workers.stop()
    attempt(app, heartbeat.stop)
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
                self._processes[slot] = fork.Process(target=work, args=(self._app, queue))
                self._processes[slot].start()

    def stop(self) -> None:
        deadline = time.monotonic() + _KILL_AFTER
        for process in self._processes.values():
            process.terminate()
        for process in self._processes.values():
            process.join(max(0, deadline - time.monotonic()))
            process.kill()
