"""Moving a to-do among its neighbours, by dragging or a step at a time."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import calendar_of, find
from recurring.todos.todo import Todo
from recurring.verbs import todos as verbs
from recurring.web.todos import sent_from
from recurring.web.todos.row_actions import Outcome
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.wording import Phrase

routes = Blueprint("ordering", __name__)


@routes.post("/todos/<int:id>/<any(before, after):side>/<int:other>")
def move(id: int, side: str, other: int) -> ResponseReturnValue:
    todo = find(Todo, me(), id)
    verbs.move_beside(me(), todo, find(Todo, me(), other), after=side == "after", now=now())
    return undoable(Phrase("change.moved", title=todo.title))


def step(todo: Todo, down: bool) -> Outcome:
    """Moves the to-do one row up or down in its group, unless it cannot go further."""
    ids = _group_of(todo)
    if not ids:
        return Outcome()
    place = ids.index(todo.id) + (1 if down else -1)
    if not 0 <= place < len(ids):
        return Outcome()
    verbs.move_beside(me(), todo, find(Todo, me(), ids[place]), down, now())
    return Outcome(Phrase("change.moved", title=todo.title))


def _group_of(todo: Todo) -> list[int]:
    """Returns the rows that are in one order with the to-do. Notices and Later have their own."""
    today = calendar_of(todo).today(now())
    is_a_list = sent_from.list_id() is not None
    rows = sent_from.section(overdue=False)
    groups = {row.id: (row.notice, is_a_list and row.is_for_after(today)) for row in rows}
    return [id for id in groups if groups[id] == groups.get(todo.id)]
