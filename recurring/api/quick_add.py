"""The routes that do what the box on Today does."""

from typing import Any

from flask import Response, jsonify
from marshmallow import Schema, fields

from recurring import clock
from recurring.accounts.ownership import find
from recurring.api.blueprint import caller, topic
from recurring.api.errors import ErrorSchema
from recurring.api.reach import with_usual_list
from recurring.api.shapes import Shape, choice, flag, reference
from recurring.api.task_shapes import TaskSchema, load_last_runs
from recurring.api.todo_shapes import TodoSchema
from recurring.changes import recording
from recurring.changes.record import Change
from recurring.i18n import _
from recurring.invalid import Invalid, Missing, WhichOne, shortened
from recurring.storage.db import session
from recurring.tasks.leader_titles import shown_text
from recurring.tasks.task import Task
from recurring.todos.points.amounts import as_number
from recurring.todos.todo import Todo
from recurring.verbs.quick_add.answers import Answers, about_line
from recurring.verbs.quick_add.confirming import CONFIRMATIONS, confirmation
from recurring.verbs.quick_add.entries import (
    IF_UNSURE,
    Entry,
    NotAdded,
    Typed,
    choices_for,
    preview_of,
    quick_add,
    read_entries,
)
from recurring.verbs.undo import changes
from recurring.wording import code_of

routes = topic("quick_add", "Lines of text that become to-dos and tasks.")

_MOST_CAUSES = 10
_LONGEST_LINE = 600


class TypedSchema(Shape):
    text = fields.String(required=True, metadata={"description": "One item on each line."})
    list_id = reference(
        strict=True, allow_none=True, metadata={"description": "For lines that name no list."}
    )
    answers = fields.List(
        fields.String(), metadata={"description": "The `answer` of each choice that was made."}
    )
    if_unsure = choice(
        IF_UNSURE,
        metadata={
            "description": "`read` accepts a reading that is in doubt. "
            "`plain` adds any line with a question or an error as plain text."
        },
    )
    plain = flag(metadata={"description": "Every line is a title and nothing more."})


class ChoiceSchema(Schema):
    label = fields.String()
    answer = fields.String()


class LineSchema(Schema):
    number = fields.Integer()
    text = fields.String()
    title = fields.String(allow_none=True)
    list_id = fields.Integer(allow_none=True)
    points = fields.Raw(allow_none=True, metadata={"type": "number"})
    one_each_for = fields.List(
        fields.Integer(), metadata={"description": "The members who each get their own."}
    )
    schedule = fields.String(allow_none=True)
    description = fields.String(allow_none=True)
    doubt = fields.String(allow_none=True)
    problem = fields.String(allow_none=True)
    choices = fields.List(fields.Nested(ChoiceSchema))


class LinesSchema(Schema):
    lines = fields.List(fields.Nested(LineSchema))


class NotAddedSchema(ErrorSchema, LinesSchema):
    pass


class AddedSchema(Schema):
    tasks = fields.List(fields.Nested(TaskSchema))
    todos = fields.List(fields.Nested(TodoSchema))
    doubts = fields.List(
        fields.String(),
        metadata={"description": "Each line that speaks of a time but was added as plain text."},
    )
    change_id = fields.Integer()


class UndoSchema(Shape):
    change_id = reference(strict=True, required=True)


class UndoneSchema(Schema):
    left = fields.List(fields.String(), metadata={"description": "What could not be undone."})


@routes.post("/quick-add")
@routes.arguments(TypedSchema)
@routes.response(201, AddedSchema)
@routes.alt_response(422, schema=NotAddedSchema, description="Nothing was added.")
def create(given: dict[str, Any]) -> dict[str, Any] | Response:
    """Add a to-do or a task for each line, or nothing if any line has a problem"""
    typed = typed_in(given)
    try:
        entries = quick_add(caller(), typed, clock.now())
    except NotAdded as error:
        session.rollback()
        return _not_added(typed, error)
    change = recording.finish(said=confirmation(typed, entries))
    assert change
    made = [each for entry in entries for each in entry.made]
    tasks = [each for each in made if isinstance(each, Task)]
    load_last_runs(tasks)
    return {
        "tasks": tasks,
        "todos": [each for each in made if isinstance(each, Todo)],
        "doubts": [entry.pasted.text for entry in entries if entry.is_not_understood],
        "change_id": change.id,
    }


@routes.post("/quick-add/preview")
@routes.arguments(TypedSchema)
@routes.response(200, LinesSchema)
def preview(given: dict[str, Any]) -> dict[str, Any]:
    """Show how each line is read, and add nothing"""
    typed = typed_in(given)
    return {
        "lines": [line_as_json(typed, each) for each in read_entries(caller(), typed, clock.now())]
    }


@routes.post("/quick-add/undo")
@routes.arguments(UndoSchema)
@routes.response(200, UndoneSchema)
def undo(given: dict[str, int]) -> dict[str, Any]:
    """Take back all that one quick add made"""
    change = find(Change, caller(), given["change_id"])
    # An app's token comes here too, and must not undo a change to settings or to an automation.
    if code_of(change.said) not in CONFIRMATIONS:
        raise Missing
    try:
        return {"left": changes.undo(caller(), change, clock.now())}
    except changes.NothingUndone as error:
        raise Invalid("undo", " ".join(error.left)) from None


def typed_in(given: dict[str, Any]) -> Typed:
    """Returns what the values of a `TypedSchema` say."""
    return Typed(
        given["text"],
        with_usual_list(given).get("list_id"),
        answers=Answers(given.get("answers", ())),
        is_plain=given.get("plain", False),
        if_unsure=given.get("if_unsure", "ask"),
    )


def _not_added(typed: Typed, error: NotAdded) -> Response:
    """Returns the usual 422, and with it each line's reading or choices."""
    causes = error.causes[:_MOST_CAUSES]
    message = f"text: {' '.join(causes)}"
    if any(isinstance(entry.problem, WhichOne) for entry in error.entries):
        advice = _("Send the text again, with the answer of one of its choices in “answers”.")
        message = f"{message} {advice}"
    response = jsonify(
        message=message,
        errors={"text": causes},
        lines=[line_as_json(typed, entry) for entry in error.entries],
    )
    response.status_code = 422
    return response


def line_as_json(typed: Typed, entry: Entry) -> dict[str, Any]:
    """Returns the values of a `LineSchema`."""
    shown: dict[str, Any] = dict.fromkeys(LineSchema().fields)
    shown["number"] = entry.pasted.number
    shown["text"] = shortened(entry.pasted.text, _LONGEST_LINE)
    shown["choices"] = []
    shown["one_each_for"] = entry.line.turns if entry.line and entry.line.one_each else []
    if entry.line:
        shown["title"] = entry.line.title
        shown["list_id"] = entry.line.list_id or typed.list_id
        shown["points"] = as_number(entry.line.points)
        shown["doubt"] = entry.line.doubt or None
    found = preview_of(caller(), typed, entry, clock.now(), 0)
    if found:
        shown["schedule"] = shown_text(found.schedule)
        shown["description"] = found.description
    if entry.problem:
        shown["problem"] = entry.problem.message
        choices = choices_for(caller(), typed, entry, clock.now())
        choices[about_line("plain", entry.pasted.text)] = _("Plain text")
        shown["choices"] = [
            {"label": label, "answer": str(each)} for each, label in choices.items()
        ]
    return shown
