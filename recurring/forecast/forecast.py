"""The one forecast: `plan`, run ahead with nothing saved."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cached_property, lru_cache
from itertools import islice, repeat
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendar_of, calendars_of, visible_to
from recurring.accounts.user import User
from recurring.engine.claimed import Claimed, Outstanding, claimed_with, due_of, place_of_days
from recurring.engine.plan import plan
from recurring.occurrences.chores import is_chore
from recurring.occurrences.series import Due, Series
from recurring.schedule import JUST, Occurrence, Place, ScheduleError, start_of, stored
from recurring.schedule.clock_changes import DAY
from recurring.storage.db import session
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task

TURNS_AHEAD = 4096
_NO_TEXT = sa.literal_column("''", sa.Text)


def waking(
    notes: sa.SQLColumnExpression[str] = _NO_TEXT, checklist: sa.SQLColumnExpression[str] = _NO_TEXT
) -> sa.Select[*tuple[Any, ...]]:
    """The tasks that will add to-dos. Their text can come to 50 MB, so it must be asked for."""
    return sa.select(*claimed_with(notes, checklist)).where(
        visible_to(Task, sa.bindparam("user")),
        Task.not_deleted(),
        Task.wake_at.is_not(None),
        Task.automation.is_(False),
    )


WAKING = waking()


class Expected(NamedTuple):
    occurrence: Occurrence
    seen: datetime
    """The local time that its to-do will have, and be filled from."""
    timed: bool
    day: date
    """Its own day, or the day on which it will arrive if that is later."""

    @property
    def at(self) -> datetime:
        return self.occurrence.at


class Forecast:
    """What a task will add or run if nobody changes anything. One that is unworkable has none.

    A task that waits for its last to-do adds nothing past one that stays open. With no
    `outstanding`, the forecast supposes that each is closed in time.
    """

    def __init__(
        self,
        task: Task | Claimed,
        calendar: Calendar,
        now: datetime,
        outstanding: Outstanding | None,
    ) -> None:
        self.task, self.calendar, self._now = task, calendar, now
        self._outstanding = outstanding

    @classmethod
    def of(cls, task: Task, now: datetime) -> "Forecast":
        return cls(task, calendar_of(task), now, Outstanding([task]))

    @classmethod
    def if_kept_up(cls, task: Task, now: datetime) -> "Forecast":
        return cls(task, calendar_of(task), now, None)

    @property
    def today(self) -> date:
        return self.calendar.today(self._now)

    def __iter__(self) -> Iterator[Expected]:
        return self._course.after(None) if self._course else iter(())

    def first(self, count: int) -> list[Expected]:
        return list(islice(self, count))

    def from_day(self, day: date) -> Iterator[Expected]:
        """From today, it includes any that are late."""
        if day <= self.today:
            return iter(self)
        return self._course.from_day(day) if self._course else iter(())

    def days(self, first: date, last: date) -> tuple[date, ...]:
        """Those from `first` to `last` on which anything comes."""
        return _days(self._course, first, last, first <= self.today) if self._course else ()

    def is_rare(self, day: date) -> bool:
        """Of its first occurrence on that day."""
        each, place = next(self.from_day(day), None), self.calendar.place(self.task.zone)
        return each is not None and not is_chore(each.occurrence, stored(self.task.schedule), place)

    def find(self, at: datetime) -> Expected | None:
        ahead = self._course.after(at - JUST) if self._course else ()
        found = next((each for each in ahead if each.at >= at), None)
        return found if found and found.at == at else None

    def whose(self, each: Expected) -> int | None:
        """The member whose turn it is. Past `TURNS_AHEAD` occurrences, that is not worked out."""
        course, count = self._course, 16
        while course and course.due.turns and count <= TURNS_AHEAD:
            if each.at in (found := _turns(course, count)) or len(found) < count:
                return found.get(each.at)
            count *= 4
        return None

    def fill(self, text: str, each: Expected) -> str:
        return fill(text, each.seen, self.calendar.date_format)

    @property
    def basis(self) -> Hashable:
        """Forecasts with the same basis give the same occurrences, and fill a text alike."""
        return self._course

    @cached_property
    def _course(self) -> "_Course | None":
        task, now = self.task, self._now
        if task.wake_at is None:
            return None
        # Whatever is overdue has been missed, for all that can be told here.
        is_behind = min(task.wake_at, task.next_run_at or task.wake_at) <= now
        with suppress(ScheduleError):
            due = due_of(task, self.calendar, self._outstanding, now if is_behind else None)
            if due.if_open == "wait" and self._outstanding and not due.automation:
                due = due._replace(pause_ends=None)
            else:
                # These change when a to-do appears and what becomes of others, not which come.
                due = due._replace(pause_ends=None, if_open="add", open_since=None)
                due = due._replace(days_early=0, lead=None)
            place = place_of_days(task, self.calendar)
            # A monitor wakes only once an occurrence is past, and pings are expected before that.
            wake_at = (due.grace and task.next_run_at) or task.wake_at
            due = due._replace(grace=None)
            return _Course(due, max(wake_at, now), self.calendar, place)
        return None


class _Course(NamedTuple):
    """All that a forecast depends on, as a value, so that what follows from it can be cached."""

    due: Due
    wake_at: datetime
    calendar: Calendar
    place_of_days: Place

    def from_day(self, day: date) -> Iterator[Expected]:
        ahead = self.after(start_of(day, self.place_of_days) - JUST)
        return (each for each in ahead if each.day >= day)

    def after(self, moment: datetime | None) -> Iterator[Expected]:
        """It may begin sooner than `moment`."""
        due, wake_at, calendar = self[:3]
        with suppress(ScheduleError):
            schedule = stored(due.schedule)
            timed = not schedule.rule.whole_day
            # Unless each depends on the last, it can leap to those that are wanted.
            is_free = not (due.if_open == "wait" or schedule.waits_for_done or schedule.is_once)
            if is_free and moment and moment > wake_at:
                due = due._replace(pending=next(Series(due).unhandled(moment), None), owed=False)
                wake_at = moment
            for each, arrives, _ in run_ahead(due._replace(turns=None), wake_at):
                seen = calendar.seen(each, not timed)
                late_day = calendar.today(arrives) if arrives > each.at else date.min
                yield Expected(each, seen, timed, max(seen.date(), late_day))


@lru_cache(maxsize=8192)
def _days(course: _Course, first: date, last: date, late_too: bool) -> tuple[date, ...]:
    found: list[date] = []
    ahead = course.after(None) if late_too else course.from_day(first)
    while (each := next(ahead, None)) and each.day <= last:
        if found and each.day <= found[-1]:
            # However often it comes in a day, that costs two steps.
            ahead = course.from_day(found[-1] + DAY)
        else:
            found.append(max(each.day, first))
    return tuple(found)


@lru_cache(maxsize=1024)
def _turns(course: _Course, count: int) -> dict[datetime, int | None]:
    """Each depends on all before it, so there is no leaping."""
    ahead = islice(run_ahead(course.due, course.wake_at), count)
    return {each.at: member_id for each, _, member_id in ahead}


def run_ahead(
    due: Due, wake_at: datetime | None
) -> Iterator[tuple[Occurrence, datetime, int | None]]:
    """Each occurrence that will run, when, and whose turn it is."""
    while wake_at:
        planned = plan(due, wake_at)
        yield from zip(planned.run, repeat(wake_at), planned.assignees)
        due = planned.leaves
        if due.open_since and due.open_since <= wake_at:
            return
        wake_at = planned.wake_at


def forecasts(tasks: Sequence[Task], now: datetime) -> list[Forecast]:
    outstanding = Outstanding(tasks)
    return [Forecast(task, calendar_of(task), now, outstanding) for task in tasks]


def todo_forecasts(
    user: User, now: datetime, query: sa.Executable | None = None, **values: object
) -> list[Forecast]:
    """For the tasks that will add to-dos, or those of them that a narrower `WAKING` finds."""
    session.flush()
    query = WAKING.order_by(Task.id) if query is None else query
    found = session.connection().execute(query, {"user": user.id, **values})
    tasks = list(map(Claimed._make, found))
    households, outstanding = {task.user_id for task in tasks} - {user.id}, Outstanding(tasks)
    calendars = {user.id: user.calendar} | (calendars_of(households) if households else {})
    return [Forecast(task, calendars[task.user_id], now, outstanding) for task in tasks]


def next_run_at(task: Task, now: datetime) -> datetime | None:
    if task.state != "active" or task.wake_at is None:
        return None
    if task.wake_at <= now and task.next_run_at and task.next_run_at <= now:
        return task.next_run_at
    return next((each.at for each in Forecast.if_kept_up(task, now)), None)
