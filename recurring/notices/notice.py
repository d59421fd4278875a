"""Creates, updates and closes notices of any kind.

Callers must have locked whatever the notice is about.
"""

from datetime import date, datetime
from typing import Any, Literal

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.config import settings
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo
from recurring.wording import Phrase

About = Literal["task", "leader", "channel", "backup"]
# This leaves room for our own words within the limit on a title.
_LONGEST_NAME = 350


def new_notice(
    about: About, user_id: int, title: Phrase, notes: Phrase, today: date, now: datetime
) -> dict[str, Any]:
    """Returns the columns of an open notice, for the store to add."""
    return {
        "user_id": user_id,
        "notice_about": about,
        "notice": True,
        "title": title,
        "notes": notes,
        "due_date": today,
        "created_at": now,
    }


def name_of(task: Task, calendar: Calendar, now: datetime) -> str:
    """Returns a task's title as a notice names it: filled in for `now`, and not too long."""
    name = fill(task.title, calendar.local(now), calendar.formats(for_automation=task.automation))
    return name[:_LONGEST_NAME]


def site_url() -> str:
    """Returns the start of a link in a notice's notes. With no base URL, the link is relative."""
    return settings().base_url or ""


def lock_if_open(id: int | None) -> Todo | None:
    """Locks and returns a notice, or returns None if it has been closed or deleted."""
    if id is None:
        return None
    return session.scalar(locked(sa.select(Todo).where(Todo.id == id, Todo.is_open())))


def unless_rewritten(notice: Todo, column: Literal["title", "notes"], ours: Phrase) -> str:
    """Returns `ours` as the new title or notes, or the current text if the user rewrote it."""
    current: str = getattr(notice, column)
    if notice.edited and not isinstance(current, Phrase):
        return current
    return ours


def reword(notice: Todo, title: Phrase, notes: Phrase | None = None) -> None:
    values = {"title": unless_rewritten(notice, "title", title)}
    if notes:
        values["notes"] = unless_rewritten(notice, "notes", notes)
    store.change(notice, values)


def close(notice: Todo, now: datetime, title: Phrase | None = None) -> None:
    """Marks a notice done. Pass `title` to give it a final title when the problem is resolved."""
    if title:
        reword(notice, title)
    store.change(notice, {"state": "done", "closed_at": now, "notice": False})
