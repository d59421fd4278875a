"""Reads the controls that build a checklist's item that asks for a value."""

from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.todos.checklist import Ask
from recurring.todos.checklist.numbers import read_number
from recurring.web.htmx.form_values import Form


def built_items(form: Form) -> list[str]:
    """Returns the text of the item that the controls describe, or nothing if they are blank."""
    label = _on_one_line(form, "ask_label")
    unit = _on_one_line(form, "ask_unit")
    typed_low = _on_one_line(form, "ask_low")
    typed_high = _on_one_line(form, "ask_high")
    if not (label or unit or typed_low or typed_high):
        return []
    if not label:
        raise Invalid("ask_label", _("Say what this item is called."))
    before = label if label.endswith((":", "?")) else f"{label}:"
    if form.get("ask_kind") == "text":
        return [Ask(before, unit).text]
    low = read_number(typed_low, "ask_low") if typed_low else None
    high = read_number(typed_high, "ask_high") if typed_high else None
    if low is not None and high is not None and low > high:
        raise Invalid("ask_high", _("The highest cannot be below the lowest."))
    return [Ask(before, unit, is_number=True, low=low, high=high).text]


def _on_one_line(form: Form, name: str) -> str:
    return " ".join(form.get(name, "").split())
