"""Converts between `PlainField` values and form inputs, for the to-do editor and task form."""

from typing import Any

from recurring.i18n.messages import with_decimal_mark
from recurring.tasks.due_within import within_in_words
from recurring.todos.declaring import kinds
from recurring.todos.declaring.field import Declared, PlainField
from recurring.todos.points.amounts import POINTS
from recurring.web import reminder_form
from recurring.web.htmx.form_values import Form

# Stands in for input that cannot be parsed. -1 is outside every field's range, so the field's own
# validation rejects it with a message that says what is allowed.
_NOT_A_NUMBER = -1


def plain_controls(declared: Declared, thing: object) -> dict[str, str]:
    """Returns the input text for each settable plain field of a to-do or task, by field name."""
    return {each.name: _shown(each, getattr(thing, each.name)) for each in declared.settable}


def _shown(field: PlainField, stored: Any) -> str:
    if field.kind is kinds.FLAG:
        return "on" if stored else ""
    if field.kind is kinds.MINUTES:
        return reminder_form.as_typed(stored)
    if field.name == "due_within":
        return within_in_words(stored)
    if field.kind is POINTS:
        return with_decimal_mark(field.kind.as_text(stored))
    return field.kind.as_text(stored)


def given_in(form: Form, field: PlainField) -> Any:
    """Parses a field's form input into the value to pass to a verb."""
    text = form.get(field.name, "").strip()
    if field.kind is kinds.FLAG:
        return bool(text)
    if field.kind is kinds.MINUTES:
        return reminder_form.remind_before_in(form)
    if not text:
        return field.kind.as_given(field.kind.blank)
    try:
        return field.kind.from_text(text)
    except ValueError:
        return _NOT_A_NUMBER
