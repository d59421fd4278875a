"""Between a task and the controls of its form."""

from recurring.tasks.editing import TaskFields
from recurring.tasks.task import Task
from recurring.web.schedule_controls import blank_controls, controls_of
from recurring.web.schedule_form import Form, schedule_text
from recurring.web.visitor import me, now


def controls_for(task: Task | None) -> Form:
    form = controls_of(task.schedule, me().place(task.zone), now()) if task else blank_controls()
    if task:
        for name in ("title", "notes", "missed", "if_open"):
            form[name] = getattr(task, name)
        form["zone"] = task.zone or ""
        if task.essential:
            form["essential"] = "on"
    return form


def fields_from(form: Form) -> TaskFields:
    return {
        "title": form.get("title", ""),
        "notes": form.get("notes", ""),
        "schedule": schedule_text(form),
        "zone": form.get("zone", "").strip() or None,
        "missed": form.get("missed", "latest"),
        "if_open": form.get("if_open", "add"),
        "essential": "essential" in form,
    }
