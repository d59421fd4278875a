"""Measures how rare a schedule is, so that Upcoming can put a birthday before the dishes."""

from datetime import date
from functools import lru_cache

from recurring.schedule import JUST, Place, Schedule, ScheduleError, start_of, stored
from recurring.schedule.clock_changes import DAY

# Each of these is a gap: the usual number of days from one day with an occurrence to the next.
EVERYDAY = 2
"""The longest gap of an everyday chore. Weekdays are everyday, and three days a week are not."""
WEEKLY = 7
ONE_OFF = 100
"""A to-do that does not repeat ranks after what is yearly, and before what is quarterly."""

_GAPS_MEASURED = 3


@lru_cache(maxsize=8192)
def gap_of(text: str, place: Place, first: date) -> float:
    """Returns the gap of a stored schedule, measured from the day `first`."""
    try:
        schedule = stored(text)
        place = schedule.where(place)
        if schedule.is_undated:
            return WEEKLY
        if schedule.waits_for_done:
            return _gap_after_done(schedule, place, first)
        # The last days of a daily course are no rarer than its first.
        return _average_gap(schedule.rhythm, place, first)
    except ScheduleError:
        return ONE_OFF


def _gap_after_done(schedule: Schedule, place: Place, first: date) -> float:
    following = Schedule(schedule.rule).after_done(start_of(first, place), place)
    if following is None:
        return ONE_OFF
    return (following.wall.date() - first).days


def _average_gap(schedule: Schedule, place: Place, first: date) -> float:
    """Returns the average of the next few gaps, or of as many as it takes to span a week."""
    start = _next_day(schedule, place, first)
    if start is None:
        return ONE_OFF
    day = start
    gaps = 0
    while gaps < _GAPS_MEASURED and (day - start).days < WEEKLY:
        following = _next_day(schedule, place, day + DAY)
        if following is None:
            return ONE_OFF
        day = following
        gaps += 1
    return (day - start).days / gaps


def _next_day(schedule: Schedule, place: Place, first: date) -> date | None:
    """Returns the first day with an occurrence, from `first` on."""
    each = next(schedule.after(start_of(first, place) - JUST, place), None)
    if each is None:
        return None
    return each.wall.date()
