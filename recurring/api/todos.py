from typing import Any

from marshmallow import fields

from recurring import clock
from recurring.accounts.ownership import find, owned
from recurring.api.blueprint import caller, oldest_first, topic
from recurring.api.shapes import After, Shape, choice, instant, list_of
from recurring.db import session
from recurring.engine.visits import catch_up_account
from recurring.tasks import todo_controls
from recurring.todos.editing import add_todo
from recurring.todos.todo import STATES, Todo

routes = topic("todos", "The items on the list.")


class TodoChangeSchema(Shape):
    id = fields.Integer(dump_only=True)
    title = fields.String()
    notes = fields.String()
    state = choice(STATES)
    due = fields.String(allow_none=True)
    task_id = fields.Integer(dump_only=True, allow_none=True)
    scheduled_for = instant()
    created_at = instant()
    closed_at = instant()
    closed_on = fields.Date(load_only=True)


class TodoSchema(TodoChangeSchema):
    title = fields.String(required=True)


class Filter(After):
    state = choice([*STATES, "all"], load_default="open")


@routes.get("/todos")
@routes.arguments(Filter, location="query")
@routes.response(200, list_of(TodoSchema))
def index(query: dict[str, Any]) -> dict[str, Any]:
    """List to-dos, oldest first, after catching up the account's tasks"""
    catch_up_account(caller(), clock.now())
    todos = owned(Todo, caller())
    if query["state"] != "all":
        todos = todos.where(Todo.state == query["state"])
    return oldest_first(Todo, todos, query["after"])


@routes.post("/todos")
@routes.arguments(TodoSchema)
@routes.response(201, TodoSchema)
def create(given: dict[str, Any]) -> Todo:
    """Add a to-do"""
    todo = add_todo(caller(), clock.now(), **given)
    session.commit()
    return todo


@routes.get("/todos/<int:id>")
@routes.response(200, TodoSchema)
def show(id: int) -> Todo:
    """Get a to-do"""
    return find(Todo, caller(), id)


@routes.patch("/todos/<int:id>")
@routes.arguments(TodoChangeSchema)
@routes.response(200, TodoSchema)
def change(given: dict[str, Any], id: int) -> Todo:
    """Change a to-do"""
    todo = find(Todo, caller(), id)
    todo_controls.edit(caller(), todo, clock.now(), **given)
    session.commit()
    return todo


@routes.delete("/todos/<int:id>")
@routes.response(204)
def delete(id: int) -> None:
    """Delete a to-do"""
    todo_controls.delete(caller(), find(Todo, caller(), id), clock.now())
    session.commit()


@routes.post("/todos/<int:id>/restore")
@routes.response(200, TodoSchema)
def restore(id: int) -> Todo:
    """Bring back a deleted to-do"""
    todo = find(Todo, caller(), id, deleted_too=True)
    todo_controls.restore(caller(), todo)
    session.commit()
    return todo
