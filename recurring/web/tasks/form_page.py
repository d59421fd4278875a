"""Draws a task's form and its previews."""

from typing import Any

from flask import render_template, request

from recurring.forecast.forecast import Forecast
from recurring.invalid import Invalid
from recurring.tasks.action import METHODS, script_names
from recurring.tasks.leaders import WhichLeader
from recurring.tasks.task import Task
from recurring.todos.lists import lists_of
from recurring.verbs import tasks as verbs
from recurring.web import reminder_form
from recurring.web.htmx.form_values import Form
from recurring.web.tasks.form import (
    is_automation,
    merge_of,
    timing_from,
)
from recurring.web.tasks.leader_menu import leader_menu
from recurring.web.tasks.schedule_kinds import KINDS_WITH, USUAL, kinds_for
from recurring.web.templating.reminder_words import foretold_by
from recurring.web.visitor import me, now


def form_page(task: Task | None, form: Form, **values: Any) -> str:
    values |= {"task": task, "form": form, "automation": is_automation(form)}
    values |= _preview_of(task, form)
    values["merge"] = task and merge_of(task, form, is_sent=request.method == "POST")
    leaders = leader_menu(task, form)
    values |= {"leaders": leaders, "kinds": kinds_for(form, has_leaders=bool(leaders))}
    values |= {"KINDS_WITH": KINDS_WITH, "USUAL_KINDS": USUAL}
    scripts = script_names() if me().admin and is_automation(form) else []
    return render_template(
        "tasks/form.html", scripts=scripts, lists=lists_of(me()), methods=METHODS, **values
    )


def redrawn(task: Task | None, form: Form) -> str:
    """Renders the form again as it was sent, with nothing saved."""
    return form_page(task, form)


def schedule_preview(task: Task | None, form: Form) -> str:
    return render_template("tasks/_preview.html", **_preview_of(task, form))


def reminders_preview(form: Form) -> str:
    return render_template("todos/_reminds.html", **_preview_of(None, form))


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
    if found.expected and not is_automation(form):
        title = form.get("title", "")[:500]
        reads = Forecast.if_kept_up(found.task, now()).fill(title, found.expected[0])
    return {"preview": found, "reads": reads, "reminds": foretold_by(found), "whose": found.whose}
