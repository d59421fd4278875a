"""A task's own page, its form, and the form's previews."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.access import require
from recurring.accounts.ownership import find, lock
from recurring.invalid import Invalid
from recurring.tasks.fields import TaskFields
from recurring.tasks.task import Task
from recurring.verbs import tasks as verbs
from recurring.verbs.quick_add.confirming import for_each
from recurring.web.htmx.once import only_reads
from recurring.web.htmx.replies import refused
from recurring.web.tasks.form import (
    changes_from,
    controls_for,
    fields_from,
    new_controls,
    new_fields_from,
)
from recurring.web.tasks.form_page import form_page, redrawn, reminders_preview, schedule_preview
from recurring.web.tasks.overview import overview
from recurring.web.tasks.people import turns_in, wants_one_each
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase, several

_ACTION_TYPES = {"automation": "http", "monitor": "monitor"}

routes = Blueprint("tasks", __name__, url_prefix="/tasks")


@routes.get("/<int:id>")
def show(id: int) -> str:
    return overview(find(Task, me(), id))


@routes.get("/new")
def new() -> str:
    if original := request.args.get("copy", type=int):
        return form_page(None, controls_for(find(Task, me(), original)))
    asked = (kind for name, kind in _ACTION_TYPES.items() if name in request.args)
    form = new_controls(next(asked, "todo"))
    form["list_id"] = request.args.get("list", "")
    return form_page(None, form)


@routes.get("/<int:id>/edit")
def edit(id: int) -> str:
    task = find(Task, me(), id)
    require(me(), "write", task)
    return form_page(task, controls_for(task))


@routes.post("/new")
def create() -> ResponseReturnValue:
    if "preview" in request.form:
        return redrawn(None, request.form)
    try:
        given = new_fields_from(request.form)
        if wants_one_each(request.form) and "turns" in given:
            task, *_others = verbs.add_for_each(me(), now(), given["turns"], given)
            said = for_each(task.title, list(dict.fromkeys(given["turns"])))
        else:
            task = verbs.add(me(), now(), **given)
            said = Phrase("change.added", title=task.title)
    except Invalid as error:
        return refused(error, form_page, None, request.form)
    to = "" if "stay" in request.form else url_for("task_list.index")
    if task.grace or _run_if_asked(task):
        to = url_for(".show", id=task.id)
    return undoable(said, to)


@routes.post("/<int:id>/edit")
def update(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id)
    if "preview" in request.form:
        return redrawn(task, request.form)
    try:
        lock(me(), task)
        changes = changes_from(task, request.form)
        if wants_one_each(request.form):
            remarks = _split(task, changes)
        else:
            remarks = verbs.edit(me(), task, now(), **changes)
    except Invalid as error:
        return refused(error, form_page, task, request.form)
    _run_if_asked(task)
    return undoable(several(Phrase("change.saved"), *remarks), url_for(".show", id=id))


@routes.post("/preview")
@routes.post("/<int:id>/preview")
@only_reads
def live_preview(id: int | None = None) -> str:
    task = None if id is None else find(Task, me(), id)
    return schedule_preview(task, request.form)


@routes.post("/reminders/preview")
@only_reads
def preview_reminders() -> str:
    """Renders the reminder preview on its own, since the schedule preview is a screen away."""
    return reminders_preview(request.form)


def _split(task: Task, changes: TaskFields) -> list[Phrase]:
    """Saves the task as the first person's own, and adds one like it for each of the others."""
    member_ids = list(dict.fromkeys(turns_in(request.form)))
    changes = {**changes, "turns": member_ids[:1], "personal": True}
    remarks = verbs.edit(me(), task, now(), **changes)
    verbs.add_for_each(me(), now(), member_ids[1:], fields_from(controls_for(task)))
    return [for_each(task.title, member_ids), *remarks]


def _run_if_asked(task: Task) -> bool:
    """Runs the task now if the form's button asked for that, and returns whether it did."""
    return "run" in request.form and bool(verbs.run_now(me(), task, now()))
