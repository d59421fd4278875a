"""The buttons on a task's page."""

from contextlib import suppress
from datetime import datetime

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find, lock
from recurring.forecast.forecast import Forecast
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.tasks.task import Task
from recurring.todos.checklist import items_in
from recurring.todos.todo import Todo
from recurring.verbs import occurrences
from recurring.verbs import tasks as verbs
from recurring.web.htmx.form_values import date_in
from recurring.web.htmx.replies import done
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase, several

routes = Blueprint("task_controls", __name__, url_prefix="/tasks/<int:id>")


@routes.post("/pause")
def pause(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id)
    until = date_in(request.form, "until")
    verbs.pause(me(), task, now(), until)
    if until:
        return undoable(Phrase("change.paused_until", day=str(until)))
    return undoable(Phrase("change.paused"))


@routes.post("/resume")
def resume(id: int) -> ResponseReturnValue:
    """Resumes a task. A notice's button sends `run`, to run the automation too."""
    task = find(Task, me(), id)
    lock(me(), task)
    # On a page that is out of date, the button must not run what was already resumed and run.
    is_to_run = "run" in request.form and task.is_halted and task.kind == "automation"
    verbs.resume(me(), task, now())
    if is_to_run:
        verbs.run_now(me(), task, now())
        return undoable(Phrase("change.resumed_and_queued", title=task.title))
    return undoable(Phrase("change.resumed", title=task.title))


@routes.post("/skip")
def skip(id: int) -> ResponseReturnValue:
    """Skips the occurrence that was shown as next when the page was rendered."""
    skipped = occurrences.skip(me(), find(Task, me(), id), now(), _occurrence())
    day = (skipped.local or skipped.due_at).date()
    return undoable(Phrase("change.skipped_occurrence", day=str(day)))


@routes.post("/run")
def run(id: int) -> ResponseReturnValue:
    """Adds an extra to-do now, or queues a run of an automation."""
    task = find(Task, me(), id)
    made = verbs.run_now(me(), task, now())
    if isinstance(made, Todo):
        coming = Forecast.of(task, now()).first(1)
        still = Phrase("change.next_still_comes", day=str(coming[0].day)) if coming else None
        return undoable(several(Phrase("change.added_extra"), still))
    said = [_("Queued to run.") if made.status == "queued" else _("A run is already waiting.")]
    if task.state == "paused":
        said.append(_("It stays paused until you resume it."))
    elif task.state == "stopped":
        said.append(_("It stays stopped until you resume it."))
    return done(" ".join(said))


@routes.post("/cancel")
def cancel(id: int) -> ResponseReturnValue:
    is_going = verbs.cancel(me(), find(Task, me(), id), now())
    return done(_("Canceling the run.") if is_going else _("It is not running."))


@routes.post("/late")
def run_late(id: int) -> ResponseReturnValue:
    """Sets an automation to make up for an outage by running once, late."""
    verbs.edit(me(), find(Task, me(), id), now(), missed="latest")
    return undoable(Phrase("change.runs_late"))


@routes.post("/keep_going")
def keep_going(id: int) -> ResponseReturnValue:
    """Sets a task to keep going during vacations."""
    task = find(Task, me(), id)
    verbs.edit(me(), task, now(), essential=True)
    return undoable(Phrase("change.keeps_going", title=task.title))


@routes.post("/delete")
def delete(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id)
    verbs.delete(me(), task, now())
    # A job has no to-dos to keep.
    code = "action.deleted.title" if task.automation else "change.deleted_task"
    said = [Phrase(code, title=task.title)]
    if any(item.ask for item in items_in(task.checklist)):
        said.append(Phrase("change.record_goes"))
    return undoable(several(*said), url_for("task_list.index"))


@routes.post("/restore")
def restore(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id, deleted_too=True)
    verbs.restore(me(), task, now())
    return undoable(Phrase("change.restored", title=task.title))


def _occurrence() -> datetime | None:
    """Returns the time of the occurrence that the button names, if it names one."""
    text = request.form.get("at")
    if not text:
        return None
    with suppress(ValueError):
        at = datetime.fromisoformat(text)
        if at.tzinfo:
            return at
    raise Invalid("at", _("Nothing is scheduled for that time."))
