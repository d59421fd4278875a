"""The one place that decides who owns a row and who may see it."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, aliased, mapped_column

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import Member
from recurring.accounts.reach import Reach
from recurring.accounts.user import Household, Owner, User
from recurring.invalid import Missing
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.storage.model import Base, Id
from recurring.storage.narrowing import narrowable
from recurring.storage.session_state import state_of


class Owned(Base):
    """A row that belongs to an account or a household."""

    __abstract__ = True

    id: Mapped[Id] = mapped_column(sort_order=-2)
    user_id: Mapped[int] = mapped_column(sa.ForeignKey(Owner.id, ondelete="CASCADE"), sort_order=-1)

    @classmethod
    def not_deleted(cls) -> sa.ColumnElement[bool]:
        """Returns the condition that leaves out deleted rows, for a model that keeps them."""
        return sa.true()

    @classmethod
    def in_reach(cls) -> sa.ColumnElement[bool]:
        """Returns the condition that leaves out rows that nobody may see, deleted or not."""
        return sa.true()

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        """Returns the condition for the rows that a grant for only some lists may see.

        `row` has the columns of the model's table, or of an alias of it.
        """
        return sa.false()


Thing = TypeVar("Thing", bound=Owned)
_membership = aliased(Member)


def visible_to(
    model: type[Owned], user_id: int | sa.SQLColumnExpression[int]
) -> sa.ColumnElement[bool]:
    """Returns the condition that a row is the account's own, or in a list that it shares.

    Every query that reads or changes something on a person's behalf must include it. Under a grant
    for some lists it holds only for the rows `within` those, whenever the statement was built.
    """
    owners = owners_seen_by(user_id) if model.shareable else user_id
    return sa.and_(narrowable(model.user_id, owners), model.in_reach())


# One request needs this subquery dozens of times, and building it costs more than running it.
@lru_cache(maxsize=256, typed=True)
def owners_seen_by(user_id: Any) -> sa.ScalarSelect[int]:
    """Returns a subquery for the ids of the account and of its households."""
    own = sa.select(sa.cast(user_id, sa.BigInteger)).correlate_except(None)
    shared = (
        sa.select(_membership.household_id)
        .where(_membership.user_id == user_id)
        .correlate_except(_membership)
    )
    return sa.union_all(own, shared).scalar_subquery()


def visible(model: type[Thing], user: User, *, deleted_too: bool = False) -> sa.Select[Thing]:
    """Returns a query for the rows that the account may see."""
    query = sa.select(model).where(visible_to(model, user.id))
    if deleted_too:
        return query
    return query.where(model.not_deleted())


def owned_by(model: type[Owned], owner: Owner) -> sa.ColumnElement[bool]:
    """Returns the condition that a row belongs directly to this owner, whose calendar it follows.

    Unlike `visible_to`, this excludes rows owned by an account's households.
    """
    return model.user_id == owner.id


def owner_of(thing: Owned) -> Owner:
    return owner_with_id(thing.user_id)


def owner_with_id(id: int) -> Owner:
    """Returns an owner. If that takes a query, it also reads the owner of every loaded row.

    The owners stay loaded, so asking for that of each row on a page takes one query in all.
    """
    # This is asked several times for each row, and `session.get` is slow even with no query.
    owner = _loaded_owner(id)
    if owner:
        return owner
    rows = (each for each in session.identity_map.values() if isinstance(each, Owned))
    # `vars`, because reading an attribute of an expired row would take a query.
    ids = {id, *(vars(each).get("user_id") for each in rows)}
    unread = [each for each in ids if each and not _loaded_owner(each)]
    owners = session.scalars(_ACCOUNTS, {"ids": unread}).all()
    # The session itself forgets a row as soon as nothing refers to it.
    state_of(session).uncommitted.rows_read.extend(owners)
    return session.get_one(Owner, id)


def _loaded_owner(id: int) -> Owner | None:
    owner = session.identity_map.get(Owner.__mapper__.identity_key_from_primary_key((id,)))
    return None if owner is None or sa.inspect(owner).expired else owner


def owners_of(things: Iterable[Owned]) -> dict[int, Owner]:
    """Returns the rows' owners by id."""
    return {id: owner_with_id(id) for id in {thing.user_id for thing in things}}


def is_shared(thing: Owned) -> bool:
    return isinstance(owner_of(thing), Household)


def calendar_of(thing: Owned) -> Calendar:
    return owner_of(thing).calendar


def calendars_of(owner_ids: Collection[int]) -> dict[int, Calendar]:
    """Returns each owner's calendar, with one query and no objects loaded."""
    columns = [getattr(Owner, name) for name in Calendar._fields]
    query = sa.select(Owner.id, *columns).where(among(Owner.id, owner_ids))
    return {row[0]: Calendar._make(row[1:]) for row in session.execute(query)}


def find(model: type[Thing], user: User, id: int, *, deleted_too: bool = False) -> Thing:
    """Returns the row with this id. Raises Missing if there is none that the account may see."""
    # A larger number would overflow the database's integers.
    if not 0 < id <= 2**62:
        raise Missing
    found: Thing | None = session.scalar(_finding(model, deleted_too), {"user": user.id, "id": id})
    if found is None:
        raise Missing
    return found


# Nearly every action runs this query. Building it costs more than running it.
@lru_cache(maxsize=64)
def _finding(model: type[Owned], deleted_too: bool) -> sa.Executable:
    is_visible = visible_to(model, sa.bindparam("user", type_=sa.BigInteger))
    query = sa.select(model).where(is_visible, model.id == sa.bindparam("id"))
    return query if deleted_too else query.where(model.not_deleted())


def find_each(model: type[Thing], user: User, ids: Iterable[int]) -> dict[int, Thing]:
    """Returns, by id, those of these rows that the account may see."""
    # Given a long list of parameters, SQLite would read all of the account's rows instead.
    found = session.scalars(visible(model, user).where(among(model.id, ids)))
    return {each.id: each for each in found}


def lock(*things: Owner | Owned, deleted_too: bool = False) -> None:
    """Reads each row afresh, and keeps other writers off it until the commit.

    Give them in the order account, list, task, to-do or run, or two writers can deadlock.
    Raises Missing if a row is gone or, when an account comes first, is no longer visible to it.
    """
    for thing in things:
        if isinstance(thing, Owner):
            lock_accounts(thing)
            continue
        model = type(thing)
        query = sa.select(model).where(model.id == thing.id)
        if not deleted_too:
            query = query.where(model.not_deleted())
        # Access is checked again, because it may have ended during the wait for the account.
        if isinstance(things[0], Owner):
            query = query.where(visible_to(model, things[0].id))
        if session.scalar(locked(query)) is None:
            raise Missing


# Every change runs these queries. Building them costs more than running them.
_ACCOUNTS = sa.select(Owner).where(Owner.id.in_(sa.bindparam("ids"))).order_by(Owner.id)
_household_ids = sa.select(Member.household_id).where(Member.user_id.in_(sa.bindparam("ids")))
_HOUSEHOLDS = sa.select(Household).where(Household.id.in_(_household_ids)).order_by(Household.id)


def lock_accounts(*owners: Owner) -> None:
    """Locks the accounts, and the household of each list that they share.

    A household's row is the lock on its list. Raises Missing if an account is gone.
    """
    # Accounts come before households, and each by id, so members who act at once cannot deadlock.
    ids = list({owner.id for owner in owners})
    accounts = session.scalars(locked(_ACCOUNTS), {"ids": ids}).all()
    if len(accounts) < len(ids):
        raise Missing
    households = session.scalars(locked(_HOUSEHOLDS), {"ids": ids}).all()
    uncommitted = state_of(session).uncommitted
    if not uncommitted.owners_locked.issuperset(accounts):
        # A list's owner may have changed the account's access during the wait.
        uncommitted.tick_only.clear()
    uncommitted.owners_locked.update(accounts, households)
