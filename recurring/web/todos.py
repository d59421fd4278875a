"""Changing a to-do. A folded row sends the ids of the `older` repeats that it stands for."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find
from recurring.invalid import Invalid, clean_choice
from recurring.todos.fields import TodoFields
from recurring.todos.lists import lists_of
from recurring.todos.todo import Todo
from recurring.verbs import todos as verbs
from recurring.web.replies import quoted, refused, way_back
from recurring.web.todo_form import ACTIONS, fields_from, ids_in, merge_of
from recurring.web.undo import undoable
from recurring.web.visitor import from_script, me, now
from recurring.web.wording import today

routes = Blueprint("todos", __name__, url_prefix="/todos/<int:id>")


@routes.get("")
def edit(id: int, **values: Any) -> str:
    todo, is_sent = find(Todo, me(), id), request.method == "POST"
    is_folded = "folded" in request.args
    return render_template(
        "todos/_editor.html" if from_script() else "todos/edit.html",
        todo=todo,
        older=verbs.older_in_its_fold(todo, now()) if is_folded else _older(),
        merge=merge_of(todo, request.form if is_sent else None),
        lists=lists_of(me()),
        back=way_back(),
        **values,
    )


@routes.post("")
def update(id: int) -> ResponseReturnValue:
    """Saves the editor, and then does what its button said, so that no typing is lost."""
    todo = find(Todo, me(), id)
    try:
        verbs.edit_each(me(), [id], now(), lambda held: fields_from(request.form, held, today()))
        said = _act(todo) if "do" in request.form else f"Saved: {quoted(todo.title)}"
        for side in ("before", "after"):
            if other := request.form.get(side, type=int):
                verbs.move_beside(me(), todo, find(Todo, me(), other), side == "after", now())
    except Invalid as error:
        response = refused(error, edit, id)
        response.headers.update({"HX-Retarget": f"#todo-{id}", "HX-Reswap": "outerHTML"})
        return response
    return undoable(said)


@routes.post("/act")
def act(id: int) -> ResponseReturnValue:
    return undoable(_act(find(Todo, me(), id)))


@routes.post("/items")
def tick_item(id: int) -> ResponseReturnValue:
    todo, done = find(Todo, me(), id), "tick" in request.form
    text, nth = (
        request.form.get("tick" if done else "untick", ""),
        request.args.get("nth", 0, type=int),
    )
    try:
        verbs.tick_item(me(), todo, (text, nth), done, now())
    except Invalid as error:
        return undoable("", otherwise=error.message)
    return undoable(f"{sum(item['done'] for item in todo.items)} of {len(todo.items)} ticked.")


@routes.post("/<any(before, after):side>/<int:other>")
def move(id: int, side: str, other: int) -> ResponseReturnValue:
    todo = find(Todo, me(), id)
    verbs.move_beside(me(), todo, find(Todo, me(), other), side == "after", now())
    return undoable(f"Moved {quoted(todo.title)}.")


@routes.post("/done_all")
def done_all(id: int) -> ResponseReturnValue:
    ids = verbs.close_each(me(), [find(Todo, me(), id).id, *_older()], "done", now())
    return undoable(f"Marked {len(ids)} done.")


@routes.post("/skip_older")
def skip_older(id: int) -> ResponseReturnValue:
    find(Todo, me(), id)
    return undoable(f"Skipped {len(verbs.close_each(me(), _older(), 'skipped', now()))} older.")


@routes.post("/delete")
def delete(id: int) -> ResponseReturnValue:
    todo = find(Todo, me(), id)
    verbs.delete(me(), todo, now(), with_open=_older())
    return undoable(f"Deleted {_named(todo, _older())}.")


def _act(todo: Todo) -> str:
    action = ACTIONS[clean_choice("do", request.form.get("do", ""), ACTIONS)]
    older = _older() if action.whole_fold else []

    def fields_for(each: Todo) -> TodoFields:
        return {} if action.whole_fold and each.state != "open" else action.changes(each, today())

    verbs.edit_each(me(), [todo.id, *older], now(), fields_for)
    return f"{action.said}: {_named(todo, older)}"


def _older() -> list[int]:
    return ids_in(request.form, "older")


def _named(todo: Todo, older: list[int]) -> str:
    return quoted(todo.title) + (f" and {len(older)} older" if older else "")
