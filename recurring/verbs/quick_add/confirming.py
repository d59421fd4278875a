"""Says what quick add made, in the words that stand beside Undo."""

from recurring.tasks.task import Task
from recurring.verbs.quick_add.entries import Entry, Typed
from recurring.wording import Phrase

CONFIRMATIONS = (
    "change.added_lines",
    "change.added_lines_as_text",
    "change.added_task",
    "change.added_as_text",
    "change.added_todo_due",
    "change.added_todo",
)


def confirmation(typed: Typed, entries: list[Entry]) -> Phrase:
    """Returns one of `CONFIRMATIONS` for entries that have been added."""
    if len(entries) == 1:
        return _of_one(typed, entries[0])
    tasks = sum(isinstance(entry.made, Task) for entry in entries)
    todos = len(entries) - tasks
    parts = []
    if todos:
        parts.append(Phrase("what.todos", count=todos))
    if tasks:
        parts.append(Phrase("what.tasks", count=tasks))
    misread = [entry.made.title for entry in entries if entry.made and entry.is_not_understood]
    if misread:
        return Phrase(
            "change.added_lines_as_text", what=parts, title=misread[0], count=len(misread)
        )
    return Phrase("change.added_lines", what=parts)


def _of_one(typed: Typed, entry: Entry) -> Phrase:
    made = entry.made
    assert made
    what = Phrase("what.title", title=made.title)
    if made.list_id in typed.answers.ids("list"):
        what = Phrase("what.title_to_list", title=made.title, list_id=made.list_id)
    if isinstance(made, Task):
        return Phrase("change.added_task", what=what, task_id=made.id)
    if entry.is_not_understood:
        return Phrase("change.added_as_text", what=what)
    if made.due_date:
        return Phrase("change.added_todo_due", what=what, day=str(made.due_date))
    return Phrase("change.added_todo", what=what)
