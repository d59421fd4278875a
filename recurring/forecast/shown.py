"""Finds the to-do or forecast occurrence that a client showed earlier and now refers to.

Since then, the occurrence may have become a to-do, moved to another time, or left the forecast. Its
"stand-in" is the to-do or occurrence that best corresponds to it now. These functions write
nothing. `verbs/late.py` acts on what they find.
"""

from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import islice, takewhile
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible
from recurring.accounts.user import User
from recurring.forecast.forecast import Expected, Forecast
from recurring.occurrences.keys import ids_in, is_of_a_whole_day, occurrence_key
from recurring.schedule import JUST, Occurrence, resolve, start_of, wall_of
from recurring.storage.db import count, session
from recurring.tasks.fields import workable
from recurring.tasks.task import Task
from recurring.todos.todo import Todo


class Untaken(NamedTuple):
    """An occurrence that has no to-do. It need not be in its task's forecast."""

    task: Task
    expected: Expected


Shown = Todo | Untaken


def find_by_key(user: User, key: str, now: datetime) -> Shown | None:
    """Returns the to-do that has this key, even a deleted one, or else the forecast occurrence."""
    ids = ids_in(key)
    if ids is None:
        return None
    todo_id, task_id, named = ids
    todos = visible(Todo, user, deleted_too=True).order_by(Todo.id).limit(1)
    if named is None:
        return session.scalar(todos.where(Todo.id == todo_id))

    todos = todos.where(Todo.occurrence_key == key)
    if todo := session.scalar(todos.where(Todo.task_id == task_id)):
        return todo
    task = find_task(user, task_id)
    if task and (expected := _in_forecast(task, key, named, now)):
        return Untaken(task, expected)
    # A to-do keeps its key after it has been parted from its task.
    return session.scalar(todos)


def find_stand_in(user: User, key: str, now: datetime) -> Shown | None:
    """Returns the stand-in for an occurrence's key, for use when `find_by_key` finds nothing."""
    _, task_id, named = ids_in(key) or (None, None, None)
    task = find_task(user, task_id, deleted_too=True)
    if task is None or named is None:
        return None
    if is_of_a_whole_day(key):
        return stand_in_at(user, task, named.date(), now)
    return stand_in_at(user, task, named, now)


def stand_in_at(user: User, task: Task, when: date | datetime, now: datetime) -> Shown | None:
    """Returns the stand-in for the task's occurrence at `when`, even if the task has changed.

    If the task has exactly one to-do or forecast occurrence on that day, that is the stand-in.
    Otherwise it is the occurrence at `when`, or that occurrence's to-do. Returns None if the to-do
    has been moved where the user cannot see it.
    """
    if not task.deleted_at and (only := _only_one_of_its_day(user, task, when, now)):
        return only
    expected = named_at(task, when) or _off_schedule(task, when)
    its_todo = (Todo.task_id == task.id, Todo.scheduled_for == expected.at)
    if count(Todo, *its_todo):
        return session.scalar(visible(Todo, user, deleted_too=True).where(*its_todo))
    return Untaken(task, expected)


def find_task(user: User, id: int | None, deleted_too: bool = False) -> Task | None:
    """Returns the task with this id, if the user can see it and it makes to-dos."""
    tasks = visible(Task, user, deleted_too=deleted_too)
    return session.scalar(tasks.where(Task.id == id, Task.automation.is_(False)))


def is_task_erased(key: str) -> bool:
    """Says whether the task in a key has been erased, rather than deleted or hidden from view."""
    _, task_id, _ = ids_in(key) or (None, None, None)
    return task_id is not None and not count(Task, Task.id == task_id)


def named_at(task: Task, when: date | datetime) -> Expected | None:
    """Returns the schedule's occurrence at `when`, or else its only occurrence that day, or None.

    The task's state does not matter. A naive time is read in the schedule's zone.
    """
    schedule = workable(task)
    if schedule is None:
        return None
    asked = _off_schedule(task, when)
    exact = next(named_after(task, asked.at - JUST), None)
    if exact and exact.at == asked.at:
        return exact

    day = asked.occurrence.wall.date()
    midnight = start_of(day, schedule.where(calendar_of(task).place(task.zone)))
    from_midnight = named_after(task, midnight - JUST)
    on_that_day = takewhile(lambda each: each.occurrence.wall.date() == day, from_midnight)
    found = list(islice(on_that_day, 2))
    return found[0] if len(found) == 1 else None


def named_after(task: Task, at: datetime) -> Iterator[Expected]:
    """Yields what the schedule names after an instant, whatever the task's state."""
    if schedule := workable(task):
        for each in schedule.after(at, calendar_of(task).place(task.zone)):
            yield _expected(task, each, timed=not schedule.rule.whole_day)


def _in_forecast(task: Task, key: str, named: datetime, now: datetime) -> Expected | None:
    """Returns the forecast occurrence that has this key, if any. `named` is the key's time."""
    if not workable(task):
        return None
    forecast = Forecast.if_kept_up(task, now)
    # Also try the next occurrence, whose instant can differ from the time in its key, for example
    # when it is owed.
    found = forecast.find(_off_schedule(task, named).at) or next(iter(forecast), None)
    if found and occurrence_key(task.id, task.schedule, found.occurrence) == key:
        return found
    return None


def _only_one_of_its_day(
    user: User, task: Task, when: date | datetime, now: datetime
) -> Shown | None:
    """Returns the task's only to-do or forecast occurrence on the day of `when`, or None.

    An after-completion task has one occurrence at a time, so for such a task this returns the first
    to-do that is open or is from that day on, or else the next forecast occurrence.
    """
    day = _day_of(task, when)
    start = datetime.combine(day, time.min)
    end = datetime.combine(day, time.max)
    its_todos = visible(Todo, user, deleted_too=True).where(Todo.task_id == task.id)
    forecast = Forecast.if_kept_up(task, now)
    schedule = workable(task)

    found = list[Shown]()
    if schedule and schedule.waits_for_done:
        since = sa.or_(Todo.filled_for >= start, Todo.is_open())
        found += session.scalars(its_todos.where(since).order_by(Todo.id).limit(1))
        if not found:
            found += [Untaken(task, each) for each in forecast.first(1)]
    else:
        found += session.scalars(its_todos.where(Todo.filled_for.between(start, end)).limit(2))
        ahead = (each for each in forecast.from_day(day) if each.seen >= start)
        found += [Untaken(task, each) for each in islice(ahead, 2) if each.seen <= end]
    return found[0] if len(found) == 1 else None


def _day_of(task: Task, when: date | datetime) -> date:
    if not isinstance(when, datetime):
        return when
    if when.tzinfo:
        return calendar_of(task).local(when).date()
    return when.date()


def _off_schedule(task: Task, when: date | datetime) -> Expected:
    """Returns an occurrence at `when`, whether or not the schedule names it."""
    place = calendar_of(task).place(task.zone)
    if schedule := workable(task):
        place = schedule.where(place)
    if not isinstance(when, datetime):
        midnight = datetime.combine(when, time.min)
        return _expected(task, Occurrence(resolve(midnight, place.zone), midnight), timed=False)
    if when.tzinfo:
        return _expected(task, Occurrence(when, wall_of(when, place.zone)), timed=True)
    return _expected(task, Occurrence(resolve(when, place.zone), when), timed=True)


def _expected(task: Task, each: Occurrence, timed: bool) -> Expected:
    seen = calendar_of(task).seen(each, not timed)
    return Expected(each, seen, timed, seen.date())
