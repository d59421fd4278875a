from typing import Any

from recurring import clock
from recurring.accounts.ownership import find, owned
from recurring.api.blueprint import caller, oldest_first, topic
from recurring.api.shapes import list_of
from recurring.api.todo_shapes import ClosedSchema, Filter, MoveSchema, TodoChangeSchema, TodoSchema
from recurring.db import session
from recurring.engine.catch_up import catch_up_account
from recurring.invalid import Invalid
from recurring.todos.fields import add_todo
from recurring.todos.order import move_beside
from recurring.todos.todo import Todo
from recurring.todos.views import found_by
from recurring.verbs import todos as verbs

routes = topic("todos", "The items on the list.")


@routes.get("/todos")
@routes.arguments(Filter, location="query")
@routes.response(200, list_of(TodoSchema))
def index(query: dict[str, Any]) -> dict[str, Any]:
    """List to-dos, oldest first, after catching up the account's tasks"""
    catch_up_account(caller(), clock.now())
    todos = owned(Todo, caller()).where(found_by(query.get("q", "")))
    todos = todos.filter_by(
        **{name: query[name] for name in ("list_id", "task_id") if name in query}
    )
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
    verbs.edit(caller(), todo, clock.now(), **given)
    session.commit()
    return todo


@routes.delete("/todos/<int:id>")
@routes.response(204)
def delete(id: int) -> None:
    """Delete a to-do"""
    verbs.delete(caller(), find(Todo, caller(), id), clock.now())
    session.commit()


@routes.post("/todos/<int:id>/restore")
@routes.response(200, TodoSchema)
def restore(id: int) -> Todo:
    """Bring back a deleted to-do"""
    todo = find(Todo, caller(), id, deleted_too=True)
    verbs.restore(caller(), todo)
    session.commit()
    return todo


@routes.post("/todos/<int:id>/move")
@routes.arguments(MoveSchema)
@routes.response(200, TodoSchema)
def move(given: dict[str, int], id: int) -> Todo:
    """Put a to-do just before or just after another"""
    todo = find(Todo, caller(), id)
    if len(given) != 1:
        raise Invalid("before", "Give either before or after.")
    [(side, other)] = given.items()
    move_beside(caller(), todo, find(Todo, caller(), other), after=side == "after")
    session.commit()
    return todo


@routes.post("/todos/<int:id>/done-all")
@routes.response(200, ClosedSchema)
def done_all(id: int) -> dict[str, Any]:
    """Mark a to-do done, with the older open ones of its task"""
    ids = verbs.done_all(caller(), find(Todo, caller(), id), clock.now())
    session.commit()
    return {"ids": ids}


@routes.post("/todos/<int:id>/skip-older")
@routes.response(200, ClosedSchema)
def skip_older(id: int) -> dict[str, Any]:
    """Skip the older open to-dos of this one's task"""
    ids = verbs.skip_older(caller(), find(Todo, caller(), id), clock.now())
    session.commit()
    return {"ids": ids}
