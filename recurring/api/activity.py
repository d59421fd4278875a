"""The record of changes, in the API's own names for things."""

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
from recurring.todos.reminding import minutes_in
from recurring.todos.todo import Todo

_UNSEEN = {
    *("touched_at", "schedule_set_at", "cron", "halted_at", "next_run_wall", "next_run_owed"),
    *("due_date", "due_time", "position", "edited", "filled_for"),
    *("turn_progress", "closed_by", "credited_id"),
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


def activity_of(thing: Task | Todo, number: int) -> dict[str, Any]:
    page = page_of(edits_of(caller(), thing), number)
    entries = [
        {"at": edit.at, "by": edit.by_name, "changes": changes}
        for edit in page.items
        if (changes := _changes(edit))
    ]
    return numbered(page, entries)


def activity_in_list(todo_list: TodoList, number: int) -> dict[str, Any]:
    page = activity_in(todo_list, number, with_automations=calling_token().full)
    entries = [
        each._asdict()
        | {"changes": _changes(each.edit)}
        | {
            f"{name}_id": each.edit.row_id if each.edit.table_name == f"{name}s" else None
            for name in ("todo", "task")
        }
        for each in page.items
    ]
    return numbered(page, entries)


def _changes(edit: Edit) -> dict[str, list[Any]]:
    recorded, is_task = edit.fields, edit.table_name == Task.__tablename__
    changes = {name: pair for name, pair in recorded.items() if name not in _UNSEEN}
    if "checklist" in changes:
        read = texts_in if is_task else tick_reader().as_json
        changes["checklist"] = [
            None if each is None else read(each) for each in changes["checklist"]
        ]
    if "remind_before" in changes:
        changes["remind_before"] = list(map(minutes_in, changes["remind_before"]))
    if "turns" in changes:
        changes["turns"] = [list(map(int, (each or "").split())) for each in changes["turns"]]
    if not calling_token().full:
        changes.pop("action", None)
    if "action" in changes:
        changes["action"] = [each and without_address(each) for each in changes["action"]]
    if "due_date" in recorded:
        pairs = zip(recorded["due_date"], recorded["due_time"], strict=True)
        changes["due"] = [f"{day}T{time[:5]}" if day and time else day for day, time in pairs]
    if "position" in recorded:
        changes["place"] = [edit.row_id if each is None else each for each in recorded["position"]]
    return changes
