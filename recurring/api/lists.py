from typing import Any

from marshmallow import fields

from recurring import clock
from recurring.accounts.ownership import find, visible
from recurring.api.blueprint import caller, oldest_first, topic
from recurring.api.shapes import After, Shape, list_of
from recurring.todos.lists import TodoList
from recurring.verbs import lists as verbs

routes = topic("lists", "Named lists.")


class NamedListSchema(Shape):
    id = fields.Integer(dump_only=True)
    name = fields.String(required=True)


@routes.get("/lists")
@routes.arguments(After, location="query")
@routes.response(200, list_of(NamedListSchema))
def index(query: dict[str, Any]) -> dict[str, Any]:
    """List the lists"""
    return oldest_first(TodoList, visible(TodoList, caller()), query["after"])


@routes.post("/lists")
@routes.arguments(NamedListSchema)
@routes.response(201, NamedListSchema)
def create(given: dict[str, str]) -> TodoList:
    """Make a list"""
    return verbs.add(caller(), given["name"], clock.now())


@routes.get("/lists/<int:id>")
@routes.response(200, NamedListSchema)
def show(id: int) -> TodoList:
    """Get a list"""
    return find(TodoList, caller(), id)


@routes.patch("/lists/<int:id>")
@routes.arguments(NamedListSchema)
@routes.response(200, NamedListSchema)
def rename(given: dict[str, str], id: int) -> TodoList:
    """Rename a list"""
    found = find(TodoList, caller(), id)
    verbs.rename(caller(), found, given["name"], clock.now())
    return found


@routes.delete("/lists/<int:id>")
@routes.response(204)
def delete(id: int) -> None:
    """Delete a list, keeping what was in it"""
    verbs.delete(caller(), find(TodoList, caller(), id), clock.now())
