"""The coming weeks by day: stored to-dos, and the occurrences that will become some."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.forecast import Forecast, todo_forecasts
from recurring.paging import Page
from recurring.schedule.clock_changes import DAY
from recurring.todos.todo import Todo
from recurring.todos.views import coming_between

DAYS_A_PAGE = 28
LAST_PAGE = 130


class Coming(NamedTuple):
    task_id: int
    title: str
    at: datetime
    day: date
    time: time | None
    more_that_day: bool


@dataclass
class Day:
    day: date
    todos: list[Todo] = field(default_factory=list)
    expected: list[Coming] = field(default_factory=list)


def upcoming(user: User, number: int, now: datetime) -> Page[Day]:
    """It starts with what is still to come today, and leaves out days with nothing."""
    today, number = user.calendar.today(now), min(number, LAST_PAGE)
    first = today + timedelta(DAYS_A_PAGE * (number - 1))
    days = {day: Day(day) for day in (first + timedelta(n) for n in range(DAYS_A_PAGE))}
    last = max(days)
    for day, todo in session.execute(coming_between(user, today, first, last)):
        days[day].todos.append(todo)
    coming = (_by_day(each, today, first, last) for each in todo_forecasts(user, now))
    for each in sorted((each for found in coming for each in found), key=lambda each: each.at):
        days[each.day].expected.append(each)
    return Page(
        [day for day in days.values() if day.todos or day.expected], number, number < LAST_PAGE
    )


def _by_day(forecast: Forecast, today: date, first: date, last: date) -> Iterator[Coming]:
    """One for each day, however often the task comes that day."""
    ahead = iter(forecast) if first == today else forecast.from_day(first)
    each, task = next(ahead, None), forecast.task
    while each and each.day <= last:
        following, day = next(ahead, None), max(each.day, today)
        if more := following is not None and following.day == each.day:
            ahead = forecast.from_day(each.day + DAY)
            following = next(ahead, None)
        hour = each.seen.time() if each.timed else None
        yield Coming(task.id, forecast.fill(task.title, each), each.at, day, hour, more)
        each = following
