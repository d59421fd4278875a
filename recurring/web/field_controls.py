"""Between plain fields and their controls, in a to-do's editor and a task's form."""

from typing import Any

from recurring.todos.declaring import kinds
from recurring.todos.declaring.field import Declared, PlainField
from recurring.web import reminder_form
from recurring.web.htmx.form_values import Form

# It is out of every range, so the field's own cleaner says what it takes.
_NOT_A_NUMBER = -1


def plain_controls(declared: Declared, thing: object) -> dict[str, str]:
    """Returns what the control of each plain field shows for a to-do or a task."""
    return {each.name: _shown(each, getattr(thing, each.name)) for each in declared.settable}


def _shown(field: PlainField, stored: Any) -> str:
    if field.kind is kinds.FLAG:
        return "on" if stored else ""
    if field.kind is kinds.MINUTES:
        return reminder_form.as_typed(stored)
    return field.kind.as_text(stored)


def given_in(form: Form, field: PlainField) -> Any:
    """Returns the value that a field's control holds, as a verb takes it."""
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
