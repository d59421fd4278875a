from typing import Any

import sqlalchemy as sa
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find, owned
from recurring.db import session
from recurring.engine.catch_up import catch_up_account
from recurring.invalid import Invalid
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList, add_list, lists_of, rename_list
from recurring.todos.todo import Todo
from recurring.todos.views import open_rows
from recurring.verbs.lists import delete_list, restore_list
from recurring.web.replies import page_number, quoted, refused
from recurring.web.undo import reversal, undoable
from recurring.web.visitor import me, now

routes = Blueprint("lists", __name__, url_prefix="/lists")


@routes.get("")
def index(**values: Any) -> str:
    catch_up_account(me(), now())
    counted = sa.select(Todo.list_id, sa.func.count()).where(
        Todo.user_id == me().id, Todo.is_open()
    )
    counts = dict(session.execute(counted.group_by(Todo.list_id)).all())
    return render_template("lists/index.html", lists=lists_of(me()), counts=counts, **values)


@routes.post("")
def create() -> ResponseReturnValue:
    try:
        made = add_list(me(), request.form.get("name", ""))
    except Invalid as error:
        return refused(error, index)
    return undoable(f"Added {quoted(made.name)}.", remove(id=made.id), to=url_for(".index"))


@routes.get("/<int:id>")
def show(id: int, **values: Any) -> str:
    todo_list = find(TodoList, me(), id)
    catch_up_account(me(), now())
    return render_template(
        "lists/show.html",
        todo_list=todo_list,
        page=open_rows(me(), me().today(now()), page_number(), id),
        tasks=session.scalars(owned(Task, me()).where(Task.list_id == id).order_by(Task.id)).all(),
        **values,
    )


@routes.post("/<int:id>")
def rename(id: int) -> ResponseReturnValue:
    found = find(TodoList, me(), id)
    before = name_back(id=id, name=found.name)
    try:
        rename_list(me(), found, request.form.get("name", ""))
    except Invalid as error:
        return refused(error, show, id)
    return undoable("Renamed.", before, to=url_for(".show", id=id))


@routes.post("/<int:id>/delete")
def delete(id: int) -> ResponseReturnValue:
    found = find(TodoList, me(), id)
    tasks, todos = delete_list(me(), found)
    message = f"Deleted {quoted(found.name)}. What was in it is kept."
    return undoable(
        message, restore(name=found.name, tasks=tasks, todos=todos), to=url_for(".index")
    )


@reversal
def remove(id: int) -> None:
    delete_list(me(), find(TodoList, me(), id))


@reversal
def name_back(id: int, name: str) -> None:
    rename_list(me(), find(TodoList, me(), id), name)


@reversal
def restore(name: str, tasks: list[int], todos: list[int]) -> None:
    restore_list(me(), name, tasks, todos)
