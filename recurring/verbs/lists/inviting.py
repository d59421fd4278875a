"""Inviting someone to lists, and joining them by an invitation."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from functools import partial

import sqlalchemy as sa

from recurring.accounts.credentials.credential import hash_secret, new_secret
from recurring.accounts.credentials.first_admin import is_unclaimed
from recurring.accounts.credentials.links import clean_note
from recurring.accounts.credentials.list_invitations import (
    ListInvitation,
    WholeInvitation,
    has_key,
    invitation_for,
    invitations_to,
    withdraw_all,
)
from recurring.accounts.judging import already_judged
from recurring.accounts.members import (
    MEMBER_ACCESSES,
    MEMBER_LIMIT,
    Member,
    distinct_name,
    members_of,
)
from recurring.accounts.ownership import lock_accounts
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.config import settings
from recurring.engine.catch_up import wake_households
from recurring.i18n import N_, _, ngettext
from recurring.invalid import Invalid, Missing, clean_choice
from recurring.storage.db import session
from recurring.todos.lists import TodoList, lists_of, require_room_for_a_list
from recurring.verbs.calendars import copy_member_vacations
from recurring.verbs.lists.households import share
from recurring.verbs.lists.members import add_member, begin_as_owner, require_room_for_a_member

MOST_LISTS_INVITED_TO = 20
NEEDS_AN_ACCOUNT = N_(
    "Your link cannot make an account, so it works only for someone who already has one here. "
    "For someone new, ask an admin to invite them to this site first, and then send your link."
)


def invite(
    user: User,
    todo_list: TodoList,
    now: datetime,
    meant_for: str | None = None,
    access: str = "write",
    other_list_ids: Collection[int] = (),
) -> tuple[list[ListInvitation], str]:
    """Makes an invitation, and returns its row for each list with its code, which is not stored."""
    begin_as_owner(user, todo_list, now)
    lists = lists_to_invite_to(user, todo_list, other_list_ids)
    return make_invitation(user, lists, now, meant_for, access)


def lists_owned_by(user: User) -> list[TodoList]:
    owned = sa.select(Member.list_id).where(Member.user_id == user.id, Member.owner)
    ids = set(session.scalars(owned))
    return [each for each in lists_of(user) if each.id in ids]


def lists_to_invite_to(
    user: User, todo_list: TodoList, other_ids: Collection[int]
) -> list[TodoList]:
    """Returns the list and then the others. Raises Invalid unless the user owns each of those."""
    wanted = set(other_ids) - {todo_list.id}
    others = [each for each in lists_owned_by(user) if each.id in wanted] if wanted else []
    if len(others) < len(wanted):
        raise Invalid("list_ids", _("You can invite someone only to lists that you own."))
    if len(others) >= MOST_LISTS_INVITED_TO:
        problem = ngettext(
            "An invitation can be for {count} list at most.",
            "An invitation can be for {count} lists at most.",
            MOST_LISTS_INVITED_TO,
        )
        raise Invalid("list_ids", problem)
    return [todo_list, *others]


def make_invitation(
    user: User,
    lists: Sequence[TodoList],
    now: datetime,
    meant_for: str | None,
    access: str,
    invitee_id: int | None = None,
) -> tuple[list[ListInvitation], str]:
    """Returns a new invitation's rows and its code. The caller has called `begin_as_owner`."""
    clean_choice("access", access, MEMBER_ACCESSES)
    meant_for = clean_note(meant_for)
    code = new_secret()
    made: list[ListInvitation] = []
    for todo_list in lists:
        if not _awaited_in(todo_list, meant_for):
            require_room_for_a_member(todo_list)
        _require_room_for_an_invitation(todo_list, now)
        row = ListInvitation(
            user=user,
            list_id=todo_list.id,
            secret_hash=hash_secret(new_secret() if made else code),
            part_of=made[0].secret_hash if made else None,
            created_at=now,
            meant_for=meant_for,
            invitee_id=invitee_id,
            access=access,
        )
        session.add(row)
        made.append(row)
    session.flush()
    return made, code


def _require_room_for_an_invitation(todo_list: TodoList, now: datetime) -> None:
    if len(invitations_to(todo_list.id, now)) >= MEMBER_LIMIT:
        problem = ngettext(
            "A list can have {count} open invitation at most.",
            "A list can have {count} open invitations at most.",
            MEMBER_LIMIT,
        )
        raise Invalid("list", problem)


def _awaited_in(todo_list: TodoList, meant_for: str | None) -> Member | None:
    """Returns the member with no account whom an invitation names, and whose place it gives."""
    name = (meant_for or "").casefold()
    # A sitter's place ends with the vacation.
    places = (each for each in members_of(todo_list.id) if not (each.user_id or each.sits_for_id))
    return next((each for each in places if each.name.casefold() == name), None)


def _is_in(user: User, todo_list: TodoList) -> bool:
    return any(each.user_id == user.id for each in members_of(todo_list.id))


def can_invite_newcomers(user: User) -> bool:
    """Says whether someone with no account can sign up through this user's list invitations."""
    return user.admin or (settings().signup == "open" and not is_unclaimed())


def withdraw(user: User, todo_list: TodoList, id: int, now: datetime) -> None:
    """Ends an invitation to this list, for all the lists that it was for."""
    begin_as_owner(user, todo_list, now)
    keys = [each.key for each in invitations_to(todo_list.id, now) if each.id == id]
    if not keys:
        raise Missing
    withdraw_all(has_key(keys))


def join(user: User, code: str, now: datetime) -> list[TodoList]:
    return admit(user, partial(invitation_for, code, now), now)


@already_judged()
def admit(
    user: User, read_invitation: Callable[[], WholeInvitation], now: datetime
) -> list[TodoList]:
    """Adds the user to an invitation's lists, and returns those that are new to them, or else all.

    A member keeps the access that they have. One who is in all its lists does not use it up.
    """
    lock_accounts(user, read_invitation().first.user)
    recording.begin(user, now)
    # The invitation is read again, since it may have been used while this waited for the locks.
    invitation, list_ids = read_invitation()
    lists = [session.get_one(TodoList, id, populate_existing=True) for id in list_ids]
    new = [each for each in lists if not _is_in(user, each)]
    if not new:
        return lists
    for todo_list in new:
        require_room_for_a_list(lists_of(user), "code")
        household = share(todo_list, now)
        wake_households([household], now)
        if awaited := _awaited_in(todo_list, invitation.meant_for):
            awaited.user_id = user.id
            awaited.access = invitation.access
            session.flush()
        else:
            name = distinct_name(user.name, members_of(todo_list.id))
            add_member(todo_list, household, name, user, invitation.access)
        copy_member_vacations(household, now)
    withdraw_all(has_key([invitation.key]))
    # One that was addressed to them would let them back in after they were removed.
    withdraw_all(ListInvitation.list_id.in_(list(list_ids)), ListInvitation.invitee_id == user.id)
    return new
