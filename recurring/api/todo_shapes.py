"""The JSON objects that the routes for to-dos take and give."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load

from recurring.api.blueprint import tick_reader
from recurring.api.shapes import (
    Shape,
    TagFilter,
    choice,
    flag,
    instant,
    reference,
)
from recurring.i18n import _
from recurring.todos.checklist_field import Checklist, ItemValue
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.progress import QuotaProgress
from recurring.todos.todo import STATES, Todo


def _told(description: str) -> fields.String:
    return fields.String(dump_only=True, allow_none=True, metadata={"description": description})


def _time() -> fields.String:
    return fields.String(dump_only=True, allow_none=True, metadata={"format": "date-time"})


class _Entered(Shape):
    text = fields.String(required=True)
    value = ItemValue()
    out_of_range = fields.Boolean(dump_only=True)
    asked = _told("The text when the value was entered, with the range that it was judged by.")
    note = fields.String(allow_none=True, metadata={"description": "What was done about it."})
    by = _told("Who ticked it.")
    at = _time()
    arrived_at = _time()
    note_by = _told("Who wrote the note.")
    note_at = _time()
    note_arrived_at = _time()


class CorrectionSchema(_Entered):
    corrected_by = _told("Who replaced this.")
    corrected_at = _time()
    corrected_arrived_at = _time()


class ItemSchema(_Entered):
    id = fields.Integer(strict=True, metadata={"description": "Leave it out for a new item."})
    done = flag(metadata={"description": "If left out: unchanged with an id, and else false."})
    corrections = fields.List(
        fields.Nested(CorrectionSchema),
        dump_only=True,
        metadata={"description": "What it held before, oldest first."},
    )

    @post_load
    def _with_default(self, item: dict[str, Any], **_options: Any) -> dict[str, Any]:
        """Leaves a new item unticked, unless it says otherwise."""
        if "id" in item or item.get("value") is not None:
            return item
        return {"done": False} | item


class _ItemOrText(fields.Nested):
    """A checklist's item, which can be sent as only its text."""

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> Any:
        if isinstance(value, str):
            return value
        if not isinstance(value, dict):
            raise ValidationError(_("An item must be a string, or an object with a text."))
        return super()._deserialize(value, *args, **options)


class ProgressSchema(Schema):
    done = fields.Integer()
    of = fields.Integer()


class TodoChangeSchema(Shape):
    class Meta:
        include = TODO_FIELDS.api_fields()

    id = fields.Integer(dump_only=True)
    title = fields.String()
    notes = fields.String()
    checklist = Checklist(
        _ItemOrText(ItemSchema), metadata={"description": "An item can also be sent as a string."}
    )
    removed_items = fields.List(
        fields.Nested(ItemSchema),
        dump_only=True,
        metadata={"description": "Items that were taken off the checklist once they had a value."},
    )
    list_id = reference(strict=True, allow_none=True)
    assignee_id = reference(strict=True, allow_none=True)
    place = fields.Float(dump_only=True)
    state = choice(STATES)
    due = fields.String(allow_none=True, metadata={"examples": ["2026-03-09", "2026-03-09T07:30"]})
    shows_on = fields.Date(allow_none=True, metadata={"description": "Set it to snooze."})
    snoozed_until = fields.AwareDateTime(
        allow_none=True, metadata={"description": "It reminds then."}
    )
    flexible = fields.Boolean(
        dump_only=True, metadata={"description": "Any day will do, and it is never overdue."}
    )
    progress = fields.Nested(
        ProgressSchema,
        dump_only=True,
        allow_none=True,
        metadata={"description": "While it is open, for so many times a week or a month."},
    )
    task_id = fields.Integer(dump_only=True, allow_none=True)
    scheduled_for = instant()
    created_at = instant()
    closed_at = fields.AwareDateTime(
        allow_none=True, metadata={"description": "Send it with state, if it was done earlier."}
    )
    closed_by = fields.String(dump_only=True, allow_none=True)
    done_by_id = reference(
        strict=True,
        allow_none=True,
        metadata={"description": "The member whom it counts for. Send it with state, or later."},
    )
    closed_on = fields.Date(load_only=True, metadata={"description": "If done on an earlier day."})

    def get_attribute(self, obj: Todo, attr: str, default: Any) -> Any:
        if attr == "checklist":
            return tick_reader().as_json(obj.checklist)
        if attr == "removed_items":
            return tick_reader().removed_as_json(obj.checklist)
        if attr == "progress":
            return QuotaProgress.read(obj.progress)
        return getattr(obj, attr)


class TodoSchema(TodoChangeSchema):
    title = fields.String(required=True)


class Filter(TagFilter):
    state = choice([*STATES, "all"], load_default="open")
    q = fields.String(metadata={"description": "Words in its text or tags, or a +tag."})
    list_id = reference()
    task_id = reference()


class MoveSchema(Shape):
    before = reference(strict=True)
    after = reference(strict=True)


class TickSchema(Shape):
    id = fields.Integer(strict=True, metadata={"description": "The item’s."})
    text = fields.String(metadata={"description": "Finds the item, if no id is given."})
    done = flag(load_default=True)
    value = ItemValue()
    note = fields.String(allow_none=True, metadata={"description": "What was done about it."})
    nth = fields.Integer(
        strict=True, load_default=0, metadata={"description": "Among items with the same text."}
    )


class LeftOpenSchema(Schema):
    id = fields.Integer()
    why = fields.String()


class ClosedSchema(Schema):
    ids = fields.List(fields.Integer())
    left_open = fields.List(
        fields.Nested(LeftOpenSchema),
        metadata={"description": "Those that need every item, and are missing one."},
    )
