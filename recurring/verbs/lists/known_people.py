"""Inviting someone from another of one's lists. They answer on Today, so no link is sent."""

from datetime import datetime
from functools import partial

import sqlalchemy as sa

from recurring.accounts.credentials.list_invitations import (
    ListInvitation,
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
from recurring.verbs.lists import members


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


def invite(user: User, todo_list: TodoList, member_id: int, now: datetime) -> Member:
    """Invites the account of one of `known_people`."""
    members.begin_as_owner(user, todo_list, now)
    for member in known_people(user, todo_list, now):
        if member.id == member_id and member.has_account:
            # Its code is thrown away, so that only this account can use it.
            members.make_invitation(user, todo_list, now, member.name, member.user_id)
            return member
    raise Invalid(
        "member", _("They are here or invited already, or are no longer in a list with you.")
    )


def accept(user: User, id: int, now: datetime) -> TodoList:
    return members.admit(user, partial(_addressed_to, user, id, now), now)


def decline(user: User, id: int, now: datetime) -> None:
    withdraw_all(ListInvitation.id == _addressed_to(user, id, now).id)


def _addressed_to(user: User, id: int, now: datetime) -> ListInvitation:
    for invitation, _list_name in invitations_addressed_to(user.id, now):
        if invitation.id == id:
            return invitation
    raise Missing
