"""The one forecast: `plan`, run ahead with nothing saved."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendar_of, visible
from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.plan import plan
from recurring.engine.series import Due, Series
from recurring.engine.standing import Outstanding, due_of, place_of_days
from recurring.schedule import JUST, Occurrence, ScheduleError, start_of, stored
from recurring.tasks.occurrence_todo import seen_as
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task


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
        self, task: Task, calendar: Calendar, now: datetime, outstanding: Outstanding | None
    ) -> None:
        self.task, self._calendar, self._now = task, calendar, now
        self._outstanding = outstanding

    @classmethod
    def of(cls, task: Task, now: datetime) -> "Forecast":
        return cls(task, calendar_of(task), now, Outstanding([task]))

    @classmethod
    def if_kept_up(cls, task: Task, now: datetime) -> "Forecast":
        return cls(task, calendar_of(task), now, None)

    def __iter__(self) -> Iterator[Expected]:
        return self._after(None)

    def first(self, count: int) -> list[Expected]:
        return list(islice(self, count))

    def from_day(self, day: date) -> Iterator[Expected]:
        with suppress(ScheduleError):
            start = start_of(day, place_of_days(self.task, self._calendar))
            yield from (each for each in self._after(start - JUST) if each.day >= day)

    def find(self, at: datetime) -> Expected | None:
        found = next((each for each in self._after(at - JUST) if each.at >= at), None)
        return found if found and found.at == at else None

    def fill(self, text: str, each: Expected) -> str:
        return fill(text, each.seen, self._calendar.date_format)

    def _after(self, moment: datetime | None) -> Iterator[Expected]:
        """It may begin sooner than `moment`."""
        if self.task.wake_at is None:
            return
        with suppress(ScheduleError):
            due, wake_at = self._due(), max(self.task.wake_at, self._now)
            schedule = stored(due.schedule)
            timed = not schedule.rule.whole_day
            # Unless each depends on the last, it can leap to those that are wanted.
            is_free = not (due.if_open == "wait" or schedule.waits_for_done or schedule.is_once)
            if is_free and moment and moment > wake_at:
                due = due._replace(pending=next(Series(due).unhandled(moment), None), owed=False)
                wake_at = moment
            for each, arrives in run_ahead(due, wake_at):
                seen = seen_as(self._calendar, each, not timed)
                late_day = self._calendar.today(arrives) if arrives > each.at else date.min
                yield Expected(each, seen, timed, max(seen.date(), late_day))

    def _due(self) -> Due:
        # Whatever is overdue has been missed, for all that can be told here.
        due = due_of(self.task, self._calendar, self._outstanding, outage_ended=self._now)
        if due.if_open == "wait" and self._outstanding and not due.automation:
            return due._replace(pause_ends=None)
        # These change when a to-do appears and what becomes of others, not which ones come.
        return due._replace(pause_ends=None, if_open="add", days_early=0, open_since=None)


def run_ahead(due: Due, wake_at: datetime | None) -> Iterator[tuple[Occurrence, datetime]]:
    """Each occurrence that will run, and when."""
    while wake_at:
        planned = plan(due, wake_at)
        yield from ((each, wake_at) for each in planned.run)
        due = planned.leaves
        if due.open_since and due.open_since <= wake_at:
            return
        wake_at = planned.wake_at


def forecasts(tasks: Sequence[Task], now: datetime) -> list[Forecast]:
    outstanding = Outstanding(tasks)
    return [Forecast(task, calendar_of(task), now, outstanding) for task in tasks]


def todo_forecasts(user: User, now: datetime) -> list[Forecast]:
    waking = visible(Task, user).where(Task.wake_at.is_not(None), Task.automation.is_(False))
    return forecasts(session.scalars(waking.order_by(Task.id)).all(), now)


def next_run_at(task: Task, now: datetime) -> datetime | None:
    if task.state != "active" or task.wake_at is None:
        return None
    if task.wake_at <= now and task.next_run_at and task.next_run_at <= now:
        return task.next_run_at
    return next((each.at for each in Forecast.if_kept_up(task, now)), None)
