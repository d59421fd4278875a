"""The one place that decides whose a thing is, and who may see it."""

from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.calendar import Calendar
from recurring.accounts.user import User
from recurring.db import Base, Id, locked, session
from recurring.invalid import Missing


class Owned(Base):
    __abstract__ = True

    id: Mapped[Id] = mapped_column(sort_order=-2)
    user_id: Mapped[int] = mapped_column(sa.ForeignKey(User.id, ondelete="CASCADE"), sort_order=-1)

    @classmethod
    def kept(cls) -> sa.ColumnElement[bool]:
        """Leaves out the rows that stay behind after a delete."""
        return sa.true()


Thing = TypeVar("Thing", bound=Owned)


def visible_to(
    model: type[Owned], user_id: int | sa.SQLColumnExpression[int]
) -> sa.ColumnElement[bool]:
    """Whatever reads or changes a thing on a person's behalf has this in its query."""
    return model.user_id == user_id


def visible(model: type[Thing], user: User, *, deleted_too: bool = False) -> sa.Select[Thing]:
    query = sa.select(model).where(visible_to(model, user.id))
    return query if deleted_too else query.where(model.kept())


def owned_by(model: type[Owned], user: User) -> sa.ColumnElement[bool]:
    """What counts towards an account's limits, follows its calendar and goes when it does."""
    return model.user_id == user.id


def calendar_of(thing: Owned) -> Calendar:
    return session.get_one(User, thing.user_id).calendar


def find(model: type[Thing], user: User, id: int, *, deleted_too: bool = False) -> Thing:
    # A larger number would overflow the database's integers.
    if not 0 < id <= 2**62:
        raise Missing
    found = session.scalar(visible(model, user, deleted_too=deleted_too).where(model.id == id))
    if found is None:
        raise Missing
    return found


def hold(*things: User | Owned, deleted_too: bool = False) -> None:
    """Reads each afresh and keeps other writers off it until the commit.

    Take them in the order user, task, to-do or run, or two writers can deadlock.
    """
    for thing in things:
        model = type(thing)
        query = sa.select(model).where(model.id == thing.id)
        if isinstance(thing, Owned) and not deleted_too:
            query = query.where(thing.kept())
        if session.scalar(locked(query)) is None:
            raise Missing
