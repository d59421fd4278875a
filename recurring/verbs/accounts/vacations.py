"""Planning, changing and cancelling an account's vacations."""

from datetime import date, datetime

from recurring.accounts.calendar import Calendar, DaysAway, read_vacations, write_vacations
from recurring.accounts.ownership import lock
from recurring.accounts.user import User
from recurring.accounts.vacations import (
    PLANNED_LIMIT,
    Moved,
    clean_days_away,
    with_vacation,
    without_vacation,
)
from recurring.invalid import Missing
from recurring.verbs.accounts.sitters import follow_vacations
from recurring.verbs.acting import begin
from recurring.verbs.calendars import set_calendar


def draft(
    user: User, first: date | None, last: date | None, now: datetime, instead_of: date | None = None
) -> tuple[DaysAway, Calendar]:
    """Validates a vacation without saving it. Returns its days and the calendar that includes it.

    The days take in any vacation that they overlap.
    When a vacation is being edited, `instead_of` is its old first day.
    """
    days = clean_days_away(first, last, user.calendar.today(now))
    calendar = user.calendar
    if instead_of:
        calendar = without_vacation(calendar, instead_of)
    return days.joined_to(calendar.days_away), with_vacation(calendar, days, now)


def plan(
    user: User, first: date | None, last: date | None, now: datetime, instead_of: date | None = None
) -> DaysAway:
    """Plans a vacation, joined to any that it overlaps."""
    begin(user, now)
    days, calendar = draft(user, first, last, now, instead_of)
    old = next((each for each in user.calendar.days_away if each.first == instead_of), None)
    given = clean_days_away(first, last, user.calendar.today(now))
    _save(user, calendar, now, Moved(old, given) if old else None)
    return days


def join(user: User, first: date | None, last: date | None, now: datetime) -> DaysAway:
    """Plans what is left of someone else's vacation."""
    today = user.calendar.today(now)
    return plan(user, max(first or today, today), last, now)


def stay_home(user: User, first: date | None, last: date | None, now: datetime) -> None:
    """Notes that the account is not going on someone else's vacation, so that it is not asked."""
    lock(user)
    today = user.calendar.today(now)
    _note_staying(user, clean_days_away(first, last, today), today)


def _note_staying(user: User, days: DaysAway, today: date) -> None:
    still_to_come = [each for each in read_vacations(user.staying_home) if each.last >= today]
    others = [each for each in still_to_come if each != days][: PLANNED_LIMIT - 1]
    user.staying_home = write_vacations([*others, days])


def cancel(user: User, first: date, now: datetime) -> DaysAway:
    """Cancels the vacation that starts on `first`, or ends it now if it has already begun."""
    begin(user, now)
    days = next((each for each in user.calendar.planned(now) if each.first == first), None)
    if days is None:
        raise Missing
    _save(user, without_vacation(user.calendar, first), now)
    today = user.calendar.today(now)
    if days.covers(today):
        # Someone who has come home early must not be asked to join those who are still away.
        _note_staying(user, days, today)
    return days


def _save(user: User, calendar: Calendar, now: datetime, moved: Moved | None = None) -> None:
    set_calendar(user, calendar, now)
    follow_vacations(user, now, moved)
