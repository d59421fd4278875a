"""The routes for a shared list's members and invitations."""

from typing import Any

from flask import url_for
from marshmallow import Schema, fields, validate

from recurring import clock
from recurring.accounts.credentials.list_invitations import invitations_to
from recurring.accounts.members import Member, is_away, members_of
from recurring.accounts.ownership import find, owner_with_id
from recurring.api.blueprint import caller, topic
from recurring.api.lists import NamedListSchema
from recurring.api.reach import calling_token
from recurring.api.shapes import Shape, flag, list_of
from recurring.config import full_url
from recurring.i18n import _
from recurring.todos.lists import TodoList
from recurring.verbs.lists import members as verbs

routes = topic("members", "Sharing a list.")


def _is_away_now(member: Member) -> bool:
    # A private list has no household, and so nobody who is away from it.
    if member.household_id is None:
        return False
    return is_away(member, owner_with_id(member.household_id), clock.now())


class MemberSchema(Shape):
    id = fields.Integer(dump_only=True)
    name = fields.String(required=True)
    owner = fields.Boolean(dump_only=True)
    has_account = fields.Boolean(dump_only=True)
    away = fields.Function(_is_away_now, dump_only=True, metadata={"type": "boolean"})


class HandOverSchema(Schema):
    owner = flag(required=True, validate=validate.Equal(True))


class InvitationSchema(Shape):
    id = fields.Integer(dump_only=True)
    meant_for = fields.String(allow_none=True, metadata={"description": "A note of who it is for."})
    created_at = fields.DateTime(dump_only=True)
    expires_at = fields.DateTime(dump_only=True)


class NewInvitationSchema(InvitationSchema):
    url = fields.String()
    code = fields.String()
    makes_account = fields.Boolean(metadata={"description": "Someone new can accept it."})
    remarks = fields.List(fields.String(), metadata={"description": "What the inviter must know."})


class InvitationListSchema(Schema):
    items = fields.List(fields.Nested(InvitationSchema))
    next = fields.String(allow_none=True)
    makes_account = fields.Boolean(
        metadata={"description": "Someone new can accept your invitations."}
    )


class JoinSchema(Schema):
    code = fields.String(required=True)


@routes.get("/lists/<int:id>/members")
@routes.response(200, list_of(MemberSchema))
def index(id: int) -> dict[str, Any]:
    """List a list's members, longest-standing first"""
    return {"items": members_of(_list(id).id), "next": None}


@routes.post("/lists/<int:id>/members")
@routes.arguments(MemberSchema)
@routes.response(201, MemberSchema)
def add(given: dict[str, str], id: int) -> Member:
    """Add someone with no login"""
    return verbs.add_name(caller(), _list(id), given["name"], clock.now())


@routes.patch("/lists/<int:id>/members/<int:member_id>")
@routes.arguments(HandOverSchema)
@routes.response(200, MemberSchema)
def hand_over(_given: dict[str, bool], id: int, member_id: int) -> Member:
    """Hand the list over to this member"""
    return verbs.hand_over(caller(), _list(id), member_id, clock.now())


@routes.delete("/lists/<int:id>/members/<int:member_id>")
@routes.response(204)
def remove(id: int, member_id: int) -> None:
    """Remove a member, or leave"""
    verbs.remove(caller(), _list(id), member_id, clock.now())


@routes.get("/lists/<int:id>/invitations")
@routes.response(200, InvitationListSchema)
def invitations(id: int) -> dict[str, Any]:
    """List the invitations that are open"""
    verbs.require_owner(caller(), _list(id))
    return {
        "items": invitations_to(id, clock.now()),
        "next": None,
        "makes_account": verbs.can_invite_newcomers(caller()),
    }


@routes.post("/lists/<int:id>/invitations")
@routes.arguments(InvitationSchema, required=False)
@routes.response(201, NewInvitationSchema)
def invite(given: dict[str, str | None], id: int) -> dict[str, Any]:
    """Make an invitation, which works once, for 7 days"""
    made, code = verbs.invite(caller(), _list(id), clock.now(), given.get("meant_for"))
    made.tie_to(calling_token())
    makes_account = verbs.can_invite_newcomers(caller())
    return {
        "id": made.id,
        "meant_for": made.meant_for,
        "created_at": made.created_at,
        "expires_at": made.expires_at,
        "url": full_url(url_for("invited.join", code=code)),
        "code": code,
        "makes_account": makes_account,
        "remarks": [] if makes_account else [_(verbs.NEEDS_AN_ACCOUNT)],
    }


@routes.delete("/lists/<int:id>/invitations/<int:invitation_id>")
@routes.response(204)
def withdraw(id: int, invitation_id: int) -> None:
    """Withdraw an invitation"""
    verbs.withdraw(caller(), _list(id), invitation_id, clock.now())


@routes.post("/lists/join")
@routes.arguments(JoinSchema)
@routes.response(200, NamedListSchema)
def join(given: dict[str, str]) -> TodoList:
    """Accept an invitation"""
    return verbs.join(caller(), given["code"], clock.now())


def _list(id: int) -> TodoList:
    return find(TodoList, caller(), id)
