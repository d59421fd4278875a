"""The lists that an account can see, with the details that its exports and feed may include."""

from collections import defaultdict
from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.ownership import calendars_of, visible_to
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.todos.lists import TodoList, colour_of, lists_of


class SeenMember(NamedTuple):
    id: int
    name: str
    me: bool
    left_at: datetime | None
    colour: str | None
    emoji: str | None
    access: str
    here: str | None
    away_from: date | None
    away_until: date | None
    sits_for_id: int | None
    work_goes_on: bool


class SeenList(NamedTuple):
    id: int
    name: str
    colour: str
    calendar: Calendar | None
    """The list's own calendar if it is shared, and otherwise None."""
    members: list[SeenMember]
    """Includes members who have left."""
    points_name: str | None


Lists = dict[int | None, SeenList]


def lists_seen_by(user: User) -> Lists:
    """Returns the account's own lists and those shared with it, by id."""
    lists = lists_of(user)
    if not lists:
        return {}
    households = {each.user_id for each in lists} - {user.id}
    calendars = calendars_of(households) if households else {}
    theirs = (
        sa.select(Member.list_id, Member.id, Member.name, Member.user_id, Member.left_at)
        .add_columns(Member.colour, Member.emoji, Member.access)
        .add_columns(Member.here, Member.away_from, Member.away_until, Member.sits_for_id)
        .add_columns(Member.work_goes_on)
        .join(TodoList, TodoList.id == Member.list_id)
        .where(visible_to(TodoList, user.id))
        .order_by(Member.id)
    )
    members: dict[int, list[SeenMember]] = defaultdict(list)
    for list_id, id, name, user_id, *rest in session.execute(theirs):
        members[list_id].append(SeenMember(id, name, user_id == user.id, *rest))

    seen: Lists = {}
    for each in lists:
        colour = colour_of(each.id, each.colour)
        calendar = calendars.get(each.user_id)
        seen[each.id] = SeenList(
            each.id, each.name, colour, calendar, members[each.id], each.points_name
        )
    return seen


def own_calendars(lists: Lists) -> dict[int | None, Calendar]:
    """Returns the calendar of each list that has its own, by the list's id."""
    return {id: each.calendar for id, each in lists.items() if each.calendar}
