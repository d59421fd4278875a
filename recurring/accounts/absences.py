"""Works out a household's calendar from its members' vacations."""

from collections.abc import Mapping, Sequence
from functools import reduce

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar, DaysAway, read_vacations, write_absences
from recurring.accounts.members import Member
from recurring.accounts.user import Household, User
from recurring.storage.db import session

Vacations = Mapping[int, Sequence[DaysAway]]
"""The vacations of each member who has an account, by the member's id."""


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
