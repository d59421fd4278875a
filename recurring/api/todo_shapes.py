from typing import Any

from marshmallow import Schema, fields

from recurring.api.shapes import (
    After,
    RemindBefore,
    Shape,
    choice,
    flag,
    instant,
    nag_every,
    reference,
)
from recurring.todos.checklist_field import Checklist
from recurring.todos.todo import STATES, Todo


class ItemSchema(Shape):
    text = fields.String(required=True)
    done = flag(load_default=False)


class TodoChangeSchema(Shape):
    id = fields.Integer(dump_only=True)
    title = fields.String()
    notes = fields.String()
    checklist = Checklist(fields.Nested(ItemSchema))
    flagged = flag()
    remind_before = RemindBefore()
    nag_every = nag_every()
    list_id = reference(strict=True, allow_none=True)
    assignee_id = reference(strict=True, allow_none=True)
    place = fields.Float(dump_only=True)
    state = choice(STATES)
    due = fields.String(allow_none=True, metadata={"examples": ["2026-03-09", "2026-03-09T07:30"]})
    shows_on = fields.Date(allow_none=True, metadata={"description": "Set it to snooze."})
    snoozed_until = fields.AwareDateTime(
        allow_none=True, metadata={"description": "It reminds then."}
    )
    task_id = fields.Integer(dump_only=True, allow_none=True)
    scheduled_for = instant()
    created_at = instant()
    closed_at = instant()
    closed_by = fields.String(dump_only=True, allow_none=True)
    closed_on = fields.Date(load_only=True, metadata={"description": "If done on an earlier day."})

    def get_attribute(self, obj: Todo, attr: str, default: Any) -> Any:
        return getattr(obj, "items" if attr == "checklist" else attr)


class TodoSchema(TodoChangeSchema):
    title = fields.String(required=True)


class Filter(After):
    state = choice([*STATES, "all"], load_default="open")
    q = fields.String(metadata={"description": "Words in the title, notes or checklist."})
    list_id = reference()
    task_id = reference()


class MoveSchema(Shape):
    before = reference(strict=True)
    after = reference(strict=True)


class TickSchema(Shape):
    text = fields.String(required=True)
    done = flag(load_default=True)
    nth = fields.Integer(
        strict=True, load_default=0, metadata={"description": "Among items with the same text."}
    )


class ClosedSchema(Schema):
    ids = fields.List(fields.Integer())
