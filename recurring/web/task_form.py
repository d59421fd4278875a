"""Between a task and the controls of its form."""

from werkzeug.datastructures import MultiDict

from recurring.tasks.editing import TaskFields
from recurring.tasks.task import Task
from recurring.web.schedule_form import schedule_controls, schedule_text

Form = MultiDict[str, str]


def controls_for(task: Task | None) -> Form:
    form = schedule_controls(task.schedule if task else None)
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
