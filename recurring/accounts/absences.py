"""Works out a household's calendar from its members' vacations, days away and patterns."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from functools import reduce
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar, DaysAway, read_vacations
from recurring.accounts.members import Member
from recurring.accounts.people import people_seen_by
from recurring.accounts.user import Owner, User
from recurring.accounts.whereabouts import Whereabouts, stand_in_id
from recurring.storage.db import session
from recurring.storage.many_ids import among

# The model of a task is in a package above this one, so its table is named here.
_TASKS = sa.table("tasks", sa.column("user_id"), sa.column("cover_id"), sa.column("deleted_at"))


class Attendance(NamedTuple):
    """When one member is here, and what that means for their household."""

    member_id: int
    user_id: int | None
    writes: bool = True
    covers: bool = False
    vacations: Sequence[DaysAway] = ()
    """Those of their account."""
    dates: DaysAway | None = None
    """Their days away from this list."""
    pattern: str | None = None
    work_goes_on: bool = False

    @classmethod
    def of(cls, member: Member, vacations: Sequence[DaysAway], covers: bool) -> "Attendance":
        return cls(
            member_id=member.id,
            user_id=member.user_id,
            writes=member.access == "write",
            covers=covers,
            vacations=vacations,
            dates=member.days_away,
            pattern=member.here,
            work_goes_on=member.work_goes_on,
        )

    @property
    def stand_in(self) -> "Attendance":
        return self._replace(member_id=stand_in_id(self.member_id), vacations=())

    @property
    def has_account(self) -> bool:
        return self.user_id is not None

    @property
    def days_away(self) -> Sequence[DaysAway]:
        """Their vacations and their dates, in order, and with none overlapping."""
        dates = self.dates
        if dates is None:
            return self.vacations
        apart = (each for each in self.vacations if not each.overlaps(dates))
        return sorted([dates.joined_to(self.vacations), *apart])


class OthersAway(NamedTuple):
    """A vacation of people who share a list with an account."""

    days: DaysAway
    names: list[str]
    is_going_too: bool
    """Whether the account is away for all that is left of it."""


class LeftBehind(NamedTuple):
    """Days on which all a household's other residents are on vacation."""

    days: DaysAway
    member_ids: list[int]


def others_away(user: User, today: date) -> list[OthersAway]:
    """Returns the present and coming vacations of those who share a list with the account."""
    people = people_seen_by(user.id).values()
    names = {each.user_id: each.name for each in people if each.user_id not in (None, user.id)}
    if not names:
        return []
    query = sa.select(User.id, User.vacations).where(among(User.id, names)).order_by(User.id)
    going: dict[DaysAway, list[str]] = {}
    for user_id, text in session.execute(query):
        for days in read_vacations(text):
            if days.last >= today:
                going.setdefault(days, []).append(names[user_id])
    own = user.calendar.days_away
    found = []
    for days in sorted(going):
        left = DaysAway(max(days.first, today), days.last)
        found.append(OthersAway(days, going[days], is_away_throughout(own, left)))
    return found


def left_behind(user: User, household_ids: Collection[int], today: date) -> LeftBehind | None:
    """Returns the soonest days on which only this account keeps one of these households at home.

    Days are left out if it has a vacation of its own then, or has said that it is staying.
    """
    settled = [*user.calendar.days_away, *read_vacations(user.staying_home)]
    found = []
    # Today asks this each time, so it reads the members only of households where someone is away.
    with_absent = sa.select(Owner.id).where(
        among(Owner.id, household_ids), Owner.absences.is_not(None)
    )
    for members in attendance_in(session.scalars(with_absent).all()).values():
        residents = residents_among(members)
        others = [each for each in residents if each.user_id != user.id]
        if not others or len(others) == len(residents) or does_work_go_on(members):
            continue
        for days in reduce(days_in_both, (each.vacations for each in others)):
            if days.last >= today and not any(map(days.overlaps, settled)):
                found.append(LeftBehind(days, [each.member_id for each in others]))
    return min(found, default=None)


def is_away_throughout(vacations: Sequence[DaysAway], days: DaysAway) -> bool:
    """Returns whether one person's vacations cover every one of these days."""
    return sum(each.length for each in days_in_both(vacations, [days])) == days.length


def attendance_in(household_ids: Collection[int]) -> defaultdict[int, list[Attendance]]:
    """Returns when each present member is here, by household id."""
    found = defaultdict[int, list[Attendance]](list)
    if not household_ids:
        return found
    covers = sa.select(_TASKS.c.cover_id).where(
        among(_TASKS.c.user_id, household_ids),
        _TASKS.c.cover_id.is_not(None),
        _TASKS.c.deleted_at.is_(None),
    )
    query = (
        sa.select(Member, Owner.vacations, Member.id.in_(covers))
        .outerjoin(Owner, Owner.id == Member.user_id)
        .where(among(Member.household_id, household_ids))
        .where(Member.left_at.is_(None))
    )
    for member, vacations, is_cover in session.execute(query.order_by(Member.id)):
        assert member.household_id
        each = Attendance.of(member, read_vacations(vacations), bool(is_cover))
        found[member.household_id].append(each)
    return found


def with_absences(calendar: Calendar, members: Sequence[Attendance]) -> Calendar:
    """Returns a household's calendar, with these as its members.

    The household itself is on vacation only on the days when all its residents are away.
    """
    residents = residents_among(members)
    counted = [each.stand_in if each.work_goes_on else each for each in residents]
    all_away: Sequence[DaysAway] = ()
    if counted:
        all_away = reduce(days_in_both, (each.days_away for each in counted))
    counted_ids = frozenset(each.member_id for each in counted)
    staying = (each.member_id for each in members if each.has_account or each.covers)
    is_part_time = any(each.pattern for each in counted)
    everyone = [*members, *counted]
    whereabouts = Whereabouts(
        days_away={each.member_id: each.days_away for each in everyone},
        patterns={each.member_id: each.pattern for each in everyone if each.pattern},
        stayers=frozenset(staying) - {each.member_id for each in residents},
        part_time_residents=counted_ids if is_part_time else frozenset(),
        with_stand_in=frozenset(each.member_id for each in residents if each.work_goes_on),
    )
    return calendar.with_days_away(all_away)._replace(absences=whereabouts.text)


def residents_among(members: Sequence[Attendance]) -> list[Attendance]:
    """Returns those who keep a household at home: all with an account and `write` but no cover."""
    writers = [each for each in members if each.has_account and each.writes]
    # A lone parent who covers a child's chore must still be able to go on vacation.
    return [each for each in writers if not each.covers] or writers


def does_work_go_on(members: Sequence[Attendance]) -> bool:
    """Says whether a household stays at home even if all its residents go on vacation."""
    return any(each.work_goes_on for each in residents_among(members))


def days_in_both(one: Sequence[DaysAway], other: Sequence[DaysAway]) -> Sequence[DaysAway]:
    """Returns the stretches in which two people's vacations overlap."""
    return [
        DaysAway(max(mine.first, theirs.first), min(mine.last, theirs.last))
        for mine in one
        for theirs in other
        if mine.overlaps(theirs)
    ]
