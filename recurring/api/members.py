"""The routes for a shared list's members and invitations."""

from collections.abc import Sequence
from typing import Any

from flask import g, url_for
from marshmallow import Schema, fields

from recurring import clock
from recurring.accounts.credentials.list_invitations import (
    ListInvitation,
    invitations_to,
    whole_invitations,
)
from recurring.accounts.looks import MEMBER_COLOURS
from recurring.accounts.members import MEMBER_ACCESSES, Member, is_away, members_of
from recurring.accounts.ownership import find, owner_with_id
from recurring.api.blueprint import caller, topic
from recurring.api.lists import NamedListSchema
from recurring.api.reach import calling_token
from recurring.api.shapes import Shape, choice, flag, list_of, reference
from recurring.config import full_url
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.todos.lists import TodoList
from recurring.todos.points.amounts import as_number
from recurring.todos.points.balances import balances_of
from recurring.verbs.lists import inviting, known_people, presence, profiles
from recurring.verbs.lists import members as verbs

routes = topic("members", "Sharing a list.")


def _is_away_now(member: Member) -> bool:
    # A private list has no household, and so nobody who is away from it.
    if member.household_id is None:
        return False
    return is_away(member, owner_with_id(member.household_id), clock.now())


def _balance_of(member: Member) -> float | None:
    # `index` reads those of all its members at once.
    balances = g.get("balances") or balances_of([member.id])
    return as_number(balances[member.id])


class MemberSchema(Shape):
    id = fields.Integer(dump_only=True)
    name = fields.String(required=True)
    colour = choice(MEMBER_COLOURS, allow_none=True, metadata={"description": "Null until chosen."})
    emoji = fields.String(allow_none=True)
    balance = fields.Function(
        _balance_of,
        dump_only=True,
        metadata={"type": "number", "description": "Points earned, less those paid out."},
    )
    access = choice(MEMBER_ACCESSES, metadata={"description": "Only the list’s owner sets it."})
    owner = fields.Boolean(dump_only=True)
    has_account = fields.Boolean(dump_only=True)
    away = fields.Function(_is_away_now, dump_only=True, metadata={"type": "boolean"})
    here = fields.String(
        allow_none=True,
        metadata={
            "description": "The schedule of the days on which they are here. Null is every day.",
            "examples": ["7 days on 7 days off starting 15 jan", "every tue to sat"],
        },
    )
    away_from = fields.Date(allow_none=True)
    away_until = fields.Date(
        allow_none=True, metadata={"description": "Their last day away from this list."}
    )
    work_goes_on = flag(
        metadata={"description": "True keeps the list going during their account’s vacations."}
    )


class MemberChangeSchema(MemberSchema):
    name = fields.String()
    owner = flag(metadata={"description": "True hands the list over to them."})


class HeirSchema(Schema):
    heir_id = reference(
        metadata={"description": "The member who gets their open to-dos, turns and cover."}
    )


class InvitationSchema(Shape):
    id = fields.Integer(dump_only=True)
    meant_for = fields.String(
        allow_none=True,
        metadata={"description": "Who it is for, such as a member with no account."},
    )
    access = choice(MEMBER_ACCESSES, metadata={"description": "What they may do. Usually write."})
    list_ids = fields.List(
        reference(),
        metadata={"description": "The lists that it is for, all yours. This one always is."},
    )
    member_id = reference(
        load_only=True,
        metadata={"description": "A member of another of your lists, who is then asked on Today."},
    )
    created_at = fields.DateTime(dump_only=True)
    expires_at = fields.DateTime(dump_only=True)


class NewInvitationSchema(InvitationSchema):
    url = fields.String(allow_none=True, metadata={"description": "Null with a `member_id`."})
    code = fields.String(allow_none=True)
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
    members = members_of(_list(id).id)
    g.balances = balances_of([each.id for each in members])
    return {"items": members, "next": None}


@routes.post("/lists/<int:id>/members")
@routes.arguments(MemberSchema)
@routes.response(201, MemberSchema)
def add(given: dict[str, Any], id: int) -> Member:
    """Add someone with no login"""
    todo_list = _list(id)
    member = verbs.add_name(caller(), todo_list, given.pop("name"), clock.now())
    _set_profile(todo_list, member, given)
    _set_presence(todo_list, member, given)
    return member


@routes.patch("/lists/<int:id>/members/<int:member_id>")
@routes.arguments(MemberChangeSchema)
@routes.response(200, MemberSchema)
def change(given: dict[str, Any], id: int, member_id: int) -> Member:
    """Change a member, or hand the list over to them"""
    todo_list = _list(id)
    member = verbs.member_of(todo_list, member_id)
    _set_profile(todo_list, member, given)
    _set_presence(todo_list, member, given)
    if given.get("owner"):
        verbs.hand_over(caller(), todo_list, member_id, clock.now())
    elif "owner" in given and member.owner:
        raise Invalid("owner", _("A list needs an owner. Hand it over to another member."))
    return member


@routes.delete("/lists/<int:id>/members/<int:member_id>")
@routes.arguments(HeirSchema, location="query")
@routes.response(204)
def remove(given: dict[str, int], id: int, member_id: int) -> None:
    """Remove a member, or leave"""
    verbs.remove(caller(), _list(id), member_id, clock.now(), given.get("heir_id"))


@routes.get("/lists/<int:id>/invitations")
@routes.response(200, InvitationListSchema)
def invitations(id: int) -> dict[str, Any]:
    """List the invitations that are open"""
    verbs.require_owner(caller(), _list(id))
    return {
        "items": _described(invitations_to(id, clock.now())),
        "next": None,
        "makes_account": inviting.can_invite_newcomers(caller()),
    }


@routes.post("/lists/<int:id>/invitations")
@routes.arguments(InvitationSchema, required=False)
@routes.response(201, NewInvitationSchema)
def invite(given: dict[str, Any], id: int) -> dict[str, Any]:
    """Make an invitation, which works once, for 7 days"""
    terms = given.get("access", "write"), given.get("list_ids", ())
    code = None
    if "member_id" in given:
        rows = known_people.invite(caller(), _list(id), given["member_id"], clock.now(), *terms)
    else:
        rows, code = inviting.invite(
            caller(), _list(id), clock.now(), given.get("meant_for"), *terms
        )
    for row in rows:
        row.tie_to(calling_token())
    makes_account = code is not None and inviting.can_invite_newcomers(caller())
    return _described(rows[:1])[0] | {
        "url": code and full_url(url_for("invited.join", code=code)),
        "code": code,
        "makes_account": makes_account,
        "remarks": [_(inviting.NEEDS_AN_ACCOUNT)] if code and not makes_account else [],
    }


@routes.delete("/lists/<int:id>/invitations/<int:invitation_id>")
@routes.response(204)
def withdraw(id: int, invitation_id: int) -> None:
    """Withdraw an invitation"""
    inviting.withdraw(caller(), _list(id), invitation_id, clock.now())


@routes.post("/lists/join")
@routes.arguments(JoinSchema)
@routes.response(200, NamedListSchema)
def join(given: dict[str, str]) -> TodoList:
    """Accept an invitation, and get the first of its lists"""
    return inviting.join(caller(), given["code"], clock.now())[0]


def _described(rows: Sequence[ListInvitation]) -> list[dict[str, Any]]:
    whole = whole_invitations(rows, clock.now())
    names = ("id", "meant_for", "access", "created_at", "expires_at")
    return [
        {name: getattr(row, name) for name in names} | {"list_ids": list(whole[row.key].lists)}
        for row in rows
    ]


def _set_profile(todo_list: TodoList, member: Member, given: dict[str, Any]) -> None:
    """Sets the member's name, colour, emoji and access, if any was given."""
    if given.get("access", member.access) != member.access:
        verbs.set_access(caller(), todo_list, member.id, given["access"], clock.now())
    profile = {name: given[name] for name in profiles.Profile.__annotations__ if name in given}
    if profile:
        profiles.change(caller(), todo_list, member.id, clock.now(), **profile)


def _set_presence(todo_list: TodoList, member: Member, given: dict[str, Any]) -> None:
    days = {name: given[name] for name in presence.PresenceFields.__annotations__ if name in given}
    if days:
        presence.change(caller(), todo_list, member.id, clock.now(), **days)


def _list(id: int) -> TodoList:
    return find(TodoList, caller(), id)
