from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find, owned
from recurring.accounts.users import clean_zone
from recurring.engine.catch_up import catch_up_account
from recurring.engine.forecast import coming_times
from recurring.engine.why import why
from recurring.invalid import Invalid
from recurring.paging import page_of
from recurring.schedule import wall_of
from recurring.tasks.action import METHODS, script_names
from recurring.tasks.fields import add_task
from recurring.tasks.history import history_of
from recurring.tasks.placeholders import fill
from recurring.tasks.preview import clean_schedule, preview
from recurring.tasks.run import runs_of
from recurring.tasks.task import Task
from recurring.todos.lists import lists_of
from recurring.verbs import tasks as controls
from recurring.web.heat_map import weeks_until
from recurring.web.replies import page_number, quoted, refused
from recurring.web.schedule_form import Form, schedule_text
from recurring.web.task_controls import control
from recurring.web.task_form import controls_for, fields_from, is_automation, new_controls
from recurring.web.todo_form import date_in
from recurring.web.undo import undoable
from recurring.web.visitor import me, now

routes = Blueprint("tasks", __name__, url_prefix="/tasks")


@routes.get("")
def index() -> str:
    catch_up_account(me(), now())
    tasks = owned(Task, me()).order_by(Task.next_run_at.nulls_last(), Task.id)
    return render_template("tasks/index.html", page=page_of(tasks, page_number()))


@routes.get("/<int:id>")
def show(id: int) -> str:
    catch_up_account(me(), now())
    task = find(Task, me(), id)
    today, answer = me().today(now()), None
    try:
        if day := date_in(request.args, "day"):
            answer = why(me(), task, day, now())
    except Invalid as error:
        answer = error.message
    return render_template(
        "tasks/show.html",
        task=task,
        page=page_of(runs_of(task), page_number(), size=30 if task.automation else 10),
        times=coming_times(me(), task),
        history=None if task.automation else history_of(task, today),
        weeks=weeks_until(today),
        answer=answer,
    )


@routes.get("/new")
def new() -> str:
    form = new_controls("automation" in request.args)
    form["list_id"] = request.args.get("list", "")
    return _form_page(None, form)


@routes.get("/<int:id>/edit")
def edit(id: int) -> str:
    task = find(Task, me(), id)
    return _form_page(task, controls_for(task))


@routes.post("/new")
def create() -> ResponseReturnValue:
    if "preview" in request.form:
        return _form_page(None, request.form)
    try:
        task = add_task(me(), now(), **fields_from(request.form))
    except Invalid as error:
        return refused(error, _form_page, None, request.form)
    to = _run_if_asked(task) or ("" if "back" in request.form else url_for(".index"))
    return undoable(f"Added {quoted(task.title)}.", control(id=task.id, verb="withdraw"), to=to)


@routes.post("/<int:id>/edit")
def update(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id)
    if "preview" in request.form:
        return _form_page(task, request.form)
    try:
        given = fields_from(request.form)
        before = {name: getattr(task, name) for name in given} | {"checklist": task.checklist_texts}
        controls.edit(me(), task, now(), **given)
    except Invalid as error:
        return refused(error, _form_page, task, request.form)
    _run_if_asked(task)
    return undoable("Saved.", control(id=id, verb="edit", **before), to=url_for(".show", id=id))


@routes.post("/preview")
def live_preview() -> str:
    return render_template("tasks/_preview.html", **_preview(request.form))


def _run_if_asked(task: Task) -> str:
    """Gives the page on which to watch the run."""
    if "run" not in request.form:
        return ""
    controls.run_now(me(), task, now())
    return url_for(".show", id=task.id)


def _form_page(task: Task | None, form: Form, **values: Any) -> str:
    values |= {"task": task, "form": form, "automation": is_automation(form), **_preview(form)}
    scripts = script_names() if me().admin and is_automation(form) else []
    return render_template(
        "tasks/form.html", scripts=scripts, lists=lists_of(me()), methods=METHODS, **values
    )


def _preview(form: Form) -> dict[str, Any]:
    try:
        zone = form.get("zone", "").strip()
        place = me().place(zone and clean_zone(zone))
        today_too = not is_automation(form)
        schedule = clean_schedule(schedule_text(form), place, now(), today_too)
        found = preview(schedule, place, now(), today_too=today_too)
    except Invalid as error:
        return {"problem": error.message}
    first = wall_of(found.times[0], me().place().zone)
    title = "" if is_automation(form) else form.get("title", "")[:500]
    return {"preview": found, "reads": fill(title, first, me().date_format)}
