"""The offer that follows ticking a fold: to let its older repeats go, now or from now on."""

from typing import NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from recurring.accounts.access import may
from recurring.accounts.ownership import calendar_of, find, visible
from recurring.forecast.lapses import would_lapse
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs import tasks, todos
from recurring.web.todos import sent_from
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase, several

routes = Blueprint("letting_go", __name__)


class Offer(NamedTuple):
    older: list[int]
    """The ids of the repeats that are left of the fold."""
    can_lapse: bool
    """Whether their task keeps its to-dos now, but could let them lapse."""


@routes.app_template_global()
def offer_to_let_go(id: int) -> Offer | None:
    """Returns the offer for the fold that this to-do now heads, or None if it has been closed."""
    todo = session.scalar(visible(Todo, me()).where(Todo.id == id, Todo.is_open()))
    if todo is None or not may(me(), "write", todo):
        return None
    older = [id, *todos.older_in_its_fold(me(), todo, now())]
    task = _task_of(todo)
    if task is None or task.if_open != "add":
        return Offer(older, can_lapse=False)
    return Offer(older, would_lapse(task, calendar_of(task), now()))


@routes.post("/todos/<int:id>/let_go")
def let_go(id: int) -> ResponseReturnValue:
    """Marks the older repeats as missed, and perhaps has their task let them lapse in future."""
    todo = find(Todo, me(), id)
    closed = todos.close_each(me(), sent_from.older(), "missed", now())
    said = Phrase("change.let_older_go", count=len(closed))
    task = _task_of(todo)
    if "from_now_on" not in request.form or task is None:
        return undoable(said)
    tasks.edit(me(), task, now(), if_open="auto")
    return undoable(several(said, Phrase("change.lapses_from_now_on", title=todo.title)))


def _task_of(todo: Todo) -> Task | None:
    """Returns the to-do's task, unless that has been deleted or is someone else's."""
    return session.scalar(visible(Task, me()).where(Task.id == todo.task_id))
