"""Finds the to-do or forecast occurrence that a client showed earlier and now refers to.

Since then, the occurrence may have become a to-do, moved to another time, or left the forecast. Its
"stand-in" is the to-do or occurrence that best corresponds to it now. These functions write
nothing. `verbs/late.py` acts on what they find.
"""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible
from recurring.accounts.user import User
from recurring.forecast.forecast import Expected, Forecast
from recurring.invalid import YEARS
from recurring.occurrences.counterparts import Counterparts
from recurring.occurrences.keys import is_of_a_whole_day, occurrence_key, parse_key
from recurring.occurrences.record import ZONES_APART
from recurring.schedule import JUST, Occurrence, Place, Schedule, resolve, start_of, wall_of
from recurring.storage.db import count, session
from recurring.tasks.fields import workable
from recurring.tasks.past_schedules import past_schedules
from recurring.tasks.past_zones import past_places
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.todo import Todo


class Untaken(NamedTuple):
    """An occurrence that has no to-do. It need not be in its task's forecast."""

    task: Task
    expected: Expected


Shown = Todo | Untaken


def find_by_key(user: User, key: str, now: datetime) -> Shown | None:
    """Returns the to-do that has this key, even a deleted one, or else the forecast occurrence."""
    parsed = parse_key(key)
    if parsed is None:
        return None
    todo_id, task_id, named = parsed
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
    parsed = parse_key(key)
    if parsed is None or parsed.named is None:
        return None
    task = find_task(user, parsed.task_id, deleted_too=True)
    if task is None:
        return None
    when = parsed.named.date() if is_of_a_whole_day(key) else parsed.named
    return stand_in_at(user, task, when, now)


def stand_in_at(user: User, task: Task, when: date | datetime, now: datetime) -> Shown | None:
    """Returns the stand-in for the task's occurrence at `when`, even if the task has changed.

    An occurrence that the schedule names is itself. One that an earlier schedule named goes where
    it would have moved if it had been taken. Returns None if its to-do has been moved where the
    user cannot see it.
    """
    schedule = workable(task)
    is_after_done = schedule is not None and schedule.waits_for_done
    if is_after_done and not task.deleted_at and (found := _first_since(user, task, when, now)):
        return found
    forms = _forms_of(user, task, when) or [named_at(task, when) or _off_schedule(task, when)]
    for expected in forms:
        its_todo = _is_todo_of(task, expected)
        if count(Todo, its_todo):
            return session.scalar(visible(Todo, user, deleted_too=True).where(its_todo))
    return Untaken(task, forms[-1])


def in_present_zone(user: User, task: Task, at: datetime, now: datetime) -> datetime:
    """Returns the instant that an occurrence has now, given one that may be from an earlier zone.

    `at` is returned unchanged if it is an occurrence in the present zone, or in no zone at all.
    """
    schedule = workable(task)
    if schedule is None or at.year not in YEARS or _is_known(user, task, at, now):
        return at
    if schedule.rule.keeps_instant and not schedule.rule.whole_day:
        return at
    zone = _place_of(task, schedule).zone
    for old_place in past_places(user, task):
        moved = resolve(wall_of(at, schedule.where(old_place).zone), zone)
        if _is_known(user, task, moved, now):
            return moved
    return at


def was_ever_named(user: User, task: Task, at: datetime) -> bool:
    """Says whether the task's schedule names an instant, or an earlier one is known to have."""
    if at < task.created_at:
        return False
    if _forms_of(user, task, at):
        return True
    is_logged = (Run.scheduled_for == at) | (Run.through == at)
    return count(Run, Run.task_id == task.id, is_logged) > 0


def find_task(user: User, id: int | None, deleted_too: bool = False) -> Task | None:
    """Returns the task with this id, if the user can see it and it makes to-dos."""
    tasks = visible(Task, user, deleted_too=deleted_too)
    return session.scalar(tasks.where(Task.id == id, Task.automation.is_(False)))


def is_task_erased(key: str) -> bool:
    """Says whether the task in a key has been erased, rather than deleted or hidden from view."""
    parsed = parse_key(key)
    if parsed is None or parsed.task_id is None:
        return False
    return not count(Task, Task.id == parsed.task_id)


def named_at(task: Task, when: date | datetime) -> Expected | None:
    """Returns the schedule's occurrence at `when`, or else its only occurrence that day, or None.

    The task's state does not matter. A naive time is read in the schedule's zone.
    """
    schedule = workable(task)
    if schedule is None:
        return None
    if exact := _named_by(schedule, task, when):
        return exact

    day = _off_schedule(task, when).occurrence.wall.date()
    midnight = start_of(day, _place_of(task, schedule))
    from_midnight = named_after(task, midnight - JUST)
    on_that_day = takewhile(lambda each: each.occurrence.wall.date() == day, from_midnight)
    found = list(islice(on_that_day, 2))
    return found[0] if len(found) == 1 else None


def named_after(task: Task, at: datetime) -> Iterator[Expected]:
    """Yields what the schedule names after an instant, whatever the task's state."""
    if schedule := workable(task):
        for each in schedule.after(at, calendar_of(task).place(task.zone)):
            yield _expected(task, each, timed=not schedule.rule.whole_day)


def _is_known(user: User, task: Task, at: datetime, now: datetime) -> bool:
    """Says whether an instant is that of a to-do, or of an occurrence in the present zone."""
    if Forecast.if_kept_up(task, now).find(at):
        return True
    if count(Todo, Todo.task_id == task.id, Todo.scheduled_for == at):
        return True
    return bool(_forms_of(user, task, at))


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


def _forms_of(user: User, task: Task, when: date | datetime) -> list[Expected]:
    """Returns the occurrence at `when`, and then its counterpart under each later schedule.

    The list is empty if no schedule that the task is known to have had names it.
    """
    present = workable(task)
    if present and (itself := _named_by(present, task, when)):
        return [itself]
    later = [present] if present else []
    for schedule, set_at in reversed(past_schedules(user, task)):
        named = _named_by(schedule, task, when)
        since = schedule.still_to_come(set_at, _place_of(task, schedule), today_too=True)
        if named and named.at > since:
            return _with_counterparts(task, named, [schedule, *later])
        later.insert(0, schedule)
    return []


def _with_counterparts(task: Task, first: Expected, schedules: list[Schedule]) -> list[Expected]:
    """Follows an occurrence of the first schedule through the rest, as `follow_schedule` would."""
    forms = [first]
    for old, new in pairwise(schedules):
        if new.waits_for_done:
            continue
        before = (old, _place_of(task, old))
        after = (new, _place_of(task, new))
        counterpart = Counterparts(before, after, timedelta()).of(forms[-1].occurrence)
        if counterpart:
            forms.append(_expected(task, counterpart, timed=not new.rule.whole_day))
    return forms


def _named_by(schedule: Schedule, task: Task, when: date | datetime) -> Expected | None:
    """Returns the occurrence that a schedule names at exactly `when`."""
    place = _place_of(task, schedule)
    asked = _occurrence_at(when, place)
    named = next(schedule.after(asked.at - JUST, place), None)
    if named is None or named.at != asked.at:
        return None
    return _expected(task, named, timed=not schedule.rule.whole_day)


def _is_todo_of(task: Task, expected: Expected) -> sa.ColumnElement[bool]:
    is_it = Todo.scheduled_for == expected.at
    if workable(task):
        # One that arrived in another zone has the same key and local time, but another instant.
        key = occurrence_key(task.id, task.schedule, expected.occurrence)
        is_it |= (Todo.occurrence_key == key) & (Todo.filled_for == expected.seen)
    is_its = Todo.task_id == task.id
    if expected.at.year not in YEARS:
        return is_its & is_it
    # Each half has an index, without which the task's whole history would be read.
    is_near = Todo.scheduled_for.between(expected.at - ZONES_APART, expected.at + ZONES_APART)
    return ((is_its & is_near) | (is_its & Todo.scheduled_for.is_(None))) & is_it


def _first_since(user: User, task: Task, when: date | datetime, now: datetime) -> Shown | None:
    """Returns the stand-in for an after-completion task, which has one occurrence at a time.

    That is the first to-do that is open or is from that day on, or else the next forecast
    occurrence.
    """
    start = datetime.combine(_day_of(task, when), time.min)
    since = sa.or_(Todo.filled_for >= start, Todo.is_open())
    its_todos = visible(Todo, user, deleted_too=True).where(Todo.task_id == task.id, since)
    if todo := session.scalar(its_todos.order_by(Todo.id).limit(1)):
        return todo
    coming = next(iter(Forecast.if_kept_up(task, now)), None)
    return Untaken(task, coming) if coming else None


def _day_of(task: Task, when: date | datetime) -> date:
    if not isinstance(when, datetime):
        return when
    if when.tzinfo:
        return calendar_of(task).local(when).date()
    return when.date()


def _off_schedule(task: Task, when: date | datetime) -> Expected:
    """Returns an occurrence at `when`, whether or not the schedule names it."""
    each = _occurrence_at(when, _place_of(task, workable(task)))
    return _expected(task, each, timed=isinstance(when, datetime))


def _occurrence_at(when: date | datetime, place: Place) -> Occurrence:
    if not isinstance(when, datetime):
        when = datetime.combine(when, time.min)
    if when.tzinfo:
        return Occurrence(when, wall_of(when, place.zone))
    return Occurrence(resolve(when, place.zone), when)


def _place_of(task: Task, schedule: Schedule | None) -> Place:
    place = calendar_of(task).place(task.zone)
    return schedule.where(place) if schedule else place


def _expected(task: Task, each: Occurrence, timed: bool) -> Expected:
    seen = calendar_of(task).seen(each, not timed)
    return Expected(each, seen, timed, seen.date())
