"""Importing the to-dos in our JSON export, with their history."""

from datetime import datetime
from functools import partial
from typing import cast

from recurring.i18n import _
from recurring.notices.links import on_this_site, relinked
from recurring.schedule import JUST
from recurring.todos.fields import TodoFields
from recurring.todos.todo import ANYONE
from recurring.transfer.formats.account.checklists import items_of_todo
from recurring.transfer.formats.account.entries import Entry
from recurring.transfer.formats.account.lists import ExportedLists
from recurring.transfer.formats.account.phrases import phrases_in
from recurring.transfer.importing.draft import FILLED_ROOM, Draft, NewTodo
from recurring.transfer.properties import NOT_VALID, can_be_served

_TODO_FIELDS = ("state", "due", "shows_on", "title", "notes")


def add_todo(
    draft: Draft, lists: ExportedLists, key: str, entry: Entry, task_id: int | None
) -> None:
    """Adds a to-do to the draft. `task_id` is the id that its task has there, if it has one."""
    given = {name: entry[name] for name in _TODO_FIELDS}
    room = FILLED_ROOM if entry["filled_for"] else 1
    notice_about = _notice_about(entry, task_id)
    list_id = lists.id_for(entry, is_private=notice_about is not None)
    given["checklist"] = items_of_todo(entry, draft.user.id)
    todo = draft.add_todo(cast(TodoFields, given), task_id, room, list_id)
    todo.import_key = key
    todo.notice_about = notice_about
    todo.take_exported(entry, entry["snoozed_until"])
    draft.hold_open_if_unfinished(todo)
    todo.take_closer(entry["closed_by"])
    _take_our_words(todo, entry)
    if list_id:
        _take_members(todo, entry, lists)
    _take_history(todo, entry, draft.now)
    if todo.state == "open" and not todo.deleted_at:
        todo.place = entry["place"]
    if entry["properties"] and can_be_served(entry["properties"]):
        todo.properties = entry["properties"]
    elif entry["properties"]:
        draft.remarks[_(NOT_VALID)] += 1


def _notice_about(todo: Entry, task_id: int | None) -> str | None:
    """Returns what the to-do is a notice about, or None if it is an ordinary to-do."""
    if not task_id:
        about: str | None = todo["notice_about"]
        return about
    # Versions 1 and 2 have no `notice_about`, so infer it: a to-do that has a task but no
    # occurrence can only be a notice.
    if todo["filled_for"]:
        return None
    return "task"


def _take_our_words(todo: NewTodo, entry: Entry) -> None:
    """Restores the phrases in a notice's title and notes, and points its links at this site."""
    for name, phrase in phrases_in(entry, "title", "notes").items():
        setattr(todo, name, phrase)
    todo.notes = on_this_site(todo.notes)
    if entry["task_id"] and not entry["filled_for"]:
        todo.notes = relinked(todo.notes, entry["task_id"], todo.task_id)


def _take_members(todo: NewTodo, entry: Entry, lists: ExportedLists) -> None:
    member = partial(lists.member, entry["list_id"])
    is_closed = todo.state != "open"
    todo.assignee_id = member(entry["assignee_id"], even_if_gone=is_closed)
    if entry["passed_from_id"] == ANYONE:
        todo.passed_from_id = ANYONE
    else:
        todo.passed_from_id = member(entry["passed_from_id"], even_if_gone=True)
    if is_closed:
        todo.done_by_id = member(entry["done_by_id"] or entry["credited_id"], even_if_gone=True)


def _take_history(todo: NewTodo, entry: Entry, now: datetime) -> None:
    """Sets the to-do's occurrence, and when it was made, changed and closed."""
    todo.scheduled_for = entry["scheduled_for"]
    todo.filled_for = entry["filled_for"]
    todo.text_for = entry["text_for"]
    todo.exported_id = entry["id"]
    todo.exported_after = entry["after_todo_id"]
    todo.created_at = entry["created_at"]
    todo.edited = entry["edited"]
    todo.touched_at = entry["touched_at"]
    if todo.touched_at:
        # Keep this before the import's time, or Undo would take it for a later edit.
        todo.touched_at = min(todo.touched_at, now - JUST)
    if deleted_at := entry.get("deleted_at"):
        todo.deleted_at = min(deleted_at, now - JUST)
    if todo.closed_at and entry["closed_at"]:
        todo.closed_at = entry["closed_at"]
        todo.arrived_at = entry["arrived_at"]
