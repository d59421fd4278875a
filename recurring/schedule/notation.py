"""The two ways of writing a schedule's dates and times: for storing, and for a person."""

from collections.abc import Callable
from datetime import date, time
from typing import NamedTuple

from recurring.i18n import dates
from recurring.schedule.words import month_name


class Notation(NamedTuple):
    time: Callable[[time], str]
    date: Callable[[date], str]
    day_of_year: Callable[[int, int], str]
    """Takes a month and a day."""


def _stored_time(moment: time) -> str:
    return moment.isoformat("minutes")


def _stored_day_of_year(month: int, day: int) -> str:
    return f"{day} {month_name(month)}"


CANONICAL = Notation(_stored_time, date.isoformat, _stored_day_of_year)
"""For canonical text, which is the same whoever reads it."""
FOR_READER = Notation(dates.clock_time, dates.long_date, dates.day_of_year)
