"""What a person is looking at: whose to-dos, of which list, and on which day."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import Household, User
from recurring.storage.db import session
from recurring.todos.lists import TodoList, colour_of
from recurring.todos.todo import TODAY, Todo

USER = sa.bindparam("user", type_=sa.BigInteger)
Days = tuple[tuple[int, date], ...]


class Listed(NamedTuple):
    """A list, as the sidebar shows it."""

    name: str
    colour: str
    zone: str | None
    """None unless it is shared."""
    open: int


class Scope(NamedTuple):
    user_id: int
    today: date
    zones: frozenset[str]
    """The person's, and their shared lists'."""
    shares: bool
    days: Days
    """The shared lists in which it is another day."""
    list_id: int | None = None
    everyone: bool = False
    """Otherwise it holds what is mine, what is anyone's, and what is for members with no login."""
    only_today: bool = True

    @classmethod
    def of(cls, user: User, now: datetime, lists: Mapping[int, Listed] | None = None) -> "Scope":
        lists, today = listed(user) if lists is None else lists, user.calendar.today(now)
        shared = {id: each.zone for id, each in lists.items() if each.zone}
        days = ((id, Calendar(zone).today(now)) for id, zone in shared.items() if zone != user.zone)
        other_days = tuple(each for each in days if each[1] != today)
        return cls(
            user.id, today, frozenset({user.zone, *shared.values()}), bool(shared), other_days
        )

    @property
    def leaves_out_others(self) -> bool:
        return self.shares and not self.everyone

    @property
    def values(self) -> dict[str, object]:
        return {"user": self.user_id, "today": self.today, "list": self.list_id}

    def day_in(self, list_id: int | None) -> date:
        return next((day for id, day in self.days if id == list_id), self.today)


def today_for(days: Days) -> sa.ColumnElement[date]:
    """A shared to-do is due, and late, by its list's day and not by its reader's."""
    each = {id: sa.literal(day, sa.Date) for id, day in days}
    return sa.case(each, value=Todo.list_id, else_=TODAY) if each else TODAY


def shown(is_one_list: bool, leaves_out_others: bool) -> list[sa.ColumnElement[bool]]:
    found = [visible_to(Todo, USER), Todo.is_open()]
    if is_one_list:
        found.append(Todo.list_id == sa.bindparam("list"))
    if leaves_out_others:
        found.append(~sa.exists().where(Member.id == Todo.assignee_id, Member.user_id != USER))
    return found


_OPEN_IN_LIST = sa.select(sa.func.count()).where(Todo.list_id == TodoList.id, Todo.is_open())
_ITS_ZONE = sa.select(Household.zone).where(Household.id == TodoList.user_id)
_LISTS = sa.select(
    TodoList.id,
    TodoList.name,
    TodoList.colour,
    _ITS_ZONE.scalar_subquery(),
    _OPEN_IN_LIST.scalar_subquery(),
).where(visible_to(TodoList, USER))


def listed(user: User) -> dict[int, Listed]:
    found = session.connection().execute(_LISTS, {"user": user.id}).all()
    return {
        id: Listed(name, colour_of(id, colour), zone, open)
        for id, name, colour, zone, open in sorted(found, key=lambda each: each[1].casefold())
    }
