"""The worker dyno's main process: queues the clock's jobs, and restarts dead RQ workers."""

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
from recurring.drivers.dyno.steps import try_with_redis
from recurring.drivers.dyno.timekeeper import Timekeeper
from recurring.drivers.dyno.worker import work
from recurring.drivers.heartbeat import Heartbeat
from recurring.drivers.steps import try_step
from recurring.drivers.waiting_work import WaitingWork
from recurring.jobs.queue import startable

# Platforms kill a dyno 30 seconds after SIGTERM.
_KILL_AFTER = 23
# The most wake-up jobs to send at once. A single job makes a dyno start all the runs it can.
_WAKE_AT_ONCE = 8

log = logging.getLogger(__name__)


def run_dyno(app: Flask) -> None:
    """Keeps time and supervises the RQ workers, until SIGTERM or SIGINT."""
    # rq-scheduler evaluates cron in the process's time zone, and would stall when DST ends.
    os.environ["TZ"] = "UTC"
    time.tzset()
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())

    heartbeat = Heartbeat("worker")
    with app.app_context():
        redis = connect(socket_timeout=3)
        heartbeat.start()
    timekeeper = Timekeeper(redis)
    automations = queue_named(AUTOMATIONS, redis)
    waiting_work = WaitingWork(app)
    workers = _Workers(app, [CLOCK, AUTOMATIONS])

    def wake_runners() -> None:
        """Sends a job for each run that can start, which also replaces any that Redis lost."""
        if automations.is_empty():
            for _ in range(startable(clock.now(), _WAKE_AT_ONCE)):
                jobs.send(automations, jobs.take_runs)

    log.info("Worker started.")
    while not stopping.is_set():
        if try_with_redis(app, timekeeper.keep_time):
            workers.replace_dead()
            if waiting_work.has_queued_runs():
                try_with_redis(app, wake_runners)
        if heartbeat.is_due():
            try_step(app, heartbeat.beat)
        # The loop wakes just after each second begins, and so just after each minute does.
        stopping.wait(1.02 - clock.now().microsecond / 1e6)
    workers.stop()
    try_step(app, heartbeat.stop)
    log.info("Worker stopped.")


class _Workers:
    """One RQ worker process for each queue."""

    def __init__(self, app: Flask, queues: list[str]) -> None:
        self._app = app
        self._queues = queues
        self._processes: dict[str, BaseProcess] = {}

    def replace_dead(self) -> None:
        """Starts a worker for each queue that has no living one."""
        for queue in self._queues:
            process = self._processes.get(queue)
            if process and process.is_alive():
                continue
            # A forked worker starts with the application already loaded.
            fork = multiprocessing.get_context("fork")
            process = fork.Process(target=work, args=(self._app, queue, os.getpid()))
            self._processes[queue] = process
            process.start()

    def stop(self) -> None:
        """Asks the workers to stop, and kills any that has not by the deadline."""
        deadline = time.monotonic() + _KILL_AFTER
        for process in self._processes.values():
            process.terminate()
        for process in self._processes.values():
            process.join(max(0, deadline - time.monotonic()))
            process.kill()
