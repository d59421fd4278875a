"""Writes a schedule's text for a person to edit."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from recurring.i18n import reader
from recurring.schedule import Here, Place, ScheduleError, understand
from recurring.schedule.languages import table_for
from recurring.schedule.words import MONTHS

_MONTH = "|".join(MONTHS)
# A title in quotes is matched too, so that a time or a date inside it is left alone.
_TIME = re.compile(r'"[^"]*"|\b(?P<hour>[01][0-9]|2[0-3]):(?P<minute>[0-5][0-9])\b')
_DATE = re.compile(rf'"[^"]*"|\b(?P<day>[0-9]{{1,2}}) (?P<month>{_MONTH})\b')


def in_readers_words(text: str, place: Place, now: datetime) -> str:
    """Returns the text with "8pm" for "20:00" and "May 3" for "3 May", if the reader writes so.

    A reader of another language gets the schedule's description. The text stays as it is unless
    the new words read back as the same schedule.
    """
    here = Here(place, now, now)
    for reworded in _rewordings(text, here):
        with suppress(ScheduleError):
            if reworded != text and understand(reworded, here) == understand(text, here):
                return reworded
    return text


def _rewordings(text: str, here: Here) -> Iterator[str]:
    if table_for():
        with suppress(ScheduleError):
            yield understand(text, here).summary(here.place)
    if reader().clock == 12:
        text = _TIME.sub(_in_twelve_hours, text)
    if reader().is_month_first:
        text = _DATE.sub(_with_month_first, text)
    yield text


def _with_month_first(found: re.Match[str]) -> str:
    if not found["day"]:
        return found[0]
    return f"{found['month']} {found['day']}"


def _in_twelve_hours(found: re.Match[str]) -> str:
    if not found["hour"]:
        return found[0]
    hour = int(found["hour"])
    half = "am" if hour < 12 else "pm"
    if found["minute"] == "00":
        return f"{hour % 12 or 12}{half}"
    return f"{hour % 12 or 12}:{found['minute']}{half}"
