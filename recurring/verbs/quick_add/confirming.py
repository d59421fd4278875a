"""Says what quick add made, in the words that stand beside Undo."""

from collections.abc import Sequence

from recurring.accounts.members import names_of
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
    "change.added_for_each",
    "change.added_for_many",
)
_MOST_NAMES = 5


def confirmation(typed: Typed, entries: list[Entry]) -> Phrase:
    """Returns one of `CONFIRMATIONS` for entries that have been added."""
    if len(entries) == 1:
        return _of_one(typed, entries[0])
    made = [each for entry in entries for each in entry.made]
    tasks = sum(isinstance(each, Task) for each in made)
    todos = len(made) - tasks
    parts = []
    if todos:
        parts.append(Phrase("what.todos", count=todos))
    if tasks:
        parts.append(Phrase("what.tasks", count=tasks))
    misread = [entry.made[0].title for entry in entries if entry.is_not_understood]
    if misread:
        return Phrase(
            "change.added_lines_as_text", what=parts, title=misread[0], count=len(misread)
        )
    return Phrase("change.added_lines", what=parts)


def for_each(title: str, member_ids: Sequence[int]) -> Phrase:
    # All of fifty names would not fit in the cookie that carries the message.
    if len(member_ids) > _MOST_NAMES:
        return Phrase("change.added_for_many", title=title, count=len(member_ids))
    names = names_of(member_ids)
    return Phrase("change.added_for_each", title=title, names=[names[id] for id in member_ids])


def _of_one(typed: Typed, entry: Entry) -> Phrase:
    made = entry.made[0]
    if entry.line and len(entry.made) > 1 and not entry.is_not_understood:
        return for_each(made.title, entry.line.turns)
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
