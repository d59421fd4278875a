"""Turns a changed row's new values into the change that `saving/changes.py` will apply.

`wanted` has the values as text, and `given` holds the arguments for the editing verb.
"""

from typing import Any, cast

from recurring.tasks.fields import TaskFields
from recurring.tasks.task import Task
from recurring.todos.checklist import given_by_line, read_lines
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.transfer.importing.changed_rows.wanted import NO_REPEAT, closes_an_occurrence
from recurring.transfer.importing.saving.changes import (
    EndOfRepeat,
    RowChange,
    TaskChange,
    TodoChange,
)
from recurring.transfer.items import Item


def change_to_save(
    item: Item, thing: Task | Todo, wanted: dict[str, str], ids: dict[str, Any], due: str | None
) -> RowChange:
    """Returns the change to save.

    `ids` are those of the new list and people. `due` is the row's date, which `wanted` may lack.
    """
    given = ids | {name: wanted[name] for name in ("title", "notes") if name in wanted}
    if "flagged" in wanted:
        given["flagged"] = item.flagged
    if "tags" in wanted:
        given["tags"] = item.tags
    if "points" in wanted:
        given["points"] = item.points
    if isinstance(thing, Todo):
        return _todo_change(item, thing, wanted, cast(TodoFields, given))
    return _task_change(item, thing, wanted, cast(TaskFields, given), due)


def _todo_change(item: Item, todo: Todo, wanted: dict[str, str], given: TodoFields) -> TodoChange:
    if "checklist" in wanted:
        given["checklist"] = [given_by_line(text, done) for text, done in item.checklist]
    if "due" in wanted:
        given["due"] = wanted["due"] or None
    if "state" in wanted:
        given["state"] = item.state
        if item.closed_at:
            given["closed_at"] = item.closed_at
    return TodoChange(todo.id, item, given, wanted.get("schedule"))


def _task_change(
    item: Item, task: Task, wanted: dict[str, str], given: TaskFields, due: str | None
) -> TaskChange | EndOfRepeat:
    if "checklist" in wanted:
        given["checklist"] = [text for text, _ in read_lines(wanted["checklist"])]
    if "due_within" in wanted:
        given["due_within"] = wanted["due_within"] or None
    if "zone" in wanted:
        given["zone"] = wanted["zone"] or None
    if wanted.get("grace"):
        given["action"] = {"grace": int(wanted["grace"])}
    if wanted.get("schedule") == NO_REPEAT:
        return EndOfRepeat(task.id, item, given, due or None)
    if "schedule" in wanted:
        given["schedule"] = wanted["schedule"]
    change = TaskChange(task.id, item, given, is_moved="due" in wanted)
    if "state" in wanted and closes_an_occurrence(item):
        change.closes_as = item.state
    elif "state" in wanted:
        change.is_paused = wanted["state"] != "open"
    return change
