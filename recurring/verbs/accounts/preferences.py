"""Changing an account's settings, some of which move its tasks."""

from datetime import date, datetime, time
from typing import TypedDict, Unpack

from recurring.accounts.calendar import WEEK_STARTS
from recurring.accounts.date_formats import DATE_FORMATS
from recurring.accounts.user import User
from recurring.accounts.users import clean_clock, clean_holidays, clean_zone
from recurring.accounts.vacations import with_present_or_next
from recurring.i18n import LANGUAGES
from recurring.invalid import clean_choice
from recurring.verbs.accounts.sitters import follow_vacations
from recurring.verbs.acting import begin
from recurring.verbs.calendars import set_calendar
from recurring.verbs.lists.members import rename


class Preferences(TypedDict, total=False):
    name: str
    language: str
    zone: str
    zone_fixed: bool
    date_format: str
    week_starts: str
    clock: int | str
    holidays: str | None
    away_from: date | None
    away_until: date | None
    summary_at: time | None


def change_preferences(user: User, now: datetime, **given: Unpack[Preferences]) -> None:
    # This comes before the lock, since the first use of holidays takes half a second.
    holidays = clean_holidays(given.get("holidays"))
    begin(user, now)
    old_calendar = user.calendar
    calendar = old_calendar
    if "zone" in given:
        calendar = calendar._replace(zone=clean_zone(given["zone"]))
    if "holidays" in given:
        calendar = calendar._replace(holidays=holidays)
    if "week_starts" in given:
        week_starts = clean_choice("week_starts", given["week_starts"], WEEK_STARTS)
        calendar = calendar._replace(week_starts=week_starts)
    calendar, moved = with_present_or_next(calendar, given, now)
    set_calendar(user, calendar, now)
    if old_calendar.vacations != user.vacations:
        follow_vacations(user, now, moved)
    if "name" in given and given["name"] != user.name:
        rename(user, given["name"])
    if "date_format" in given:
        user.date_format = clean_choice("date_format", given["date_format"], DATE_FORMATS)
    if "clock" in given:
        user.clock = clean_clock(given["clock"])
    if "language" in given:
        user.language = clean_choice("language", given["language"], LANGUAGES)
    if given.keys() & {"clock", "language", "week_starts"}:
        user.was_offered_formats = True
    user.zone_fixed = given.get("zone_fixed", user.zone_fixed)
    if "summary_at" in given:
        hour = given["summary_at"]
        user.summary_at = None if hour is None else time(hour.hour, hour.minute)
