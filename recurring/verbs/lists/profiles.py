"""Changing how a member appears in a list: their name, colour and emoji."""

from collections.abc import Collection
from datetime import datetime
from typing import TypedDict, Unpack

from recurring.accounts.looks import MEMBER_COLOURS, clean_emoji
from recurring.accounts.members import Member, members_of
from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.invalid import Forbidden, clean_choice
from recurring.todos.lists import TodoList
from recurring.verbs.acting import begin
from recurring.verbs.lists.members import clean_member_name, member_of, owns


class Profile(TypedDict, total=False):
    name: str
    colour: str | None
    emoji: str | None


def is_theirs_to_change(user: User, member: Member, members: Collection[Member]) -> bool:
    """Says whether the member is the user or has no account, or else the user owns the list."""
    return member.user_id in (None, user.id) or owns(user, members)


def lock_member(user: User, todo_list: TodoList, member_id: int, now: datetime) -> Member:
    """Begins a change to a member, and returns them. Raises Forbidden if it is not the user's."""
    begin(user, now)
    lock(user, todo_list)
    member = member_of(todo_list, member_id)
    if not is_theirs_to_change(user, member, members_of(todo_list.id)):
        raise Forbidden(_("Only {name} or the list’s owner can do that.", name=member.name))
    return member


def change(
    user: User, todo_list: TodoList, member_id: int, now: datetime, **given: Unpack[Profile]
) -> Member:
    member = lock_member(user, todo_list, member_id, now)
    if "name" in given:
        others = [each for each in members_of(todo_list.id) if each is not member]
        member.name = clean_member_name(given["name"], others)
    if "colour" in given:
        colour = given["colour"]
        member.colour = clean_choice("colour", colour, MEMBER_COLOURS) if colour else None
    if "emoji" in given:
        member.emoji = clean_emoji(given["emoji"])
    return member
