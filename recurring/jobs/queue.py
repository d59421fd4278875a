"""The queue of automation runs. The database holds it, and settles every race over it."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.clock import minute_of
from recurring.jobs.health import Trouble, went_wrong, will_be_missed
from recurring.outages import OUTAGE_AFTER, read_clock_state
from recurring.storage import bulk
from recurring.storage.db import advisory_lock, count, locked, session
from recurring.tasks.run import QUEUED, RUNNING, Run, drop_queued, run_by_hand
from recurring.tasks.task import Task

MISSED_RUNS_KEPT = 20
IN_ORDER = (Run.due_at, Run.task_id)

# Long enough for a runner that is about to be free to take a run.
_MOMENT = timedelta(seconds=5)
_LONGEST_RUN = timedelta(days=2)

_going = aliased(Run)
_is_going = _going.status == sa.literal_column("'running'")
_OF_ITS_ACCOUNT = (_going.user_id == Run.user_id, _is_going)
_its_task = aliased(Task)
_WAITS_FOR_OUTAGE = sa.exists().where(_its_task.id == Run.task_id, _its_task.missed == "latest")


def next_to_start(now: datetime, spare: bool = False) -> Run | None:
    """Locks the oldest run that can start, of an account that has the fewest going."""
    if spare:
        advisory_lock("spare runners")
    ready = sa.select(Run).where(*_can_start(now, spare)).limit(1)
    going = sa.select(sa.func.count()).where(*_OF_ITS_ACCOUNT).scalar_subquery()
    # The first is the usual case, and reads one entry of an index where the second sorts.
    for query in (ready.where(~sa.exists().where(*_OF_ITS_ACCOUNT)), ready.order_by(going)):
        if run := session.scalar(locked(query.order_by(*IN_ORDER), skip=True)):
            return run
    return None


def startable(now: datetime, at_most: int, spare: bool = False) -> int:
    """Looks without locking, so that idle workers can ask often."""
    found = sa.select(Run.id).where(*_can_start(now, spare)).limit(at_most)
    return len(session.scalars(found).all())


def longest_wait(now: datetime) -> float:
    """In seconds, among the runs that could start."""
    since = session.scalar(sa.select(sa.func.min(Run.created_at)).where(*_can_start(now)))
    return max((now - since).total_seconds(), 0) if since else 0


def is_stalled(now: datetime) -> bool:
    """Runs have been waiting for minutes, though none is going."""
    if longest_wait(now) <= OUTAGE_AFTER.total_seconds() or count(Run, RUNNING):
        return False
    # One that has just ended may have been what they waited for.
    lately = (Run.status.in_(("succeeded", "failed")), Run.due_at > now - _LONGEST_RUN)
    return not count(Run, *lately, Run.worker.is_not(None), Run.ended_at > now - _MOMENT)


def _can_start(now: datetime, spare: bool = False) -> list[sa.ColumnElement[bool]]:
    conditions = [QUEUED, ~sa.exists().where(_going.task_id == Run.task_id, _is_going)]
    if read_clock_state().in_outage(now):
        # A worker that wakes before the clock must not start what the clock is about to clear.
        conditions.append(_WAITS_FOR_OUTAGE)
    if spare:
        conditions += [Run.created_at <= now - _MOMENT, ~sa.exists().where(*_OF_ITS_ACCOUNT)]
    return conditions


def enqueue_now(task: Task, now: datetime) -> Run:
    """The caller holds the task."""
    if count(Run, Run.task_id == task.id, QUEUED):
        return run_by_hand(task, now, "skipped", "merged")
    return run_by_hand(task, now, "queued")


def clear_after_outage(now: datetime, restart: bool) -> None:
    # Short of a restart, whatever is this new was asked for by hand as the outage ended.
    waited = Run.created_at <= (now if restart else now - OUTAGE_AFTER)
    _drop("outage", now, waited, ~_WAITS_FOR_OUTAGE)


def trim(now: datetime) -> None:
    """Each account keeps its oldest missed runs."""
    place = sa.func.row_number().over(partition_by=Run.user_id, order_by=IN_ORDER).label("place")
    missed = sa.select(Run.id, place).where(QUEUED, Run.due_at < minute_of(now)).subquery()
    beyond = sa.select(missed.c.id).where(missed.c.place > MISSED_RUNS_KEPT)
    if session.scalar(beyond.limit(1)):
        _drop("queue_full", now, Run.id.in_(beyond))


def _drop(reason: str, now: datetime, *which: sa.ColumnElement[bool]) -> None:
    # Their health may change, and a task's lock comes before its run's.
    theirs = Task.id.in_(sa.select(Run.task_id).where(QUEUED, *which))
    tasks = sa.select(Task.id, Task.next_run_at).where(theirs).order_by(Task.id)
    following = dict(session.execute(locked(tasks)).all())
    dropped = drop_queued(reason, bulk.among(Run.task_id, following), *which)
    went_wrong(
        {id: Trouble(reason) for id, at in dropped if will_be_missed(at, at, following[id])}, now
    )
