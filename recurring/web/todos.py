from datetime import datetime, time
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from recurring.accounts.ownership import find, owned
from recurring.db import count
from recurring.engine.visits import catch_up_account
from recurring.invalid import Invalid
from recurring.paging import page_of
from recurring.schedule import resolve
from recurring.tasks import todo_controls
from recurring.tasks.task import Task
from recurring.todos.editing import TodoFields
from recurring.todos.todo import Todo
from recurring.web.replies import page_number, quoted, refused, way_back
from recurring.web.undo import reversal, undoable
from recurring.web.visitor import from_script, me, now

routes = Blueprint("todos", __name__)


@routes.get("/")
def index(**values: Any) -> str:
    catch_up_account(me(), now())
    soonest = (Todo.due_date.nulls_last(), Todo.due_time.nulls_first(), Todo.id)
    midnight = resolve(datetime.combine(me().today(now()), time()), me().place().zone)
    closed = owned(Todo, me()).where(Todo.state == "done", Todo.closed_at >= midnight)
    return render_template(
        "todos/index.html",
        page=page_of(owned(Todo, me()).where(Todo.is_open()).order_by(*soonest), page_number()),
        done_today=page_of(closed.order_by(Todo.closed_at.desc())).items,
        has_tasks=count(Task, Task.user_id == me().id, Task.kept()) > 0,
        **values,
    )


@routes.get("/todos/<int:id>")
def edit(id: int, **values: Any) -> str:
    template = "todos/_editor.html" if from_script() else "todos/edit.html"
    return render_template(template, todo=find(Todo, me(), id), back=way_back(), **values)


@routes.post("/todos/<int:id>")
def update(id: int) -> ResponseReturnValue:
    todo, form = find(Todo, me(), id), request.form
    day, hour = form.get("due_date", ""), form.get("due_time", "")
    given: TodoFields = {
        "title": form.get("title", ""),
        "notes": form.get("notes", ""),
        "due": f"{day or me().today(now())}T{hour}" if hour else day,
    }
    before = {name: getattr(todo, name) for name in given}
    try:
        todo_controls.edit(me(), todo, now(), **given)
    except Invalid as error:
        response = refused(error, edit, id)
        response.headers.update({"HX-Retarget": f"#todo-{id}", "HX-Reswap": "outerHTML"})
        return response
    return undoable(f"Saved {quoted(todo.title)}.", change(id=id, **before))


@routes.post("/todos/<int:id>/state")
def mark(id: int) -> ResponseReturnValue:
    todo = find(Todo, me(), id)
    before = change(id=id, state=todo.state)
    todo_controls.edit(me(), todo, now(), state=request.form.get("state", ""))
    verb = "Reopened" if todo.state == "open" else todo.state.capitalize()
    return undoable(f"{verb}: {quoted(todo.title)}", before)


@routes.post("/todos/<int:id>/delete")
def delete(id: int) -> ResponseReturnValue:
    todo = find(Todo, me(), id)
    todo_controls.delete(me(), todo, now())
    return undoable(f"Deleted {quoted(todo.title)}.", restore(id=id))


@reversal
def change(id: int, **fields: Any) -> None:
    todo_controls.edit(me(), find(Todo, me(), id), now(), **fields)


@reversal
def restore(id: int) -> None:
    todo_controls.restore(me(), find(Todo, me(), id, deleted_too=True))


@reversal
def remove(id: int) -> None:
    todo_controls.delete(me(), find(Todo, me(), id), now())
