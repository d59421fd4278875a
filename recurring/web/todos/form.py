"""Fills the controls of a to-do's editor, and reads from them what the person changed."""

from contextlib import suppress
from typing import Any, NamedTuple, cast

from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of
from recurring.i18n import N_, _
from recurring.invalid import Invalid
from recurring.reminders.moments import Timing
from recurring.todos.checklist import texts_in
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.declaring.kinds import FLAG
from recurring.todos.fields import TodoFields, clean_todo
from recurring.todos.lists import calendar_for
from recurring.todos.todo import Todo
from recurring.web import reminder_form
from recurring.web.checklist_form import built_items
from recurring.web.field_controls import given_in, plain_controls
from recurring.web.htmx.form_values import Form, lines_of, time_in
from recurring.web.htmx.merging import Merge
from recurring.web.templating.reminder_words import foretold
from recurring.web.templating.wording import shown_value
from recurring.web.todos.repeat import Repeat
from recurring.web.visitor import me, now

_WITH_OWN_RULES = ("title", "notes", "checklist", "list_id", "assignee_id")
_LABELS = {
    **{name: TODO_FIELDS.labels[name] for name in _WITH_OWN_RULES},
    **{each.name: each.label for each in TODO_FIELDS.settable},
    "done_by_id": N_("Done by"),
    "due_date": N_("Due"),
    "due_time": N_("Time"),
    "repeat": N_("Repeat"),
}
_CHECKBOXES = [each.name for each in TODO_FIELDS.settable if each.kind is FLAG]


class Typed(NamedTuple):
    """What the person changed."""

    fields: TodoFields
    schedule: str | None
    """The new words for how it repeats, or None if they were left alone."""


def controls_for(todo: Todo, repeat: Repeat) -> dict[str, str]:
    """Returns the text of each control, as it is first drawn."""
    return {name: str(getattr(todo, name, "") or "") for name in _LABELS} | {
        **plain_controls(TODO_FIELDS, todo),
        "checklist": "\n".join(texts_in(todo.checklist)),
        "due_time": (todo.due or "")[11:],
        "repeat": repeat.words,
    }


def merge_of(todo: Todo, repeat: Repeat, form: Form | None) -> Merge:
    """Compares the form, if one was sent, with the to-do as it is saved."""
    typed = None
    if form is not None:
        # A field that is missing from the form is unchanged. Checkboxes are the exception, since
        # browsers omit unticked ones.
        typed = {name: form[name] for name in _LABELS if name in form}
        for name in _CHECKBOXES:
            typed[name] = "on" if name in form else ""
        if "checklist" in form:
            typed["checklist"] = "\n".join(lines_of(form, "checklist"))
        else:
            del typed["needs_every_item"]
        if "repeat" in form:
            typed["repeat"] = form["repeat"].strip()
        if "due_time" in form:
            with suppress(Invalid):
                typed["due_time"] = _hour_in(form)
    labels = {name: _(label) for name, label in _LABELS.items()}
    return Merge(controls_for(todo, repeat), typed, labels, shown_value)


def typed_in(form: Form, todo: Todo, repeat: Repeat) -> Typed:
    """Returns only what the person changed. Raises Invalid if a conflict is unresolved."""
    changed = merge_of(todo, repeat, form).changes()
    schedule = form["repeat"].strip() if "repeat" in changed else None
    return Typed(fields_from(form, todo, changed), schedule)


def fields_from(form: Form, todo: Todo, changed: set[str]) -> TodoFields:
    """Returns the to-do's fields for the controls that were `changed`."""
    fields = TodoFields()
    if "title" in changed:
        fields["title"] = form["title"]
    if "notes" in changed:
        fields["notes"] = form["notes"]
    if "checklist" in changed:
        fields["checklist"] = lines_of(form, "checklist")
    # New items go after whatever the checklist holds by now, so they conflict with no change.
    added = [each.strip() for each in form.getlist("new_item") if each.strip()]
    added += built_items(form)
    if added:
        fields["checklist"] = [*fields.get("checklist", texts_in(todo.checklist)), *added]
    if "list_id" in changed:
        fields["list_id"] = form.get("list_id", type=int)
    if "assignee_id" in changed:
        fields["assignee_id"] = form.get("assignee_id", type=int)
    if "done_by_id" in changed:
        fields["done_by_id"] = form.get("done_by_id", type=int)
    if changed & {"due_date", "due_time"}:
        fields["due"] = _due_in(form, todo, changed)
    plain = {
        each.name: given_in(form, each) for each in TODO_FIELDS.settable if each.name in changed
    }
    return fields | cast(TodoFields, plain)


def fields_so_far(form: Form, todo: Todo) -> TodoFields:
    """Returns the changed fields for a preview, which no conflict holds up."""
    return fields_from(form, todo, merge_of(todo, Repeat(None, can_change=False), form).changed)


def reminding_of(todo: Todo, form: Form | None) -> dict[str, Any]:
    """Returns template values that preview when and whom the edited to-do would remind."""
    try:
        typed = fields_so_far(form, todo) if form else TodoFields()
        list_id = typed.get("list_id", todo.list_id)
        calendar = calendar_for(me(), list_id)
        given = {name: value for name, value in typed.items() if name in ("due", *Timing._fields)}
        values = clean_todo(calendar, todo, cast(TodoFields, given), now())
    except Invalid as error:
        return {"reminder_problem": error.field in reminder_form.LABELS and error.message}
    timing = Timing._make(values.get(name, getattr(todo, name)) for name in Timing._fields)
    if todo.state != "open":
        return {}
    if not (timing.due_date or timing.snoozed_until):
        return {"needs_date": bool(timing.remind_before or timing.nag_every)}
    assignee_id = typed.get("assignee_id", todo.assignee_id)
    whose = [each.id for each in members_of(list_id) if each.id == assignee_id]
    return {"reminds": foretold(timing, calendar), "whose": whose, "is_flexible": todo.flexible}


def _due_in(form: Form, todo: Todo, changed: set[str]) -> str:
    """Returns the due date and time, each from the form if it was changed there."""
    day = str(todo.due_date or "")
    hour = (todo.due or "")[11:]
    if "due_date" in changed:
        day = form["due_date"]
    if "due_time" in changed:
        hour = _hour_in(form)
    # A time entered without a date means today. Clearing the date also clears an existing time.
    if hour and (day or "due_time" in changed):
        today = calendar_of(todo).today(now())
        return f"{day or today}T{hour}"
    return day


def _hour_in(form: Form) -> str:
    hour = time_in(form, "due_time")
    return "" if hour is None else hour.isoformat("minutes")
