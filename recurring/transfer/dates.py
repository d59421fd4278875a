"""Parsing and converting the due dates in imported files.

A "wall" time is a naive datetime: the time that a local clock shows.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

from recurring.i18n import _, reader
from recurring.schedule import (
    JUST,
    Here,
    Occurrence,
    Place,
    Schedule,
    ScheduleError,
    start_of,
    understand,
    wall_of,
)

# Other apps use dates outside this range to mean “no date” or “some day”.
REAL_YEARS = range(1971, 2200)
# A date outside this range is treated as one that cannot be read.
READABLE_YEARS = range(1901, 2299)
_SPREADSHEET_DAY_0 = date(1899, 12, 30)


def date_order_of(texts: Iterable[str]) -> str | None:
    """Returns "dmy" or "mdy" if a column's dates reveal their order, and otherwise None.

    For example, 25/12 can only be day first.
    """
    orders = set()
    for text in texts:
        numbers = re.match(r"([0-9]{1,2})[/.-]([0-9]{1,2})(?![0-9])", text)
        if numbers is None:
            continue
        if int(numbers[1]) > 12:
            orders.add("dmy")
        elif int(numbers[2]) > 12:
            orders.add("mdy")
    if len(orders) == 1:
        return orders.pop()
    return None


def due_in(text: str, place: Place, now: datetime, language: str | None = None) -> date | datetime:
    """Parses a date or a local time. Raises ScheduleError unless the text is a single date."""
    return _due_in(text, place, now, language or reader().language)


@lru_cache(maxsize=4096)
def _due_in(text: str, place: Place, now: datetime, language: str) -> date | datetime:
    if re.fullmatch("1[0-9]{9}([0-9]{3})?", text):
        # An app stores an instant as seconds or milliseconds since 1970. This comes first, since
        # some of these would pass for an ISO date with no hyphens.
        return wall_of(datetime.fromtimestamp(int(text[:10]), UTC), place.zone).replace(second=0)
    with suppress(ValueError):
        return date.fromisoformat(text)
    with suppress(ValueError, OverflowError):
        found = datetime.fromisoformat(text)
        if found.tzinfo:
            return wall_of(found, place.zone)
        return found
    if re.fullmatch("[3-6][0-9]{4}", text):
        # A spreadsheet stores a date as a count of days, and sometimes saves it as that.
        return _SPREADSHEET_DAY_0 + timedelta(int(text))
    with suppress(ValueError):
        # Excel writes dates as 25-Mar-26.
        return datetime.strptime(text, "%d-%b-%y").date()
    # In a file, a date with no year is the nearest such date, even if it has passed.
    half_a_year_ago = start_of(place.day_of(now) - timedelta(182), place)
    here = Here(place, now, half_a_year_ago, looks_back=True, language=language)
    schedule = understand(text, here)
    if not schedule.is_once:
        raise ScheduleError(_("That is not one date."))
    return due_of(schedule, place)


def due_of(once: Schedule, place: Place) -> date | datetime:
    """Returns the date or local time of a one-off schedule."""
    wall = wall_of(next(once.all(place)).at, place.zone)
    if once.rule.whole_day:
        return wall.date()
    return wall


def day_of(when: date | datetime) -> date:
    if isinstance(when, datetime):
        return when.date()
    return when


def as_wall(when: date | datetime) -> datetime:
    """Returns a local time as it is, and a date as its midnight."""
    if isinstance(when, datetime):
        return when
    return datetime.combine(when, time())


def as_stamp(when: date | datetime) -> str:
    """Returns a date or a local time as iCalendar writes it, to the minute."""
    if isinstance(when, datetime):
        return f"{when:%Y%m%dT%H%M00}"
    return f"{when:%Y%m%d}"


def as_iso(when: date | datetime) -> str:
    """Returns a date or a local time in ISO 8601, to the minute."""
    return when.isoformat()[: len("2026-03-09T07:30")]


def first_from(schedule: Schedule, day: date, place: Place) -> Occurrence | None:
    """Returns the schedule's first occurrence on `day` or later."""
    return next(schedule.after(start_of(day, place) - JUST, place), None)
