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
_IS_GOING = _going.status == sa.literal_column("'running'")
_GOING_FOR_ITS_ACCOUNT = (_going.user_id == Run.user_id, _IS_GOING)
_ACCOUNT_IS_IDLE = ~sa.exists().where(*_GOING_FOR_ITS_ACCOUNT)
_TASK_IS_IDLE = ~sa.exists().where(_going.task_id == Run.task_id, _IS_GOING)
_its_task = aliased(Task)
_OUTLASTS_AN_OUTAGE = sa.exists().where(_its_task.id == Run.task_id, _its_task.missed == "latest")


def next_to_start(now: datetime, spare: bool = False) -> Run | None:
    """Locks and returns the oldest run that can start, of an account that has the fewest going.

    A `spare` runner takes only a run that has waited, of an account that has none going.
    """
    if spare:
        advisory_lock("spare runners")
    ready = sa.select(Run).where(*_can_start(now, spare)).limit(1)
    # This is the usual case. It reads one entry of an index, where the next query has to sort.
    of_an_idle_account = ready.where(_ACCOUNT_IS_IDLE).order_by(*IN_ORDER)
    if run := session.scalar(locked(of_an_idle_account, skip=True)):
        return run
    going = sa.select(sa.func.count()).where(*_GOING_FOR_ITS_ACCOUNT).scalar_subquery()
    return session.scalar(locked(ready.order_by(going, *IN_ORDER), skip=True))


def startable(now: datetime, at_most: int, spare: bool = False) -> int:
    """Counts the runs that can start. It locks nothing, so idle workers can ask often."""
    found = sa.select(Run.id).where(*_can_start(now, spare)).limit(at_most)
    return len(session.scalars(found).all())


def longest_wait(now: datetime) -> float:
    """Returns for how many seconds the oldest run that could start has waited."""
    since = session.scalar(sa.select(sa.func.min(Run.created_at)).where(*_can_start(now)))
    if since is None:
        return 0
    return max((now - since).total_seconds(), 0)


def is_stalled(now: datetime) -> bool:
    """Returns whether runs have been waiting for minutes, though none is going."""
    if longest_wait(now) <= OUTAGE_AFTER.total_seconds() or count(Run, RUNNING):
        return False
    # One that has just ended may have been what they waited for.
    just_ended = (
        Run.status.in_(("succeeded", "failed")),
        Run.due_at > now - _LONGEST_RUN,
        Run.worker.is_not(None),
        Run.ended_at > now - _MOMENT,
    )
    return not count(Run, *just_ended)


def _can_start(now: datetime, spare: bool = False) -> list[sa.ColumnElement[bool]]:
    conditions = [QUEUED, _TASK_IS_IDLE]
    if read_clock_state().in_outage(now):
        # A worker that wakes before the clock must not start what the clock is about to clear.
        conditions.append(_OUTLASTS_AN_OUTAGE)
    if spare:
        conditions += [Run.created_at <= now - _MOMENT, _ACCOUNT_IS_IDLE]
    return conditions


def enqueue_now(task: Task, now: datetime) -> Run:
    """Queues a run by hand, unless one is waiting already. The caller has locked the task."""
    if count(Run, Run.task_id == task.id, QUEUED):
        return run_by_hand(task, now, "skipped", "merged")
    return run_by_hand(task, now, "queued")


def clear_after_outage(now: datetime, restart: bool) -> None:
    """Drops the queued runs, but for those of tasks that run late after an outage."""
    # Short of a restart, whatever is this new was asked for by hand as the outage ended.
    queued_by = now if restart else now - OUTAGE_AFTER
    _drop("outage", now, Run.created_at <= queued_by, ~_OUTLASTS_AN_OUTAGE)


def trim(now: datetime) -> None:
    """Drops each account's newest missed runs, beyond the number that it may have waiting."""
    place = sa.func.row_number().over(partition_by=Run.user_id, order_by=IN_ORDER).label("place")
    missed = sa.select(Run.id, place).where(QUEUED, Run.due_at < minute_of(now)).subquery()
    beyond = sa.select(missed.c.id).where(missed.c.place > MISSED_RUNS_KEPT)
    if session.scalar(beyond.limit(1)):
        _drop("queue_full", now, Run.id.in_(beyond))


def _drop(reason: str, now: datetime, *which: sa.ColumnElement[bool]) -> None:
    # Their health may change, and a task's lock comes before its run's.
    theirs = Task.id.in_(sa.select(Run.task_id).where(QUEUED, *which))
    tasks = sa.select(Task.id, Task.next_run_at).where(theirs).order_by(Task.id)
    next_runs = dict(session.execute(locked(tasks)).all())
    troubles = {}
    for task_id, due_at in drop_queued(reason, bulk.among(Run.task_id, next_runs), *which):
        if will_be_missed(due_at, due_at, next_runs[task_id]):
            troubles[task_id] = Trouble(reason)
    went_wrong(troubles, now)
