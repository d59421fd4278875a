"""Carries a schedule between the task form's menus and its box for words."""

from contextlib import suppress

from recurring.accounts.ownership import calendar_of
from recurring.invalid import Invalid
from recurring.schedule import stored
from recurring.tasks import leader_titles
from recurring.tasks.due_within import as_range, within_in_words
from recurring.tasks.task import Task
from recurring.verbs import tasks as verbs
from recurring.web.htmx.form_values import Form
from recurring.web.tasks.form import schedule_controls, timing_from
from recurring.web.tasks.schedule_form import schedule_text
from recurring.web.tasks.schedule_kinds import kind_of
from recurring.web.tasks.schedule_words import in_readers_words
from recurring.web.visitor import me, now

# The controls that narrow or move a schedule. What was typed replaces them all, even if it does not
# mention them. The rest belong to one kind each, and matter only if the new kind sets them.
_REPLACED = (
    *("time", "window_from", "window_to", "last_done", "about_to", "cycle_from", "wait"),
    *("wait_time", "month_nth", "month_kind", "year_nth", "year_kind", "year_month"),
    *("feast", "or_last", "offset", "counted_from", "shift", "weeks", "months"),
    *("start_date", "start_time", "until_date", "until_time", "count"),
    *("only_month", "only_weeks", "week_numbers", "only_weekday"),
    *("except_holidays", "except_date", "except_from", "except_to", "except_yearly"),
)


def as_text(task: Task | None, form: Form) -> Form:
    """Returns the form with its box shown, holding the schedule as the menus have it."""
    if kind_of(form) == "text":
        return form
    typing = form.copy()
    typing["typing"] = "on"
    typing["schedule"] = _text_of(task, form)
    if kind_of(form) in ("range", "flexible", "quota"):
        # These hide "Due within", which would come back into force beside the box.
        typing["due_within"] = ""
    return typing


def in_menus(task: Task | None, form: Form) -> Form | None:
    """Returns the form with its menus set to what is typed, or None if they cannot hold that."""
    if kind_of(form) != "text":
        return form
    shown = form.copy()
    shown["typing"] = ""
    if not form.get("schedule", "").strip():
        if kind_of(shown) == "text":
            shown["kind"] = "daily"
        return shown
    try:
        draft = _draft(task, form)
    except Invalid:
        return None
    controls = schedule_controls(draft)
    if kind_of(controls) == "text":
        return None

    for name in _REPLACED:
        shown.poplist(name)
    # The form's own `drawn` is the saved schedule, which this has not changed.
    del controls["drawn"]
    # A range that the menus cannot show, such as one of workdays, is kept as "Due within".
    shown["due_within"] = within_in_words(draft.due_within)
    for name, values in controls.lists():
        shown.setlist(name, values)
    return shown


def _text_of(task: Task | None, form: Form) -> str:
    """Returns the schedule of the menus in words, or "" if they do not make one yet."""
    with suppress(Invalid):
        draft = _draft(task, form)
        text = leader_titles.schedule_text(draft)
        if kind_of(form) == "range" and draft.due_within:
            text = as_range(stored(draft.schedule), draft.due_within).text
        return in_readers_words(text, calendar_of(draft).place(draft.zone), now())
    with suppress(Invalid):
        return in_readers_words(schedule_text(form), me().calendar.place(), now())
    return ""


def _draft(task: Task | None, form: Form) -> Task:
    """Returns the task as the form's schedule would leave it. Nothing is saved."""
    # A mistake in one of these has no bearing on the schedule.
    relevant = form.copy()
    for name in ("who", "remind_before", "days_early"):
        relevant.poplist(name)
    return verbs.preview(me(), task, timing_from(relevant, task), now()).task
