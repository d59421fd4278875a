"""Parsing an item's schedule, with the start date given by the file or by the user.

A schedule such as "every 2 weeks" needs a start to say which weeks it falls in.
"""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import islice

from recurring.schedule import Here, Place, Schedule, ScheduleError, read, understand
from recurring.schedule.icalendar.reading import is_icalendar
from recurring.transfer.dates import as_iso, as_stamp

# `needs_a_start` tries starts this much earlier. For any interval of days, weeks, months or years,
# at least one of them gives different dates.
_EARLIER = [timedelta(days) for days in (1, 3, 7, 31, 366)]
_OWN_START = re.compile(r"(?i)DTSTART|\b(starting|counting from) \d{4}-")


def schedule_in(text: str, start: date | datetime | None, place: Place, now: datetime) -> Schedule:
    """Returns the schedule in the text, counted from `start` unless it has its own."""
    if start and not _OWN_START.search(text):
        with suppress(ScheduleError):
            return read(_starting(text, start), place, now)
    schedule = understand(text, Here(place, now, now))
    if start and not schedule.is_once and needs_a_start(text, place, now):
        # Retry, and let the error propagate. Otherwise the schedule would silently count from
        # today.
        return read(_starting(text, start), place, now)
    return schedule if schedule.is_once else read(schedule.text, place, now)


def needs_a_start(text: str, place: Place, now: datetime) -> bool:
    """Returns whether the schedule's dates depend on the day on which it was written."""
    if _OWN_START.search(text):
        return False
    schedule = understand(text, Here(place, now, now))
    for earlier in _EARLIER:
        with suppress(ScheduleError):
            other = understand(text, Here(place, now, now - earlier))
            if other == schedule or other.bounds.until != schedule.bounds.until:
                continue
            if schedule.waits_for_done or schedule.bounds.count:
                return True
            from_today = list(islice(schedule.after(now, place), 2))
            from_earlier = list(islice(other.after(now, place), 2))
            if from_today != from_earlier:
                return True
    return False


def _starting(text: str, start: date | datetime) -> str:
    if is_icalendar(text):
        return f"DTSTART:{as_stamp(start)} {text}"
    return f"{text} starting {as_iso(start)}"
