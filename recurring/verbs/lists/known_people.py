"""Inviting someone from another of one's lists. They answer on Today, so no link is sent."""

from collections.abc import Collection
from datetime import datetime
from functools import partial

import sqlalchemy as sa

from recurring.accounts.credentials.list_invitations import (
    ListInvitation,
    WholeInvitation,
    has_key,
    invitations_addressed_to,
    invitations_to,
    withdraw_all,
)
from recurring.accounts.members import Member, members_of
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Invalid, Missing
from recurring.storage.db import session
from recurring.todos.lists import TodoList
from recurring.verbs.lists import inviting, members


def known_people(user: User, todo_list: TodoList, now: datetime) -> list[Member]:
    """Returns each person in the user's other lists who is neither in this one nor invited."""
    present = members_of(todo_list.id)
    accounts = {each.user_id for each in present}
    accounts |= {each.invitee_id for each in invitations_to(todo_list.id, now)}
    names = {each.name.casefold() for each in present}
    households = sa.select(Member.household_id).where(Member.user_id == user.id)
    query = sa.select(Member).where(Member.household_id.in_(households), Member.left_at.is_(None))
    found = []
    for member in session.scalars(query.order_by(Member.id)):
        if member.has_account and member.user_id not in accounts:
            accounts.add(member.user_id)
            found.append(member)
        elif not member.has_account and member.name.casefold() not in names:
            names.add(member.name.casefold())
            found.append(member)
    return found


def invite(
    user: User,
    todo_list: TodoList,
    member_id: int,
    now: datetime,
    access: str = "write",
    other_list_ids: Collection[int] = (),
) -> list[ListInvitation]:
    """Invites the account of one of `known_people`, passing over the other lists that it is in."""
    members.begin_as_owner(user, todo_list, now)
    lists = inviting.lists_to_invite_to(user, todo_list, other_list_ids)
    for member in known_people(user, todo_list, now):
        if member.id == member_id and member.has_account:
            theirs = list_ids_of(member)
            new = [each for each in lists if each.id not in theirs]
            # Its code is thrown away, so that only this account can use it.
            rows, _code = inviting.make_invitation(
                user, new, now, member.name, access, invitee_id=member.user_id
            )
            return rows
    raise Invalid(
        "member", _("They are here or invited already, or are no longer in a list with you.")
    )


def list_ids_of(member: Member) -> set[int]:
    """Returns the ids of all the lists that a member's account is in."""
    return set(session.scalars(sa.select(Member.list_id).where(Member.user_id == member.user_id)))


def accept(user: User, id: int, now: datetime) -> list[TodoList]:
    return inviting.admit(user, partial(_addressed_to, user, id, now), now)


def decline(user: User, id: int, now: datetime) -> None:
    withdraw_all(has_key([_addressed_to(user, id, now).first.key]))


def _addressed_to(user: User, id: int, now: datetime) -> WholeInvitation:
    for invitation in invitations_addressed_to(user.id, now):
        if invitation.first.id == id:
            return invitation
    raise Missing
