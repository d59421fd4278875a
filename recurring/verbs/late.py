"""An action that arrives after it was made, such as a tick on a phone that was offline."""

from datetime import datetime, timedelta

from recurring.accounts.user import User
from recurring.forecast.forecast import Forecast
from recurring.forecast.shown import Shown, Untaken, named_at, stand_in_at
from recurring.invalid import Invalid
from recurring.storage.db import count
from recurring.tasks.task import Task
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.verbs import occurrences, todos
from recurring.verbs.acting import begin, changing

TAKEN_LATE_WITHIN = timedelta(days=30)


def act(user: User, shown: Shown, fields: TodoFields, now: datetime) -> Todo | None:
    """Changes `fields` on what a person was shown, and returns its to-do.

    An occurrence is taken first, even if its task was paused, deleted or given other days.
    `fields["closed_at"]` says when it was really closed. Returns None, and changes nothing, if the
    to-do has been deleted or moved out of the user's reach.
    """
    todo: Todo | None
    if isinstance(shown, Untaken):
        todo = occurrences.take_as_shown(user, shown.task, shown.expected, now)
    else:
        todo = shown
    if todo is None:
        return None
    found = todos.edit_each(user, [todo.id], now, lambda locked: _still_to_do(locked, fields))
    return todo if found else None


def take(user: User, task: Task, at: datetime, now: datetime) -> Todo:
    """Returns the to-do of an occurrence, which is to come or lies in the last 30 days.

    It makes the to-do if there is none.
    """
    if task.automation or not now - TAKEN_LATE_WITHIN <= at <= now:
        return occurrences.take(user, task, at, now)
    begin(user, now)
    with changing(now, Task.id == task.id):
        shown = _past_occurrence(user, task, at, now)
    if shown is None:
        # It finds the to-do that has exactly this time, or else says why there is none.
        return occurrences.take(user, task, at, now)
    todo = act(user, shown, {}, now)
    if todo is None:
        raise Invalid("scheduled_for", "That occurrence’s to-do has been deleted or moved away.")
    return todo


def _still_to_do(todo: Todo, fields: TodoFields) -> TodoFields:
    """Leaves out the time of a tick if the to-do is done already: the first tick counts."""
    remaining = fields.copy()
    if todo.state == fields.get("state") == "done":
        remaining.pop("closed_at", None)
    return remaining


def _past_occurrence(user: User, task: Task, at: datetime, now: datetime) -> Shown | None:
    """Returns None for a time that needs no stand-in, or that the task can never have shown."""
    if at < task.created_at or count(Todo, Todo.task_id == task.id, Todo.scheduled_for == at):
        return None
    if Forecast.if_kept_up(task, now).find(at):
        return None
    named = named_at(task, at)
    is_on_schedule = named is not None and named.at == at
    # Earlier schedules are not stored, so any time may have been named by one of them.
    had_another_schedule = task.schedule_set_at > task.created_at
    if is_on_schedule or had_another_schedule:
        return stand_in_at(user, task, at, now)
    return None
