"""Draws a task's form and its previews."""

from typing import Any

from flask import render_template, request

from recurring.accounts.access import may
from recurring.accounts.date_formats import sample_dates
from recurring.forecast.forecast import Forecast
from recurring.i18n import N_, _
from recurring.invalid import Invalid
from recurring.tasks.action import METHODS, script_names
from recurring.tasks.leaders import WhichLeader
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.todos.lists import lists_of
from recurring.verbs import tasks as verbs
from recurring.web import reminder_form
from recurring.web.htmx.form_values import Form
from recurring.web.tasks import people, typing_mode
from recurring.web.tasks.form import is_automation, merge_of, timing_from
from recurring.web.tasks.form_rows import summaries
from recurring.web.tasks.leader_menu import leader_menu
from recurring.web.tasks.schedule_controls import with_other_kinds_ready
from recurring.web.tasks.schedule_kinds import KINDS_WITH, kind_of, kinds_for
from recurring.web.templating.reminder_words import foretold_by
from recurring.web.templating.wording import today
from recurring.web.visitor import me, now

_PLACEHOLDERS = {
    "$date": N_("The date"),
    "$weekday": N_("The day of the week"),
    "$week": N_("The week"),
    "$month": N_("The month"),
    "$quarter": N_("The quarter"),
    "$year": N_("The year"),
    "$time": N_("The time"),
}


def form_page(task: Task | None, form: Form, **values: Any) -> str:
    """Renders the form for a task, or for a new one, with these values in its controls."""
    values |= _preview_of(task, form)
    lists = lists_of(me())
    leaders = leader_menu(task, form, lists)
    writable = [each for each in lists if may(me(), "write", each)]
    if is_automation(form):
        # A shared list cannot hold a job.
        writable = [each for each in writable if each.user_id == me().id]
    return render_template(
        "tasks/form.html",
        task=task,
        form=with_other_kinds_ready(form, today()),
        automation=is_automation(form),
        merge=task and merge_of(task, form, is_sent=request.method == "POST"),
        is_typing=kind_of(form) == "text",
        kinds=kinds_for(form, has_leaders=bool(leaders)),
        leaders=leaders,
        lists=writable,
        people=people.choices(form, writable),
        turns=people.names_in_order(form),
        placeholders=_placeholders(),
        summaries=summaries(form, values.get("preview")),
        scripts=script_names() if me().admin and is_automation(form) else [],
        methods=METHODS,
        date_formats=sample_dates(today().year),
        KINDS_WITH=KINDS_WITH,
        **values,
    )


def redrawn(task: Task | None, sent: Form) -> str:
    """Renders the form again, as changed by the `preview` button that sent it. Nothing is saved."""
    pressed = sent["preview"]
    form = sent.copy()
    if pressed in _PLACEHOLDERS:
        form["title"] = f"{form.get('title', '').rstrip()} {pressed}".lstrip()
    elif pressed == "text":
        form = typing_mode.as_text(task, form)
    elif pressed == "menus":
        in_menus = typing_mode.in_menus(task, form)
        if in_menus is None:
            return form_page(task, form, is_beyond_menus=True)
        form = in_menus
    return form_page(task, form)


def schedule_preview(task: Task | None, form: Form) -> str:
    """Renders the schedule's preview, and what each closed row now says of its values."""
    values = _preview_of(task, form)
    said = summaries(form, values.get("preview"))
    return render_template("tasks/_form_preview.html", summaries=said, **values)


def reminders_preview(form: Form) -> str:
    return render_template("todos/_reminds.html", **_preview_of(None, form))


def _placeholders() -> list[tuple[str, str, str]]:
    """Returns each placeholder that a title can be given, with its label and an example."""
    wall = me().calendar.local(now())
    return [
        (code, _(label), fill(code, wall, me().calendar.formats()))
        for code, label in _PLACEHOLDERS.items()
    ]


def _preview_of(task: Task | None, form: Form) -> dict[str, Any]:
    """Returns the template values for previewing the form, or the error that prevents a preview."""
    values = _preview_as_chosen(task, form)
    if "namesake" in form:
        # The question stays on the page with its answer, which is sent when the form is saved.
        unanswered = form.copy()
        del unanswered["namesake"]
        values["namesakes"] = _preview_as_chosen(task, unanswered).get("namesakes")
    return values


def _preview_as_chosen(task: Task | None, form: Form) -> dict[str, Any]:
    try:
        found = verbs.preview(me(), task, timing_from(form, task), now())
    except WhichLeader as question:
        return {"problem": question.message, "namesakes": question.choices}
    except Invalid as error:
        is_about_reminders = error.field in reminder_form.LABELS
        return {"problem": error.message, "reminder_problem": is_about_reminders and error.message}
    reads = ""
    title = form.get("title", "")[:500]
    if "$" in title and found.expected and not is_automation(form):
        reads = Forecast.if_kept_up(found.task, now()).fill(title, found.expected[0])
    return {
        "preview": found,
        "reads": reads,
        "reminds": foretold_by(found),
        "whose": found.whose,
        "is_in_form": True,
    }
