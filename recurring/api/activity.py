"""Presents the history of edits with the API's field names and formats."""

from typing import Any

from marshmallow import Schema, fields

from recurring.activity.entries import activity_in
from recurring.api.blueprint import caller, numbered, tick_reader
from recurring.api.reach import calling_token
from recurring.changes.record import Edit, edits_of
from recurring.storage.paging import page_of
from recurring.tasks.action import without_address
from recurring.tasks.task import Task
from recurring.todos.checklist import texts_in
from recurring.todos.lists import TodoList
from recurring.todos.points.amounts import as_number
from recurring.todos.reminding import minutes_in
from recurring.todos.todo import Todo

# The recorded columns that the API does not show, or shows under another name.
_UNSEEN = {
    *("touched_at", "schedule_set_at", "cron", "halted_at", "next_run_wall", "next_run_owed"),
    *("due_date", "due_time", "position", "edited", "filled_for"),
    *("turn_progress", "closed_by", "presser", "last_done_on", "counted_from"),
    *("sits_for_id", "arrived_at"),
}


class ActivitySchema(Schema):
    at = fields.DateTime()
    by = fields.String()
    changes = fields.Dict(
        fields.String(),
        fields.List(fields.Raw(allow_none=True)),
        metadata={"description": "Each field's value before and after."},
    )


class ListActivitySchema(ActivitySchema):
    todo_id = fields.Integer(allow_none=True)
    task_id = fields.Integer(allow_none=True)
    title = fields.String()
    said = fields.List(fields.String(), metadata={"description": "What they did, in words."})
    is_undo = fields.Boolean(data_key="undo", metadata={"description": "Whether it was an Undo."})


def activity_of(thing: Task | Todo, number: int) -> dict[str, Any]:
    """Returns a page of a task's or a to-do's edits, omitting those with no visible change."""
    page = page_of(edits_of(caller(), thing), number)
    entries = []
    for edit in page.items:
        changes = _changes(edit)
        if changes:
            entries.append({"at": edit.at, "by": edit.by_name, "changes": changes})
    return numbered(page, entries)


def activity_in_list(todo_list: TodoList, number: int) -> dict[str, Any]:
    """Returns a page of what was done in a list."""
    page = activity_in(todo_list, number, with_automations=calling_token().full)
    entries = []
    for each in page.items:
        entry = each._asdict()
        entry["changes"] = _changes(each.edit)
        entry["todo_id"] = _row_id_in(Todo, each.edit)
        entry["task_id"] = _row_id_in(Task, each.edit)
        entries.append(entry)
    return numbered(page, entries)


def _row_id_in(model: type[Task | Todo], edit: Edit) -> int | None:
    """Returns the id of the edited row, or None if the edit is to another model's table."""
    return edit.row_id if edit.table_name == model.__tablename__ else None


def _changes(edit: Edit) -> dict[str, list[Any]]:
    """Returns each edited field's value before and after, in the API's names and forms."""
    recorded = edit.fields
    changes = {name: pair for name, pair in recorded.items() if name not in _UNSEEN}
    if "checklist" in changes:
        changes["checklist"] = [_checklist(edit, each) for each in changes["checklist"]]
    if "remind_before" in changes:
        changes["remind_before"] = list(map(minutes_in, changes["remind_before"]))
    if "points" in changes:
        changes["points"] = list(map(as_number, changes["points"]))
    if "turns" in changes:
        changes["turns"] = [list(map(int, (each or "").split())) for each in changes["turns"]]
    if not calling_token().full:
        changes.pop("action", None)
    if "action" in changes:
        changes["action"] = [each and without_address(each) for each in changes["action"]]
    if "due_date" in recorded:
        pairs = zip(recorded["due_date"], recorded["due_time"], strict=True)
        changes["due"] = [_due(day, time) for day, time in pairs]
    if "position" in recorded:
        # A to-do that has never been reordered has no `position`, and its `place` is its id.
        changes["place"] = [edit.row_id if each is None else each for each in recorded["position"]]
    return changes


def _checklist(edit: Edit, stored: str | None) -> Any:
    """Returns a stored checklist as the API shows it: a task's as texts, and a to-do's as items."""
    if stored is None:
        return None
    if edit.table_name == Task.__tablename__:
        return texts_in(stored)
    return tick_reader().as_json(stored)


def _due(day: str | None, time: str | None) -> str | None:
    """Joins a recorded date and time, to the minute."""
    if day and time:
        return f"{day}T{time[:5]}"
    return day
