"""Changing a to-do."""

from datetime import date, datetime
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find
from recurring.invalid import Invalid, Missing, clean_choice
from recurring.todos.lists import lists_of
from recurring.todos.order import move_beside
from recurring.todos.todo import Todo
from recurring.verbs import todos as verbs
from recurring.web.replies import quoted, refused, way_back
from recurring.web.todo_form import ACTIONS, fields_from
from recurring.web.undo import Step, reversal, undoable
from recurring.web.visitor import from_script, me, now

routes = Blueprint("todos", __name__, url_prefix="/todos/<int:id>")

_PLAIN = ("title", "notes", "checklist", "flagged", "list_id", "state", "due")


@routes.get("")
def edit(id: int, **values: Any) -> str:
    template = "todos/_editor.html" if from_script() else "todos/edit.html"
    todo = find(Todo, me(), id)
    return render_template(template, todo=todo, lists=lists_of(me()), back=way_back(), **values)


@routes.post("")
def update(id: int) -> ResponseReturnValue:
    """Saves the editor, and then does what its button said, so that no typing is lost."""
    todo = find(Todo, me(), id)
    before = _as_it_is(todo), place_back(id=id, position=todo.position)
    try:
        verbs.edit(me(), todo, now(), **fields_from(request.form, todo, me().today(now())))
        said = _act(todo) if "do" in request.form else "Saved"
        for side in ("before", "after"):
            if other := request.form.get(side, type=int):
                move_beside(me(), todo, find(Todo, me(), other), after=side == "after")
    except Invalid as error:
        response = refused(error, edit, id)
        response.headers.update({"HX-Retarget": f"#todo-{id}", "HX-Reswap": "outerHTML"})
        return response
    return undoable(f"{said}: {quoted(todo.title)}", *before)


@routes.post("/act")
def act(id: int) -> ResponseReturnValue:
    todo = find(Todo, me(), id)
    before = _as_it_is(todo)
    return undoable(f"{_act(todo)}: {quoted(todo.title)}", before)


@routes.post("/items/<int:index>")
def tick_item(id: int, index: int) -> ResponseReturnValue:
    todo = find(Todo, me(), id)
    before, items = _as_it_is(todo), todo.items
    if index >= len(items):
        raise Missing
    items[index]["done"] = request.form.get("do") == "done"
    verbs.edit(me(), todo, now(), checklist=items)
    return undoable(f"{sum(item['done'] for item in items)} of {len(items)} ticked.", before)


@routes.post("/<any(before, after):side>/<int:other>")
def move(id: int, side: str, other: int) -> ResponseReturnValue:
    todo = find(Todo, me(), id)
    before = place_back(id=id, position=todo.position)
    move_beside(me(), todo, find(Todo, me(), other), after=side == "after")
    return undoable(f"Moved {quoted(todo.title)}.", before)


@routes.post("/<any(done_all, skip_older):verb>")
def close_fold(id: int, verb: str) -> ResponseReturnValue:
    ids = getattr(verbs, verb)(me(), find(Todo, me(), id), now())
    said = f"Marked {len(ids)} done." if verb == "done_all" else f"Skipped {len(ids)} older."
    return undoable(said, reopen(id=id, ids=ids))


@routes.post("/delete")
def delete(id: int) -> ResponseReturnValue:
    todo = find(Todo, me(), id)
    verbs.delete(me(), todo, now())
    return undoable(f"Deleted {quoted(todo.title)}.", restore(id=id))


def _act(todo: Todo) -> str:
    said, changes = ACTIONS[clean_choice("do", request.form.get("do", ""), ACTIONS)]
    verbs.edit(me(), todo, now(), **changes(todo, me().today(now())))
    return said


def _as_it_is(todo: Todo) -> Step:
    fields = {name: getattr(todo, name) for name in _PLAIN} | {"checklist": todo.items}
    moments = {
        name: str(getattr(todo, name) or "") for name in ("shows_on", "closed_at", "touched_at")
    }
    return put_back(id=todo.id, fields=fields, edited=todo.edited, **moments)


@reversal
def put_back(
    id: int, fields: dict[str, Any], edited: bool, shows_on: str, closed_at: str, touched_at: str
) -> None:
    todo = find(Todo, me(), id)
    closed = datetime.fromisoformat(closed_at) if closed_at else None
    closed_on = me().today(closed) if closed else None
    verbs.edit(me(), todo, now(), **fields, closed_on=closed_on)
    todo.shows_on = date.fromisoformat(shows_on) if shows_on else None
    todo.touched_at = datetime.fromisoformat(touched_at) if touched_at else None
    todo.edited, todo.closed_at = edited, closed


@reversal
def place_back(id: int, position: float | None) -> None:
    find(Todo, me(), id).position = position


@reversal
def reopen(id: int, ids: list[int]) -> None:
    verbs.reopen(me(), find(Todo, me(), id, deleted_too=True), ids)


@reversal
def restore(id: int) -> None:
    verbs.restore(me(), find(Todo, me(), id, deleted_too=True))


@reversal
def remove(id: int) -> None:
    verbs.delete(me(), find(Todo, me(), id), now())
