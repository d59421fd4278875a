"""Chooses what each day of Upcoming shows: the rarest things first, and everyday chores last."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time
from itertools import chain, islice
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.forecast.forecast import Forecast
from recurring.forecast.rarity import EVERYDAY, ONE_OFF, WEEKLY, gap_of
from recurring.forecast.upcoming import Ahead, Coming
from recurring.schedule import Place, ScheduleError
from recurring.storage.db import session
from recurring.storage.paging import PAGE_SIZE, Page
from recurring.tasks.task import Task
from recurring.todos import folds
from recurring.todos.reminding import brought_forward
from recurring.todos.scope import Scope, shown
from recurring.todos.todo import PLACE, Todo
from recurring.todos.views import LISTED_ON, Row, rows_by_id

# Counting every everyday chore would mean forecasting thousands of tasks for every day.
_MOST_CHORES_COUNTED = 30


class Room(NamedTuple):
    """How many rows one day has room for."""

    rows: int
    chores_up_to: int
    """Everyday chores are added only until the day has this many rows."""
    folds_chores: bool = False
    """Whether everyday chores are only counted, unless the days hold nothing else."""


@dataclass
class AgendaDay:
    """What one day of a week or a month shows."""

    special: list[Row | Coming] = field(default_factory=list)
    """One-offs, and what comes less often than weekly, with the rarest first."""
    usual: list[Row | Coming] = field(default_factory=list)
    everyday: list[Row | Coming] = field(default_factory=list)
    left_out: int = 0
    is_counted: bool = True
    """False if there are still more than `left_out`."""
    has_more_special: bool = False
    is_rest_daily: bool = False
    """Whether what is left out is all of the day's everyday chores, and nothing else."""


class _Entry(NamedTuple):
    """A to-do or a task that has a place on some day."""

    gap: float
    source: int | Forecast
    """The to-do's id, or the task's forecast."""


def agenda(
    user: User, scope: Scope, first: date, last: date, now: datetime, room: Room
) -> dict[date, AgendaDay]:
    """Returns an `AgendaDay` for each day from `first`, which is today or later, to `last`."""
    entries = _Entries(user, scope, first, last, now)
    days = {}
    fitting = {}
    chores_up_to = room.chores_up_to
    if room.folds_chores and entries.has_others():
        chores_up_to = 0
    for day in map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1)):
        others = entries.others_on(day)
        chores = list(islice(entries.chores_on(day), _MOST_CHORES_COUNTED + 1))
        room_for_chores = max(chores_up_to - len(others), 0)
        fitting[day] = others[: room.rows] + chores[:room_for_chores]
        days[day] = AgendaDay(
            left_out=len(others) + len(chores) - len(fitting[day]),
            is_counted=len(chores) <= _MOST_CHORES_COUNTED,
            has_more_special=any(each.gap > WEEKLY for each in others[room.rows :]),
            is_rest_daily=room_for_chores == 0 and len(others) <= room.rows,
        )

    for day, gap, item in entries.as_rows(fitting):
        if gap > WEEKLY:
            days[day].special.append(item)
        elif gap > EVERYDAY:
            days[day].usual.append(item)
        else:
            days[day].everyday.append(item)
    return days


def all_of_a_day(
    user: User, scope: Scope, day: date, number: int, now: datetime
) -> Page[Row | Coming]:
    """Returns a page of all that a day holds, in the order that the week has it."""
    entries = _Entries(user, scope, day, day, now)
    everything = chain(entries.others_on(day), entries.chores_on(day))
    start = (number - 1) * PAGE_SIZE
    found = list(islice(everything, start, start + PAGE_SIZE + 1))
    items = [item for _, _, item in entries.as_rows({day: found[:PAGE_SIZE]})]
    return Page(items, number, len(found) > PAGE_SIZE)


class _Entries:
    """The open to-dos and the forecast occurrences of the days from `first` to `last`."""

    def __init__(self, user: User, scope: Scope, first: date, last: date, now: datetime) -> None:
        self._first = first
        self._last = last
        self._ahead = Ahead(user, scope, now)
        self._others = defaultdict[date, list[_Entry]](list)
        self._stored_chores = defaultdict[date, list[_Entry]](list)
        self._chore_tasks: list[_Entry] = []
        self._add_todos(scope, user.calendar.place())
        self._add_tasks()

    def has_others(self) -> bool:
        """Returns whether any of the days holds more than everyday chores."""
        return any(self._first <= day <= self._last for day in self._others if self._others[day])

    def others_on(self, day: date) -> list[_Entry]:
        """Returns all but a day's everyday chores, the rarest first."""
        return sorted(self._others[day], key=_rarest_first)

    def chores_on(self, day: date) -> Iterator[_Entry]:
        """Yields a day's everyday chores, forecasting no more tasks than the caller reads."""
        yield from self._stored_chores[day]
        for entry in self._chore_tasks:
            assert isinstance(entry.source, Forecast)
            if day in self._ahead.days(entry.source, self._first, self._last):
                yield entry

    def as_rows(self, chosen: dict[date, list[_Entry]]) -> list[tuple[date, float, Row | Coming]]:
        """Returns the day, gap and row of each chosen entry, in the order in which they show."""
        sources = [entry.source for entries in chosen.values() for entry in entries]
        rows = rows_by_id([each for each in sources if isinstance(each, int)])
        found: list[tuple[date, float, Row | Coming]] = []
        for day, entries in chosen.items():
            for gap, source in entries:
                if isinstance(source, Forecast):
                    found += [(day, gap, each) for each in self._ahead.coming_on(day, [source])]
                elif source in rows:
                    found.append((day, gap, rows[source]))
        return sorted(found, key=lambda each: _place_in_its_day(each[1], each[2]))

    def _add_todos(self, scope: Scope, place: Place) -> None:
        for todo in _open_todos(scope, self._first, self._last):
            if todo.head != todo.id:
                continue
            gap: float = ONE_OFF
            if todo.schedule and todo.is_repeat:
                gap = gap_of(todo.schedule, place, self._first)
            # A repeat that a person has moved or written on is no longer routine.
            if todo.edited:
                gap = max(gap, ONE_OFF)
            by_day = self._others if gap > EVERYDAY else self._stored_chores
            by_day[_day_of(todo, place)].append(_Entry(gap, todo.id))

    def _add_tasks(self) -> None:
        for forecast in self._ahead.forecasts:
            try:
                place = forecast.calendar.place(forecast.task.zone)
            except ScheduleError:
                continue
            entry = _Entry(gap_of(forecast.task.schedule, place, self._first), forecast)
            if entry.gap <= EVERYDAY:
                self._chore_tasks.append(entry)
                continue
            for day in self._ahead.days(forecast, self._first, self._last):
                self._others[day].append(entry)
        self._chore_tasks.sort(key=_rarest_first)


def _open_todos(scope: Scope, first: date, last: date) -> Iterator[Any]:
    """Yields what is needed to place each open to-do that may be on one of these days."""
    schedule = sa.select(Task.schedule).where(Task.id == Todo.task_id).scalar_subquery()
    query = sa.select(
        *(Todo.id, Todo.edited, Todo.flexible, Todo.due_date, Todo.due_time, Todo.remind_before),
        LISTED_ON.label("day"),
        schedule.label("schedule"),
        folds.IS_REPEAT.label("is_repeat"),
        folds.folding(scope.days).head.label("head"),
    )
    query = query.where(*shown(scope.list_id is not None, scope.leaves_out_others))
    query = query.where(LISTED_ON.between(first, last) | Todo.due_date.between(first, last))
    # The latest touched come first, so that one just dropped on a full day is not left out.
    query = query.order_by(Todo.touched_at.desc().nulls_last(), PLACE)
    return iter(session.connection().execute(query, scope.values))


def _day_of(todo: Any, place: Place) -> date:
    """Returns the day that a to-do is listed under."""
    day: date = todo.day
    if not todo.flexible:
        return day
    # A flexible to-do that shows early only for a reminder's sake is planned for its due day.
    if day == brought_forward(todo.due_date, todo.due_time, todo.remind_before, place.zone):
        day = todo.due_date
    return day


def _rarest_first(entry: _Entry) -> float:
    return -entry.gap


def _place_in_its_day(gap: float, item: Row | Coming) -> tuple[float, time, int]:
    """Returns the key that sorts special rows by rarity, and the others by the time of day."""
    rank = gap
    if gap <= EVERYDAY:
        rank = EVERYDAY
    elif gap <= WEEKLY:
        rank = WEEKLY
    if isinstance(item, Coming):
        return -rank, item.time or time.min, item.task_id
    return -rank, item.due_time or time.min, item.task_id or item.id
