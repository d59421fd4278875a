"""Fills the controls of a to-do's editor, and reads from them what the person changed."""

from datetime import date, datetime
from typing import Any, cast

from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of
from recurring.invalid import YEARS, Invalid
from recurring.reminders.moments import Timing
from recurring.schedule import resolve
from recurring.schedule.clock_changes import DAY
from recurring.todos.checklist import texts_in
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.declaring.kinds import FLAG
from recurring.todos.fields import TodoFields, clean_todo
from recurring.todos.lists import calendar_for
from recurring.todos.todo import Todo
from recurring.web import reminder_form
from recurring.web.field_controls import given_in, plain_controls
from recurring.web.htmx.form_values import Form, date_in, lines_of, time_in
from recurring.web.htmx.merging import Merge
from recurring.web.templating.reminder_words import foretold
from recurring.web.templating.wording import shown_value
from recurring.web.visitor import me, now

_WITH_OWN_RULES = ("title", "notes", "checklist", "list_id", "assignee_id", "shows_on")
_LABELS = {
    **{name: TODO_FIELDS.labels[name] for name in _WITH_OWN_RULES},
    **{each.name: each.label for each in TODO_FIELDS.settable},
    "due_date": "Due",
    "due_time": "Time",
    "snooze_time": TODO_FIELDS.labels["snoozed_until"],
}
_CHECKBOXES = [each.name for each in TODO_FIELDS.settable if each.kind is FLAG]


def controls_for(todo: Todo) -> dict[str, str]:
    """Returns the text of each control, as it is first drawn."""
    until = todo.snoozed_until
    return {name: str(getattr(todo, name, "") or "") for name in _LABELS} | {
        "snooze_time": f"{me().calendar.local(until):%H:%M}" if until and until > now() else "",
        **plain_controls(TODO_FIELDS, todo),
        "checklist": "\n".join(texts_in(todo.checklist)),
        "due_time": (todo.due or "")[11:],
    }


def merge_of(todo: Todo, form: Form | None) -> Merge:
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
    return Merge(controls_for(todo), typed, _LABELS, shown_value)


def fields_from(form: Form, todo: Todo, today: date) -> TodoFields:
    """Returns only the fields that the person changed."""
    changed = merge_of(todo, form).changes()
    fields = TodoFields()
    if "title" in changed:
        fields["title"] = form["title"]
    if "notes" in changed:
        fields["notes"] = form["notes"]
    if "checklist" in changed:
        fields["checklist"] = lines_of(form, "checklist")
    if "list_id" in changed:
        fields["list_id"] = form.get("list_id", type=int)
    if "assignee_id" in changed:
        fields["assignee_id"] = form.get("assignee_id", type=int)
    if changed & {"due_date", "due_time"}:
        fields["due"] = _due_in(form, todo, changed, today)
    if "shows_on" in changed:
        fields["shows_on"] = date_in(form, "shows_on")
    if "snooze_time" in changed or ("shows_on" in changed and form.get("snooze_time")):
        fields["snoozed_until"] = _snooze_in(form, is_day_typed="shows_on" in changed)
    plain = {n.name: given_in(form, n) for n in TODO_FIELDS.settable if n.name in changed}
    return fields | cast(TodoFields, plain)


def reminding_of(todo: Todo, form: Form | None) -> dict[str, Any]:
    """Returns template values that preview when and whom the edited to-do would remind."""
    try:
        typed = fields_from(form, todo, calendar_of(todo).today(now())) if form else TodoFields()
        list_id = typed.get("list_id", todo.list_id)
        calendar = calendar_for(me(), list_id)
        given = cast(TodoFields, {k: v for k, v in typed.items() if k in ("due", *Timing._fields)})
        values = clean_todo(calendar, todo, given, now())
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


def _due_in(form: Form, todo: Todo, changed: set[str], today: date) -> str:
    """Returns the due date and time, each from the form if it was changed there."""
    day, _, hour = (todo.due or "").partition("T")
    if "due_date" in changed:
        day = form["due_date"]
    if "due_time" in changed:
        hour = form["due_time"]
    # A time entered without a date means today. Clearing the date also clears an existing time.
    if hour and (day or "due_time" in changed):
        return f"{day or today}T{hour}"
    return day


def _snooze_in(form: Form, is_day_typed: bool) -> datetime | None:
    """Returns when the snooze ends.

    Unless a day was just typed or a future day is already set, this is the next time that the clock
    shows `snooze_time`: today or tomorrow.
    """
    hour = time_in(form, "snooze_time")
    if hour is None:
        return None
    day = date_in(form, "shows_on")
    zone = me().calendar.place().zone
    today = me().calendar.today(now())
    if day and day.year not in YEARS:
        raise Invalid("shows_on", "A snooze must end by 2199.")
    if day and (is_day_typed or day > today):
        return resolve(datetime.combine(day, hour), zone)
    at = resolve(datetime.combine(today, hour), zone)
    return at if at > now() else resolve(datetime.combine(today + DAY, hour), zone)
