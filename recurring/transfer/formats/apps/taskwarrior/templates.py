"""Turns a Taskwarrior template into a series with a schedule."""

import re

from recurring.i18n import _
from recurring.schedule import ScheduleError
from recurring.transfer.dates import as_iso, day_of
from recurring.transfer.formats.apps.taskwarrior.entries import Entry, local_value
from recurring.transfer.importing.starts import schedule_in
from recurring.transfer.items import Item, Source

_NAMED = {
    "daily": "day",
    "weekdays": "weekday",
    "weekly": "week",
    "sennight": "week",
    "biweekly": "2 weeks",
    "fortnight": "2 weeks",
    "monthly": "month",
    "bimonthly": "2 months",
    "quarterly": "3 months",
    "semiannual": "6 months",
    "annual": "year",
    "yearly": "year",
    "biannual": "2 years",
    "biyearly": "2 years",
    "hourly": "hour",
}
_UNITS = {
    "minutes": "min mins minute minutes",
    "hours": "h hr hrs hour hours",
    "days": "d day days",
    "weeks": "w wk wks week weeks",
    "months": "m mo mos mth mths mnths month months",
    "quarters": "q qtr qtrs qrtrs quarter quarters",
    "years": "y yr yrs year years",
}


def as_series(item: Item, entry: Entry, source: Source) -> Item:
    """Gives a template's item its schedule, and returns the item.

    The day and the hour come from the template's due date, since those of its children drift.
    """
    recur = str(entry.get("recur", ""))
    item.schedule_as_written = f"recur:{recur}"
    if not item.due:
        item.unreadable_because = _("It has no due date.")
        return item
    every = _period(recur.lower())
    if not every:
        item.unreadable_because = _("That period is not known.")
        return item
    item.schedule = f"every {every} starting {as_iso(item.due)}"
    if until := local_value(entry, "until", item.where, source):
        item.schedule += f" until {day_of(until)}"
    item.appear_as_early_each_time()
    # With no mask, no children exist yet, so the template's due date is the next to be done.
    item.due_is_owed = not entry.get("mask")
    item.shows_on = None
    return item


def has_ended(series: Item, entry: Entry, source: Source) -> bool:
    """Returns whether the series was completed, or has no occurrence left to do."""
    if entry.get("status") == "completed":
        return True
    until = local_value(entry, "until", series.where, source)
    if until is None:
        return False
    if day_of(until) < source.place.day_of(source.now):
        return True
    if series.due_is_owed:
        return False
    # Even before `until`, the last occurrence may have passed or been closed early. Parsing the
    # schedule without `until` as well tells that case from an unreadable schedule.
    endless = series.schedule.partition(" until")[0]
    return _has_dates_left(endless, source) and not _has_dates_left(series.schedule, source)


def _has_dates_left(schedule: str, source: Source) -> bool:
    try:
        schedule_in(schedule, None, source.place, source.now)
    except ScheduleError:
        return False
    return True


def _period(recur: str) -> str | None:
    """Returns a period such as "biweekly", "3wks" or "p2d" in our words, if it is known."""
    if iso := re.fullmatch(r"p([0-9]+)([dwmy])|pt([0-9]+)(h)", recur):
        recur = "".join(iso.groups(""))
    elif iso_minutes := re.fullmatch(r"pt([0-9]+)m", recur):
        recur = f"{iso_minutes[1]}min"
    if counted := re.fullmatch(r"([0-9]*)\s*([a-z]+)", recur):
        for unit, spellings in _UNITS.items():
            if counted[2] in spellings.split():
                return f"{counted[1] or 1} {unit}"
    return _NAMED.get(recur)
