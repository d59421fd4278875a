"""The buttons on a task's page."""

from datetime import datetime

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find
from recurring.forecast.forecast import Forecast
from recurring.invalid import Invalid
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs import occurrences
from recurring.verbs import tasks as verbs
from recurring.web.htmx.form_values import date_in
from recurring.web.htmx.replies import done, quoted
from recurring.web.templating.wording import day_name
from recurring.web.undo import undoable
from recurring.web.visitor import me, now

routes = Blueprint("task_controls", __name__, url_prefix="/tasks/<int:id>")


@routes.post("/pause")
def pause(id: int) -> ResponseReturnValue:
    task, until = find(Task, me(), id), date_in(request.form, "until")
    verbs.pause(me(), task, now(), until)
    return undoable(f"Paused until {day_name(until) if until else 'you resume it'}.")


@routes.post("/resume")
def resume(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id)
    verbs.resume(me(), task, now())
    return undoable(f"Resumed {quoted(task.title)}.")


@routes.post("/skip")
def skip(id: int) -> ResponseReturnValue:
    """The button names the occurrence that its page showed as next."""
    skipped = occurrences.skip(me(), find(Task, me(), id), now(), _occurrence())
    return undoable(f"Skipped the one for {day_name((skipped.local or skipped.due_at).date())}.")


@routes.post("/run")
def run(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id)
    made = verbs.run_now(me(), task, now())
    if isinstance(made, Todo):
        coming = Forecast.of(task, now()).first(1)
        still = f" The one for {day_name(coming[0].day)} still comes." if coming else ""
        return undoable(f"Added an extra one to your list.{still}")
    said = "Queued to run." if made.status == "queued" else "A run is already waiting."
    if task.is_halted:
        said += f" It stays {task.state} until you resume it."
    return done(said)


@routes.post("/cancel")
def cancel(id: int) -> ResponseReturnValue:
    is_going = verbs.cancel(me(), find(Task, me(), id), now())
    return done("Cancelling the run." if is_going else "No run is going.")


@routes.post("/late")
def run_late(id: int) -> ResponseReturnValue:
    verbs.edit(me(), find(Task, me(), id), now(), missed="latest")
    return undoable("After an outage, it will now run once, late.")


@routes.post("/delete")
def delete(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id)
    verbs.delete(me(), task, now())
    return undoable(
        f"Deleted {quoted(task.title)}. Its to-dos are kept.", url_for("task_list.index")
    )


@routes.post("/restore")
def restore(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id, deleted_too=True)
    verbs.restore(me(), task, now())
    return undoable(f"Restored {quoted(task.title)}.")


def _occurrence() -> datetime | None:
    if not (text := request.form.get("at")):
        return None
    try:
        if (at := datetime.fromisoformat(text)).tzinfo:
            return at
    except ValueError:
        pass
    raise Invalid("at", "That is not the time of an occurrence.")
