"""Applies actions that reach the server late, such as a to-do ticked on an offline phone.

The pages, the API and CalDAV all come through here.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from recurring.accounts.judging import already_judged
from recurring.accounts.user import User
from recurring.forecast.forecast import Forecast
from recurring.forecast.shown import (
    Shown,
    Untaken,
    find_task,
    in_present_zone,
    stand_in_at,
    was_ever_named,
)
from recurring.i18n import _
from recurring.invalid import YEARS, Invalid, Missing
from recurring.notices.stopped import must_stay
from recurring.storage.db import count, session
from recurring.tasks.task import Task
from recurring.todos.fields import AT_ONCE, TodoFields
from recurring.todos.finishing import is_held_open
from recurring.todos.todo import Todo
from recurring.verbs import occurrences, todos
from recurring.verbs.acting import begin, changing
from recurring.verbs.occurrences import Time
from recurring.verbs.tasks import changing_task

TAKEN_LATE_WITHIN = timedelta(days=30)


def act(
    user: User,
    shown: Shown,
    fields: TodoFields,
    now: datetime,
    *,
    is_its_own: bool = False,
    can_ask: bool = True,
) -> Todo | None:
    """Applies `fields` to the to-do or occurrence that a person was shown. Returns the to-do.

    If the occurrence has no to-do yet, one is made first, even if the task has since been paused,
    deleted or rescheduled. `fields["closed_at"]` says when the person really closed it. Returns
    None, and changes nothing, if the to-do was deleted or moved where the user cannot see it.

    `is_its_own` says that the device made the to-do or its task, and so had it before we did.
    Without `can_ask`, a to-do that cannot be closed yet stays open, and takes the other fields.
    """

    def fields_for(locked: Todo) -> TodoFields:
        if not can_ask and _cannot_close(locked, fields.get("state", "open")):
            others = fields.copy()
            del others["state"]
            others.pop("closed_at", None)
            return others
        if "state" not in fields or "closed_at" not in fields:
            return fields
        rest = fields.copy()
        stated = rest.pop("closed_at")
        is_unchanged = locked.state == fields["state"]
        if is_unchanged and locked.state != "done":
            return fields
        return as_of(locked, rest, stated, now, is_its_own=is_its_own)

    todo: Todo | None
    if isinstance(shown, Untaken):
        todo = occurrences.take_as_shown(user, shown.task, shown.expected, now)
    else:
        todo = shown
    if todo is None:
        return None
    found = todos.edit_each(user, [todo.id], now, fields_for)
    return todo if found else None


def as_of(
    todo: Todo, fields: TodoFields, stated: datetime, now: datetime, *, is_its_own: bool = False
) -> TodoFields:
    """Returns `fields` as a change that was made at the `stated` time, to a locked to-do.

    If the to-do is done already, that changes nothing: the first tick counts.
    """
    acted_at = believed(todo, stated, now, is_its_own=is_its_own)
    if fields.get("state") == "open" and todo.closed_at and todo.closed_at - acted_at > AT_ONCE:
        # It has been closed again since, which the person cannot have meant to take back.
        return {}
    if fields.get("state") == todo.state == "done":
        fields = fields.copy()
        fields.pop("done_by_id", None)
    if not fields:
        return {}
    return fields | {"acted_at": acted_at}


def believed(todo: Todo, stated: datetime, now: datetime, *, is_its_own: bool = False) -> datetime:
    """Returns the stated time of an action, or now if it is in the future or before the to-do."""
    if stated > now or stated.year not in YEARS:
        return now
    if not is_its_own and stated < todo.created_at:
        # It can have been shown as a forecast for as long as its task has been there.
        task = session.get(Task, todo.task_id) if todo.task_id else None
        if task is None or stated < task.created_at:
            return now
    return stated.astimezone(UTC)


@already_judged()
def still_coming(user: User, times: Sequence[Time], now: datetime) -> set[Time]:
    """Returns those of the occurrences that are in the forecast just as they were shown."""
    with occurrences.changing_tasks_of(user, times, now) as tasks:
        forecasts = {task.id: Forecast.if_kept_up(task, now) for task in tasks}
        return {
            (id, at)
            for id, at in times
            if id in forecasts and at.year in YEARS and forecasts[id].find(at)
        }


@already_judged()
def find_occurrence(user: User, task_id: int, shown_at: datetime, now: datetime) -> Todo | datetime:
    """Returns the to-do for an occurrence that a page showed, or its instant if still forecast.

    If it has been passed over, or its task has been paused, deleted or changed, the to-do is made.
    """
    begin(user, now)
    task = find_task(user, task_id, deleted_too=True)
    if task is None:
        raise Missing
    with changing(now, Task.id == task.id):
        shown = stand_in_at(user, task, in_present_zone(user, task, shown_at, now), now)
    if isinstance(shown, Untaken):
        at = shown.expected.at
        if not task.deleted_at and Forecast.if_kept_up(task, now).find(at):
            return at
        shown = occurrences.take_as_shown(user, task, shown.expected, now)
    if shown is None:
        raise Missing
    return shown


@already_judged()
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


def _gets_no_todo(task: Task, at: datetime, now: datetime) -> bool:
    """Says whether `at` has no to-do, and is not forecast to get one."""
    if task.automation or at.year not in YEARS:
        return False
    if count(Todo, Todo.task_id == task.id, Todo.scheduled_for == at):
        return False
    return Forecast.if_kept_up(task, now).find(at) is None


def _cannot_close(todo: Todo, state: str) -> bool:
    if state == "done" and is_held_open(todo):
        return True
    return state != "open" and must_stay(todo)
