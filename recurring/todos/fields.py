"""Adding and changing to-dos."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time
from typing import TypedDict, Unpack

from recurring.accounts.ownership import hold
from recurring.accounts.user import User
from recurring.db import session
from recurring.invalid import (
    NOTES_LIMIT,
    TITLE_LIMIT,
    Invalid,
    clean_choice,
    clean_line,
    clean_text,
)
from recurring.schedule import resolve, wall_of
from recurring.todos.checklist import Item, clean_checklist, texts_in
from recurring.todos.lists import clean_list_id
from recurring.todos.todo import STATES, Todo


class TodoFields(TypedDict, total=False):
    title: str
    notes: str
    checklist: Sequence[Item]
    flagged: bool
    list_id: int | None
    due: str | None
    shows_on: date | None
    state: str
    closed_on: date | None
    """An earlier day on which it was really done."""


def new_todo(user: User, now: datetime, room: int = 1, /, **fields: Unpack[TodoFields]) -> Todo:
    """Checked, but not saved. `room` multiplies the limits on its text."""
    todo = Todo(
        user_id=user.id, notes="", checklist="", flagged=False, state="open", created_at=now
    )
    _apply(user, todo, now, {"title": "", **fields}, room)
    return todo


def add_todo(user: User, now: datetime, **fields: Unpack[TodoFields]) -> Todo:
    todo = new_todo(user, now, **fields)
    session.add(todo)
    session.flush()
    return todo


def change_todo(user: User, todo: Todo, now: datetime, **fields: Unpack[TodoFields]) -> None:
    hold(user, todo)
    text = _text_of(todo)
    _apply(user, todo, now, fields)
    todo.touched_at = now
    todo.edited |= text != _text_of(todo)


def delete_todo(user: User, todo: Todo, now: datetime) -> None:
    hold(user, todo)
    todo.deleted_at, todo.notice = now, False


def restore_todo(user: User, todo: Todo) -> None:
    hold(user, todo, deleted_too=True)
    todo.deleted_at = None


def _text_of(todo: Todo) -> tuple[object, ...]:
    return todo.title, todo.notes, texts_in(todo.checklist)


def _apply(user: User, todo: Todo, now: datetime, fields: TodoFields, room: int = 1) -> None:
    # Placeholders can fill a text past its limit, which must not block other changes.
    if "title" in fields and fields["title"] != todo.title:
        todo.title = clean_line("title", fields["title"], room * TITLE_LIMIT)
    if "notes" in fields and fields["notes"] != todo.notes:
        todo.notes = clean_text("notes", fields["notes"], room * NOTES_LIMIT)
    if "checklist" in fields and fields["checklist"] != todo.items:
        todo.checklist = clean_checklist(fields["checklist"], room * TITLE_LIMIT)
    if "flagged" in fields:
        todo.flagged = fields["flagged"]
    if "list_id" in fields:
        todo.list_id = clean_list_id(user, fields["list_id"])
    shown = todo.shows_on
    if "due" in fields:
        was_due = todo.due_date
        todo.due_date, todo.due_time = _clean_due(user, fields["due"])
        if todo.due_date != was_due:
            todo.shows_on = None
    if "shows_on" in fields and fields["shows_on"] != shown:
        todo.shows_on = fields["shows_on"]
    if "state" in fields and fields["state"] != todo.state:
        todo.state = clean_choice("state", fields["state"], STATES)
        todo.closed_at = None if todo.state == "open" else now
        todo.notice = False
    if day := fields.get("closed_on"):
        todo.closed_at = _clean_closed_on(user, todo, day, now)


def _clean_closed_on(user: User, todo: Todo, day: date, now: datetime) -> datetime:
    zone = user.place().zone
    if todo.state == "open":
        raise Invalid("closed_on", "An open to-do has no day on which it was done.")
    if not date(1970, 1, 1) <= day <= user.today(now):
        raise Invalid("closed_on", "The day it was done must be today or earlier, from 1970 on.")
    return min(
        now, resolve(datetime.combine(day, wall_of(todo.closed_at or now, zone).time()), zone)
    )


def _clean_due(user: User, text: str | None) -> tuple[date | None, time | None]:
    if not text:
        return None, None
    with suppress(ValueError):
        due = datetime.fromisoformat(text)
        if not 1900 <= due.year < 3000:
            raise Invalid("due", "The due date must be in the years 1900 to 2999.")
        if due.tzinfo:
            due = wall_of(due, user.place().zone)
        return due.date(), time(due.hour, due.minute) if len(text) > len("2026-03-09") else None
    raise Invalid("due", "The due date must look like 2026-03-09 or 2026-03-09T07:30.")
