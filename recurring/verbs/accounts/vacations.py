"""Planning, changing and cancelling an account's vacations."""

from datetime import date, datetime

from recurring.accounts.calendar import Calendar, DaysAway
from recurring.accounts.user import User
from recurring.accounts.vacations import clean_days_away, with_vacation, without_vacation
from recurring.invalid import Missing
from recurring.verbs.accounts.sitters import follow_vacations
from recurring.verbs.acting import begin
from recurring.verbs.calendars import set_calendar


def draft(
    user: User, first: date | None, last: date | None, now: datetime, instead_of: date | None = None
) -> tuple[DaysAway, Calendar]:
    """Validates a vacation without saving it. Returns its days and the calendar that includes it.

    When a vacation is being edited, `instead_of` is its old first day.
    """
    days = clean_days_away(first, last, user.calendar.today(now))
    calendar = user.calendar
    if instead_of:
        calendar = without_vacation(calendar, instead_of)
    return days, with_vacation(calendar, days, now)


def plan(
    user: User, first: date | None, last: date | None, now: datetime, instead_of: date | None = None
) -> DaysAway:
    """Plans a vacation, in place of any that it overlaps."""
    begin(user, now)
    days, calendar = draft(user, first, last, now, instead_of)
    moved = {each: days for each in user.calendar.days_away if each.first == instead_of}
    _save(user, calendar, now, moved)
    return days


def join(user: User, first: date | None, last: date | None, now: datetime) -> DaysAway:
    """Plans what is left of someone else's vacation, and takes in any that it overlaps."""
    begin(user, now)
    today = user.calendar.today(now)
    left = clean_days_away(max(first or today, today), last, today)
    joined = [left, *(each for each in user.calendar.days_away if each.overlaps(left))]
    days, calendar = draft(
        user, min(each.first for each in joined), max(each.last for each in joined), now
    )
    _save(user, calendar, now)
    return days


def cancel(user: User, first: date, now: datetime) -> DaysAway:
    """Cancels the vacation that starts on `first`, or ends it now if it has already begun."""
    begin(user, now)
    days = next((each for each in user.calendar.planned(now) if each.first == first), None)
    if days is None:
        raise Missing
    _save(user, without_vacation(user.calendar, first), now)
    return days


def _save(
    user: User, calendar: Calendar, now: datetime, moved: dict[DaysAway, DaysAway] | None = None
) -> None:
    set_calendar(user, calendar, now)
    follow_vacations(user, now, moved)
