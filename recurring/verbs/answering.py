"""Carries out the Done and Snooze links in a reminder message."""

from datetime import datetime, timedelta

from recurring.accounts.ownership import calendar_of, find
from recurring.changes.record import Edit, edits_of
from recurring.reminders.links import Link
from recurring.storage.db import session
from recurring.todos.todo import Todo
from recurring.verbs import todos

SNOOZE = timedelta(hours=1)


def todo_of(link: Link) -> Todo:
    return find(Todo, link.user, link.todo_id)


def answer(link: Link, purpose: str, now: datetime, again: bool = False) -> Todo:
    """Marks a link's to-do done if `purpose` is "done", or else snoozes it. Returns the to-do.

    A second use of the link does nothing, even if the to-do was reopened, unless `again` is set.
    """
    todo = todo_of(link)
    todos.lock_todo(link.user, todo)
    if not can_be_answered(todo, purpose) or (was_answered(link, todo, purpose) and not again):
        return todo
    if purpose == "done":
        todos.edit(link.user, todo, now, state="done")
    elif not is_hidden_today(todo, now):
        until = max(now + SNOOZE, todo.snoozed_until or now)
        todos.edit(link.user, todo, now, snoozed_until=until)
    return todo


def can_be_answered(todo: Todo, purpose: str) -> bool:
    """Says whether the to-do is open, or has lapsed and can still be ticked for its day."""
    return todo.state == "open" or (purpose == "done" and todo.has_lapsed)


def is_hidden_today(todo: Todo, now: datetime) -> bool:
    """Says whether the to-do is hidden until a later day.

    Such a to-do must not be snoozed for an hour, because that would make it appear sooner.
    """
    return todo.shows_on is not None and todo.shows_on > calendar_of(todo).today(now)


def was_answered(link: Link, todo: Todo, purpose: str) -> bool:
    """Says whether the link's action has happened, by any means, since the link was made.

    For "done" that means the to-do was closed. Otherwise it means the to-do was snoozed.
    """
    name = "state" if purpose == "done" else "snoozed_until"
    since = session.scalars(
        edits_of(link.user, todo).where(Edit.at >= link.made_at, Edit.kind == "changed")
    )
    for edit in since:
        _, new_value = edit.fields.get(name, [None, None])
        if new_value not in (None, "open", "missed"):
            return True
    return False
