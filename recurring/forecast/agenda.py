"""Builds the month view, which highlights rare occurrences and collapses daily tasks."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import islice

from recurring.accounts.user import User
from recurring.forecast.forecast import Forecast
from recurring.forecast.upcoming import Ahead, Coming
from recurring.schedule import JUST, Place, ScheduleError, start_of, stored
from recurring.schedule.clock_changes import DAY
from recurring.storage.paging import PAGE_SIZE, Page
from recurring.todos.scope import Scope
from recurring.todos.views import Row, coming_between, rows_by_id

MOST_ROWS = 140
MOST_A_DAY = 20
CHORES_NAMED = 3
# A task is daily if it comes on this many days of a week. So one that comes every other day is
# daily, and one that comes three times a week is not.
_DAILY = 4


@dataclass
class AgendaDay:
    """What one day of the month shows."""

    day: date
    todos: list[Row] = field(default_factory=list)
    expected: list[Coming] = field(default_factory=list)
    """The forecast occurrences that are shown, which have no to-do yet."""
    rare: list[str] = field(default_factory=list)
    """The titles to highlight: to-dos that are not repeats, and rare forecast occurrences."""
    total: int = 0
    """The number of to-dos and forecast occurrences, including those that did not fit."""
    chores: list[Coming] = field(default_factory=list)
    """The first few occurrences of daily tasks, which are not in `expected` or `total`."""
    more_chores: bool = False

    @property
    def left_out(self) -> int:
        return self.total - len(self.todos) - len(self.expected)


def agenda(
    user: User, scope: Scope, first: date, last: date, now: datetime, opened: Collection[date] = ()
) -> dict[date, AgendaDay]:
    """Returns an `AgendaDay` for each day from `first`, which is today or later, to `last`.

    Days in `opened`, which the person has expanded, list more of their chores.
    """
    days = [first + timedelta(n) for n in range((last - first).days + 1)]
    todo_ids: dict[date, list[int]] = {day: [] for day in days}
    for day, id in coming_between(scope, first, last):
        todo_ids[day].append(id)

    ahead = Ahead(user, scope, now)
    daily, others = _daily_and_others(ahead, first)
    days_of = {forecast: ahead.days(forecast, first, last) for forecast in others}
    coming: dict[date, list[Forecast]] = {day: [] for day in days}
    # The rarest tasks go first, so that they are the last to be left out of a full day.
    for forecast in sorted(others, key=lambda each: len(days_of[each])):
        for day in days_of[forecast]:
            coming[day].append(forecast)

    totals = {day: len(todo_ids[day]) + len(coming[day]) for day in days}
    room = _rows_a_day(list(totals.values()))
    shown_ids = {}
    for day in days:
        count = _rows_for_todos(room, len(todo_ids[day]), len(coming[day]))
        shown_ids[day] = todo_ids[day][:count]
    rows = rows_by_id([id for ids in shown_ids.values() for id in ids])

    found = {}
    for day in days:
        todos = [rows[id] for id in shown_ids[day] if id in rows]
        fitting = coming[day][: room - len(shown_ids[day])]
        expected = ahead.coming_on(day, fitting)
        rare_task_ids = {forecast.task.id for forecast in fitting if forecast.is_rare(day)}
        rare = [each.title for each in expected if each.task_id in rare_task_ids]
        rare += [todo.title for todo in todos if not todo.is_repeat]
        most_chores = MOST_A_DAY if day in opened else CHORES_NAMED
        chores = list(islice(_on(ahead, day, daily, first, last), most_chores + 1))
        found[day] = AgendaDay(
            day=day,
            todos=todos,
            expected=expected,
            rare=rare,
            total=totals[day],
            chores=ahead.coming_on(day, chores[:most_chores]),
            more_chores=len(chores) > most_chores,
        )
    return found


def all_of_a_day(
    user: User, scope: Scope, day: date, number: int, now: datetime
) -> Page[Row | Coming]:
    """Returns a page of all that a day holds: stored to-dos, and then each task's occurrence."""
    start = (number - 1) * PAGE_SIZE
    todo_ids = [id for _, id in coming_between(scope, day, day)]
    ids_on_page = todo_ids[start : start + PAGE_SIZE]

    ahead = Ahead(user, scope, now)
    daily, others = _daily_and_others(ahead, day)
    on_earlier_pages = max(start - len(todo_ids), 0)
    room = PAGE_SIZE - len(ids_on_page)
    all_coming = _on(ahead, day, others + daily, day, day)
    coming = list(islice(all_coming, on_earlier_pages, on_earlier_pages + room + 1))

    rows = rows_by_id(ids_on_page)
    items: list[Row | Coming] = [rows[id] for id in ids_on_page if id in rows]
    items += ahead.coming_on(day, coming[:room])
    has_more = len(todo_ids) > start + PAGE_SIZE or len(coming) > room
    return Page(items, number, has_more)


def _on(
    ahead: Ahead, day: date, forecasts: list[Forecast], first: date, last: date
) -> Iterator[Forecast]:
    """Yields the forecasts that have something on `day`, which is between `first` and `last`."""
    return (each for each in forecasts if day in ahead.days(each, first, last))


def _daily_and_others(ahead: Ahead, first: date) -> tuple[list[Forecast], list[Forecast]]:
    """Splits the forecasts into daily tasks and others, leaving out broken schedules."""
    daily = []
    others = []
    for forecast in ahead.forecasts:
        try:
            place = forecast.calendar.place(forecast.task.zone)
            is_daily = _is_daily(forecast.task.schedule, place, first)
        except ScheduleError:
            continue
        if is_daily:
            daily.append(forecast)
        else:
            others.append(forecast)
    return daily, others


@lru_cache(maxsize=8192)
def _is_daily(text: str, place: Place, first: date) -> bool:
    """Says whether the schedule's next `_DAILY` days with an occurrence fall within one week."""
    schedule = stored(text)
    place = schedule.where(place)
    if schedule.waits_for_done:
        return False
    days: list[date] = []
    search_from = first
    while len(days) < _DAILY:
        each = next(schedule.after(start_of(search_from, place) - JUST, place), None)
        if each is None:
            return False
        day = each.wall.date()
        days.append(day)
        if (day - days[0]).days >= 7:
            return False
        search_from = day + DAY
    return True


def _rows_a_day(sizes: list[int]) -> int:
    """Returns the largest per-day row limit that keeps the total within `MOST_ROWS`.

    `sizes` has the number of items on each day.
    """
    for most in range(MOST_A_DAY, 1, -1):
        if sum(min(most, size) for size in sizes) <= MOST_ROWS:
            return most
    return 1


def _rows_for_todos(room: int, todos: int, expected: int) -> int:
    """Returns how many of a day's `room` rows go to stored to-dos rather than forecast ones.

    Each kind gets half the rows if it needs them, and any that the other kind does not use.
    """
    return min(todos, max(room - expected, room // 2))
