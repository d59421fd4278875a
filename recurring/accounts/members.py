"""The members of lists."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.calendar import Calendar, DaysAway
from recurring.accounts.user import PRESENCE, Household, Owner, Presence, User
from recurring.accounts.whereabouts import is_gone
from recurring.i18n import _
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.storage.model import FRESH_IDS, Base, Id, partial_index

MEMBER_LIMIT = 50
MEMBER_ACCESSES = ("write", "tick")


class Member(Base):
    """A person in a list. Former members keep a row with no account, so history can name them."""

    __tablename__ = "members"
    __table_args__ = (
        sa.UniqueConstraint("list_id", "user_id"),
        sa.Index(None, "user_id", "household_id"),
        partial_index("ix_members_household", "household_id", where="household_id IS NOT NULL"),
        FRESH_IDS,
    )
    recorded = (
        *("name", "colour", "emoji", "owner", "access", "left_at"),
        *("here", "away_from", "away_until", "work_goes_on", "sits_for_id"),
    )
    owner_columns = ("household_id", "user_id")

    id: Mapped[Id]
    list_id: Mapped[int] = mapped_column(sa.ForeignKey("lists.id", ondelete="CASCADE"))
    # This column is what gives a member access. It is None while the list is private, with its
    # owner as its only member, and for all but the owner while the list is deleted.
    household_id: Mapped[int | None] = mapped_column(sa.ForeignKey(Owner.id, ondelete="CASCADE"))
    # None for someone with no login.
    user_id: Mapped[int | None] = mapped_column(sa.ForeignKey(Owner.id, ondelete="CASCADE"))
    name: Mapped[str]
    # Until these are chosen, their badge has their initials, in the next free colour.
    colour: Mapped[str | None]
    emoji: Mapped[str | None]
    owner: Mapped[bool] = mapped_column(default=False)
    # "write" or "tick". The owner always has "write".
    access: Mapped[str] = mapped_column(default="write", server_default="write")
    left_at: Mapped[datetime | None]
    # The account of a member who was removed, which Undo gives back. It grants nothing.
    former_user_id: Mapped[int | None]
    # The schedule of the days on which they are here, in canonical text. None is every day.
    here: Mapped[str | None]
    # Days away from this list, apart from any vacation of their account's.
    away_from: Mapped[date | None]
    away_until: Mapped[date | None]
    # Whether the list keeps going during their account's vacations, as a shop does.
    work_goes_on: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    # For a sitter, the member whose vacation their `here` follows.
    sits_for_id: Mapped[int | None]

    @classmethod
    def owner_id(cls) -> sa.ColumnElement[int]:
        return sa.func.coalesce(cls.household_id, cls.user_id, 0)

    @property
    def has_account(self) -> bool:
        return self.user_id is not None

    @property
    def days_away(self) -> DaysAway | None:
        if self.away_from is None or self.away_until is None:
            return None
        return DaysAway(self.away_from, self.away_until)


def members_of(list_id: int | None) -> list[Member]:
    """Returns the list's present members, longest-standing first."""
    if not list_id:
        return []
    present = sa.select(Member).where(Member.list_id == list_id, Member.left_at.is_(None))
    return list(session.scalars(present.order_by(Member.id)))


def everyone_ever_in(list_id: int) -> list[Member]:
    """Returns the list's present and former members, longest-standing first."""
    return list(session.scalars(sa.select(Member).filter_by(list_id=list_id).order_by(Member.id)))


def members_by_list(list_ids: Collection[int]) -> defaultdict[int, list[Member]]:
    """Returns the present members of each list, longest-standing first."""
    present = sa.select(Member).where(among(Member.list_id, list_ids), Member.left_at.is_(None))
    found = defaultdict[int, list[Member]](list)
    for member in session.scalars(present.order_by(Member.id)):
        found[member.list_id].append(member)
    return found


def names_of(member_ids: Collection[int]) -> dict[int | None, str]:
    """Returns these members' names by id, whether or not they have left."""
    if not member_ids:
        return {}
    query = sa.select(Member.id, Member.name).where(among(Member.id, member_ids))
    return dict(session.execute(query).all())


def households_of(user: User) -> list[Household]:
    theirs = sa.select(Member.household_id).where(Member.user_id == user.id)
    found = sa.select(Household).where(Household.id.in_(theirs)).order_by(Household.id)
    return list(session.scalars(found))


def accounts_in(household_ids: Collection[int]) -> defaultdict[int, dict[int, int]]:
    """Returns, for each household, its members' account ids by member id."""
    found: defaultdict[int, dict[int, int]] = defaultdict(dict)
    if not household_ids:
        return found
    query = (
        sa.select(Member.household_id, Member.id, Member.user_id)
        .where(among(Member.household_id, household_ids))
        .order_by(Member.id)
    )
    for household_id, member_id, user_id in session.execute(query):
        if household_id and user_id:
            found[household_id][member_id] = user_id
    return found


def names_in(household_ids: Collection[int], user_id: int) -> dict[int, str]:
    """Returns the account's member name by household id. It may be numbered, as in "Ada 2"."""
    if not household_ids:
        return {}
    query = sa.select(Member.household_id, Member.name).where(
        Member.user_id == user_id, among(Member.household_id, household_ids)
    )
    return {household_id: name for household_id, name in session.execute(query) if household_id}


def are_in_touch(one_id: int, other_id: int) -> bool:
    """Returns whether any account can see the things of both of these owners."""
    if one_id == other_id:
        return True
    accounts = accounts_in((one_id, other_id))
    who_see_one = {one_id, *accounts[one_id].values()}
    who_see_other = {other_id, *accounts[other_id].values()}
    return not who_see_one.isdisjoint(who_see_other)


def presence_in(household_ids: Collection[int], now: datetime) -> dict[int, Presence]:
    """Returns each household's presence, combined from its members who have accounts.

    A household `is_inactive` only if all of those members are, and `is_told` if any of them is. A
    tick through a link is a visit to the household itself, which so counts as one more member.
    """
    if not household_ids:
        return {}
    found = dict.fromkeys(household_ids, Presence(is_inactive=True, is_told=False))
    columns = (*PRESENCE, Owner.zone, Owner.vacations)
    query: sa.Executable = sa.union_all(
        sa.select(Member.household_id, *columns)
        .join(Owner, Owner.id == Member.user_id)
        .where(among(Member.household_id, found)),
        sa.select(Owner.id, *columns).where(among(Owner.id, found)),
    )
    for household_id, seen_at, has_channel, synced_at, zone, vacations in session.execute(query):
        assert household_id
        calendar = Calendar(zone, vacations=vacations)
        member = Presence.of(seen_at, has_channel, synced_at, calendar, now)
        so_far = found[household_id]
        found[household_id] = Presence(
            is_inactive=so_far.is_inactive and member.is_inactive,
            is_told=so_far.is_told or member.is_told,
        )
    return found


def is_resting(owner: Owner, now: datetime) -> bool:
    """Returns whether an account, or every account in a household, is inactive."""
    if isinstance(owner, User):
        return owner.is_inactive(now)
    return presence_in([owner.id], now)[owner.id].is_inactive


def is_away(member: Member, owner: Owner, now: datetime) -> bool:
    """Says whether a member is away today, or has gone along with their household."""
    return is_gone(owner.calendar, member.id, owner.calendar.today(now))


def require_members(field: str, list_id: int | None, ids: Collection[int]) -> None:
    """Raises Invalid unless every id is that of a present member of the list."""
    if ids:
        require_among(field, members_of(list_id), ids)


def require_among(field: str, members: Collection[Member], ids: Collection[int]) -> None:
    """Raises Invalid unless every id is one of a list's `members`. The Inbox has none."""
    if not members:
        raise Invalid(field, _("To assign it to someone, first put it in a list that they are in."))
    strangers = set(ids) - {member.id for member in members}
    if strangers:
        raise Invalid(field, _("{id} is not the id of a member of this list.", id=min(strangers)))


def distinct_name(name: str, others: Collection[Member]) -> str:
    """Returns the name, with a number after it if another member already has it."""
    return distinct_from(name, [each.name for each in others])


def distinct_from(name: str, names: Collection[str]) -> str:
    """Returns the first of "Ada", "Ada 2", "Ada 3" and so on that is not among `names`."""
    taken = {each.casefold() for each in names}
    candidate = name
    number = 1
    while candidate.casefold() in taken:
        number += 1
        candidate = f"{name} {number}"
    return candidate
