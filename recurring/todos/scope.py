"""What a person is looking at: whose to-dos, of which list, and on which day."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import Household, User
from recurring.i18n.alphabet import alphabetical
from recurring.storage.db import session
from recurring.todos.lists import TodoList, colour_of
from recurring.todos.todo import LIST_ID, TODAY, Todo, is_in_list

USER = sa.bindparam("user", type_=sa.BigInteger)
# A to-do of a member who has no account is everyone's to see to.
IS_NOT_ANOTHERS = ~sa.exists().where(Member.id == Todo.assignee_id, Member.user_id != USER)
Days = tuple[tuple[int, date], ...]


class Listed(NamedTuple):
    """A list, as the sidebar shows it."""

    name: str
    colour: str
    zone: str | None
    """None unless it is shared."""
    points_name: str | None
    only_ticks: bool
    """Whether the reader's access as a member is `tick`."""
    open: int
    """How many of its to-dos are open, not counting flexible ones."""
    user_id: int
    """Its owner: the reader, or a household."""


class Scope(NamedTuple):
    """The values that the cached queries of a page are run with."""

    user_id: int
    today: date
    zones: frozenset[str]
    """The time zones of the user and of their shared lists."""
    shares: bool
    days: Days
    """(list id, local date) for each shared list whose date differs from the user's `today`."""
    list_id: int | None = None
    everyone: bool = False
    """Whether to include to-dos assigned to other members who have accounts.

    The user's own, unassigned ones, and those of members with no login are always included.
    """
    only_today: bool = True

    @classmethod
    def of(cls, user: User, now: datetime, lists: Mapping[int, Listed] | None = None) -> "Scope":
        """Returns the scope of a person's Today. Pass their `lists` if they have been read."""
        if lists is None:
            lists = listed(user)
        today = user.calendar.today(now)
        shared_zones = {id: each.zone for id, each in lists.items() if each.zone}
        other_days = []
        for list_id, zone in shared_zones.items():
            if zone == user.zone:
                continue
            day = Calendar(zone).today(now)
            if day != today:
                other_days.append((list_id, day))
        return cls(
            user_id=user.id,
            today=today,
            zones=frozenset({user.zone, *shared_zones.values()}),
            shares=bool(shared_zones),
            days=tuple(other_days),
        )

    @property
    def leaves_out_others(self) -> bool:
        return self.shares and not self.everyone

    @property
    def values(self) -> dict[str, object]:
        return {"user": self.user_id, "today": self.today, "list": self.list_id}

    def day_in(self, list_id: int | None) -> date:
        """Returns today's date in that list's zone."""
        return next((day for id, day in self.days if id == list_id), self.today)


def today_for(days: Days) -> sa.ColumnElement[date]:
    """Returns SQL for today's date. A shared to-do uses its list's date, not the reader's."""
    if not days:
        return TODAY
    by_list = {id: sa.literal(day, sa.Date) for id, day in days}
    return sa.case(by_list, value=Todo.list_id, else_=TODAY)


def shown(is_one_list: bool, leaves_out_others: bool) -> list[sa.ColumnElement[bool]]:
    """Returns the conditions for the open to-dos of a scope. Run them with `Scope.values`."""
    found = [visible_to(Todo, USER), Todo.is_open()]
    if is_one_list:
        found.append(is_in_list(sa.bindparam("list")))
    if leaves_out_others:
        found.append(IS_NOT_ANOTHERS)
    return found


_OPEN_BY_LIST = (
    sa.select(LIST_ID.label("list_id"), sa.func.count().label("number"))
    .where(visible_to(Todo, USER), Todo.is_open(), ~Todo.flexible)
    .group_by(LIST_ID)
    .subquery()
)
_ITS_ZONE = sa.select(Household.zone).where(Household.id == TodoList.user_id)
_ONLY_TICKS = sa.exists().where(
    Member.list_id == TodoList.id, Member.user_id == USER, Member.access == "tick"
)
_LISTS = (
    sa.select(TodoList.id, TodoList.name, TodoList.colour, _ITS_ZONE.scalar_subquery())
    .add_columns(TodoList.points_name, _ONLY_TICKS, sa.func.coalesce(_OPEN_BY_LIST.c.number, 0))
    .add_columns(TodoList.user_id)
    .outerjoin(_OPEN_BY_LIST, _OPEN_BY_LIST.c.list_id == TodoList.id)
    .where(visible_to(TodoList, USER))
    .execution_options(prepare=True)
)


def listed(user: User) -> dict[int, Listed]:
    """Returns the person's lists by id, in order of name."""
    found = session.connection().execute(_LISTS, {"user": user.id}).all()
    return {
        id: Listed(name, colour_of(id, colour), *rest)
        for id, name, colour, *rest in sorted(found, key=lambda each: alphabetical(each[1]))
    }
