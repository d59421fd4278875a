"""Named lists."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.accounts.access import may
from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.ownership import Owned, find, visible
from recurring.accounts.reach import Reach
from recurring.accounts.user import Owner, User
from recurring.i18n import _, ngettext
from recurring.i18n.alphabet import alphabetical
from recurring.invalid import Invalid, Missing, clean_line
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS

LIST_LIMIT = 500
NAME_LIMIT = 100
COLOURS = ("blue", "green", "orange", "purple", "teal", "pink", "yellow", "grey")


class TodoList(Owned):
    __tablename__ = "lists"
    __table_args__ = (sa.Index(None, "user_id"), FRESH_IDS)
    recorded = ("name", "colour", "points_name", "deleted_at")
    shareable = True
    list_column = "id"

    name: Mapped[str]
    # None until the user picks a colour. `colour_of` then cycles through `COLOURS` by id.
    colour: Mapped[str | None]
    # What its points are called, such as "$" or "stars". None is "points".
    points_name: Mapped[str | None]
    deleted_at: Mapped[datetime | None]

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        return reach.has_list(row.id)

    @classmethod
    def in_reach(cls) -> sa.ColumnElement[bool]:
        return cls.deleted_at.is_(None)


@sa.event.listens_for(TodoList, "after_insert")
def _add_its_owner(_mapper: object, connection: sa.Connection, made: TodoList) -> None:
    """Makes a new list's owner its first member, whichever code inserted the list."""
    name = session.get_one(User, made.user_id).name
    member = {"list_id": made.id, "user_id": made.user_id, "name": name, "owner": True}
    connection.execute(sa.insert(Member).values(member))


def colour_of(id: int, chosen: str | None) -> str:
    return chosen or COLOURS[(id - 1) % len(COLOURS)]


def lists_of(user: User) -> list[TodoList]:
    return sorted(
        session.scalars(visible(TodoList, user)), key=lambda each: alphabetical(each.name)
    )


def writable_lists_of(user: User) -> list[TodoList]:
    """Returns the lists that the request may add to, which are those to offer in a menu."""
    return [each for each in lists_of(user) if may(user, "write", each)]


def clean_list_name(user: User, name: str, renaming: TodoList | None = None) -> str:
    """Returns a checked name for a new or renamed list, if the account has room for the list."""
    name = clean_line("name", name, NAME_LIMIT)
    if renaming and name.casefold() == renaming.name.casefold():
        return name
    others = [each for each in lists_of(user) if each is not renaming]
    require_room_for_a_list(others)
    if any(each.name.casefold() == name.casefold() for each in others):
        raise Invalid("name", _("There is already a list of that name."))
    return name


def require_room_for_a_list(lists: list[TodoList], field: str = "name") -> None:
    if len(lists) >= LIST_LIMIT:
        raise Invalid(
            field,
            ngettext(
                "An account can have {count} list at most.",
                "An account can have {count} lists at most.",
                LIST_LIMIT,
            ),
        )


def owner_for(user: User, list_id: int | None) -> int:
    """Returns the owner id for items that the user puts in this list (None is the Inbox)."""
    if list_id is None:
        return user.id
    clean_list_id(user, list_id)
    return session.get_one(TodoList, list_id).user_id


def calendar_for(user: User, list_id: int | None) -> Calendar:
    """Returns the calendar for items that the user puts in this list (None is the Inbox)."""
    return session.get_one(Owner, owner_for(user, list_id)).calendar


def clean_list_id(user: User, id: int | None) -> int | None:
    """Returns the id, or raises Invalid unless it is None or a list that the user can see."""
    if id is None:
        return None
    try:
        return find(TodoList, user, id).id
    except Missing:
        raise Invalid("list_id", _("There is no such list.")) from None
