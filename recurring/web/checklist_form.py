"""Reads the controls that build a checklist's item that asks for a value."""

from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.todos.checklist import Ask
from recurring.todos.checklist.numbers import read_number
from recurring.web.htmx.form_values import Form


def built_items(form: Form) -> list[str]:
    """Returns the text of the item that the controls describe, or nothing if they are blank."""
    label, unit, *ends = (
        " ".join(form.get(f"ask_{name}", "").split()) for name in ("label", "unit", "low", "high")
    )
    if not (label or unit or any(ends)):
        return []
    if not label:
        raise Invalid("ask_label", _("Say what this item is called."))
    before = label if label.endswith((":", "?")) else f"{label}:"
    if form.get("ask_kind") == "text":
        return [Ask(before, unit).text]
    low = read_number(ends[0], "ask_low") if ends[0] else None
    high = read_number(ends[1], "ask_high") if ends[1] else None
    if low is not None and high is not None and low > high:
        raise Invalid("ask_high", _("The highest cannot be below the lowest."))
    return [Ask(before, unit, True, low, high).text]
