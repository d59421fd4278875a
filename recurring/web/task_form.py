"""Between a task and the controls of its form."""

from recurring.tasks.action import SETTINGS, Action
from recurring.tasks.fields import TaskFields
from recurring.tasks.task import Task
from recurring.web.schedule_controls import blank_controls, controls_of
from recurring.web.schedule_form import Form, schedule_text
from recurring.web.todo_form import lines_of
from recurring.web.visitor import me, now


def controls_for(task: Task) -> Form:
    form = controls_of(task.schedule, me().place(task.zone), now())
    for name in ("title", "notes", "missed", "if_open", "zone", "essential", "stop_on_fail"):
        form[name] = str(getattr(task, name) or "")
    form["list_id"], form["days_early"] = str(task.list_id or ""), str(task.days_early)
    form["checklist"] = "\n".join(task.checklist_texts)
    for name, value in task.action.items():
        if name != "headers":
            form[f"action.{name}"] = str(value)
    form.setlist("header_name", list(task.action.get("headers", ())))
    return form


def new_controls(automation: bool) -> Form:
    form = blank_controls()
    form["action.type"] = "http" if automation else "todo"
    return form


def is_automation(form: Form) -> bool:
    return form.get("action.type", "todo") != "todo"


def fields_from(form: Form) -> TaskFields:
    shared: TaskFields = {
        "title": form.get("title", ""),
        "notes": form.get("notes", ""),
        "schedule": schedule_text(form),
        "zone": form.get("zone", "").strip() or None,
        "missed": form.get("missed", "skip" if is_automation(form) else "latest"),
    }
    if is_automation(form):
        return {**shared, "action": _action(form), "stop_on_fail": "stop_on_fail" in form}
    return {
        **shared,
        "checklist": lines_of(form, "checklist"),
        "list_id": form.get("list_id", type=int),
        "days_early": form.get("days_early", 0, type=int),
        "if_open": form.get("if_open", "add"),
        "essential": "essential" in form,
    }


def _action(form: Form) -> Action:
    kind = form["action.type"]
    action: Action = {name: form.get(f"action.{name}", "") for name in SETTINGS.get(kind, ())}
    if kind == "http":
        # A value left blank keeps the one that is saved.
        rows = zip(form.getlist("header_name"), form.getlist("header_value"), strict=False)
        action["headers"] = {name.strip(): value or None for name, value in rows if name or value}
    return action | {"type": kind, "timeout": form.get("action.timeout", 0, type=int)}
