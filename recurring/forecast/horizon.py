"""Finds how long what an account sees can stay the same, if nothing is written."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.user import Owner
from recurring.clock import minute_of
from recurring.schedule import start_of, zone_named
from recurring.schedule.clock_changes import DAY
from recurring.storage.model import Instant
from recurring.tasks.log import STANDS_AT
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

_OWNERS = sa.bindparam("owners", type_=sa.BigInteger, expanding=True)
_NOW = sa.bindparam("now", type_=Instant)
_NEXT_MINUTE = sa.bindparam("next_minute", type_=Instant)
_NEXT_QUARTER = sa.bindparam("next_quarter", type_=Instant)
_NO_MOMENT = sa.null()
_NO_ZONE = sa.cast(sa.null(), sa.Text)


def _first_to_come(moment: sa.SQLColumnExpression[datetime | None]) -> sa.ColumnElement[datetime]:
    return sa.func.min(sa.case((moment > _NOW, moment)))


# A task that is behind is forecast from the present, so any minute may change what it shows.
_IS_BEHIND = Task.wake_at.is_not(None) & ((Task.wake_at <= _NOW) | (Task.next_run_at <= _NOW))
_HAS_OWN_ZONE = Task.zone.is_not(None) | Task.schedule.like("% in % time%")
# Each row has a zone and three moments, any of which may be null.
_ZONES_AND_MOMENTS: sa.Executable = sa.union_all(
    sa.select(
        _NO_ZONE,
        _first_to_come(Task.wake_at),
        _first_to_come(Task.next_run_at),
        sa.func.min(sa.case((_IS_BEHIND, _NEXT_MINUTE), (_HAS_OWN_ZONE, _NEXT_QUARTER))),
    ).where(Task.user_id.in_(_OWNERS), Task.not_deleted()),
    sa.select(
        _NO_ZONE, _first_to_come(Todo.snoozed_until), _first_to_come(STANDS_AT), _NO_MOMENT
    ).where(Todo.user_id.in_(_OWNERS), Todo.is_open()),
    sa.select(Owner.zone, _NO_MOMENT, _NO_MOMENT, _NO_MOMENT).where(Owner.id.in_(_OWNERS)),
)


def next_change(connection: sa.Connection, owner_ids: Sequence[int], now: datetime) -> datetime:
    """Returns the first moment at which time alone may change these owners' tasks or to-dos.

    That is when a task is next due, an open to-do's time comes, a snooze ends, or a day ends or
    the clocks change in the zone of an owner or a task.
    """
    times = {"now": now, "next_minute": next_minute(now), "next_quarter": _next_quarter(now)}
    rows = connection.execute(_ZONES_AND_MOMENTS, {"owners": owner_ids, **times})
    zones = set()
    moments: list[datetime | None] = []
    for zone, *its_moments in rows:
        zones.add(zone)
        moments += its_moments
    moments += [_next_change_in(zone, now) for zone in zones if zone]
    # An owner that has just been erased has no zone.
    return min(filter(None, moments), default=now)


def next_minute(now: datetime) -> datetime:
    return minute_of(now) + timedelta(minutes=1)


def _next_quarter(now: datetime) -> datetime:
    """Returns the next quarter of an hour. In every zone, days end and clocks change on one."""
    return minute_of(now) + timedelta(minutes=15 - now.minute % 15)


def _next_change_in(zone: str, now: datetime) -> datetime:
    calendar = Calendar(zone)
    midnight = start_of(calendar.today(now) + DAY, calendar.place())
    offsets = {each.astimezone(zone_named(zone)).utcoffset() for each in (now, midnight)}
    return midnight if len(offsets) == 1 else _next_quarter(now)
