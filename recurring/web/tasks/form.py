"""Fills the controls of a task's form, and reads the task's fields from them."""

from contextlib import suppress
from itertools import zip_longest
from typing import Any, cast

from flask import request

from recurring.accounts.ownership import calendar_of
from recurring.i18n import N_, _
from recurring.invalid import Invalid
from recurring.tasks import leader_titles, leaders
from recurring.tasks.action import SETTINGS, USUAL_GRACE, Action
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.fields import TaskFields
from recurring.tasks.task import Task
from recurring.web import reminder_form
from recurring.web.checklist_form import built_items
from recurring.web.field_controls import given_in, plain_controls
from recurring.web.htmx.form_values import Form, lines_of
from recurring.web.htmx.merging import Merge
from recurring.web.tasks import people
from recurring.web.tasks.schedule_controls import (
    blank_controls,
    controls_of,
    edited_text,
    range_controls,
)
from recurring.web.tasks.schedule_form import schedule_text
from recurring.web.tasks.schedule_kinds import applies, kind_of
from recurring.web.tasks.schedule_words import in_readers_words
from recurring.web.templating.wording import shown_value, today
from recurring.web.visitor import me, now

_LABELS = {
    **TASK_FIELDS.labels,
    "schedule": N_("How often"),
    "turns": N_("Assigned to"),
    "turn_by": N_("Switch every"),
    "missed": N_("If Recurring was offline"),
    "if_open": N_("If the last one isn’t done"),
    "needs_every_item": N_("Every item must be done"),
    "essential": N_("Keep going during vacations"),
    "action.type": N_("What it does"),
    "action.name": N_("Script"),
    "action.method": N_("Method"),
    "action.url": N_("URL"),
    "action.headers": N_("Headers"),
    "action.body": N_("Body"),
    "action.timeout": N_("Time limit"),
    "action.retries": N_("Retries"),
    "action.grace": N_("How late the ping may be"),
}
# Plain fields that `_as_typed` reads for a task that adds to-dos. `remind_before` is excluded
# because parsing it can fail, and the other two because they apply only to automations.
_AS_TYPED = [
    each
    for each in TASK_FIELDS.settable
    if each.name not in ("remind_before", "stop_on_fail", "date_format")
]


def controls_for(task: Task) -> Form:
    """Returns the form's initial values for a saved task."""
    form = schedule_controls(task)
    for name, text in plain_controls(TASK_FIELDS, task).items():
        form.setdefault(name, text)
    for name in ("title", "notes", "zone", "turn_by", "list_id"):
        form[name] = str(getattr(task, name) or "")
    people.fill(form, task)
    form["checklist"] = "\n".join(task.checklist_texts)
    for name, value in task.action.items():
        if name != "headers":
            form[f"action.{name}"] = str(value)
    form.setlist("header_name", list(task.action.get("headers", ())))
    return form


def schedule_controls(task: Task) -> Form:
    """Returns the values of the controls that show a task's schedule."""
    place = calendar_of(task).place(task.zone)
    if task.due_within and (form := range_controls(task.schedule, task.due_within, place, now())):
        form["drawn"] = form["schedule"]
        # The range's last day says this.
        form["due_within"] = ""
        return form
    form = controls_of(task.schedule, place, now())
    form["drawn"] = task.schedule
    form["schedule"] = in_readers_words(leader_titles.schedule_text(task), place, now())
    return form


def new_controls(action_type: str) -> Form:
    form = blank_controls(today())
    # A to-do can be due at any time of its day, but a job runs at one.
    if action_type != "todo":
        form["time"] = "09:00"
    if action_type == "monitor":
        form["action.grace"] = str(USUAL_GRACE)
    elif action_type != "todo":
        form["date_format"] = me().date_format
    form["action.type"] = action_type
    return form


def is_automation(form: Form) -> bool:
    return form.get("action.type", "todo") != "todo"


def merge_of(task: Task, form: Form, is_sent: bool) -> Merge:
    """Compares the form, if it was sent, with the task as it is saved."""
    sent = _values(form, task) if is_sent else None
    labels = {name: _(label) for name, label in _LABELS.items()}
    return Merge(_values(controls_for(task)), sent, labels, _shown)


def _shown(name: str, value: str) -> str:
    if name == "schedule":
        return in_readers_words(value, me().calendar.place(), now())
    return shown_value(name, value)


def changes_from(task: Task, form: Form) -> TaskFields:
    """Returns only the fields that the person changed."""
    changed = _with_linked(merge_of(task, form, is_sent=True).changes(), task, form)
    given: dict[str, Any] = dict(fields_from(form, task))
    action = given.pop("action", {})
    given = {name: value for name, value in given.items() if name in changed}
    if "action.type" not in changed:
        action = {name: value for name, value in action.items() if f"action.{name}" in changed}
    if action:
        given["action"] = action
    return cast(TaskFields, given)


def _schedule_in(form: Form, task: Task | None) -> str:
    if task is None:
        text = schedule_text(form)
    else:
        text = edited_text(form, calendar_of(task).place(task.zone), now())
    # This is the answer to the question of which of several tasks the text names.
    chosen_id = form.get("namesake", type=int)
    if chosen_id:
        return leaders.with_choice(me(), text, chosen_id)
    return text


def _with_linked(changed: set[str], task: Task, form: Form) -> set[str]:
    """Returns the changed fields, and those that must be saved with them."""
    linked = set(changed)
    # Each list has its own member ids.
    if "list_id" in changed:
        linked.update(("turns", "cover_id"))
    if "nag_every" in changed and _chose_essential(form):
        linked.add("essential")
    # A range of days is stored as `due_within`, which must go when the range does.
    if "schedule" in changed and kind_of(schedule_controls(task)) == "range":
        linked.add("due_within")
    return linked


def _chose_essential(form: Form) -> bool:
    """Says whether "Keep going during vacations" is a choice, and not just left as it was.

    A script checks it as nagging is chosen. With no scripts, the verb has to.
    """
    return bool(form.get("essential") or form.get("essential_offered"))


def new_fields_from(form: Form, is_a_preview: bool = False) -> TaskFields:
    """Returns the fields of a task that the form is to add."""
    given = fields_from(form, is_a_preview=is_a_preview)
    if not _chose_essential(form):
        given.pop("essential", None)
    return given


def timing_from(form: Form, task: Task | None) -> TaskFields:
    """Returns only the fields that a preview needs, so that errors in others cannot block it."""
    given: dict[str, Any] = dict(
        fields_from(form, task, is_a_preview=True)
        if task
        else new_fields_from(form, is_a_preview=True)
    )
    if is_automation(form) and task is None:
        # A request or a script may be unfinished. A monitor's action decides what it can be given.
        if given["action"]["type"] != "monitor":
            given["action"] = {"type": "http", "url": "https://example.com"}
    elif task:
        merge = merge_of(task, form, is_sent=request.method == "POST")
        changed = _with_linked(merge.changed, task, form)
        given = {name: value for name, value in given.items() if name in changed}
    names = ["schedule", "zone", "days_early", "due_within", "if_open", "essential", "action"]
    names += ["list_id", "turns", "turn_by", "personal", "cover_id", *reminder_form.LABELS]
    # These decide whether its to-dos lapse.
    names += ["title", "flagged", "missed", "escalate_after"]
    if people.wants_one_each(form):
        # The dates are then those of the schedule, and are no one person's.
        given["turns"] = []
    return cast(TaskFields, {name: given[name] for name in names if name in given})


def fields_from(form: Form, task: Task | None = None, is_a_preview: bool = False) -> TaskFields:
    """Returns every field that the form has, changed or not."""
    given: TaskFields = {**_as_typed(form), "schedule": _schedule_in(form, task)}
    if not is_automation(form):
        given["remind_before"] = reminder_form.remind_before_in(form)
        given["turns"] = people.turns_in(form)
        given["cover_id"] = people.cover_in(form)
        if not is_a_preview:
            given["checklist"] = [*lines_of(form, "checklist"), *built_items(form)]
    return given


def _as_typed(form: Form) -> TaskFields:
    """Returns the fields that can be read from the form without raising Invalid."""
    shared: TaskFields = {
        "title": form.get("title", ""),
        "notes": form.get("notes", ""),
        "zone": form.get("zone", "").strip() or None,
    }
    if is_automation(form):
        return {
            **shared,
            "list_id": form.get("list_id", type=int),
            "action": _action(form),
            "missed": form.get("missed", "skip"),
            "stop_on_fail": bool(form.get("stop_on_fail")),
            "date_format": form.get("date_format") or None,
        }
    plain = {each.name: given_in(form, each) for each in _AS_TYPED}
    # What is left in a hidden control must neither act unseen nor be refused.
    for name, blank in (("due_within", None), ("days_early", 0), ("escalate_after", None)):
        if not applies(form, name):
            plain[name] = blank
    items = lines_of(form, "checklist")
    with suppress(Invalid):
        items += built_items(form)
    return {
        **shared,
        **cast(TaskFields, plain),
        "checklist": items,
        "list_id": form.get("list_id", type=int),
        "turn_by": form.get("turn_by", "each"),
    }


def _values(form: Form, task: Task | None = None) -> dict[str, str]:
    """Returns each field as normalised text, for comparing the initial and submitted forms."""
    given: dict[str, Any] = dict(_as_typed(form))
    given |= {f"action.{name}": value for name, value in given.pop("action", {}).items()}
    with suppress(Invalid):
        given["schedule"] = _schedule_in(form, task)
    given["remind_before"] = form.get("remind_before", "").strip()
    given["turns"] = people.names_in_order(form)
    given["cover_id"] = form.get("cover_id", "")
    if headers := given.get("action.headers"):
        # Header values are secret, so show only each name and whether a new value was typed.
        given["action.headers"] = [
            _("{header} (new value)", header=name) if headers[name] else name for name in headers
        ]
    return {name: _as_text(value) for name, value in given.items()}


def _count(form: Form, name: str) -> int:
    """Returns a field's whole number, or 0 if it is blank."""
    if not form.get(name, "").strip():
        return 0
    # Unparsable input becomes -1, which is outside every range, so the field's own validation
    # rejects it with a message that says what is allowed.
    return form.get(name, -1, type=int)


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(value)
    return "on" if value is True else str(value or "")


def _action(form: Form) -> Action:
    kind = form["action.type"]
    action: Action = {name: form.get(f"action.{name}", "") for name in SETTINGS.get(kind, ())}
    if kind == "monitor":
        return {"type": kind, "grace": _count(form, "action.grace")}
    if kind == "http":
        # A value left blank keeps the one that is saved.
        rows = zip_longest(form.getlist("header_name"), form.getlist("header_value"), fillvalue="")
        action["headers"] = {name.strip(): value or None for name, value in rows if name or value}
    limits = {name: _count(form, f"action.{name}") for name in ("timeout", "retries")}
    return action | {"type": kind, **limits}
