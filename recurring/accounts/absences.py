"""What its members' vacations make of a household's calendar."""

from collections.abc import Mapping
from datetime import date

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar, write_absences
from recurring.accounts.members import Member
from recurring.accounts.user import Household, User
from recurring.db import session

Vacations = Mapping[int, tuple[date | None, date | None]]
"""The first and last day, for each member with an account."""


def vacations_in(household: Household) -> Vacations:
    query = sa.select(Member.id, User.away_from, User.away_until)
    query = query.join(User, User.id == Member.user_id).where(Member.household_id == household.id)
    return {id: (first, last) for id, first, last in session.execute(query)}


def with_absences(household: Household, vacations: Vacations) -> Calendar:
    """It is on vacation only on the days when every member with an account is."""
    away = {id: (first, last) for id, (first, last) in vacations.items() if first and last}
    calendar = household.calendar._replace(
        away_from=None, away_until=None, absences=write_absences(away)
    )
    if not away or len(away) < len(vacations):
        return calendar
    first, last = max(each[0] for each in away.values()), min(each[1] for each in away.values())
    return calendar._replace(away_from=first, away_until=last) if first <= last else calendar
