"""The checklist items that a client may have been shown in an entry's description."""

from collections.abc import Iterator

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import User
from recurring.changes.record import edits_of
from recurring.dav.entries import Entry
from recurring.storage.db import session
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.todos.checklist import lines_in, read_lines
from recurring.todos.todo import Todo


def items_ever_in(user: User, entry: Entry) -> Iterator[str]:
    """Yields the text of current and past checklist items. A stale client may send back either."""
    yield from _as_shown(entry.content.checklist)
    task_id = entry.task_id
    seen = entry.expected.seen if entry.expected else None
    if entry.todo_id:
        todo = session.get_one(Todo, entry.todo_id)
        yield from _earlier(user, todo)
        task_id = todo.task_id
        seen = todo.text_for or todo.filled_for
    if task_id and seen and (task := session.get(Task, task_id)):
        formats = calendar_of(task).formats()
        yield from (fill(text, seen, formats) for text in _earlier(user, task))


def _earlier(user: User, thing: Todo | Task) -> Iterator[str]:
    """Yields the items that the checklist had before each recorded edit."""
    for edit in session.scalars(edits_of(user, thing)):
        before, _ = edit.fields.get("checklist", ("", ""))
        yield from _as_shown(before or "")


def _as_shown(stored: str) -> list[str]:
    return [text for text, _done in read_lines(lines_in(stored))]
