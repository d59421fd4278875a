"""Weeks by their ISO 8601 number. Week 1 has the year's first Thursday, and some years have 53."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta

from recurring.schedule import words
from recurring.schedule.days import HORIZON, monday_of

ALL_WEEKS = frozenset(range(1, 54))
ODD_WEEKS = frozenset(range(1, 54, 2))
EVEN_WEEKS = ALL_WEEKS - ODD_WEEKS
_WEEK = timedelta(weeks=1)


def week_number(day: date) -> int:
    return day.isocalendar().week


def next_week_of(weeks: frozenset[int], since: date) -> date:
    """Returns the Monday of the first of these weeks that is not over on `since`."""
    monday = monday_of(since)
    while week_number(monday) not in weeks:
        monday += _WEEK
    return monday


def in_weeks(
    weeks: frozenset[int], days: Callable[[date], Iterator[date]], since: date
) -> Iterator[date]:
    """Yields those of a rule's days that are in these weeks, and jumps over the other weeks."""
    while since <= HORIZON:
        for day in days(since):
            if week_number(day) not in weeks:
                since = next_week_of(weeks, day)
                break
            yield day
        else:
            return


def name_weeks(weeks: frozenset[int]) -> str:
    """Returns words that the grammar reads back, such as "even weeks" or "weeks 2 and 12"."""
    if weeks == EVEN_WEEKS:
        return "even weeks"
    if weeks == ODD_WEEKS:
        return "odd weeks"
    noun = "week" if len(weeks) == 1 else "weeks"
    return f"{noun} {words.listing(words.spans(weeks, str))}"
