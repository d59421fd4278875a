"""Forecasts a task's occurrences by calling `plan` at each future wake time, saving nothing.

Every view of the future uses this module, so what is shown matches what the tick will do. A task is
"unworkable" if its schedule raises ScheduleError.
"""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from functools import cached_property, lru_cache
from itertools import islice, repeat, takewhile
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendar_of, calendars_of, owners_of, visible_to
from recurring.accounts.user import User
from recurring.engine.claimed import Claimed, Outstanding, claimed_with, due_of, place_of_days
from recurring.engine.planning.plan import plan
from recurring.occurrences.series import Due, Series
from recurring.occurrences.triggers import trigger_of
from recurring.schedule import JUST, Occurrence, Place, ScheduleError, start_of, stored
from recurring.schedule.clock_changes import DAY
from recurring.storage.db import session
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.tasks.turns import TURNS_AHEAD

_NO_TEXT = sa.literal_column("''", sa.Text)
# Someone's pattern can drop every chore of a task, so a forecast ends after this many times away.
_MOST_DROPS_IN_A_ROW = 60


def waking(
    notes: sa.SQLColumnExpression[str] = _NO_TEXT,
    checklist: sa.SQLColumnExpression[str] = _NO_TEXT,
    or_else: Sequence[sa.ColumnElement[bool]] = (),
) -> sa.Select[*tuple[Any, ...]]:
    """Returns a query for the tasks that will add to-dos and that the bound `user` can see.

    Notes and checklists can total 50 MB, so they are selected as empty strings unless the caller
    passes expressions for them. A task with no time to wake is found if it meets one of `or_else`.
    """
    return sa.select(*claimed_with(notes, checklist)).where(
        visible_to(Task, sa.bindparam("user")),
        Task.not_deleted(),
        sa.or_(Task.wake_at.is_not(None), *or_else),
        Task.automation.is_(False),
    )


WAKING = waking()


class Expected(NamedTuple):
    """An occurrence that is still to come."""

    occurrence: Occurrence
    seen: datetime
    """The local time that its to-do will have, which also fills the to-do's placeholders."""
    timed: bool
    day: date
    """The day to list it under: its own date, or the day it will arrive if that is later."""

    @property
    def at(self) -> datetime:
        return self.occurrence.at

    @property
    def time_of_day(self) -> time | None:
        """The due time that its to-do will have, or None for a whole day."""
        return self.seen.time() if self.timed else None


class Forecast:
    """The occurrences that a task will add or run if nobody changes anything.

    An unworkable task has none. For a task with `if_open: wait`, the forecast stops at the first
    to-do that would block it. If `outstanding` is None, it assumes instead that each to-do is
    closed in time.
    """

    def __init__(
        self,
        task: Task | Claimed,
        calendar: Calendar,
        now: datetime,
        outstanding: Outstanding | None,
    ) -> None:
        self.task = task
        self.calendar = calendar
        self._now = now
        self._outstanding = outstanding

    @classmethod
    def of(cls, task: Task, now: datetime) -> "Forecast":
        return cls(task, calendar_of(task), now, Outstanding([task]))

    @classmethod
    def if_kept_up(cls, task: Task, now: datetime) -> "Forecast":
        """Returns the forecast that supposes each to-do is closed in time."""
        return cls(task, calendar_of(task), now, None)

    @property
    def today(self) -> date:
        return self.calendar.today(self._now)

    def __iter__(self) -> Iterator[Expected]:
        if self._course is None:
            return iter(())
        return self._course.after(None)

    def first(self, count: int) -> list[Expected]:
        return list(islice(self, count))

    def from_day(self, day: date) -> Iterator[Expected]:
        """Yields the occurrences from a day on. From today, it includes any that are late."""
        if day <= self.today or self._course is None:
            return iter(self)
        return self._course.from_day(day)

    def days(self, first: date, last: date) -> tuple[date, ...]:
        """Returns the days from `first` to `last` on which anything comes."""
        if self._course is None:
            return ()
        includes_today = first <= self.today
        return _days(self._course, first, last, includes_today)

    def between(self, first: date, last: date, most: int) -> tuple[Expected, ...]:
        """Returns up to `most` of the occurrences from one day to another."""
        if self._course is None:
            return ()
        includes_today = first <= self.today
        return _between(self._course, first, last, includes_today, most)

    def find(self, at: datetime) -> Expected | None:
        """Returns the occurrence that is expected at exactly this instant, if there is one."""
        if self._course is None:
            return None
        for each in self._course.after(at - JUST):
            if each.at == at:
                return each
            if each.at > at:
                break
        return None

    def whose(self, each: Expected) -> int | None:
        """Returns the id of the member whose turn it is, or None past `TURNS_AHEAD` occurrences."""
        course = self._course
        if course is None or not course.due.turns:
            return None
        # Most questions are about the next few, so it looks further only when it must.
        count = 16
        while count <= TURNS_AHEAD:
            turns = _turns(course, count)
            has_ended = len(turns) < count
            if each.at in turns or has_ended:
                return turns.get(each.at)
            count *= 4
        return None

    def fill(self, text: str, each: Expected) -> str:
        """Returns the text with its placeholders filled in, as the occurrence's to-do will be."""
        trigger = trigger_of(each.occurrence, self.task.triggers, self.task.schedule)
        text_for = trigger.text_for if trigger else each.seen
        return fill(text, text_for, self.calendar.formats(for_automation=self.task.automation))

    @property
    def basis(self) -> Hashable:
        """Forecasts with the same basis give the same occurrences, and fill a text alike."""
        return self._course, self.task.triggers

    @cached_property
    def _course(self) -> "_Course | None":
        """The forecast's inputs, or None if the task is unworkable or will never wake."""
        wake_at = self.task.wake_at
        if wake_at is None:
            return None
        try:
            due = self._due(wake_at)
            place = place_of_days(self.task, self.calendar)
        except ScheduleError:
            return None
        # A monitor wakes only after an occurrence's grace period. Forecast it like an ordinary task
        # instead, to get the times at which pings are expected.
        if due.grace and self.task.next_run_at:
            wake_at = self.task.next_run_at
        return _Course(due._replace(grace=None), max(wake_at, self._now), self.calendar, place)

    def _due(self, wake_at: datetime) -> Due:
        """Returns the input to `plan`, without the settings that do not affect the forecast."""
        # If the task is behind, assume that the cause is an outage which ends now.
        is_behind = min(wake_at, self.task.next_run_at or wake_at) <= self._now
        outage_ended = self._now if is_behind else None
        due = due_of(self.task, self.calendar, self._outstanding, outage_ended)
        if due.if_open == "wait" and self._outstanding and not due.automation:
            return due._replace(pause_ends=None)
        # These settings affect when a to-do appears and what happens to older to-dos, but not which
        # occurrences arrive.
        return due._replace(
            pause_ends=None, if_open="add", open_since=None, days_early=0, lead=None
        )


class _Course(NamedTuple):
    """A forecast's inputs as one hashable value, so that results can be cached by it."""

    due: Due
    wake_at: datetime
    calendar: Calendar
    place_of_days: Place

    def from_day(self, day: date) -> Iterator[Expected]:
        ahead = self.after(start_of(day, self.place_of_days) - JUST)
        return (each for each in ahead if each.day >= day)

    def after(self, moment: datetime | None) -> Iterator[Expected]:
        """Yields the occurrences after `moment`, and perhaps some before it. None means all."""
        due = self.due
        wake_at = self.wake_at
        with suppress(ScheduleError):
            schedule = stored(due.schedule)
            whole_day = schedule.rule.whole_day
            # Jump straight to `moment`, unless each occurrence depends on the one before it.
            can_leap = not (due.if_open == "wait" or schedule.waits_for_done or schedule.is_once)
            if can_leap and moment and moment > wake_at:
                pending = next(Series(due).unhandled(moment), None)
                due = due._replace(pending=pending, owed=False)
                wake_at = moment
            ahead = _run_ahead(due._replace(turns=None), wake_at)
            if schedule.counts_from_ping:
                # Any later one depends on when the next ping comes.
                ahead = islice(_run_ahead(self.due, self.wake_at), 1)
            for each, arrives_at, _ in ahead:
                seen = self.calendar.seen(each, whole_day)
                day = seen.date()
                if arrives_at > each.at:
                    day = max(day, self.calendar.today(arrives_at))
                yield Expected(each, seen, not whole_day, day)


@lru_cache(maxsize=8192)
def _days(course: _Course, first: date, last: date, includes_today: bool) -> tuple[date, ...]:
    """Returns the days from `first` to `last` that have an occurrence.

    With `includes_today`, a late occurrence from before `first` counts as being on `first`.
    """
    found: list[date] = []
    ahead = course.after(None) if includes_today else course.from_day(first)
    while True:
        each = next(ahead, None)
        if each is None or each.day > last:
            return tuple(found)
        if found and each.day <= found[-1]:
            # Jump to the next day, so that a task for every minute costs only two steps a day.
            ahead = course.from_day(found[-1] + DAY)
        else:
            found.append(max(each.day, first))


@lru_cache(maxsize=1024)
def _between(
    course: _Course, first: date, last: date, includes_today: bool, most: int
) -> tuple[Expected, ...]:
    ahead = course.after(None) if includes_today else course.from_day(first)
    return tuple(islice(takewhile(lambda each: each.day <= last, ahead), most))


@lru_cache(maxsize=1024)
def _turns(course: _Course, count: int) -> dict[datetime, int | None]:
    """Returns whose turn each of the next `count` occurrences is, by its instant."""
    # Each turn depends on all the earlier ones, so this cannot jump ahead.
    ahead = islice(_run_ahead(course.due, course.wake_at), count)
    return {each.at: member_id for each, _, member_id in ahead}


def _run_ahead(
    due: Due, wake_at: datetime | None
) -> Iterator[tuple[Occurrence, datetime, int | None]]:
    """Yields each occurrence that will run, when it will arrive, and whose turn it is."""
    drops = 0
    while wake_at and due.pending and drops < _MOST_DROPS_IN_A_ROW:
        planned = plan(due, wake_at)
        if planned.run:
            drops = 0
        elif due.roster and planned.following != due.pending:
            drops += 1
        yield from zip(planned.run, repeat(wake_at), planned.assignees)
        due = planned.leaves
        if due.open_since and due.open_since <= wake_at:
            # The task now waits for a to-do to be closed, and nobody can say when that will be.
            return
        wake_at = planned.wake_at


def forecasts(tasks: Sequence[Task], now: datetime) -> list[Forecast]:
    outstanding = Outstanding(tasks)
    owners = owners_of(tasks)
    return [Forecast(task, owners[task.user_id].calendar, now, outstanding) for task in tasks]


def todo_forecasts(
    user: User, now: datetime, query: sa.Executable | None = None, **values: object
) -> list[Forecast]:
    """Returns the forecasts of the to-do tasks that an account can see.

    `query` is `WAKING` with further conditions, and `values` are its bound parameters.
    """
    if query is None:
        query = WAKING.order_by(Task.id)
    session.flush()
    rows = session.connection().execute(query, {"user": user.id, **values})
    tasks = list(map(Claimed._make, rows))
    outstanding = Outstanding(tasks)
    calendars = {user.id: user.calendar}
    household_ids = {task.user_id for task in tasks} - {user.id}
    if household_ids:
        calendars |= calendars_of(household_ids)
    return [Forecast(task, calendars[task.user_id], now, outstanding) for task in tasks]


def next_run_at(task: Task, now: datetime) -> datetime | None:
    """Returns the next run to display: the pending one if overdue, or else the first forecast."""
    if task.state != "active" or task.wake_at is None:
        return None
    if task.wake_at <= now and task.next_run_at and task.next_run_at <= now:
        return task.next_run_at
    return next((each.at for each in Forecast.if_kept_up(task, now)), None)
