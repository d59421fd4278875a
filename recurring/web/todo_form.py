"""From a to-do's editor to the changes that it means."""

import re
from datetime import date

from recurring.invalid import Invalid
from recurring.todos.checklist import texts_in, ticks_in, with_ticks
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.web.merging import Merge
from recurring.web.schedule_form import Form
from recurring.web.wording import shown_value

_LABELS = {
    "title": "Title",
    "notes": "Notes",
    "checklist": "Checklist",
    "flagged": "Flag",
    "list_id": "List",
    "due_date": "Due",
    "due_time": "Time",
    "shows_on": "Snooze until",
}


def merge_of(todo: Todo, form: Form | None) -> Merge:
    saved = {name: str(getattr(todo, name) or "") for name in _LABELS} | {
        "checklist": "\n".join(texts_in(todo.checklist)),
        "flagged": "on" if todo.flagged else "",
        "due_time": (todo.due or "")[11:],
    }
    typed = None
    if form is not None:
        # A control that was not drawn, or not sent, is not changed. An unticked box is not sent.
        typed = {name: form[name] for name in _LABELS if name in form}
        typed["flagged"] = "on" if "flagged" in form else ""
        if "checklist" in form:
            typed["checklist"] = "\n".join(lines_of(form, "checklist"))
    return Merge(saved, typed, _LABELS, shown_value)


def fields_from(form: Form, todo: Todo, today: date) -> TodoFields:
    changed, fields = merge_of(todo, form).changes(), TodoFields()
    if "title" in changed:
        fields["title"] = form["title"]
    if "notes" in changed:
        fields["notes"] = form["notes"]
    if "checklist" in changed:
        fields["checklist"] = with_ticks(lines_of(form, "checklist"), ticks_in(todo.checklist))
    if "flagged" in changed:
        fields["flagged"] = "flagged" in form
    if "list_id" in changed:
        fields["list_id"] = form.get("list_id", type=int)
    if changed & {"due_date", "due_time"}:
        day = form["due_date"] if "due_date" in changed else (todo.due or "")[:10]
        hour = form["due_time"] if "due_time" in changed else (todo.due or "")[11:]
        fields["due"] = f"{day or today}T{hour}" if hour and (day or "due_time" in changed) else day
    if "shows_on" in changed:
        fields["shows_on"] = date_in(form, "shows_on")
    if closed_on := date_in(form, "closed_on"):
        fields["closed_on"] = closed_on
        fields["state"] = "done" if todo.state == "open" else todo.state
    return fields


def lines_of(form: Form, name: str) -> list[str]:
    return [line.strip() for line in form.get(name, "").splitlines() if line.strip()]


def ids_in(text: str) -> list[int]:
    return [int(each) for each in text.split(",") if re.fullmatch("[0-9]{1,18}", each)]


def date_in(form: Form, name: str) -> date | None:
    try:
        return date.fromisoformat(form[name]) if form.get(name) else None
    except ValueError:
        raise Invalid(name, "The date must look like 2026-03-09.") from None
