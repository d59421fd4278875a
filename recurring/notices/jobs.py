"""Notices for failing automations and monitors. Callers must have locked the task.

A notice's title is regenerated from the task's health columns, so it cannot go stale.

A user's action sets `Todo.touched_at`, and an automatic change normally does not. Comparing it with
`closed_at` or `deleted_at` therefore shows whether the user closed or deleted a notice.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendar_of
from recurring.notices.alerts import Alert, alert
from recurring.notices.notice import close, name_of, new_notice, reword, site_url, unless_rewritten
from recurring.reminders.job_alerts import INBOX
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo, is_showing
from recurring.wording import Phrase

# Reopen a notice that was closed this recently, so that a job that keeps failing and recovering has
# one notice rather than one for each failure.
_REOPENED_WITHIN = timedelta(days=1)


class Setback(NamedTuple):
    """A task that has just had a problem, and how that compares with its previous health."""

    task: Task
    is_new: bool
    """True if the task was healthy, or had only missed runs and now has a failed run."""
    is_worse: bool
    """True if its runs have just started to fail, or if the task is stopped."""
    how: Phrase | None = None
    output: str | None = None
    """The last lines of the failed run's output."""


def failed(setbacks: Sequence[Setback], now: datetime) -> int:
    """Opens or updates each task's notice, and returns how many it added."""
    latest = _latest_notices([each.task for each in setbacks])
    names = _list_names([each.task for each in setbacks])
    new = []
    changed = []
    alerts = []
    for setback in setbacks:
        task = setback.task
        notice = latest.get(task.id)
        notes = _notes(setback, names.get(task.list_id))
        if notice is None or not (notice.notice or _was_closed_lately(notice, now)):
            new.append(_new_notice(task, notes, now))
            continue
        if setback.is_new or notice.is_gone or task.halted_at == now:
            alerts.append(_alert(task, notice.id, now, setback.how, setback.output))
        changed.append(_after_setback(notice, setback, notes, now))
    store.change_each(changed)
    added = store.add_new(new, Todo.task_id)
    by_task = {each.task.id: each for each in setbacks}
    for id, task_id in added:
        setback = by_task[task_id]
        alerts.append(_alert(setback.task, id, now, setback.how, setback.output))
    alert(alerts, now)
    return len(added)


def recovered(task: Task, now: datetime) -> None:
    """Closes the task's notice after a success, and tells its owner."""
    notice = session.scalar(locked(sa.select(Todo).where(Todo.task_id == task.id, Todo.notice)))
    if notice is None:
        return
    title = _title(task, now)
    if task.state == "stopped":
        # The run was manual. Keep the notice open, since the task stays stopped until its owner
        # resumes it.
        reword(notice, title)
        return
    close(notice, now, title)
    alert([_alert(task, notice.id, now, Phrase("how.worked"))], now)


def after_change(tasks: Sequence[Task], now: datetime) -> None:
    """Makes the notices agree with tasks that a person has edited, deleted or restored."""
    latest = _latest_notices(tasks)
    for task in tasks:
        notice = latest.get(task.id)
        if notice is None:
            continue
        if notice.notice:
            _update_open(notice, task, now)
        elif _went_with_its_task(notice) and not task.deleted_at:
            reword(notice, _title(task, now))
            store.change(notice, {"deleted_at": None, "notice": True})
        elif _was_closed_too_soon(notice, task):
            reword(notice, _title(task, now))
            is_open = {"state": "open", "closed_at": None, "deleted_at": None, "notice": True}
            store.change(notice, is_open)


def after_recount(tasks: Sequence[Task], now: datetime) -> None:
    """Corrects or deletes open notices after `health.recount`, when the clock has jumped back."""
    latest = _latest_notices(tasks)
    for task in tasks:
        notice = latest.get(task.id)
        if notice is None or not notice.notice:
            continue
        if task.health == "failing":
            reword(notice, _title(task, now))
            store.change(notice, {"due_date": calendar_of(task).today(now)})
        else:
            # Set `touched_at`, as a user's deletion would, so that the notice is never reopened or
            # restored.
            store.change(notice, {"deleted_at": now, "touched_at": now, "notice": False})


def health_in_words(task: Task) -> Phrase:
    """Returns a task's status as a label, such as "Working again"."""
    if task.health != "failing":
        if task.is_halted:
            return Phrase(f"health.ok_but_{task.state}")
        return Phrase("health.ok")
    if task.ping_offset:
        code = "trouble.late" if task.ping_offset > 0 else "trouble.early"
        return Phrase(code, minutes=abs(task.ping_offset))
    trouble = Phrase(f"trouble.{task.trouble or 'failed'}")
    if task.troubles > 1:
        code = "health.times_in_a_row" if task.grace else "health.runs_in_a_row"
        trouble = Phrase(code, trouble=trouble, count=task.troubles)
    if task.is_halted:
        return Phrase(f"health.and_{task.state}", trouble=trouble)
    return trouble


def _update_open(notice: Todo, task: Task, now: datetime) -> None:
    if task.deleted_at:
        store.change(notice, {"deleted_at": now, "notice": False})
    elif task.health is None:
        # The task has changed type, so the problem no longer applies.
        close(notice, now)
    elif task.health == "ok" and task.state != "stopped":
        close(notice, now, _title(task, now))
    else:
        reword(notice, _title(task, now))


def _was_closed_too_soon(notice: Todo, task: Task) -> bool:
    """Returns whether the notice is gone but its task is stopped again, as after an Undo."""
    if task.state != "stopped" or task.health is None or task.deleted_at:
        return False
    gone_at = notice.deleted_at or notice.closed_at
    if gone_at is None or task.halted_at is None:
        return False
    return gone_at >= task.halted_at


def _after_setback(notice: Todo, setback: Setback, notes: Phrase, now: datetime) -> dict[str, Any]:
    """Returns the notice's new column values, always with the same keys to allow a bulk update."""
    task = setback.task
    values = {
        "id": notice.id,
        "title": unless_rewritten(notice, "title", _title(task, now)),
        "notes": unless_rewritten(notice, "notes", notes),
        "notice": True,
        "state": notice.state,
        "closed_at": notice.closed_at,
        "due_date": notice.due_date,
        "shows_on": notice.shows_on,
    }
    today = calendar_of(task).today(now)
    is_put_off = not (notice.due_date and is_showing(notice, today))
    # Bring a postponed notice back to today if the problem got worse, or if the user never touched
    # it. An untouched notice can only have a future date because the clock was wrong, and would
    # stay hidden until that date.
    comes_back = setback.is_worse or notice.touched_at is None
    if notice.is_gone or (is_put_off and comes_back):
        values |= {"state": "open", "closed_at": None, "due_date": today, "shows_on": None}
    return values


def _alert(
    task: Task, notice_id: int, now: datetime, how: Phrase | None, output: str | None = None
) -> Alert:
    return Alert(task.user_id, notice_id, _title(task, now), task.list_id or INBOX, how, output)


def _list_names(tasks: Sequence[Task]) -> dict[int | None, str]:
    ids = {task.list_id for task in tasks if task.list_id}
    if not ids:
        return {}
    names = sa.select(TodoList.id, TodoList.name).where(among(TodoList.id, ids))
    return dict(session.execute(names).all())


def _notes(setback: Setback, list_name: str | None) -> Phrase:
    task_id = setback.task.id
    how = setback.how
    if how is None:
        return Phrase("notice.task_notes", site=site_url(), task_id=task_id)
    if list_name:
        how = Phrase("how.in_list", how=how, list=list_name)
    return Phrase("notice.task_notes_with_how", how=how, site=site_url(), task_id=task_id)


def _new_notice(task: Task, notes: Phrase, now: datetime) -> dict[str, Any]:
    today = calendar_of(task).today(now)
    values = new_notice("task", task.user_id, _title(task, now), notes, today, now)
    return values | {"task_id": task.id}


def _title(task: Task, now: datetime) -> Phrase:
    return title_for(task, calendar_of(task), now)


def title_for(task: Task, calendar: Calendar, now: datetime) -> Phrase:
    """Returns the title of a task's notice, which says how the task stands now."""
    return Phrase("notice.task", title=name_of(task, calendar, now), health=health_in_words(task))


def _went_with_its_task(notice: Todo) -> bool:
    """Returns whether the notice was deleted along with its task, rather than by the user."""
    return notice.deleted_at is not None and notice.deleted_at != notice.touched_at


def _was_closed_lately(notice: Todo, now: datetime) -> bool:
    """Returns whether the notice was closed automatically within the last day and never touched."""
    if notice.touched_at or notice.deleted_at:
        return False
    return (notice.closed_at or now) > now - _REOPENED_WITHIN


def _latest_notices(tasks: Sequence[Task]) -> dict[int | None, Todo]:
    """Locks and returns each task's open notice, or else its most recent one, by task id."""
    if not tasks:
        return {}
    task_ids = [task.id for task in tasks]
    theirs = (among(Todo.task_id, task_ids), Todo.notice_about == "task")
    last = sa.select(sa.func.max(Todo.id)).where(*theirs).group_by(Todo.task_id)
    # Open notices sort last, so they overwrite closed ones in the dict below.
    found = sa.select(Todo).where(*theirs, Todo.notice | Todo.id.in_(last)).order_by(Todo.notice)
    return {todo.task_id: todo for todo in session.scalars(locked(found))}
