"""Applies actions that reach the server late, such as a to-do ticked on an offline phone."""

from datetime import datetime, timedelta

from recurring.accounts.user import User
from recurring.forecast.forecast import Forecast
from recurring.forecast.shown import Shown, Untaken, in_present_zone, stand_in_at, was_ever_named
from recurring.i18n import _
from recurring.invalid import YEARS, Invalid
from recurring.storage.db import count
from recurring.tasks.task import Task
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.verbs import occurrences, todos
from recurring.verbs.tasks import changing_task

TAKEN_LATE_WITHIN = timedelta(days=30)


def act(user: User, shown: Shown, fields: TodoFields, now: datetime) -> Todo | None:
    """Applies `fields` to the to-do or occurrence that a person was shown. Returns the to-do.

    If the occurrence has no to-do yet, one is made first, even if the task has since been paused,
    deleted or rescheduled. `fields["closed_at"]` says when the person really closed it. Returns
    None, and changes nothing, if the to-do was deleted or moved where the user cannot see it.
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


def take(user: User, task: Task, shown_at: datetime, now: datetime) -> Todo:
    """Returns the to-do of the occurrence at `shown_at`, making the to-do if there is none.

    The occurrence may be in the future, or up to 30 days in the past. `shown_at` may have been
    read before a change of zone.
    """
    with changing_task(user, task, now):
        at = in_present_zone(user, task, shown_at, now)
        # A change of zone can put an occurrence's two instants on either side of now.
        is_late = min(at, shown_at) <= now and _gets_no_todo(task, at, now)
    if not is_late:
        return occurrences.take(user, task, at, now)
    was_named_in_its_zone = at != shown_at and shown_at >= task.created_at
    was_named = was_named_in_its_zone or was_ever_named(user, task, at)
    if at < now - TAKEN_LATE_WITHIN or not was_named:
        message = _("Nothing was scheduled for that time in the last 30 days.")
        raise Invalid("scheduled_for", message)
    shown = stand_in_at(user, task, at, now)
    todo = None
    if shown:
        todo = act(user, shown, {}, now)
    if todo is None:
        raise Invalid("scheduled_for", _("That to-do has been deleted or moved away."))
    return todo


def _still_to_do(todo: Todo, fields: TodoFields) -> TodoFields:
    """Returns `fields`, without `closed_at` if the to-do is already done: the first time stands."""
    remaining = fields.copy()
    if todo.state == fields.get("state") == "done":
        remaining.pop("closed_at", None)
    return remaining


def _gets_no_todo(task: Task, at: datetime, now: datetime) -> bool:
    """Says whether `at` has no to-do, and is not forecast to get one."""
    if task.automation or at.year not in YEARS:
        return False
    if count(Todo, Todo.task_id == task.id, Todo.scheduled_for == at):
        return False
    return Forecast.if_kept_up(task, now).find(at) is None
