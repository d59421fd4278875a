"""The routes for named lists."""

from typing import Any

from marshmallow import fields, validate

from recurring import clock
from recurring.accounts.calendar import CLOCKS, WEEK_STARTS
from recurring.accounts.ownership import find, is_shared, owner_of, visible
from recurring.api.activity import ListActivitySchema, activity_in_list
from recurring.api.blueprint import caller, oldest_first, topic
from recurring.api.reach import require_right_to_delete
from recurring.api.shapes import After, PageNumber, Shape, choice, list_of
from recurring.i18n import LANGUAGES
from recurring.todos.lists import COLOURS, TodoList, colour_of
from recurring.verbs.lists import deleting as list_deletion
from recurring.verbs.lists import editing as verbs

_PLACE = ("zone", "holidays", "week_starts", "clock", "language")

routes = topic("lists", "Named lists.")


class ListChangeSchema(Shape):
    id = fields.Integer(dump_only=True)
    name = fields.String()
    colour = choice(COLOURS)
    points_name = fields.String(
        allow_none=True, metadata={"examples": ["$", "stars", "penny/pennies"]}
    )
    zone = fields.String(allow_none=True, metadata={"description": "Null until it is shared."})
    holidays = fields.String(allow_none=True)
    week_starts = fields.String(allow_none=True, validate=validate.OneOf(WEEK_STARTS))
    clock = fields.Integer(strict=True, allow_none=True, validate=validate.OneOf(CLOCKS))
    language = fields.String(allow_none=True, validate=validate.OneOf(LANGUAGES))

    def get_attribute(self, obj: TodoList, attr: str, default: Any) -> Any:
        if attr in _PLACE:
            return getattr(owner_of(obj), attr) if is_shared(obj) else None
        if attr == "colour":
            return colour_of(obj.id, obj.colour)
        return getattr(obj, attr)


class NamedListSchema(ListChangeSchema):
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
    made = verbs.add(caller(), given["name"], clock.now())
    _set_options(made, given)
    return made


@routes.get("/lists/<int:id>")
@routes.response(200, NamedListSchema)
def show(id: int) -> TodoList:
    """Get a list"""
    return find(TodoList, caller(), id)


@routes.patch("/lists/<int:id>")
@routes.arguments(ListChangeSchema)
@routes.response(200, NamedListSchema)
def update(given: dict[str, str], id: int) -> TodoList:
    """Rename a list, or change its colour, zone, holidays or first day of the week"""
    found = find(TodoList, caller(), id)
    if "name" in given:
        verbs.rename(caller(), found, given["name"], clock.now())
    _set_options(found, given)
    return found


@routes.delete("/lists/<int:id>")
@routes.response(204)
def delete(id: int) -> None:
    """Delete a list, keeping what was in it"""
    found = find(TodoList, caller(), id)
    require_right_to_delete(found)
    list_deletion.delete(caller(), found, clock.now())


@routes.get("/lists/<int:id>/activity")
@routes.arguments(PageNumber, location="query")
@routes.response(200, list_of(ListActivitySchema))
def activity(query: dict[str, Any], id: int) -> dict[str, Any]:
    """List who did what in a list, latest first"""
    return activity_in_list(find(TodoList, caller(), id), query["page"])


def _set_options(todo_list: TodoList, given: dict[str, str]) -> None:
    """Sets all that was given for a list, except its name."""
    if "colour" in given:
        verbs.recolour(caller(), todo_list, given["colour"], clock.now())
    if "points_name" in given:
        verbs.name_points(caller(), todo_list, given["points_name"], clock.now())
    place = {name: given[name] for name in _PLACE if name in given}
    if place:
        verbs.set_place(caller(), todo_list, clock.now(), **place)
