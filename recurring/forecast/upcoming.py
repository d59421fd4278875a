"""Lists what is coming, by day: stored to-dos, and occurrences that have no to-do yet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import islice, takewhile
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.user import User
from recurring.forecast.forecast import WAKING, Expected, Forecast, todo_forecasts
from recurring.forecast.glance import Glance
from recurring.schedule import start_of
from recurring.schedule.clock_changes import DAY
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.storage.paging import Page
from recurring.tasks.allowance import TASK_LIMIT
from recurring.tasks.roster import ids_in_turns
from recurring.tasks.task import Task
from recurring.todos.scope import Scope
from recurring.todos.views import coming_between

DAYS_A_PAGE = 28
LAST_PAGE = 130
_MOST_IN_ONE_PASS = 3 * DAYS_A_PAGE

# The first `most` tasks that may come before the instant `end`, or before the local time `wall`.
# Check the local time as well as `wake_at`. A whole-day task with its own zone can have today's
# date, and yet not wake until the viewer's tomorrow.
MAY_COME_BY = (
    WAKING.where((Task.wake_at < sa.bindparam("end")) | (Task.next_run_wall < sa.bindparam("wall")))
    .order_by(Task.next_run_at, Task.id)
    .limit(sa.bindparam("most"))
)


class Coming(NamedTuple):
    """An occurrence that is not yet a to-do, as a row shows it."""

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
    flexible: bool
    points: int | None
    needs_every_item: bool


@dataclass
class Day:
    day: date
    todo_ids: list[int] = field(default_factory=list)
    expected: list[Coming] = field(default_factory=list)


class Ahead:
    """The forecasts of the tasks in a scope. It hides other people's turns if the scope does."""

    def __init__(
        self, user: User, scope: Scope, now: datetime, query: Any = None, **values: object
    ) -> None:
        if query is None:
            query = WAKING.order_by(Task.id)
        if scope.list_id:
            query = query.where(Task.list_id == scope.list_id)
        self.forecasts = todo_forecasts(user, now, query, **values)
        self._names: dict[int | None, str] = {}
        self._left_out: set[int] = set()
        self._days: dict[object, tuple[date, ...]] = {}
        self._read: dict[Forecast, dict[date, list[Expected]]] = {}
        for id, name, user_id in _members_with_turns(self.forecasts):
            self._names[id] = name
            # The turns of a member who has no account are shown to everyone.
            if scope.leaves_out_others and user_id not in (None, user.id):
                self._left_out.add(id)

    def days(self, forecast: Forecast, first: date, last: date) -> tuple[date, ...]:
        """Returns the days from `first` to `last` on which the task has something to show."""
        all_days = forecast.days(first, last)
        if not (self._left_out and (forecast.task.turns or forecast.task.cover_id)):
            return all_days
        key = (forecast, first, last)
        if key not in self._days:
            self._days[key] = tuple(day for day in all_days if next(self._on(day, forecast), None))
        return self._days[key]

    def read_days(self, forecast: Forecast, first: date, last: date) -> Iterable[date]:
        """Returns the days on which a task has anything, for a caller that will ask about each.

        One pass through them all is quicker than a leap to each, unless the task is a busy one.
        """
        occurrences = forecast.between(first, last, _MOST_IN_ONE_PASS)
        if len(occurrences) == _MOST_IN_ONE_PASS:
            return forecast.days(first, last)
        by_day = self._read[forecast] = {}
        for each in occurrences:
            by_day.setdefault(max(each.day, first), []).append(each)
        return by_day.keys()

    def coming_on(
        self, day: date | None, forecasts: Iterable[Forecast], most_each: int = 1
    ) -> list[Coming]:
        """Returns up to `most_each` of each task's occurrences on a day, soonest first.

        `more_that_day` is set on a task's last row if it has more. If `day` is None, each task uses
        today's date in its own calendar.
        """
        found = []
        for forecast in forecasts:
            task = forecast.task
            its_day = day or forecast.today
            # Fetch one extra, to learn whether there are more.
            occurrences = list(islice(self._on(its_day, forecast), most_each + 1))
            has_more = len(occurrences) > most_each
            for number, each in enumerate(occurrences[:most_each], 1):
                assignee_id = forecast.whose(each)
                coming = Coming(
                    task_id=task.id,
                    title=forecast.fill(task.title, each),
                    at=each.at,
                    day=its_day,
                    time=each.time_of_day,
                    list_id=task.list_id,
                    more_that_day=has_more and number == most_each,
                    assignee_id=assignee_id,
                    assignee=self._names.get(assignee_id),
                    tags=task.tags,
                    flexible=task.next_todo is not None,
                    points=task.points,
                    needs_every_item=task.needs_every_item,
                )
                found.append(coming)
        return sorted(found, key=lambda each: each.at)

    def _on(self, day: date, forecast: Forecast) -> Iterator[Expected]:
        """Yields a task's occurrences on a day, except those that are a hidden member's turn."""
        that_day: Iterable[Expected] | None = self._read.get(forecast, {}).get(day)
        if that_day is None:
            that_day = takewhile(lambda each: each.day <= day, forecast.from_day(day))
        return (each for each in that_day if forecast.whose(each) not in self._left_out)


def _members_with_turns(forecasts: list[Forecast]) -> Sequence[Any]:
    """Returns the id, name and account of each member who takes turns or covers."""
    ids: set[int] = set()
    for forecast in forecasts:
        ids.update(ids_in_turns(forecast.task.turns))
        if forecast.task.cover_id:
            ids.add(forecast.task.cover_id)
    if not ids:
        return []
    query = sa.select(Member.id, Member.name, Member.user_id).where(among(Member.id, ids))
    return session.execute(query).all()


def later_today(
    user: User, scope: Scope, seen: Glance, now: datetime, most_tasks: int, most_each: int
) -> list[Coming]:
    """Returns the occurrences that are still to come today, soonest first.

    Includes at most `most_tasks` tasks, and `most_each` occurrences of each.
    """
    # Shared lists can be in other zones, so today lasts until it has ended in all of them.
    tomorrows = {calendar: calendar.today(now) + DAY for calendar in map(Calendar, scope.zones)}
    end = max(start_of(day, calendar.place()) for calendar, day in tomorrows.items())
    local_end = datetime.combine(max(tomorrows.values()), time())
    wakes_today = seen.wake_at and seen.wake_at < end
    runs_today = seen.next_run_wall and seen.next_run_wall < local_end
    if not (wakes_today or runs_today):
        return []

    most_read = most_tasks
    if scope.leaves_out_others:
        # Any number of the tasks may turn out to be other people's turns.
        most_read = max(most_tasks, TASK_LIMIT)
    ahead = Ahead(user, scope, now, MAY_COME_BY, most=most_read, end=end, wall=local_end)
    found: list[Coming] = []
    tasks_shown = 0
    for forecast in ahead.forecasts:
        if tasks_shown == most_tasks:
            break
        coming = ahead.coming_on(None, [forecast], most_each)
        if coming:
            found += coming
            tasks_shown += 1
    return sorted(found, key=lambda each: each.at)


def upcoming(user: User, scope: Scope, number: int, now: datetime) -> Page[Day]:
    """Returns page `number` of Upcoming: four weeks, without the empty days.

    Page 1 begins with the rest of today.
    """
    number = min(number, LAST_PAGE)
    first = scope.today + timedelta(DAYS_A_PAGE * (number - 1))
    last = first + timedelta(DAYS_A_PAGE - 1)
    if number == 1:
        # It may still be yesterday in a shared list.
        first = min([first, *(day for _, day in scope.days)])
    return Page(days_between(user, scope, first, last, now), number, number < LAST_PAGE)


def days_between(
    user: User, scope: Scope, first: date, last: date, now: datetime, most_each: int = 1
) -> list[Day]:
    """Returns the days that have anything to come, with `most_each` of a task's occurrences."""
    dates = [first + timedelta(n) for n in range((last - first).days + 1)]
    days = {day: Day(day) for day in dates}
    for day, id in coming_between(scope, first, last):
        days[day].todo_ids.append(id)
    ahead = Ahead(user, scope, now)
    for forecast in ahead.forecasts:
        for day in ahead.read_days(forecast, max(first, forecast.today), last):
            days[day].expected += ahead.coming_on(day, [forecast], most_each)
    for each in days.values():
        each.expected.sort(key=lambda coming: coming.at)
    return [day for day in days.values() if day.todo_ids or day.expected]
