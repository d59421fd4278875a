"""One RQ worker process."""

import os
import signal
import threading
import time
from contextlib import suppress
from types import FrameType

from flask import Flask
from rq import Queue, SimpleWorker
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer

from recurring.drivers.daily_backup import DailyBackup
from recurring.drivers.dyno import jobs
from recurring.drivers.dyno.queues import AUTOMATIONS, JsonJob, connect, queue_named
from recurring.drivers.runner import Runners
from recurring.drivers.sender import Sender
from recurring.drivers.steps import try_step
from recurring.storage.db import db

_RECONNECT_AFTER = 2


class _Worker(SimpleWorker):
    """Runs jobs in its own process: forking for each would cost more than most of them do."""

    def execute_job(self, job: Job, queue: Queue) -> None:
        # A job only says "look at the database", so one left by another release is a tick.
        if not jobs.is_ours(job):
            job.func_name = f"{jobs.__name__}.tick"
        super().execute_job(job, queue)

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        # RQ takes a second signal as "kill the job", and both platform and supervisor send one.
        if jobs.shutdown.requested():
            return
        jobs.shutdown.request()
        self._stop_requested = True
        if self.get_state() != "busy":
            raise StopRequested

    def subscribe(self) -> None:
        """Nobody sends it commands, and listening for them would take a second connection."""


def work(app: Flask, queue_name: str, supervisor: int) -> None:
    """Returns when stopped. Losing Redis does not end it, since runs may be going."""
    signal.signal(signal.SIGTERM, lambda *_: jobs.shutdown.request())
    threading.Thread(target=_stop_with, args=[supervisor], daemon=True).start()
    with app.app_context():
        # The parent's connections are not this process's to use or to close.
        db.engine.dispose(close=False)
        redis = connect()
    jobs.runners = runners = Runners(app, jobs.shutdown)
    # Not beside the clock, whose backlog would keep it waiting for the interpreter.
    sender = Sender(app, jobs.shutdown) if queue_name == AUTOMATIONS else None
    if sender:
        sender.start()
        DailyBackup(app, jobs.shutdown).start()

    def wait_for_jobs() -> None:
        queues = [queue_named(queue_name, redis)]
        worker = _Worker(queues, connection=redis, job_class=JsonJob, serializer=JSONSerializer)
        worker.max_connection_wait_time = _RECONNECT_AFTER
        with suppress(StopRequested):
            worker.work(logging_level="WARNING")

    with suppress(StopRequested):
        while not jobs.shutdown.requested():
            if not try_step(app, wait_for_jobs):
                if queue_name == AUTOMATIONS:
                    try_step(app, runners.wake)
                time.sleep(_RECONNECT_AFTER)
    runners.wait()
    if sender:
        sender.finish()


def _stop_with(supervisor: int) -> None:
    while os.getppid() == supervisor:
        time.sleep(1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
