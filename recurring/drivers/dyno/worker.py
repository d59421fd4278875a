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
from recurring.drivers.dyno.steps import try_with_redis
from recurring.drivers.runner import Runners
from recurring.drivers.sender import Sender
from recurring.drivers.steps import try_step
from recurring.storage.db import db

_RECONNECT_AFTER = 2


class _Worker(SimpleWorker):
    """An RQ worker that does not fork for each job, which would cost more than most jobs do."""

    def execute_job(self, job: Job, queue: Queue) -> None:
        # Jobs carry no data, so an unknown job left by another release can safely run as a tick.
        if not jobs.is_ours(job):
            job.func_name = f"{jobs.__name__}.tick"
        super().execute_job(job, queue)

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        # RQ kills the running job on a second signal. Ignore repeats, because the platform and the
        # supervisor each send a signal.
        if jobs.shutdown.requested():
            return
        jobs.shutdown.request()
        self._stop_requested = True
        if self.get_state() != "busy":
            raise StopRequested

    def check_for_suspension(self, burst: bool) -> None:
        # RQ calls this before each wait. It has not seen a signal that came while it was starting.
        if jobs.shutdown.requested():
            raise StopRequested
        super().check_for_suspension(burst)

    def subscribe(self) -> None:
        """Disables RQ's command channel, which is unused and would need a second connection."""


def work(app: Flask, queue_name: str, supervisor: int) -> None:
    """Runs the queue's jobs until the process is told to stop, or its supervisor dies.

    The process keeps going if Redis is lost, because automations may still be running.
    """
    signal.signal(signal.SIGTERM, lambda *_: jobs.shutdown.request())
    threading.Thread(target=_stop_when_orphaned, args=[supervisor], daemon=True).start()
    with app.app_context():
        # Discard the database connections inherited from the parent, without closing them.
        db.engine.dispose(close=False)
        redis = connect()
    runners = Runners(app, jobs.shutdown)
    jobs.runners = runners
    # Run the sender in the automations worker. In the clock worker, a backlog of ticks would keep
    # it waiting for the GIL.
    sender = None
    if queue_name == AUTOMATIONS:
        sender = Sender(app, jobs.shutdown)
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
            if try_with_redis(app, wait_for_jobs):
                continue
            # While Redis is down no wake-up jobs arrive, so poll for queued runs instead.
            if queue_name == AUTOMATIONS:
                try_step(app, runners.wake)
            time.sleep(_RECONNECT_AFTER)
    runners.wait()
    if sender:
        sender.finish()


def _stop_when_orphaned(supervisor: int) -> None:
    """Waits for the supervisor to die, and then tells this process to stop."""
    while os.getppid() == supervisor:
        time.sleep(1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
