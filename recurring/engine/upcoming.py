"""What is coming, by day: stored to-dos, and the occurrences that will become some."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import islice, takewhile
from typing import NamedTuple

import sqlalchemy as sa

from recurring import bulk
from recurring.accounts.user import User
from recurring.db import session
from recurring.engine.forecast import WAKING, Forecast, todo_forecasts
from recurring.engine.glance import Glance
from recurring.paging import Page
from recurring.schedule import start_of
from recurring.schedule.clock_changes import DAY
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.todos.views import coming_between

DAYS_A_PAGE = 28
LAST_PAGE = 130

# A whole day that is pinned to another zone can be today's, and yet begin tomorrow.
_MAY_COME_TODAY = (
    WAKING.where((Task.wake_at < sa.bindparam("end")) | (Task.next_run_wall < sa.bindparam("wall")))
    .order_by(Task.next_run_at, Task.id)
    .limit(sa.bindparam("most"))
)


class Coming(NamedTuple):
    task_id: int
    title: str
    at: datetime
    day: date
    time: time | None
    list_id: int | None
    more_that_day: bool


@dataclass
class Day:
    day: date
    todos: list[Todo] = field(default_factory=list)
    expected: list[Coming] = field(default_factory=list)


def later_today(
    user: User, seen: Glance, now: datetime, most_tasks: int, most_each: int
) -> list[Coming]:
    today = user.calendar.today(now)
    ends = {
        "end": start_of(today + DAY, user.calendar.place()),
        "wall": datetime.combine(today + DAY, time()),
    }
    soonest = zip((seen.wake_at, seen.next_run_wall), ends.values(), strict=True)
    if not any(first and first < end for first, end in soonest):
        return []
    found = todo_forecasts(user, now, _MAY_COME_TODAY, most=most_tasks, **ends)
    return coming_on(today, found, most_each)


def coming_on(day: date, forecasts: Iterable[Forecast], most_each: int = 1) -> list[Coming]:
    """Soonest first. The last that is given of each task says whether it has more."""
    found = []
    for forecast in forecasts:
        task, that_day = forecast.task, takewhile(lambda e: e.day <= day, forecast.from_day(day))
        some = list(islice(that_day, most_each + 1))
        for number, each in enumerate(some[:most_each], 1):
            hour, more = each.seen.time() if each.timed else None, number == most_each < len(some)
            title = forecast.fill(task.title, each)
            found.append(Coming(task.id, title, each.at, day, hour, task.list_id, more))
    return sorted(found, key=lambda each: each.at)


def upcoming(user: User, number: int, now: datetime) -> Page[Day]:
    """All of four weeks. It starts with what is still to come today, and has no empty days."""
    today, number = user.calendar.today(now), min(number, LAST_PAGE)
    first = today + timedelta(DAYS_A_PAGE * (number - 1))
    days = {day: Day(day) for day in (first + timedelta(n) for n in range(DAYS_A_PAGE))}
    last = max(days)
    stored = session.execute(coming_between(user, today, first, last)).all()
    whole = sa.select(Todo).where(bulk.among(Todo.id, [id for _, id in stored]))
    todos = {todo.id: todo for todo in session.scalars(whole)}
    for day, id in stored:
        days[day].todos.append(todos[id])
    for forecast in todo_forecasts(user, now):
        for day in forecast.days(first, last):
            days[day].expected += coming_on(day, [forecast])
    for each in days.values():
        each.expected.sort(key=lambda coming: coming.at)
    return Page(
        [day for day in days.values() if day.todos or day.expected], number, number < LAST_PAGE
    )
