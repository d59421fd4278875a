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

ENTRIES = {
    "recurring-tick": ("* * * * *", jobs.tick, timedelta(minutes=1)),
    "recurring-catch-up": ("0 * * * *", jobs.upkeep, timedelta(hours=1)),
}


class Timekeeper:
    def __init__(self, redis: Redis) -> None:
        self._queue = queue_named(CLOCK, redis)
        # Its lock expires ten seconds after `interval`, should this dyno die holding it.
        self._scheduler = Scheduler(CLOCK, interval=1, connection=redis, job_class=JsonJob)
        self._upkeep_wanted = True

    def keep_time(self) -> None:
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
        entries = self._scheduler.get_jobs(with_times=True)
        # Redis holds a function by its dotted name, and another release may have left its own.
        due = {job.id: at.replace(tzinfo=UTC) for job, at in entries if jobs.is_ours(job)}
        for id, (cron, job, period) in ENTRIES.items():
            # Due further off than its period, an entry was registered before the clock went back.
            if id not in due or due[id] > clock.now() + period + timedelta(seconds=5):
                self._scheduler.cron(cron, job, id=id, timeout=-1)
                # Registering moves the due time on, and the minute just passed may be lost.
                self._upkeep_wanted = True
