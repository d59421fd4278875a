"""Changing an account's settings, some of which move its tasks."""

from datetime import date, datetime, time
from typing import TypedDict, Unpack

from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.user import User
from recurring.accounts.users import clean_holidays, clean_zone
from recurring.accounts.vacations import with_present_or_next
from recurring.invalid import clean_choice
from recurring.verbs.acting import begin
from recurring.verbs.calendars import follow_vacation, set_calendar
from recurring.verbs.lists.members import rename


class Preferences(TypedDict, total=False):
    name: str
    zone: str
    zone_fixed: bool
    date_format: str
    holidays: str | None
    away_from: date | None
    away_until: date | None
    summary_at: time | None


def change_preferences(user: User, now: datetime, **given: Unpack[Preferences]) -> None:
    # Ahead of the lock, since the first use of holidays takes half a second.
    holidays = clean_holidays(given.get("holidays"))
    begin(user, now)
    was = user.calendar
    calendar = was._replace(
        zone=clean_zone(given["zone"]) if "zone" in given else was.zone,
        holidays=holidays if "holidays" in given else was.holidays,
    )
    calendar = with_present_or_next(calendar, given, now)
    set_calendar(user, calendar, now)
    if was.vacations != user.vacations:
        follow_vacation(user, now)
    if "name" in given and given["name"] != user.name:
        rename(user, given["name"])
    if "date_format" in given:
        user.date_format = clean_choice("date_format", given["date_format"], DATE_FORMATS)
    user.zone_fixed = given.get("zone_fixed", user.zone_fixed)
    if "summary_at" in given:
        hour = given["summary_at"]
        user.summary_at = None if hour is None else time(hour.hour, hour.minute)
