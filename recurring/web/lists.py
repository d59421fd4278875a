from typing import Any

import sqlalchemy as sa
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find, hold, visible, visible_to
from recurring.db import session
from recurring.engine.forecast import forecasts
from recurring.invalid import Invalid
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList, lists_of
from recurring.todos.todo import Todo
from recurring.todos.views import open_rows
from recurring.verbs import lists as verbs
from recurring.web.merging import Merge
from recurring.web.replies import page_number, quoted, refused
from recurring.web.undo import undoable
from recurring.web.visitor import me, now
from recurring.web.wording import today

routes = Blueprint("lists", __name__, url_prefix="/lists")


@routes.get("")
def index(**values: Any) -> str:
    counted = sa.select(Todo.list_id, sa.func.count()).where(
        visible_to(Todo, me().id), Todo.is_open()
    )
    counts = dict(session.execute(counted.group_by(Todo.list_id)).all())
    return render_template("lists/index.html", lists=lists_of(me()), counts=counts, **values)


@routes.post("")
def create() -> ResponseReturnValue:
    try:
        made = verbs.add(me(), request.form.get("name", ""), now())
    except Invalid as error:
        return refused(error, index)
    return undoable(f"Added {quoted(made.name)}.", url_for(".index"))


@routes.get("/<int:id>")
def show(id: int, **values: Any) -> str:
    todo_list = find(TodoList, me(), id)
    tasks = session.scalars(visible(Task, me()).where(Task.list_id == id).order_by(Task.id)).all()
    return render_template(
        "lists/show.html",
        todo_list=todo_list,
        page=open_rows(me(), today(), page_number(), id),
        forecasts=forecasts(tasks, now()),
        merge=_merge(todo_list),
        **values,
    )


@routes.post("/<int:id>")
def rename(id: int) -> ResponseReturnValue:
    found = find(TodoList, me(), id)
    try:
        hold(me(), found)
        if _merge(found).changes():
            verbs.rename(me(), found, request.form.get("name", ""), now())
    except Invalid as error:
        return refused(error, show, id)
    return undoable("Renamed.", url_for(".show", id=id))


@routes.post("/<int:id>/delete")
def delete(id: int) -> ResponseReturnValue:
    found = find(TodoList, me(), id)
    verbs.delete(me(), found, now())
    return undoable(f"Deleted {quoted(found.name)}. What was in it is kept.", url_for(".index"))


def _merge(todo_list: TodoList) -> Merge:
    is_sent = request.endpoint == "lists.rename"
    typed = {"name": request.form.get("name", "")} if is_sent else None
    return Merge({"name": todo_list.name}, typed, {"name": "Name"})
