"""Changing an account's settings, some of which move its tasks."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import TypedDict, Unpack

from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.logins import Login
from recurring.accounts.ownership import hold, owned
from recurring.accounts.user import User
from recurring.accounts.users import clean_holidays, clean_zone
from recurring.db import locked, session
from recurring.engine.catch_up import handle_all_due
from recurring.invalid import Invalid, clean_choice
from recurring.schedule import ScheduleError
from recurring.tasks.next_run import follow_holidays, keep_local_time
from recurring.tasks.task import Task


class Preferences(TypedDict, total=False):
    zone: str
    zone_fixed: bool
    date_format: str
    holidays: str | None
    away_from: date | None
    away_until: date | None


def change_preferences(user: User, now: datetime, **given: Unpack[Preferences]) -> None:
    hold(user)
    if "date_format" in given:
        user.date_format = clean_choice("date_format", given["date_format"], DATE_FORMATS)
    if "zone_fixed" in given:
        user.zone_fixed = given["zone_fixed"]
    if "zone" in given:
        change_zone(user, given["zone"], now)
    if "holidays" in given:
        _change_holidays(user, clean_holidays(given["holidays"]), now)
    if given.keys() & {"away_from", "away_until"}:
        _change_vacation(user, given, now)


def _change_vacation(user: User, given: Preferences, now: datetime) -> None:
    last = given.get("away_until", user.away_until)
    # A vacation that is over lends its first day to no other.
    goes_on = last and user.away_until and user.away_until >= user.today(now)
    first = given.get("away_from", user.away_from if goes_on else None)
    if (first, last) != (user.away_from, user.away_until):
        plan_vacation(user, first, last, now)


def _change_holidays(user: User, region: str | None, now: datetime) -> None:
    if region != user.holidays:
        handle_all_due(user, now)
        pending = owned(Task, user).where(Task.next_run_at > now)
        tasks = session.scalars(locked(pending)).all()
        user.holidays = region
        for task in tasks:
            follow_holidays(user, task, now)


def change_zone(user: User, zone: str, now: datetime) -> None:
    zone = clean_zone(zone)
    hold(user)
    if zone == user.zone:
        return
    # What came due in the old zone keeps the old zone's dates.
    handle_all_due(user, now)
    waking = session.scalars(locked(owned(Task, user).where(Task.wake_at.is_not(None)))).all()
    user.zone, user.previous_zone = zone, None
    for task in waking:
        # A tick stops a task that cannot be worked out, with its reason.
        with suppress(ScheduleError):
            keep_local_time(user, task, now)


def report_zone(login: Login, zone: str, now: datetime) -> None:
    """Only a browser that has itself moved changes the zone, so two devices do not fight."""
    zone, user = clean_zone(zone), login.user
    if zone == login.zone:
        return
    hold(user)
    login.zone = zone
    if zone != user.zone and not user.zone_fixed:
        previous = user.zone
        change_zone(user, zone, now)
        user.previous_zone = previous


def undo_zone_change(user: User, now: datetime) -> None:
    hold(user)
    if user.previous_zone:
        change_zone(user, user.previous_zone, now)


LONGEST = timedelta(days=2 * 366)


def plan_vacation(user: User, first: date | None, last: date | None, now: datetime) -> None:
    """The caller holds the user. With no `first` it starts now; with no `last` there is none."""
    today = user.today(now)
    if first and not last:
        raise Invalid("away_until", "Give the last day too: a vacation ends by itself.")
    if last and last < today:
        first = last = None
    if last:
        first = first or today
        if last < first:
            raise Invalid("away_until", "The last day cannot be before the first.")
        if last - first > LONGEST or last.year >= 2200:
            raise Invalid("away_until", "A vacation can last two years at most, and end by 2199.")

    handle_all_due(user, now)
    if current := user.vacation():
        # Those that it set aside would sleep until its old end, or appear later than they should.
        set_aside = (Task.wake_at == current.end) | (Task.days_early > 0)
        for task in session.scalars(locked(owned(Task, user).where(set_aside))):
            if task.pending:
                task.set_next_run(task.pending, user.place(task.zone), task.next_run_owed)
        if current.covers(now) and not (first and first <= today):
            user.returned_at = now
            handle_all_due(user, now, vacation_ends=now)
    user.away_from, user.away_until = first, last
