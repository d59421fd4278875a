"""The members of lists."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.calendar import Calendar, is_absent
from recurring.accounts.user import PRESENCE, Household, Owner, Presence, User
from recurring.invalid import Invalid
from recurring.storage import bulk
from recurring.storage.db import FRESH_IDS, Base, Id, partial_index, session

MEMBER_LIMIT = 50


class Member(Base):
    """One who has left keeps a row, with no account, for their name in the list's history."""

    __tablename__ = "members"
    __table_args__ = (
        sa.UniqueConstraint("list_id", "user_id"),
        sa.Index(None, "user_id", "household_id"),
        partial_index("ix_members_household", "household_id", where="household_id IS NOT NULL"),
        FRESH_IDS,
    )
    recorded = ("name", "owner", "left_at")
    owner_columns = ("household_id", "user_id")

    id: Mapped[Id]
    list_id: Mapped[int] = mapped_column(sa.ForeignKey("lists.id", ondelete="CASCADE"))
    # It is what gives access. None until the list is shared, when its owner is its only member,
    # and for all but the owner while the list is deleted.
    household_id: Mapped[int | None] = mapped_column(sa.ForeignKey(Owner.id, ondelete="CASCADE"))
    # None for someone with no login.
    user_id: Mapped[int | None] = mapped_column(sa.ForeignKey(Owner.id, ondelete="CASCADE"))
    name: Mapped[str]
    owner: Mapped[bool] = mapped_column(default=False)
    left_at: Mapped[datetime | None]

    @classmethod
    def owner_id(cls) -> sa.ColumnElement[int]:
        return sa.func.coalesce(cls.household_id, cls.user_id, 0)

    @property
    def has_account(self) -> bool:
        return self.user_id is not None


def members_of(list_id: int | None) -> list[Member]:
    """Longest-standing first."""
    present = sa.select(Member).where(Member.list_id == list_id, Member.left_at.is_(None))
    return list(session.scalars(present.order_by(Member.id))) if list_id else []


def households_of(user: User) -> list[Household]:
    theirs = sa.select(Member.household_id).where(Member.user_id == user.id)
    found = sa.select(Household).where(Household.id.in_(theirs)).order_by(Household.id)
    return list(session.scalars(found))


def accounts_in(household_ids: Collection[int]) -> defaultdict[int, dict[int, int]]:
    """For each household, the account of each member who has one."""
    found = defaultdict[int, dict[int, int]](dict)
    query = sa.select(Member.household_id, Member.id, Member.user_id)
    query = query.where(bulk.among(Member.household_id, household_ids)).order_by(Member.id)
    for household_id, id, user_id in session.execute(query) if household_ids else ():
        if household_id and user_id:
            found[household_id][id] = user_id
    return found


def names_in(household_ids: Collection[int], user_id: int) -> dict[int, str]:
    """What each calls the account, which may differ to tell it from another member."""
    query = sa.select(Member.household_id, Member.name).where(Member.user_id == user_id)
    query = query.where(bulk.among(Member.household_id, household_ids))
    return {id: name for id, name in session.execute(query) if id} if household_ids else {}


def are_in_touch(one_id: int, other_id: int) -> bool:
    """Whether any account sees what both of these owners have."""
    if one_id == other_id:
        return True
    accounts = accounts_in((one_id, other_id))
    return not {one_id, *accounts[one_id].values()}.isdisjoint(
        {other_id, *accounts[other_id].values()}
    )


def presence_in(household_ids: Collection[int], now: datetime) -> dict[int, Presence]:
    """A household is inactive only when every member with an account is."""
    found = dict.fromkeys(household_ids, Presence(is_inactive=True, is_told=False))
    query = sa.select(Member.household_id, *PRESENCE, Owner.zone, Owner.vacations)
    query = query.join(Owner, Owner.id == Member.user_id)
    query = query.where(bulk.among(Member.household_id, found))
    for id, seen_at, has_channel, synced_at, zone, vacations in (
        session.execute(query) if found else ()
    ):
        was = found[id or 0]
        own = Presence.of(seen_at, has_channel, synced_at, Calendar(zone, vacations=vacations), now)
        found[id or 0] = Presence(was.is_inactive and own.is_inactive, was.is_told or own.is_told)
    return found


def is_resting(owner: Owner, now: datetime) -> bool:
    if isinstance(owner, User):
        return owner.is_inactive(now)
    return presence_in([owner.id], now)[owner.id].is_inactive


def is_away(member: Member, owner: Owner, now: datetime) -> bool:
    return is_absent(owner.absences, member.id, owner.calendar.today(now))


def require_members(field: str, list_id: int | None, ids: Collection[int]) -> None:
    if ids and list_id is None:
        raise Invalid(field, "Only what is in a list can be given to its members.")
    if ids and (strangers := set(ids) - {each.id for each in members_of(list_id)}):
        raise Invalid(field, f"{min(strangers)} is not the id of a member of this list.")


def distinct_name(name: str, others: Collection[Member]) -> str:
    """Two accounts can have one name, and a list must be able to tell them apart."""
    return distinct_from(name, [each.name for each in others])


def distinct_from(name: str, names: Collection[str]) -> str:
    taken = {each.casefold() for each in names}
    tries = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(each for each in tries if each.casefold() not in taken)
