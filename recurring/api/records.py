"""The route for a task's Record."""

from typing import Any

from flask import Response, send_file
from marshmallow import Schema, fields

from recurring import clock
from recurring.accounts.ownership import calendar_of, find
from recurring.api.blueprint import caller, link_with, reads_todos, topic
from recurring.api.shapes import choice, instant
from recurring.api.todo_shapes import ItemSchema
from recurring.records.columns import Columns
from recurring.records.days import ON_A_PAGE, clean_days
from recurring.records.record import Record, record_of
from recurring.records.row import ROW_STATES, Row
from recurring.tasks.log import received_late_at
from recurring.tasks.task import Task
from recurring.todos.checklist import Item
from recurring.todos.checklist.ticks import item_as_json
from recurring.transfer.exporting.exporter import as_file
from recurring.transfer.exporting.record_sheet import name_of, write_record

routes = topic("records", "What became of each of a task’s occurrences.")


def _text(description: str) -> fields.String:
    return fields.String(allow_none=True, metadata={"description": description})


class RecordOptions(Schema):
    first = fields.Date(
        data_key="from", load_default=None, metadata={"description": "By default, the 1st."}
    )
    last = fields.Date(data_key="to", load_default=None)
    format = choice(("json", "csv"), load_default="json")


class ColumnSchema(Schema):
    id = fields.Integer()
    text = fields.String()


class RecordRowSchema(Schema):
    day = fields.Date()
    time = _text("As 07:30, or null for a whole day.")
    zone = fields.String(metadata={"description": "That of its day and time, or its UTC offset."})
    state = choice(ROW_STATES)
    reason = _text("Why it has no to-do, as a run’s reason.")
    why = _text("The same in words.")
    todo_id = fields.Integer(allow_none=True)
    closed_at = instant()
    closed_by = _text("Who closed it.")
    done_by = _text("The member whom it counts for.")
    arrived_at = instant()
    checklist = fields.List(fields.Nested(ItemSchema))
    removed_items = fields.List(fields.Nested(ItemSchema))


class RecordSchema(Schema):
    items = fields.List(fields.Nested(RecordRowSchema))
    next = fields.String(allow_none=True)
    columns = fields.List(fields.Nested(ColumnSchema))
    zone = fields.String()
    remarks = fields.List(fields.String())


@routes.get("/tasks/<int:id>/record")
@routes.arguments(RecordOptions, location="query")
@routes.response(200, RecordSchema)
@routes.alt_response(200, schema={"type": "string"}, content_type="text/csv", success=True)
def show(options: dict[str, Any], id: int) -> dict[str, Any] | Response:
    """Get a row for each occurrence in a range of days, oldest first, or the same as CSV"""
    reads_todos()
    task = find(Task, caller(), id, deleted_too=True)
    now = clock.now()
    calendar = calendar_of(task)
    days = clean_days(options["first"], options["last"], calendar.today(now))
    record = record_of(caller(), task, days, now)
    if options["format"] == "csv":
        file = as_file(write_record(record))
        return send_file(file, "text/csv", as_attachment=True, download_name=name_of(record))
    next_link = _cut_to_a_page(record)
    rows = list(record.with_items())
    columns = Columns(record, (items for _row, items in rows))
    return {
        "items": [_as_json(record, row, items) for row, items in rows],
        "next": next_link,
        "columns": [{"id": id, "text": text} for id, text in columns.headings.items()],
        "zone": calendar.zone,
        "remarks": record.remarks,
    }


def _cut_to_a_page(record: Record) -> str | None:
    """Drops the days after the one that fills a page, and returns the address of those."""
    rows = record.rows
    for place in range(ON_A_PAGE, len(rows)):
        if rows[place].day > rows[place - 1].day:
            record.rows = rows[:place]
            return link_with(**{"from": rows[place].day, "to": record.days.last})
    return None


def _as_json(record: Record, row: Row, items: list[Item]) -> dict[str, Any]:
    todo = row.todo
    return {
        "day": row.day,
        "time": f"{row.local:%H:%M}" if row.is_timed else None,
        "zone": str(record.zone_of(row)),
        "state": row.state,
        "reason": row.reason,
        "why": row.why,
        "todo_id": todo and todo.id,
        "closed_at": todo and todo.closed_at,
        "closed_by": todo and todo.closed_by,
        "done_by": row.done_by,
        "arrived_at": todo and received_late_at(todo),
        "checklist": [item_as_json(item) for item in items if not item.is_removed],
        "removed_items": [item_as_json(item) for item in items if item.is_removed],
    }
