"""The occurrence that a client means, where the calendar has no entry under its UID."""

from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import islice, takewhile

from recurring.accounts.ownership import calendar_of, visible
from recurring.accounts.user import User
from recurring.dav.content import Digests
from recurring.dav.entries import Entry
from recurring.dav.finding import entry_of, entry_to_come, task_with
from recurring.forecast.forecast import Expected, Forecast
from recurring.occurrences.keys import ids_in, is_of_a_whole_day
from recurring.schedule import JUST, Occurrence, resolve, start_of, wall_of
from recurring.storage.db import count, session
from recurring.tasks.fields import workable
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.transfer.dates import as_wall
from recurring.verbs.occurrences import take_as_shown


def counterpart(user: User, key: str, now: datetime) -> Entry | None:
    """What now stands for the occurrence: the only one of its day, or an after-done task's next."""
    _, task_id, named = ids_in(key) or (None, None, None)
    if not (named and (task := task_with(user, task_id))):
        return None
    day = calendar_of(task).local(named).date() if named.tzinfo else named.date()
    start, end = datetime.combine(day, time.min), datetime.combine(day, time.max)
    made = visible(Todo, user, deleted_too=True).where(Todo.task_id == task.id)
    forecast = Forecast.if_kept_up(task, now)
    if (schedule := workable(task)) and schedule.waits_for_done:
        since = made.where((Todo.filled_for >= start) | Todo.is_open()).order_by(Todo.id)
        todos = session.scalars(since.limit(1)).all()
        coming = [] if todos else forecast.first(1)
    else:
        todos = session.scalars(made.where(Todo.filled_for.between(start, end)).limit(2)).all()
        ahead = (each for each in forecast.from_day(day) if each.seen >= start)
        coming = [each for each in islice(ahead, 2) if each.seen <= end]
    if len(todos) + len(coming) != 1:
        return None
    return entry_of(user, todos[0]) if todos else entry_to_come(user, forecast, coming[0], now)


def task_named_in(user: User, key: str) -> Task | None:
    """Even one that has been deleted, since it can be restored."""
    _, task_id, _ = ids_in(key) or (None, None, None)
    return task_with(user, task_id, deleted_too=True)


def is_erased(key: str) -> bool:
    """Its task is gone for good, and has not only been moved out of reach."""
    _, task_id, _ = ids_in(key) or (None, None, None)
    return not count(Task, Task.id == task_id)


def take_named(user: User, task: Task, key: str, now: datetime) -> Todo | None:
    return take_as_shown(user, task, _named_by(task, key), now)


def digests_of_named(user: User, key: str, now: datetime) -> Digests | None:
    """As it would be served, for a client that does not say what it was served."""
    if (task := task_named_in(user, key)) is None:
        return None
    entry = entry_to_come(user, Forecast.if_kept_up(task, now), _named_by(task, key), now)
    return entry.served.digests


def _named_by(task: Task, key: str) -> Expected:
    _, _, named = ids_in(key) or (None, None, None)
    assert named
    when = named.date() if is_of_a_whole_day(key) else named
    return named_at(task, when) or _off_its_rule(task, when)


def named_at(task: Task, when: date | datetime) -> Expected | None:
    """What the schedule names at `when`, or else alone on that day, whatever the task's state.

    A time with no zone is local to the schedule.
    """
    if (schedule := workable(task)) is None:
        return None
    place, asked = calendar_of(task).place(task.zone), _off_its_rule(task, when)
    day = asked.occurrence.wall.date()
    found = list(islice(schedule.after(asked.at - JUST, place), 1))
    if not (found and found[0].at == asked.at):
        ahead = schedule.after(start_of(day, schedule.where(place)) - JUST, place)
        found = list(islice(takewhile(lambda each: each.wall.date() == day, ahead), 2))
    return _expected(task, found[0], not schedule.rule.whole_day) if len(found) == 1 else None


def named_after(task: Task, at: datetime) -> Iterator[Expected]:
    """Yields what the schedule names after an instant, whatever the task's state."""
    if schedule := workable(task):
        for each in schedule.after(at, calendar_of(task).place(task.zone)):
            yield _expected(task, each, not schedule.rule.whole_day)


def _off_its_rule(task: Task, when: date | datetime) -> Expected:
    place = calendar_of(task).place(task.zone)
    zone = (schedule.where(place) if (schedule := workable(task)) else place).zone
    if isinstance(when, datetime) and when.tzinfo:
        return _expected(task, Occurrence(when, wall_of(when, zone)), timed=True)
    wall = as_wall(when)
    return _expected(task, Occurrence(resolve(wall, zone), wall), isinstance(when, datetime))


def _expected(task: Task, each: Occurrence, timed: bool) -> Expected:
    seen = calendar_of(task).seen(each, not timed)
    return Expected(each, seen, timed, seen.date())
