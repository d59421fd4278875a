"""Queues the clock's jobs with rq-scheduler, which the supervisor calls one step at a time.

rq-scheduler's own loop is not used because it polls only once a minute, exits when Redis is down,
loses its entries when Redis is flushed, and piles up copies of a job while workers are down.
"""

from datetime import UTC, datetime, timedelta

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
    """Keeps `ENTRIES` registered with rq-scheduler, and queues their jobs when due."""

    def __init__(self, redis: Redis) -> None:
        self._queue = queue_named(CLOCK, redis)
        # If this dyno dies holding the scheduler's lock, the lock expires after `interval` + 10 s.
        self._scheduler = Scheduler(CLOCK, interval=1, connection=redis, job_class=JsonJob)
        self._upkeep_wanted = True

    def keep_time(self) -> None:
        """Queues the clock's jobs that are due, unless another dyno is doing so."""
        if self._has_nothing_to_do() or not self._scheduler.acquire_lock():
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

    def _has_nothing_to_do(self) -> bool:
        """Returns whether every entry is in Redis and still to come. It costs one command."""
        if self._upkeep_wanted:
            return False
        key = self._scheduler.scheduled_jobs_key
        due_at = dict(self._scheduler.connection.zrange(key, 0, -1, withscores=True))
        now = clock.now()
        return all(
            now.timestamp() < due_at.get(id.encode(), 0) <= _latest(period).timestamp()
            for id, (_, _, period) in ENTRIES.items()
        )

    def _register_missing(self) -> None:
        """Registers each entry that Redis lacks, or has with a wrong time."""
        due_at = {}
        for job, at in self._scheduler.get_jobs(with_times=True):
            # Jobs name their function by dotted path. Ignore entries left by another release, so
            # that they are registered again below.
            if jobs.is_ours(job):
                due_at[job.id] = at.replace(tzinfo=UTC)
        for id, (cron, function, period) in ENTRIES.items():
            if id in due_at and due_at[id] <= _latest(period):
                continue
            self._scheduler.cron(cron, function, id=id, timeout=-1)
            # Registering schedules the next run, which may skip a run that was just due. Queue an
            # upkeep to cover it.
            self._upkeep_wanted = True


def _latest(period: timedelta) -> datetime:
    """Returns the latest that an entry can be due, unless the clock has gone back."""
    return clock.now() + period + timedelta(seconds=5)
