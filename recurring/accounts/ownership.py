"""The one place that decides whose a thing is, and who may see it."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, ClassVar, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, aliased, mapped_column

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.user import Household, Owner, User
from recurring.invalid import Missing
from recurring.storage import bulk
from recurring.storage.db import Base, Id, locked, one_of, session


class Owned(Base):
    __abstract__ = True
    shareable: ClassVar[bool] = False
    """Its owner can be a household."""

    id: Mapped[Id] = mapped_column(sort_order=-2)
    user_id: Mapped[int] = mapped_column(sa.ForeignKey(Owner.id, ondelete="CASCADE"), sort_order=-1)

    @classmethod
    def not_deleted(cls) -> sa.ColumnElement[bool]:
        """Leaves out the rows that stay behind after a delete."""
        return sa.true()

    @classmethod
    def in_reach(cls) -> sa.ColumnElement[bool]:
        """Leaves out the rows that nobody may see, even when asking for what has been deleted."""
        return sa.true()


Thing = TypeVar("Thing", bound=Owned)
_mine = aliased(Member)


def visible_to(
    model: type[Owned], user_id: int | sa.SQLColumnExpression[int]
) -> sa.ColumnElement[bool]:
    """Whatever reads or changes a thing on a person's behalf has this in its query."""
    if not model.shareable:
        return sa.and_(model.user_id == user_id, model.in_reach())
    return sa.and_(one_of(model.user_id, _owners_seen_by(user_id)), model.in_reach())


# One request asks dozens of times, and building this costs more than running it.
@lru_cache(maxsize=256, typed=True)
def _owners_seen_by(user_id: Any) -> sa.ScalarSelect[int]:
    own = sa.select(sa.cast(user_id, sa.BigInteger)).correlate_except(None)
    shared = sa.select(_mine.household_id).where(_mine.user_id == user_id).correlate_except(_mine)
    return sa.union_all(own, shared).scalar_subquery()


def visible(model: type[Thing], user: User, *, deleted_too: bool = False) -> sa.Select[Thing]:
    query = sa.select(model).where(visible_to(model, user.id))
    return query if deleted_too else query.where(model.not_deleted())


def owned_by(model: type[Owned], owner: Owner) -> sa.ColumnElement[bool]:
    """What follows the calendar of an account or a household, and goes when it does."""
    return model.user_id == owner.id


def owner_of(thing: Owned) -> Owner:
    return session.get_one(Owner, thing.user_id)


def is_shared(thing: Owned) -> bool:
    return isinstance(owner_of(thing), Household)


def calendar_of(thing: Owned) -> Calendar:
    return owner_of(thing).calendar


def calendars_of(owner_ids: Collection[int]) -> dict[int, Calendar]:
    columns = (getattr(Owner, name) for name in Calendar._fields)
    found = session.execute(sa.select(Owner.id, *columns).where(bulk.among(Owner.id, owner_ids)))
    return {row[0]: Calendar._make(row[1:]) for row in found}


def find(model: type[Thing], user: User, id: int, *, deleted_too: bool = False) -> Thing:
    # A larger number would overflow the database's integers.
    if not 0 < id <= 2**62:
        raise Missing
    found = session.scalar(visible(model, user, deleted_too=deleted_too).where(model.id == id))
    if found is None:
        raise Missing
    return found


def lock(*things: Owner | Owned, deleted_too: bool = False) -> None:
    """Reads each afresh and keeps other writers off it until the commit.

    Take them in the order account, list, task, to-do or run, or two writers can deadlock.
    What follows an account must still be visible to it, now that nobody can change that.
    """
    for thing in things:
        if isinstance(thing, Owner):
            lock_accounts(thing)
            continue
        model = type(thing)
        query = sa.select(model).where(model.id == thing.id)
        query = query if deleted_too else query.where(thing.not_deleted())
        if isinstance(things[0], Owner):
            query = query.where(visible_to(model, things[0].id))
        if session.scalar(locked(query)) is None:
            raise Missing


def lock_accounts(*owners: Owner) -> None:
    """With the household of each list that they share. That is the lock on a shared list.

    Accounts come before households, and each by id, so members who act at once cannot deadlock.
    """
    ids = {each.id for each in owners}
    held = session.scalars(locked(sa.select(Owner).where(Owner.id.in_(ids)).order_by(Owner.id)))
    if len(held.all()) < len(ids):
        raise Missing
    theirs = Household.id.in_(sa.select(Member.household_id).where(Member.user_id.in_(ids)))
    session.scalars(locked(sa.select(Household).where(theirs).order_by(Household.id))).all()
