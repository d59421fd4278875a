"""Named lists."""

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring.accounts.ownership import Owned, find, visible
from recurring.accounts.user import User
from recurring.db import FRESH_IDS, session
from recurring.invalid import Invalid, Missing, clean_line

LIST_LIMIT = 500
NAME_LIMIT = 100
COLOURS = ("blue", "green", "orange", "purple", "teal", "pink", "yellow", "grey")


class TodoList(Owned):
    __tablename__ = "lists"
    __table_args__ = (sa.Index(None, "user_id"), FRESH_IDS)
    recorded = ("name", "colour")

    name: Mapped[str]
    # Until one is chosen, lists take the colours in turn.
    colour: Mapped[str | None]


def colour_of(id: int, chosen: str | None) -> str:
    return chosen or COLOURS[(id - 1) % len(COLOURS)]


def lists_of(user: User) -> list[TodoList]:
    return sorted(session.scalars(visible(TodoList, user)), key=lambda each: each.name.casefold())


def clean_list_name(user: User, name: str, renaming: TodoList | None = None) -> str:
    name = clean_line("name", name, NAME_LIMIT)
    others = [each for each in lists_of(user) if each is not renaming]
    if len(others) >= LIST_LIMIT:
        raise Invalid("name", f"An account can have {LIST_LIMIT} lists at most.")
    if any(each.name.casefold() == name.casefold() for each in others):
        raise Invalid("name", "There is already a list of that name.")
    return name


def clean_list_id(user: User, id: int | None) -> int | None:
    try:
        return id if id is None else find(TodoList, user, id).id
    except Missing:
        raise Invalid("list_id", "There is no such list.") from None
