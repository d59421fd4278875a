"""The routes for the links that open a list with no login."""

from typing import Any

from marshmallow import fields

from recurring import clock
from recurring.accounts.credentials.list_links import LINK_ACCESSES
from recurring.accounts.ownership import find
from recurring.api.blueprint import caller, topic
from recurring.api.reach import calling_token
from recurring.api.shapes import Shape, choice, instant, list_of, reference
from recurring.config import full_url
from recurring.todos.lists import TodoList
from recurring.verbs.lists import links as verbs

routes = topic("links", "Links that open a list with no login: a wall, a child’s page, a sticker.")


class LinkSchema(Shape):
    id = fields.Integer(dump_only=True)
    name = fields.String(
        allow_none=True, metadata={"description": "What the activity calls whoever uses it."}
    )
    access = choice(LINK_ACCESSES, load_default="read")
    until = fields.Date(allow_none=True, metadata={"description": "Its last day."})
    member_id = reference(allow_none=True, metadata={"description": "Only this member’s to-dos."})
    task_id = reference(allow_none=True, metadata={"description": "Only this task."})
    created_at = fields.DateTime(dump_only=True)
    last_used_at = instant()


class NewLinkSchema(LinkSchema):
    url = fields.String(metadata={"description": "It is not shown again."})


@routes.get("/lists/<int:id>/links")
@routes.response(200, list_of(LinkSchema))
def index(id: int) -> dict[str, Any]:
    """List the links that still work"""
    return {"items": verbs.links_of(caller(), _list(id), clock.now()), "next": None}


@routes.post("/lists/<int:id>/links")
@routes.arguments(LinkSchema, required=False)
@routes.response(201, NewLinkSchema)
def create(given: dict[str, Any], id: int) -> dict[str, Any]:
    """Make a link"""
    link, path = verbs.make_link(caller(), _list(id), clock.now(), **given)
    link.tie_to(calling_token())
    stored = {name: getattr(link, name) for name in LinkSchema().fields}
    return stored | {"url": full_url(path)}


@routes.delete("/lists/<int:id>/links/<int:link_id>")
@routes.response(204)
def revoke(id: int, link_id: int) -> None:
    """Revoke a link"""
    verbs.revoke(caller(), _list(id), link_id, clock.now())


def _list(id: int) -> TodoList:
    return find(TodoList, caller(), id)
