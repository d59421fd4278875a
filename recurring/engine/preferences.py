"""Changing an account's settings, some of which move its tasks."""

from datetime import datetime
from typing import TypedDict, Unpack

from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.ownership import hold, owned
from recurring.accounts.user import User
from recurring.accounts.users import clean_holidays
from recurring.db import locked, session
from recurring.engine.travel import change_zone
from recurring.engine.visits import handle_all_due
from recurring.invalid import clean_choice
from recurring.tasks.next_run import follow_holidays
from recurring.tasks.task import Task


class Preferences(TypedDict, total=False):
    zone: str
    zone_fixed: bool
    date_format: str
    holidays: str | None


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


def _change_holidays(user: User, region: str | None, now: datetime) -> None:
    if region != user.holidays:
        handle_all_due(user, now)
        pending = owned(Task, user).where(Task.next_run_at > now)
        tasks = session.scalars(locked(pending)).all()
        user.holidays = region
        for task in tasks:
            follow_holidays(user, task, now)
