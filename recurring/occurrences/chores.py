"""Tells chores from rare occurrences.

An occurrence is a "chore" if its rule has another within 7 days, and is "rare" otherwise. Vacations
and `missed: auto` skip chores, since another will come soon, but keep rare occurrences.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta

from recurring.schedule import Occurrence, Place, Schedule, latest
from recurring.schedule.latest import Series

_WEEK = timedelta(days=7)
# Under a week, even across a change of the clocks.
_LEAP = timedelta(days=6, hours=12)


def is_chore(each: Occurrence, schedule: Schedule, place: Place) -> bool:
    """Says whether the schedule's rule has another occurrence within a week after `each`.

    The schedule's end, season and exceptions are ignored. So the last day of a daily course is
    still a chore, although nothing follows it.
    """
    if schedule.waits_for_done:
        successor = Schedule(schedule.rule).after_done(each.at, schedule.where(place))
    else:
        successor = next(schedule.rhythm.after(each.at, place), None)
    return within_a_week(each, successor)


def rare_ones(
    schedule: Schedule, place: Place, series: Series, after: datetime, until: datetime
) -> Iterator[Occurrence]:
    """Yields the rare occurrences between two times, out of those that `series` generates."""
    for each in _before_a_gap(series, after, until):
        if not is_chore(each, schedule, place):
            yield each


def _before_a_gap(series: Series, after: datetime, until: datetime) -> Iterator[Occurrence]:
    """Yields the occurrences that have no successor within about a week: those that may be rare.

    It jumps almost a week at a time, so that a task for every minute costs no more than a daily
    one.
    """
    each = next(series(after), None)
    while each and each.at <= until:
        beyond = next(series(each.at + _LEAP), None)
        if within_a_week(each, beyond):
            each = beyond
            continue
        nearer = latest(series, 1, each.at, each.at + _LEAP)
        if nearer:
            each = nearer[0]
        else:
            yield each
            each = beyond


def within_a_week(each: Occurrence, successor: Occurrence | None) -> bool:
    return successor is not None and successor.wall - each.wall <= _WEEK
