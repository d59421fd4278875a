"""Applying the row changes that the user chose, through the same verbs as any other edit."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time

from recurring.accounts.ownership import calendar_of, find, visible
from recurring.accounts.user import User
from recurring.forecast.forecast import Expected, Forecast
from recurring.invalid import Invalid
from recurring.jobs.cron_job import keep_line
from recurring.schedule import Occurrence, resolve, stored
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.fields import TaskFields
from recurring.tasks.task import Task
from recurring.todos.fields import TodoFields, clean_todo
from recurring.todos.imported import remember_changes
from recurring.todos.todo import Todo
from recurring.transfer.dates import as_wall, day_of
from recurring.transfer.importing.changed_rows.rows import due_in_row
from recurring.transfer.importing.saving.converting import make_task_of, make_todo_of
from recurring.transfer.items import Item, refusal_at
from recurring.verbs import occurrences, tasks, todos
from recurring.verbs.acting import changing
from recurring.verbs.following import Inherited, copy_each_to_open_todos


@dataclass
class TodoChange:
    id: int
    item: Item
    fields: TodoFields
    schedule: str | None = None
    """If set, the to-do becomes a task with this schedule."""


@dataclass
class TaskChange:
    id: int
    item: Item
    fields: TaskFields
    is_moved: bool
    """Whether to move the task's open occurrence to the row's new date."""
    closes_as: str | None = None
    """If set, the occurrence on the row's date is closed with this state."""
    is_paused: bool | None = None


@dataclass
class EndOfRepeat:
    """A task's row has lost its schedule, so the task becomes a to-do."""

    id: int
    item: Item
    fields: TaskFields
    due: str | None


RowChange = TodoChange | TaskChange | EndOfRepeat


def save_changes(user: User, changes: Sequence[RowChange], now: datetime) -> None:
    """Applies the changes, and stores the rows' new keys and digests for the next import."""
    of_todos = {change.id: change for change in changes if isinstance(change, TodoChange)}

    def fields_for(todo: Todo) -> TodoFields:
        change = of_todos[todo.id]
        # The fields are checked here too, so that a refusal can name its row.
        with _naming(change.item):
            clean_todo(calendar_of(todo), todo, change.fields, now)
        return change.fields

    if of_todos:
        todos.edit_each(user, of_todos, now, fields_for)
    rows = []
    for change in changes:
        with _naming(change.item):
            ids = {"task_id": None, "todo_id": None, **_finish(user, change, now)}
        rows.append({**ids, "key": change.item.key, "digests": change.item.digests})
    remember_changes(user, rows)


def move_monitors(list_ids: Mapping[int, int], now: datetime) -> None:
    """Puts monitors, by id, in their owner's private lists. That moves no next run."""
    if not list_ids:
        return
    moving = (among(Task.id, list(list_ids)), Task.list_id.is_(None))
    with changing(now, *moving, catch_up=False, check_limit=False) as monitors:
        were = {task: Inherited.of(task, with_text=False) for task in monitors}
        for task in monitors:
            task.put_in(list_ids[task.id])
        copy_each_to_open_todos(were, now)


def _finish(user: User, change: RowChange, now: datetime) -> dict[str, int]:
    """Applies a change, except for a to-do's fields, which `save_changes` has already saved.

    Returns {"task_id": id} or {"todo_id": id} for what the row now corresponds to.
    """
    if isinstance(change, TodoChange):
        if change.schedule is None:
            return {"todo_id": change.id}
        todo = find(Todo, user, change.id)
        return {"task_id": make_task_of(user, todo, change.item, change.schedule, now).id}
    task = find(Task, user, change.id)
    if isinstance(change, TaskChange):
        _change_task(user, task, change, now)
        return {"task_id": task.id}
    was_open = latest_open(user, task)
    if was_open and not was_open.edited:
        todos.delete(user, was_open, now)
    tasks.edit(user, task, now, **change.fields)
    return {"todo_id": make_todo_of(user, task, change.item, change.due, now).id}


def todo_on(user: User, task: Task, day: date) -> Todo | None:
    """Returns the task's to-do that is due on that day, or that was made for it."""
    made_for = Todo.filled_for.between(as_wall(day), datetime.combine(day, time.max))
    its = visible(Todo, user).where(Todo.task_id == task.id, (Todo.due_date == day) | made_for)
    return session.scalar(its.order_by(Todo.id.desc()).limit(1))


def _change_task(user: User, task: Task, change: TaskChange, now: datetime) -> None:
    due = due_in_row(change.item)
    was_open = latest_open(user, task)
    tasks.edit(user, task, now, **change.fields)
    if change.item.monitored and change.item.monitored.line:
        keep_line(task, change.item.monitored.line)
    if change.is_paused:
        tasks.pause(user, task, now)
    elif change.is_paused is False:
        tasks.resume(user, task, now)
    if due and change.is_moved and not task.is_halted:
        _move_occurrence(user, task, was_open, due, now)
    if change.closes_as:
        closing = _take_on(user, task, due, now) if due else was_open
        if closing:
            todos.close_each(user, [closing.id], change.closes_as, now)


def _move_occurrence(
    user: User, task: Task, was_open: Todo | None, due: date | datetime, now: datetime
) -> None:
    """Moves the task's open occurrence to `due`, reusing or replacing the to-do `was_open`."""
    if stored(task.schedule).waits_for_done:
        moving = latest_open(user, task) or _take_next(user, task, now)
        if moving:
            todos.edit(user, moving, now, due=due.isoformat())
        return
    is_on_its_rule = _next_on(task, day_of(due), now) is not None
    if not is_on_its_rule:
        todo = _take_on(user, task, due, now)
        if todo and todo == was_open:
            todos.edit(user, todo, now, due=due.isoformat())
            return
    # Keep the old to-do if someone has edited it. They can close it themselves.
    if was_open and not was_open.edited:
        todos.delete(user, was_open, now)


def _take_on(user: User, task: Task, due: date | datetime, now: datetime) -> Todo | None:
    """Returns the task's to-do for a date, creating it if needed, even outside the schedule."""
    day = day_of(due)
    if todo := todo_on(user, task, day):
        return todo
    each = _next_on(task, day, now)
    if each is None:
        wall = as_wall(due)
        at = resolve(wall, calendar_of(task).place(task.zone).zone)
        each = Expected(Occurrence(at, wall), wall, isinstance(due, datetime), day)
    return occurrences.take_as_shown(user, task, each, now)


def _take_next(user: User, task: Task, now: datetime) -> Todo | None:
    """Returns the to-do of the task's next occurrence, made ahead of its time."""
    each = next(iter(Forecast.if_kept_up(task, now)), None)
    if each is None:
        return None
    return occurrences.take(user, task, each.at, now)


def _next_on(task: Task, day: date, now: datetime) -> Expected | None:
    """Returns the task's first occurrence on that day, if its rule names one."""
    each = next(Forecast.if_kept_up(task, now).from_day(day), None)
    if each and each.seen.date() == day:
        return each
    return None


def latest_open(user: User, task: Task) -> Todo | None:
    its = visible(Todo, user).where(Todo.task_id == task.id, Todo.is_open())
    return session.scalar(its.order_by(Todo.id.desc()).limit(1))


@contextmanager
def _naming(item: Item) -> Iterator[None]:
    """Turns a field's error into a refusal of the file that names the item's row."""
    try:
        yield
    except Invalid as error:
        raise refusal_at(item.where, error) from None
