"""One RQ worker process."""

import os
import signal
import threading
import time
from types import FrameType

from flask import Flask
from redis import RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer

from recurring.db import db
from recurring.drivers.dyno import jobs
from recurring.drivers.dyno.queues import JsonJob, connect, queue_named


class _Worker(SimpleWorker):
    """Runs jobs in its own process: forking for each would cost more than most of them do."""

    max_connection_wait_time = 2.0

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


def work(app: Flask, queue_name: str, supervisor: int) -> None:
    """Returns when stopped, or when Redis fails it. The supervisor starts another."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_stop_with, args=[supervisor], daemon=True).start()
    with app.app_context():
        # The parent's connections are not this process's to use or to close.
        db.engine.dispose(close=False)
        redis = connect()
        try:
            _Worker(
                [queue_named(queue_name, redis)],
                connection=redis,
                job_class=JsonJob,
                serializer=JSONSerializer,
            ).work(logging_level="WARNING")
        except (RedisError, StopRequested):
            return


def _stop_with(supervisor: int) -> None:
    while os.getppid() == supervisor:
        time.sleep(1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
