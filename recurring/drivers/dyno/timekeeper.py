"""rq-scheduler, driven a step at a time.

Its own loop polls once a minute, exits when Redis is down, forgets its entries in a flush and
piles up copies of a job while workers are away.
"""

from datetime import UTC, timedelta

from redis import Redis
from rq_scheduler import Scheduler

from recurring import clock
from recurring.drivers.dyno import jobs
from recurring.drivers.dyno.queues import CLOCK, JsonJob, queue_named

# Each entry's id, with its cron line, its job, and the time between two of its jobs.
ENTRIES = {
    "recurring-tick": ("* * * * *", jobs.tick, timedelta(minutes=1)),
    "recurring-catch-up": ("0 * * * *", jobs.upkeep, timedelta(hours=1)),
}


class Timekeeper:
    def __init__(self, redis: Redis) -> None:
        self._queue = queue_named(CLOCK, redis)
        # If this dyno dies with the scheduler's lock, that expires ten seconds after `interval`.
        self._scheduler = Scheduler(CLOCK, interval=1, connection=redis, job_class=JsonJob)
        self._upkeep_wanted = True

    def keep_time(self) -> None:
        """Queues the clock's jobs that are due, unless another dyno is doing so."""
        if not self._scheduler.acquire_lock():
            return
        try:
            self._register_missing()
            if self._upkeep_wanted:
                jobs.send(self._queue, jobs.upkeep)
                self._upkeep_wanted = False
            if self._queue.is_empty():
                self._scheduler.enqueue_jobs()
        finally:
            self._scheduler.remove_lock()

    def _register_missing(self) -> None:
        """Registers each entry that Redis lacks, or has with a wrong time."""
        due_at = {}
        for job, at in self._scheduler.get_jobs(with_times=True):
            # Redis stores a function by its dotted name, and another release may have left its own.
            if jobs.is_ours(job):
                due_at[job.id] = at.replace(tzinfo=UTC)
        for id, (cron, function, period) in ENTRIES.items():
            # An entry that is due later than this was registered before the clock went back.
            latest = clock.now() + period + timedelta(seconds=5)
            if id in due_at and due_at[id] <= latest:
                continue
            self._scheduler.cron(cron, function, id=id, timeout=-1)
            # Registering moves the due time on, so an upkeep covers the minute just passed.
            self._upkeep_wanted = True
