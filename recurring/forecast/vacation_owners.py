"""Works out the calendars of an account and its households, with a vacation and without it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from recurring.accounts.absences import (
    attendance_in,
    days_in_both,
    does_work_go_on,
    is_away_throughout,
    residents_among,
    with_absences,
)
from recurring.accounts.calendar import Calendar, DaysAway
from recurring.accounts.members import households_of
from recurring.accounts.user import User
from recurring.accounts.vacations import without_vacation
from recurring.engine.claimed import Claimed
from recurring.schedule.kinds.quota import Period
from recurring.tasks.roster import roster_of


class OwnerCalendars(NamedTuple):
    """The calendar of the account or a household, without the vacation (`home`) and with it."""

    home: Calendar
    away: Calendar
    member_id: int | None = None
    others: Collection[int] = ()
    """The other members who have accounts."""
    staying: Collection[int] = ()
    """Those who keep the household at home on some of the vacation's days."""
    has_staff: bool = False
    """Whether a member who can only tick is there on some of those days, or it has opening days."""


def owner_calendars(user: User, away: Calendar, days: DaysAway) -> dict[int, OwnerCalendars]:
    """Returns the account and each of its households, by id."""
    staying = without_vacation(away, days.first)
    found = {user.id: OwnerCalendars(staying, away)}
    households = households_of(user)
    attendance = attendance_in([each.id for each in households])
    for household in households:
        members = attendance[household.id]
        [mine] = (each for each in members if each.user_id == user.id)
        rest = [each for each in members if each is not mine]
        mine_at_home = mine._replace(vacations=staying.days_away)
        mine_gone = mine._replace(vacations=away.days_away)
        others = [each.member_id for each in rest if each.has_account]
        not_going = [
            each.member_id
            for each in residents_among(members)
            if each is not mine and not is_away_throughout(each.days_away, days)
        ]
        staff = (each for each in rest if each.has_account and not each.writes)
        has_staff = any(not is_away_throughout(each.days_away, days) for each in staff)
        found[household.id] = OwnerCalendars(
            home=with_absences(household.calendar, [*rest, mine_at_home]),
            away=with_absences(household.calendar, [*rest, mine_gone]),
            member_id=mine.member_id,
            others=others,
            staying=() if does_work_go_on(members) else not_going,
            has_staff=has_staff or mine.pattern is not None,
        )
    return found


def days_dropped(task: Claimed, owner: OwnerCalendars, days: DaysAway) -> Sequence[DaysAway]:
    """Returns the parts of the vacation in which the task's chores are dropped."""
    roster = roster_of(task, owner.away)
    if roster is None or not roster.has_own_days_off:
        # A shared list drops chores only on the days when all of its members have left.
        return days_in_both(owner.away.days_away, [days])
    dropped = [day for day in Period(*days).days() if roster.drops(day)]
    return [DaysAway(dropped[0], dropped[-1])] if dropped else []
