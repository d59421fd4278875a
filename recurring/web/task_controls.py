"""The buttons on a task's page."""

from datetime import date
from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs import tasks as controls
from recurring.web import todos
from recurring.web.replies import done, quoted
from recurring.web.todo_form import date_in
from recurring.web.undo import Step, reversal, undoable
from recurring.web.visitor import me, now
from recurring.web.wording import day_name

routes = Blueprint("task_controls", __name__, url_prefix="/tasks/<int:id>")


@routes.post("/pause")
def pause(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id)
    before = _paused_as_it_is(task) if task.state == "paused" else control(id=id, verb="resume")
    until = date_in(request.form, "until")
    controls.pause(me(), task, now(), until)
    return undoable(f"Paused until {day_name(until) if until else 'you resume it'}.", before)


@routes.post("/resume")
def resume(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id)
    before = _paused_as_it_is(task)
    controls.resume(me(), task, now())
    return undoable(f"Resumed {quoted(task.title)}.", before)


@routes.post("/skip")
def skip(id: int) -> ResponseReturnValue:
    skipped = controls.skip_next(me(), find(Task, me(), id), now())
    day = day_name(me().today(skipped.due_at))
    return undoable(f"Skipped the one for {day}.", control(id=id, verb="unskip"))


@routes.post("/run")
def run(id: int) -> ResponseReturnValue:
    made = controls.run_now(me(), find(Task, me(), id), now())
    if isinstance(made, Todo):
        return undoable("Added to your list.", todos.remove(id=made.id))
    return done("Queued to run." if made.status == "queued" else "A run is already waiting.")


@routes.post("/delete")
def delete(id: int) -> ResponseReturnValue:
    task = find(Task, me(), id)
    controls.delete(me(), task, now())
    message = f"Deleted {quoted(task.title)}. Its to-dos are kept."
    return undoable(message, control(id=id, verb="restore"), to=url_for("tasks.index"))


def _paused_as_it_is(task: Task) -> Step:
    return pause_again(id=task.id, until=str(task.paused_until or ""))


@reversal
def pause_again(id: int, until: str) -> None:
    controls.pause(me(), find(Task, me(), id), now(), date.fromisoformat(until) if until else None)


@reversal
def control(id: int, verb: str, **fields: Any) -> None:
    task = find(Task, me(), id, deleted_too=verb == "restore")
    getattr(controls, verb)(me(), task, now(), **fields)
