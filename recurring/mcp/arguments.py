"""What each tool takes. A model reads these descriptions, and pays for every word of them."""

from copy import copy
from typing import Any

from marshmallow import fields, pre_load, validate

from recurring.api.quick_add import TypedSchema
from recurring.api.shapes import Shape, flag
from recurring.api.task_shapes import TaskChangeSchema

MOST_IDS = 50
MOST_DAYS = 31


def _about(description: str) -> dict[str, Any]:
    return {"metadata": {"description": description}}


def _as_in(shape: type[Shape], name: str, description: str | None = None) -> fields.Field[Any]:
    """Returns a field of one of the API's objects, so that both take the same values."""
    field = copy(shape._declared_fields[name])
    if description:
        field.metadata = {"description": description}
    # A type that allows null is more than some models' tool schemas can say.
    field.allow_none = False
    return field


def _page() -> fields.Integer:
    in_range = validate.Range(1, 1000)
    return fields.Integer(
        strict=True, load_default=1, validate=in_range, **_about("See next_page.")
    )


class Arguments(Shape):
    @pre_load
    def _ignore_nulls(self, given: Any, **_options: Any) -> Any:
        """Some models send null for each argument that they have no use for."""
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value is not None}


class Paged(Arguments):
    page = _page()


class Today(Paged):
    list = fields.String(**_about("A list's name. Gives all that is open in it, dated or not."))
    everyone = flag(**_about("Also what is assigned to other people."))


class Upcoming(Paged):
    first = fields.Date(data_key="from", **_about("The first day. By default today."))
    days = fields.Integer(strict=True, load_default=7, validate=validate.Range(1, MOST_DAYS))
    list = fields.String(**_about("Only the list with this name."))
    everyone = flag(**_about("Also what is assigned to other people."))


class Search(Paged):
    text = fields.String(
        load_default="",
        **_about("Words or a +tag. An id gives that one in full. Nothing gives every task."),
    )


class Preview(Arguments):
    text = _as_in(TypedSchema, "text")
    list = fields.String(**_about("A list's name, for lines with no #list."))
    answers = _as_in(TypedSchema, "answers", "The answer of each choice that the person made.")
    plain = _as_in(TypedSchema, "plain")


class Add(Preview):
    again = flag(**_about("Add it even though one like it is already there."))


class Rows(Arguments):
    ids = fields.List(
        fields.String(),
        required=True,
        validate=validate.Length(1, MOST_IDS),
        **_about("Like todo:12 or task:5@1772478000."),
    )


class Complete(Rows):
    day = fields.Date(**_about("Only if it was done on an earlier day."))
    by = fields.String(**_about("Only if someone else in its list did it: their name."))
    item = fields.String(**_about("Check off only this item of its checklist."))
    value = fields.String(**_about("The item's reading, if its text has a ___ to fill in."))


class Move(Rows):
    day = fields.Date(required=True)
    time = fields.Time("%H:%M", **_about("As 18:30. By default it keeps its time."))
    snooze = flag(**_about("Hide it until then, and leave its due date as it is."))


class EditTask(Arguments):
    id = fields.String(required=True, **_about("Like task:5."))
    title = _as_in(TaskChangeSchema, "title")
    schedule = _as_in(TaskChangeSchema, "schedule", "In English, as “every other friday at 6pm”.")
    notes = _as_in(TaskChangeSchema, "notes")
    checklist = _as_in(TaskChangeSchema, "checklist")
    tags = _as_in(TaskChangeSchema, "tags")
    flagged = _as_in(TaskChangeSchema, "flagged")
    days_early = _as_in(TaskChangeSchema, "days_early", "How long before it is due each one shows.")
    remind_before = _as_in(TaskChangeSchema, "remind_before", "Minutes. [] is no reminder.")
    turns = fields.List(fields.String(), **_about("Names in its list, in order. [] is anyone."))
    list = fields.String(**_about("The name of the list to move it to. Empty is no list."))
    paused = flag(**_about("True pauses it, and false resumes it."))
    paused_until = fields.Date(**_about("Pauses it, and it starts again on this day."))


class Why(Arguments):
    id = fields.String(required=True, **_about("Like task:5."))
    day = fields.Date(**_about("By default today."))


class Status(Paged):
    list = fields.String(**_about("Only the list, or machine, with this name."))


class Undo(Arguments):
    change_id = fields.Integer(strict=True, **_about("By default the last one."))
