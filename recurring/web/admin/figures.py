"""Statistics for the admin pages and `/metrics`.

Each query reads a bounded range of an index, so it stays fast however long the run log grows.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import nlargest
from statistics import median

import sqlalchemy as sa
from sqlalchemy.orm import defer

from recurring.accounts.channel import Channel
from recurring.accounts.user import Owner
from recurring.clock import hour_of, minute_of
from recurring.drivers.heartbeat import ClockProcess
from recurring.outages import ClockState, Outage, read_clock_state
from recurring.reminders.delivery import ENDINGS, PENDING, Delivery
from recurring.storage.db import count, session
from recurring.tasks.pauses import Pause
from recurring.tasks.run import QUEUED, RUNNING, STATUSES, Run
from recurring.tasks.task import AWAKE, FAILING, Task

HOUR = timedelta(hours=1)
OUTCOMES = ("succeeded", "failed", "skipped")
_LATENESS_SAMPLE = 500


@dataclass(frozen=True)
class Outbox:
    """Statistics on message delivery."""

    channels: dict[str, int]
    """The number of channels of each type."""
    pending: int
    longest_wait: timedelta
    """How long the oldest pending delivery has been due."""
    latest: dict[str, int]
    """Counts of the most recent finished deliveries, by final status."""
    failures: list[Delivery]


@dataclass(frozen=True)
class Overview:
    """All that the admin's overview and `/metrics` report."""

    clock: ClockState
    workers: list[ClockProcess]
    outages: list[Outage]
    counts: dict[str, int]
    usual_lateness: timedelta | None
    share_on_time: float | None
    hours: list[tuple[datetime, dict[str, int]]]
    outbox: Outbox


def overview(now: datetime) -> Overview:
    late = _lateness()
    processes = session.scalars(sa.select(ClockProcess).order_by(ClockProcess.started_at))
    return Overview(
        clock=read_clock_state(),
        workers=[each for each in processes if each.is_alive(now)],
        outages=list(session.scalars(sa.select(Outage).order_by(Outage.id.desc()).limit(10))),
        counts={
            "overdue": count(Task, Task.wake_at < minute_of(now), AWAKE),
            "dormant": count(Task, Task.dormant.is_(True)),
            "stopped": count(Task, Task.state == "stopped", Task.not_deleted()),
            "failing": count(Task, FAILING, Task.not_deleted()),
            "queued": count(Run, QUEUED),
            "running": count(Run, RUNNING),
        },
        usual_lateness=timedelta(seconds=median(late)) if late else None,
        share_on_time=sum(each < 60 for each in late) / len(late) if late else None,
        hours=_by_hour(now),
        outbox=_outbox(now),
    )


def latest_runs(limit: int, status: str | None, *conditions: sa.ColumnElement[bool]) -> list[Run]:
    """Returns the latest runs. Each status is queried separately, as the indexes sort by status."""
    query = sa.select(Run).options(defer(Run.output)).where(*conditions).limit(limit)
    query = query.order_by(Run.due_at.desc(), Run.id.desc())
    statuses = [status] if status else STATUSES
    found = (run for each in statuses for run in session.scalars(query.where(Run.status == each)))
    return nlargest(limit, found, key=lambda run: (run.due_at, run.id))


def _outbox(now: datetime) -> Outbox:
    by_type = (
        sa.select(Channel.type, sa.func.count()).where(Channel.not_deleted()).group_by(Channel.type)
    )
    since = session.scalar(sa.select(sa.func.min(Delivery.due_at)).where(PENDING))
    ended = sa.select(Delivery).where(Delivery.status.in_(ENDINGS), Delivery.part_of.is_(None))
    latest = session.scalars(ended.order_by(Delivery.id.desc()).limit(_LATENESS_SAMPLE)).all()
    return Outbox(
        channels=dict(session.execute(by_type).all()),
        pending=count(Delivery, PENDING),
        longest_wait=max(now - (since or now), timedelta()),
        latest={status: sum(each.status == status for each in latest) for status in ENDINGS},
        failures=[each for each in latest if each.status == "failed"][:10],
    )


def _lateness() -> list[float]:
    """Returns how many seconds late each of the latest runs started.

    Lateness counts from when the run could first have started: the latest of its due time, when its
    schedule was set, when its task was resumed, and (except for automations) when its owner
    returned from an absence. A run that was retried has the start of its last attempt, so is left
    out.
    """
    resumed = sa.select(sa.func.max(Pause.ended_at)).where(Pause.task_id == Run.task_id)
    resumed = resumed.where(Pause.ended_at <= Run.started_at)
    woken = sa.case((~Task.automation, Owner.returned_at))
    since = (Run.due_at, Task.schedule_set_at, woken, resumed.scalar_subquery())
    query = (
        sa.select(Run.started_at, *since)
        .join_from(Run, Task)
        .join(Owner, Owner.id == Run.user_id)
        .where(Task.grace.is_(None), Run.started_at >= Run.due_at, Run.attempts.is_(None))
        .order_by(Run.due_at.desc())
        .limit(_LATENESS_SAMPLE)
    )
    found = [
        row
        for status in ("succeeded", "failed")
        for row in session.execute(query.where(Run.status == status))
    ]
    delays = []
    for started, *times in nlargest(_LATENESS_SAMPLE, found, key=lambda row: row.due_at):
        if started:
            could_start = max(each for each in times if each and each <= started)
            delays.append((started - could_start).total_seconds())
    return delays


def _by_hour(now: datetime) -> list[tuple[datetime, dict[str, int]]]:
    """Returns how many runs had each outcome in each of the last 24 hours, oldest first."""
    this_hour = hour_of(now)
    hours = [this_hour - n * HOUR for n in range(23, -1, -1)]
    counts = [
        sa.select(sa.func.count())
        .where(Run.status == status, Run.due_at >= hour, Run.due_at < hour + HOUR)
        .scalar_subquery()
        for hour in hours
        for status in OUTCOMES
    ]
    found = iter(session.execute(sa.select(*counts)).one())
    by_hour = {hour: {status: next(found) for status in OUTCOMES} for hour in hours}
    # One run can log a range of occurrences, from `due_at` to `through`. If the range began before
    # the first hour, count it in the hour where it ends. Otherwise a job that has been failing for
    # over a day would vanish from the chart.
    going_on = sa.select(Run.status, Run.through).join(Task).where(FAILING, Run.due_at < hours[0])
    for status, through in session.execute(going_on.where(Run.through.between(hours[0], now))):
        if through:
            by_hour[hour_of(through)][status] += 1
    return list(by_hour.items())
