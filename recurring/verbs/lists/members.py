"""A list's membership: adding and removing members, their access, and changing the owner."""

import re
from collections.abc import Collection, Iterable
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.access import require
from recurring.accounts.credentials.list_invitations import (
    ListInvitation,
    withdraw_all,
)
from recurring.accounts.judging import already_judged
from recurring.accounts.members import (
    MEMBER_ACCESSES,
    MEMBER_LIMIT,
    Member,
    distinct_name,
    everyone_ever_in,
    households_of,
    members_of,
)
from recurring.accounts.ownership import lock, owned_by
from recurring.accounts.user import Household, User
from recurring.changes import recording
from recurring.i18n import _, ngettext
from recurring.invalid import Forbidden, Invalid, Missing, clean_choice, clean_line
from recurring.storage.db import count, session
from recurring.tasks.allowance import require_room, task_count
from recurring.tasks.output import output_of, require_room_for
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList
from recurring.verbs.acting import begin
from recurring.verbs.calendars import copy_member_vacations
from recurring.verbs.lists.households import share
from recurring.verbs.lists.parting import end_membership

NAME_LIMIT = 50


def owns(user: User, members: Iterable[Member]) -> bool:
    return any(each.owner and each.user_id == user.id for each in members)


def require_owner(user: User, todo_list: TodoList) -> None:
    """Raises Forbidden unless the user owns the list."""
    if not owns(user, members_of(todo_list.id)):
        raise Forbidden(_("Only the list’s owner can do that."))


def member_of(todo_list: TodoList, id: int) -> Member:
    for member in members_of(todo_list.id):
        if member.id == id:
            return member
    raise Missing


def member_ever_of(todo_list: TodoList, id: int) -> Member:
    """Returns a member of the list, even one who has left, since they keep their balance."""
    for member in everyone_ever_in(todo_list.id):
        if member.id == id:
            return member
    raise Missing


def clean_member_name(name: str, others: Collection[Member]) -> str:
    name = clean_line("name", name, NAME_LIMIT)
    if distinct_name(name, others) != name:
        raise Invalid("name", _("This list has a member of that name already."))
    return name


def has_automations(todo_list: TodoList) -> bool:
    """Says whether the list holds automations or monitors, which sharing would move out of it."""
    in_the_list = (Task.list_id == todo_list.id, Task.not_deleted())
    return count(Task, *in_the_list, Task.automation.is_(True)) > 0


def add_name(user: User, todo_list: TodoList, name: str, now: datetime) -> Member:
    """Adds a member who is only a name, and has no login."""
    begin_as_owner(user, todo_list, now)
    name = clean_member_name(name, members_of(todo_list.id))
    household = share(todo_list, now)
    member = add_member(todo_list, household, name)
    copy_member_vacations(household, now)
    return member


def remove(
    user: User, todo_list: TodoList, member_id: int, now: datetime, heir_id: int | None = None
) -> Member:
    """Removes a member. The owner can remove anyone else, and anyone else can leave.

    Their open to-dos, turns and cover go to the member `heir_id`, if one is given.
    """
    begin(user, now)
    lock(user, todo_list)
    member = member_of(todo_list, member_id)
    is_leaving = member.user_id == user.id
    if not is_leaving:
        require_owner(user, todo_list)
    if member.owner:
        raise Invalid("owner", _("The owner cannot leave. Hand the list over first, or delete it."))
    if heir_id is not None:
        require(user, "write", todo_list)
        others = [each for each in members_of(todo_list.id) if each is not member]
        if heir_id not in (each.id for each in others):
            raise Invalid("heir_id", _("Choose someone who is staying in this list."))
    if is_leaving:
        recording.sign(todo_list.user_id, member.name)
        # Anyone can leave, whatever their access.
        with already_judged():
            end_membership(member, now, heir_id)
    else:
        # Only a removal can be undone. Whoever leaves needs a new invitation.
        member.former_user_id = member.user_id
        end_membership(member, now, heir_id)
    return member


def set_access(
    user: User, todo_list: TodoList, member_id: int, access: str, now: datetime
) -> Member:
    """Lets a member only tick, or write again."""
    begin_as_owner(user, todo_list, now)
    member = member_of(todo_list, member_id)
    if clean_choice("access", access, MEMBER_ACCESSES) == member.access:
        return member
    if member.owner:
        raise Invalid("access", _("The list’s owner can always change everything in it."))
    give_access(member, access, now)
    return member


def give_access(member: Member, access: str, now: datetime) -> None:
    """Sets a member's access, and updates the list's calendar: only `write` counts as at home."""
    member.access = access
    if member.household_id:
        copy_member_vacations(session.get_one(Household, member.household_id), now)


def hand_over(user: User, todo_list: TodoList, member_id: int, now: datetime) -> Member:
    """Makes another member the list's owner, if their account has room for its tasks."""
    begin_as_owner(user, todo_list, now)
    member = member_of(todo_list, member_id)
    if not member.has_account:
        raise Invalid("owner", _("Only a member with an account can own a list."))
    if not member.owner and member.household_id:
        heir = session.get_one(User, member.user_id)
        tasks = count(Task, Task.user_id == member.household_id, Task.not_deleted())
        if tasks:
            # `require_room` asks whether one more fits, so the last task is not counted.
            require_room(task_count(heir) + tasks - 1)
        require_room_for(output_of([member.household_id]), heir)
    make_owner(member)
    give_access(member, "write", now)
    return member


@already_judged()
def rename(user: User, name: str) -> None:
    """Renames an account, and its membership in each list. The caller must have locked it."""
    as_it_was = re.compile(rf"{re.escape(user.name)}( [0-9]+)?")
    user.take_name(clean_line("name", name, NAME_LIMIT))
    for member in session.scalars(sa.select(Member).where(Member.user_id == user.id)).all():
        if not as_it_was.fullmatch(member.name):
            # They go by another name in this list, such as "Mum".
            continue
        others = [each for each in members_of(member.list_id) if each is not member]
        member.name = distinct_name(user.name, others)


@already_judged()
def leave_all(user: User, now: datetime) -> None:
    """Leaves each list that another account shares. The caller has locked the account."""
    withdraw_all(owned_by(ListInvitation, user))
    # End memberships of deleted lists too, so that undoing a list's deletion does not put the
    # account back in it.
    shut_out = (Member.user_id == user.id, Member.household_id.is_(None), ~Member.owner)
    session.execute(sa.update(Member).where(*shut_out).values(user_id=None, left_at=now))
    for household in households_of(user):
        todo_list = session.scalars(sa.select(TodoList).where(owned_by(TodoList, household))).one()
        if todo_list.deleted_at:
            continue
        accounts = [each for each in members_of(todo_list.id) if each.has_account]
        mine = next(each for each in accounts if each.user_id == user.id)
        others = [each for each in accounts if each is not mine]
        if not others:
            continue
        # Record this under the member's own name. If an admin is disabling the account, the other
        # members must not learn that.
        recording.sign(household.id, mine.name)
        if mine.owner:
            make_owner(next((each for each in others if each.access == "write"), others[0]))
        end_membership(mine, now)


def begin_as_owner(user: User, todo_list: TodoList, now: datetime) -> None:
    begin(user, now)
    lock(user, todo_list)
    require_owner(user, todo_list)


def require_room_for_a_member(todo_list: TodoList) -> None:
    if len(members_of(todo_list.id)) >= MEMBER_LIMIT:
        raise Invalid(
            "list",
            ngettext(
                "A list can have {count} member at most.",
                "A list can have {count} members at most.",
                MEMBER_LIMIT,
            ),
        )


def add_member(
    todo_list: TodoList,
    household: Household,
    name: str,
    user: User | None = None,
    access: str = "write",
) -> Member:
    require_room_for_a_member(todo_list)
    member = Member(list_id=todo_list.id, household_id=household.id, name=name, access=access)
    member.user_id = user.id if user else None
    session.add(member)
    session.flush()
    return member


def make_owner(member: Member) -> None:
    """Makes a member the list's only owner, and withdraws the last owner's invitations."""
    if not member.owner:
        withdraw_all(ListInvitation.list_id == member.list_id)
        for each in members_of(member.list_id):
            each.owner = each is member
        member.access = "write"
