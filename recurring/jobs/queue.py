"""The queue of automation runs. It lives in the database, whose locks settle races.

A run is "going" while its status is "running". A "spare" runner is an extra one that serves only
accounts with no run going, so that a busy account cannot block the others.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import aliased, load_only

from recurring.accounts.user import Owner
from recurring.clock import minute_of
from recurring.jobs.health import Trouble, went_wrong, will_be_missed
from recurring.outages import OUTAGE_AFTER, ClockState
from recurring.storage.db import count, on_sqlite, session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among, among_parameter, ids_parameter
from recurring.storage.model import Instant
from recurring.tasks.run import QUEUED, RETRYING, RUNNING, Run, drop_queued, run_by_hand
from recurring.tasks.task import Task, many_tasks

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
# These are not EXISTS, which PostgreSQL would plan twice when it is under an OR.
_ITS_MISSED = sa.select(_its_task.missed).where(_its_task.id == Run.task_id).scalar_subquery()
_ITS_WAKE_AT = sa.select(_its_task.wake_at).where(_its_task.id == Run.task_id).scalar_subquery()
_OUTLASTS_AN_OUTAGE = _ITS_MISSED == "latest"
_READY_SINCE = sa.func.coalesce(Run.retry_at, Run.created_at)

# Runners ask these questions for every run, and building one costs more than running it. So they
# are built once, and take their times from `_times`.
_NOW = sa.bindparam("now", type_=Instant)
_CLOCK_IS_UP = sa.exists().where(ClockState.last_tick_at >= sa.bindparam("up_since"))
_HAS_WAITED = sa.bindparam("a_moment_ago", type_=Instant) >= _READY_SINCE
_FOR_A_RUNNER = load_only(
    Run.user_id, Run.task_id, Run.due_at, Run.created_at, Run.text_for, Run.retry_at, Run.attempts
)
_FIRST = sa.select(Run).options(_FOR_A_RUNNER).limit(1)


def is_overtaken(now: datetime | sa.BindParameter[datetime]) -> sa.ColumnElement[bool]:
    """Returns the condition that a run's task is due again, after which no retry starts."""
    return (now >= _ITS_WAKE_AT).is_(sa.true())


def next_of_an_idle_account(now: datetime, spare: bool, besides: Collection[int]) -> Run | None:
    """Locks and returns the oldest run whose account has none going, and is not in `besides`.

    This is the common case, and reads one index entry. A `spare` runner takes only a run that has
    waited a few seconds.
    """
    values = _times(now) | {"besides": ids_parameter(besides)}
    return session.scalar(locked(_of_an_idle_account(spare, on_sqlite()), skip=True), values)


def next_of_any_account(now: datetime, spare: bool) -> Run | None:
    """Locks and returns the oldest run of the accounts with fewest going. This sorts the queue."""
    return session.scalar(locked(_of_any_account(spare), skip=True), _times(now))


@cache
def _of_an_idle_account(spare: bool, _is_sqlite: bool) -> sa.Select[Run]:
    """`_is_sqlite` is only for the cache, since a list of ids is written for one database."""
    can_start = _can_start(spare, _ACCOUNT_IS_IDLE, ~among_parameter(Run.user_id, "besides"))
    return _FIRST.where(can_start).order_by(*IN_ORDER)


@cache
def _of_any_account(spare: bool) -> sa.Select[Run]:
    going = sa.select(sa.func.count()).where(*_GOING_FOR_ITS_ACCOUNT).scalar_subquery()
    return _FIRST.where(_can_start(spare)).order_by(going, *IN_ORDER)


def startable(now: datetime, at_most: int, spare: bool = False) -> int:
    """Counts the runs that can start. It locks nothing, so idle workers can ask often."""
    return len(session.scalars(_startable(spare), _times(now) | {"most": at_most}).all())


@cache
def _startable(spare: bool) -> sa.Select[int]:
    return sa.select(Run.id).where(_can_start(spare)).limit(sa.bindparam("most", type_=sa.Integer))


def longest_wait(now: datetime) -> float:
    """Returns for how many seconds the oldest run that could start has waited."""
    since = session.scalar(sa.select(sa.func.min(_READY_SINCE)).where(_can_start()), _times(now))
    if since is None:
        return 0
    return max((now - since).total_seconds(), 0)


def next_retry_at(now: datetime) -> datetime | None:
    """Returns the earliest time after `now` at which a retry may start, if any waits."""
    return session.scalar(sa.select(sa.func.min(Run.retry_at)).where(RETRYING, Run.retry_at > now))


def is_stalled(now: datetime) -> bool:
    """Returns whether runs have been queued for minutes while nothing is running."""
    if longest_wait(now) <= OUTAGE_AFTER.total_seconds() or count(Run, RUNNING):
        return False
    # If a run has only just ended, the queued runs may have been waiting for it.
    just_ended = (
        Run.status.in_(("succeeded", "failed")),
        Run.due_at > now - _LONGEST_RUN,
        Run.worker.is_not(None),
        Run.ended_at > now - _MOMENT,
    )
    return not count(Run, *just_ended)


def _can_start(spare: bool = False, *more: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    # After an outage, a worker may start before the first tick does. It must not start the runs
    # that the tick is about to end.
    is_wanted = _CLOCK_IS_UP | (~RETRYING & _OUTLASTS_AN_OUTAGE)
    is_time = ~RETRYING | ((Run.retry_at <= _NOW) & ~is_overtaken(_NOW))
    conditions = [is_time, is_wanted, _TASK_IS_IDLE, *more]
    if spare:
        conditions += [_HAS_WAITED, _ACCOUNT_IS_IDLE]
    # The CASE hides these from PostgreSQL's planner. It would expect one run to meet them all, and
    # so sort the whole queue to find the first.
    return QUEUED & sa.case((sa.and_(*conditions), sa.true()), else_=sa.false())


def _times(now: datetime) -> dict[str, Any]:
    return {"now": now, "up_since": now - OUTAGE_AFTER, "a_moment_ago": now - _MOMENT}


def enqueue_now(task: Task, now: datetime) -> Run:
    """Queues a manual run, unless the task has one queued. The caller must have locked the task.

    A run that waits to retry stands for it, and waits no longer. That run is then returned.
    """
    queued = session.scalar(locked(sa.select(Run).where(Run.task_id == task.id, QUEUED)))
    if queued is None:
        return run_by_hand(task, now, "queued")
    merged = run_by_hand(task, now, "skipped", "merged")
    if queued.retry_at is None:
        return merged
    queued.retry_at = min(queued.retry_at, now)
    return queued


def clear_after_outage(now: datetime, restart: bool) -> None:
    """Drops queued runs after an outage, except for tasks set to run late (`missed="latest"`)."""
    # Unless this is a restart, keep very recent runs: they were queued manually as the outage
    # ended.
    queued_by = now if restart else now - OUTAGE_AFTER
    _drop("outage", now, Run.created_at <= queued_by, ~_OUTLASTS_AN_OUTAGE)


def trim(now: datetime) -> None:
    """Keeps each account's oldest MISSED_RUNS_KEPT overdue queued runs, and drops the rest."""
    place = sa.func.row_number().over(partition_by=Run.user_id, order_by=IN_ORDER).label("place")
    is_missed = (QUEUED, ~RETRYING, Run.due_at < minute_of(now))
    missed = sa.select(Run.id, place).where(*is_missed).subquery()
    beyond = sa.select(missed.c.id).where(missed.c.place > MISSED_RUNS_KEPT)
    if session.scalar(beyond.limit(1)):
        _drop("queue_full", now, Run.id.in_(beyond))


def lock_tasks_of(*which: sa.ColumnElement[bool]) -> list[Task]:
    """Locks and returns the tasks of these runs, which must be done before the runs are locked."""
    # The owners come first, as for whoever locks a leader and then its followers.
    owners = Owner.id.in_(sa.select(Run.user_id).where(*which))
    session.execute(locked(sa.select(Owner.id).where(owners).order_by(Owner.id)))
    theirs = Task.id.in_(sa.select(Run.task_id).where(*which))
    return many_tasks(locked(sa.select(Task).where(theirs).order_by(Task.id)))


def _drop(reason: str, now: datetime, *which: sa.ColumnElement[bool]) -> None:
    next_runs = {task.id: task.next_run_at for task in lock_tasks_of(QUEUED, *which)}
    troubles = {}
    for task_id, due_at in drop_queued(reason, among(Run.task_id, next_runs), *which):
        if will_be_missed(due_at, due_at, next_runs[task_id]):
            troubles[task_id] = Trouble(reason)
    went_wrong(troubles, now)
