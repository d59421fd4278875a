"""What is coming, by day: stored to-dos, and the occurrences that will become some."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.user import User
from recurring.forecast.forecast import WAKING, Expected, Forecast, todo_forecasts
from recurring.forecast.glance import Glance
from recurring.schedule import start_of
from recurring.schedule.clock_changes import DAY
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.paging import Page
from recurring.tasks.allowance import TASK_LIMIT
from recurring.tasks.task import Task
from recurring.todos.scope import Scope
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
    assignee_id: int | None
    assignee: str | None
    tags: str


@dataclass
class Day:
    day: date
    todo_ids: list[int] = field(default_factory=list)
    expected: list[Coming] = field(default_factory=list)


class Ahead:
    """The forecasts of a scope's tasks, less the turns that it leaves out."""

    def __init__(
        self, user: User, scope: Scope, now: datetime, query: Any = None, **values: object
    ) -> None:
        query = WAKING.order_by(Task.id) if query is None else query
        query = query.where(Task.list_id == scope.list_id) if scope.list_id else query
        self.forecasts = todo_forecasts(user, now, query, **values)
        ids = {int(id) for each in self.forecasts for id in (each.task.turns or "").split()}
        members = sa.select(Member.id, Member.name, Member.user_id).where(
            bulk.among(Member.id, ids)
        )
        found = session.execute(members).all() if ids else []
        self._names: dict[int | None, str] = {id: name for id, name, _ in found}
        others = {id for id, _, user_id in found if user_id not in (None, user.id)}
        self._left_out = others if scope.leaves_out_others else set()
        self._days: dict[object, tuple[date, ...]] = {}

    def days(self, forecast: Forecast, first: date, last: date) -> tuple[date, ...]:
        found = forecast.days(first, last)
        if not (self._left_out and forecast.task.turns):
            return found
        if (key := (forecast, first, last)) not in self._days:
            self._days[key] = tuple(day for day in found if next(self._on(day, forecast), None))
        return self._days[key]

    def coming_on(
        self, day: date | None, forecasts: Iterable[Forecast], most_each: int = 1
    ) -> list[Coming]:
        """Soonest first. The last that is given of each task says whether it has more.

        With no `day`, it is today, wherever each task is.
        """
        found = []
        for forecast in forecasts:
            task, its_day = forecast.task, day or forecast.today
            some = list(islice(self._on(its_day, forecast), most_each + 1))
            for number, each in enumerate(some[:most_each], 1):
                hour, more = (
                    each.seen.time() if each.timed else None,
                    number == most_each < len(some),
                )
                title, whose = forecast.fill(task.title, each), forecast.whose(each)
                when = (each.at, its_day, hour)
                who = (whose, self._names.get(whose))
                found.append(Coming(task.id, title, *when, task.list_id, more, *who, task.tags))
        return sorted(found, key=lambda each: each.at)

    def _on(self, day: date, forecast: Forecast) -> Iterator[Expected]:
        that_day = takewhile(lambda each: each.day <= day, forecast.from_day(day))
        return (each for each in that_day if forecast.whose(each) not in self._left_out)


def later_today(
    user: User, scope: Scope, seen: Glance, now: datetime, most_tasks: int, most_each: int
) -> list[Coming]:
    tomorrows = {calendar: calendar.today(now) + DAY for calendar in map(Calendar, scope.zones)}
    ends = {
        "end": max(start_of(day, calendar.place()) for calendar, day in tomorrows.items()),
        "wall": datetime.combine(max(tomorrows.values()), time()),
    }
    soonest = zip((seen.wake_at, seen.next_run_wall), ends.values(), strict=True)
    if not any(first and first < end for first, end in soonest):
        return []
    # Any number of them may turn out to be other people's turns.
    most = max(most_tasks, TASK_LIMIT) if scope.leaves_out_others else most_tasks
    ahead = Ahead(user, scope, now, _MAY_COME_TODAY, most=most, **ends)
    coming = (ahead.coming_on(None, [each], most_each) for each in ahead.forecasts)
    found = chain.from_iterable(islice(filter(None, coming), most_tasks))
    return sorted(found, key=lambda each: each.at)


def upcoming(user: User, scope: Scope, number: int, now: datetime) -> Page[Day]:
    """All of four weeks. It starts with what is still to come today, and has no empty days."""
    number = min(number, LAST_PAGE)
    first = scope.today + timedelta(DAYS_A_PAGE * (number - 1))
    last = first + timedelta(DAYS_A_PAGE - 1)
    # It may still be yesterday in a shared list.
    first = min([first, *(day for _, day in scope.days)]) if number == 1 else first
    days = {day: Day(day) for day in (first + timedelta(n) for n in range((last - first).days + 1))}
    for day, id in coming_between(scope, first, last):
        days[day].todo_ids.append(id)
    ahead = Ahead(user, scope, now)
    for forecast in ahead.forecasts:
        for day in forecast.days(max(first, forecast.today), last):
            days[day].expected += ahead.coming_on(day, [forecast])
    for each in days.values():
        each.expected.sort(key=lambda coming: coming.at)
    return Page(
        [day for day in days.values() if day.todo_ids or day.expected], number, number < LAST_PAGE
    )
