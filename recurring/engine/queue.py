"""The queue of automation runs. The database holds it, and settles every race over it."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.user import User
from recurring.clock import minute_of
from recurring.db import count, locked, session
from recurring.engine.outages import OUTAGE_AFTER, read_clock_state
from recurring.tasks.notices import notice, will_be_missed
from recurring.tasks.run import QUEUED, Run, drop_queued, run_by_hand
from recurring.tasks.task import Task
from recurring.todos import store

MISSED_RUNS_KEPT = 20
IN_ORDER = (Run.due_at, Run.task_id)

_going = aliased(Run)
_is_going = _going.status == sa.literal_column("'running'")
_WAITS_FOR_OUTAGE = sa.exists().where(Task.id == Run.task_id, Task.missed == "latest")


def next_to_start(now: datetime) -> Run | None:
    """Locks the oldest run that can start, of an account that has the fewest going."""
    ready = sa.select(Run).where(*_can_start(now)).limit(1)
    theirs = (_going.user_id == Run.user_id, _is_going)
    going = sa.select(sa.func.count()).where(*theirs).scalar_subquery()
    # The first is the usual case, and reads one entry of an index where the second sorts.
    for query in (ready.where(~sa.exists().where(*theirs)), ready.order_by(going)):
        if run := session.scalar(locked(query.order_by(*IN_ORDER), skip=True)):
            return run
    return None


def startable(now: datetime, at_most: int) -> int:
    """Looks without locking, so that idle workers can ask often."""
    return len(session.scalars(sa.select(Run.id).where(*_can_start(now)).limit(at_most)).all())


def _can_start(now: datetime) -> list[sa.ColumnElement[bool]]:
    conditions = [QUEUED, ~sa.exists().where(_going.task_id == Run.task_id, _is_going)]
    if read_clock_state().in_outage(now):
        # A worker that wakes before the clock must not start what the clock is about to clear.
        conditions.append(_WAITS_FOR_OUTAGE)
    return conditions


def enqueue_now(task: Task, now: datetime) -> Run:
    """The caller holds the task."""
    if count(Run, Run.task_id == task.id, QUEUED):
        return run_by_hand(task, now, "skipped", "merged")
    return run_by_hand(task, now, "queued")


def clear_after_outage(now: datetime, restart: bool) -> None:
    # Short of a restart, whatever is this new was asked for by hand as the outage ended.
    waited = Run.created_at <= (now if restart else now - OUTAGE_AFTER)
    _tell_owners(drop_queued("outage", waited, ~_WAITS_FOR_OUTAGE), now)


def trim(now: datetime) -> None:
    """Each account keeps its oldest missed runs."""
    place = sa.func.row_number().over(partition_by=Run.user_id, order_by=IN_ORDER).label("place")
    missed = sa.select(Run.id, place).where(QUEUED, Run.due_at < minute_of(now)).subquery()
    beyond = sa.select(missed.c.id).where(missed.c.place > MISSED_RUNS_KEPT)
    if session.scalar(beyond.limit(1)):
        _tell_owners(drop_queued("queue_full", Run.id.in_(beyond)), now)


def _tell_owners(dropped: Sequence[tuple[int, datetime]], now: datetime) -> None:
    for start in range(0, len(dropped), 1000):
        due = dict(dropped[start : start + 1000])
        owned = sa.select(User, Task).join(Task, Task.user_id == User.id).where(Task.id.in_(due))
        notices = [
            notice(user.calendar, task, "did not run", now)
            for user, task in session.execute(owned)
            if will_be_missed(due[task.id], task.next_run_at)
        ]
        store.add_new(notices)
