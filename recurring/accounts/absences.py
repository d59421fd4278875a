"""Works out a household's calendar from its members' vacations."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import reduce
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar, DaysAway, read_vacations, write_absences
from recurring.accounts.members import Member
from recurring.accounts.people import people_seen_by
from recurring.accounts.user import Household, User
from recurring.storage import bulk
from recurring.storage.db import session

Vacations = Mapping[int, Sequence[DaysAway]]
"""The vacations of each member who has an account, by the member's id."""


class OthersAway(NamedTuple):
    """A vacation of people who share a list with an account."""

    days: DaysAway
    names: list[str]
    is_going_too: bool
    """Whether the account is away for all that is left of it."""


def others_away(user: User, today: date) -> list[OthersAway]:
    """Returns the present and coming vacations of those who share a list with the account."""
    people = people_seen_by(user.id).values()
    names = {each.user_id: each.name for each in people if each.user_id not in (None, user.id)}
    if not names:
        return []
    query = sa.select(User.id, User.vacations).where(bulk.among(User.id, names)).order_by(User.id)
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


def is_away_throughout(vacations: Sequence[DaysAway], days: DaysAway) -> bool:
    """Returns whether one person's vacations cover every one of these days."""
    return sum(each.length for each in days_in_both(vacations, [days])) == days.length


def vacations_in(household: Household) -> Vacations:
    query = (
        sa.select(Member.id, User.vacations)
        .join(User, User.id == Member.user_id)
        .where(Member.household_id == household.id)
    )
    return {member_id: read_vacations(text) for member_id, text in session.execute(query)}


def with_absences(household: Household, vacations: Vacations) -> Calendar:
    """Returns the household's calendar, with these as its members' vacations.

    The household itself is on vacation only on the days when every one of them is away.
    """
    all_away: Sequence[DaysAway] = ()
    if vacations:
        all_away = reduce(days_in_both, vacations.values())
    calendar = household.calendar.with_days_away(all_away)
    return calendar._replace(absences=write_absences(vacations))


def days_in_both(one: Sequence[DaysAway], other: Sequence[DaysAway]) -> Sequence[DaysAway]:
    """Returns the stretches in which two people's vacations overlap."""
    return [
        DaysAway(max(mine.first, theirs.first), min(mine.last, theirs.last))
        for mine in one
        for theirs in other
        if mine.overlaps(theirs)
    ]
