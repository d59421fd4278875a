"""What its members' vacations make of a household's calendar."""

from collections.abc import Mapping, Sequence
from functools import reduce

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar, DaysAway, read_vacations, write_absences
from recurring.accounts.members import Member
from recurring.accounts.user import Household, User
from recurring.storage.db import session

Vacations = Mapping[int, Sequence[DaysAway]]
"""Those of each member who has an account."""


def vacations_in(household: Household) -> Vacations:
    query = sa.select(Member.id, User.vacations)
    query = query.join(User, User.id == Member.user_id).where(Member.household_id == household.id)
    return {id: read_vacations(text) for id, text in session.execute(query)}


def with_absences(household: Household, vacations: Vacations) -> Calendar:
    """Returns its calendar, on vacation only on the days when every member with an account is."""
    all_away = reduce(days_in_both, vacations.values()) if vacations else ()
    calendar = household.calendar.with_days_away(all_away)
    return calendar._replace(absences=write_absences(vacations))


def days_in_both(one: Sequence[DaysAway], other: Sequence[DaysAway]) -> Sequence[DaysAway]:
    return [
        DaysAway(max(mine.first, theirs.first), min(mine.last, theirs.last))
        for mine in one
        for theirs in other
        if mine.overlaps(theirs)
    ]
