"""A month at a glance: what is rare stands out, and daily chores are tucked away."""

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
# In a week. Every other day is daily in this sense, and three times a week is not.
_DAILY = 4


@dataclass
class AgendaDay:
    day: date
    todos: list[Row] = field(default_factory=list)
    expected: list[Coming] = field(default_factory=list)
    rare: list[str] = field(default_factory=list)
    """The titles of those that are no chores."""
    total: int = 0
    """Of to-dos and expected ones, whether or not there was room for them."""
    chores: list[Coming] = field(default_factory=list)
    more_chores: bool = False

    @property
    def left_out(self) -> int:
        return self.total - len(self.todos) - len(self.expected)


def agenda(
    user: User, scope: Scope, first: date, last: date, now: datetime, opened: Collection[date] = ()
) -> dict[date, AgendaDay]:
    """Every day from `first`, which is today or later. The `opened` ones list their chores."""
    span = [first + timedelta(n) for n in range((last - first).days + 1)]
    ids: dict[date, list[int]] = {day: [] for day in span}
    coming: dict[date, list[Forecast]] = {day: [] for day in span}
    for day, id in coming_between(scope, first, last):
        ids[day].append(id)
    daily, others = _apart(ahead := Ahead(user, scope, now), first)
    days_of = {each: ahead.days(each, first, last) for each in others}
    for forecast in sorted(others, key=lambda each: len(days_of[each])):
        for day in days_of[forecast]:
            coming[day].append(forecast)
    room = _room([len(ids[day]) + len(coming[day]) for day in span])
    shown = {day: _share(room, len(ids[day]), len(coming[day])) for day in span}
    rows = rows_by_id([id for day in span for id in ids[day][: shown[day]]])
    found = {}
    for day in span:
        each = found[day] = AgendaDay(day, total=len(ids[day]) + len(coming[day]))
        each.todos = [rows[id] for id in ids[day][: shown[day]] if id in rows]
        fitting = coming[day][: room - shown[day]]
        each.expected = ahead.coming_on(day, fitting)
        rare = {one.task.id for one in fitting if one.is_rare(day)}
        each.rare = [one.title for one in each.expected if one.task_id in rare]
        each.rare += [one.title for one in each.todos if not one.is_repeat]
        most = MOST_A_DAY if day in opened else CHORES_NAMED
        chores = list(islice(_on(ahead, day, daily, first, last), most + 1))
        each.chores, each.more_chores = ahead.coming_on(day, chores[:most]), len(chores) > most
    return found


def all_of_a_day(
    user: User, scope: Scope, day: date, number: int, now: datetime
) -> Page[Row | Coming]:
    """Everything, a page at a time: stored to-dos, and then each task's occurrence."""
    ids, start = [id for _, id in coming_between(scope, day, day)], (number - 1) * PAGE_SIZE
    daily, others = _apart(ahead := Ahead(user, scope, now), day)
    skip, mine = max(start - len(ids), 0), ids[start : start + PAGE_SIZE]
    room = PAGE_SIZE - len(mine)
    coming = list(islice(_on(ahead, day, others + daily, day, day), skip, skip + room + 1))
    rows = rows_by_id(mine)
    items: list[Row | Coming] = [rows[id] for id in mine if id in rows]
    items += ahead.coming_on(day, coming[:room])
    return Page(items, number, len(ids) > start + PAGE_SIZE or len(coming) > room)


def _on(
    ahead: Ahead, day: date, forecasts: list[Forecast], first: date, last: date
) -> Iterator[Forecast]:
    return (each for each in forecasts if day in ahead.days(each, first, last))


def _apart(ahead: Ahead, first: date) -> tuple[list[Forecast], list[Forecast]]:
    """The daily tasks, and the others."""
    daily, others = list[Forecast](), list[Forecast]()
    for each in ahead.forecasts:
        try:
            is_daily = _is_daily(each.task.schedule, each.calendar.place(each.task.zone), first)
        except ScheduleError:
            continue
        (daily if is_daily else others).append(each)
    return daily, others


@lru_cache(maxsize=8192)
def _is_daily(text: str, place: Place, first: date) -> bool:
    schedule, days = stored(text), list[date]()
    place = schedule.where(place)
    while len(days) < _DAILY and not schedule.waits_for_done:
        after = start_of(days[-1] + DAY if days else first, place) - JUST
        each = next(schedule.after(after, place), None)
        if each is None or (days and (each.wall.date() - days[0]).days >= 7):
            return False
        days.append(each.wall.date())
    return len(days) == _DAILY


def _room(sizes: list[int]) -> int:
    """The most rows that a day can have, if all are to fit."""
    fitting = (n for n in range(MOST_A_DAY, 0, -1) if sum(min(n, s) for s in sizes) <= MOST_ROWS)
    return next(fitting, 1)


def _share(room: int, todos: int, expected: int) -> int:
    """How many of a day's rows go to stored to-dos. Neither kind crowds the other out."""
    return min(todos, max(room - expected, room // 2))
