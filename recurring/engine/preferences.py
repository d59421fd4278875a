"""Changing an account's settings, some of which move its tasks."""

from datetime import date, datetime
from typing import TypedDict, Unpack

from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.ownership import hold, owned
from recurring.accounts.user import User
from recurring.accounts.users import clean_holidays
from recurring.db import locked, session
from recurring.engine.travel import change_zone
from recurring.engine.vacations import plan_vacation
from recurring.engine.visits import handle_all_due
from recurring.invalid import clean_choice
from recurring.tasks.next_run import follow_holidays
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
