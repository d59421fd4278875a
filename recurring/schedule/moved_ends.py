"""Adjusts a schedule's start and end, when new holidays move its first or last day across them.

In this module `was` is the place with the old holidays, and `place` the one with the new.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time

from recurring.schedule.bounds import END_OF_DAY
from recurring.schedule.clock_changes import DAY
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.kinds.rule import LONGEST_SHIFT
from recurring.schedule.month_day import days_in_month
from recurring.schedule.phase import starting_at
from recurring.schedule.place import Place
from recurring.schedule.schedule import Schedule
from recurring.schedule.shifts import SLIP, shifted


def keeping_its_ends(
    schedule: Schedule, was: Place, place: Place, only_its_start: bool = False
) -> Schedule:
    """Returns the schedule with bounds that keep its first and last occurrences in `place`.

    A series of paydays then begins with the same payday as before, and loses none at its end.
    """
    rule = schedule.rule
    # A rule that only shifts to a workday needs nothing, since bounds apply before the shift.
    if not (isinstance(rule, CalendarRule) and (rule.names_workdays or rule.offset)):
        return schedule
    adjusted = schedule
    if not only_its_start:
        until = _new_end(schedule, was, place)
        adjusted = replace(schedule, bounds=replace(schedule.bounds, until=until))

    start = schedule.bounds.start
    if start is None:
        return adjusted
    old_first = next(_days(schedule, start.date(), was), None)
    if old_first is None:
        return adjusted
    new_first = _moved(schedule, old_first, was, place)
    # A start that was partway through the first day is partway through the new first day too.
    hour = start.time() if start.date() == old_first else time()
    has_wrong_first = new_first != next(_days(adjusted, start.date(), place), None)
    hour_must_move = new_first != old_first and hour != time()
    if has_wrong_first or hour_must_move:
        return starting_at(adjusted, datetime.combine(new_first, hour))
    return adjusted


def _new_end(schedule: Schedule, was: Place, place: Place) -> datetime | None:
    """Returns the schedule's end, made later if its last day has moved beyond it."""
    until = schedule.bounds.until
    if until is None:
        return None
    old_last = max(_days(schedule, until.date() - LONGEST_SHIFT, was), default=None)
    if old_last is None:
        return until
    new_last = _moved(schedule, old_last, was, place)
    if new_last <= until.date():
        return until
    # An end that was partway through the last day is partway through the new last day too.
    hour = until.time() if until.date() == old_last else END_OF_DAY
    return datetime.combine(new_last, hour)


def same_workday(schedule: Schedule, day: date, was: Place, place: Place) -> date | None:
    """Returns the day that corresponds to `day` under the new holidays.

    Returns None unless the rule slips, or names workdays or has an offset with no shift. The
    nearest day would be wrong: the 15th workday may move to where the 16th was.
    """
    rule = schedule.rule
    if not isinstance(rule, CalendarRule):
        return None
    if rule.shift == SLIP:
        return _slipped_anew(schedule, day, was, place)
    if (rule.names_workdays or rule.offset) and not rule.shift:
        return _moved(schedule, day, was, place)
    return None


def has_slipped(schedule: Schedule, day: date, place: Place) -> bool:
    """Returns whether the schedule names this day, and a holiday has put it off to the next."""
    rule = schedule.rule
    if not isinstance(rule, CalendarRule) or rule.shift != SLIP:
        return False
    return next(_days(schedule, day, place), None) == day and shifted(day, SLIP, place) != day


def _slipped_anew(schedule: Schedule, day: date, was: Place, place: Place) -> date:
    """Returns where the named day that came on `day` in `was` comes in `place`."""
    named = next(_days(schedule, day - DAY, was), day)
    if shifted(named, SLIP, was) != day:
        named = day
    return shifted(_moved(schedule, named, was, place), SLIP, place)


def _days(schedule: Schedule, since: date, place: Place) -> Iterator[date]:
    assert isinstance(schedule.rule, CalendarRule)
    return schedule.bounds.days(schedule.rule.days(place, schedule.bounds), since, place)


def _moved(schedule: Schedule, day: date, was: Place, place: Place) -> date:
    """Returns the day in `place` that corresponds to one of the schedule's days in `was`."""
    rule = schedule.rule
    assert isinstance(rule, CalendarRule)
    named = day
    if rule.offset:
        named, _ = next(rule.moves(day, was, schedule.bounds.counted_from))
    if rule.names_workdays:
        # The month's days correspond by their order, as long as it still has as many.
        old_days = days_in_month(rule.month_days, named.year, named.month, was)
        new_days = days_in_month(rule.month_days, named.year, named.month, place)
        if len(old_days) == len(new_days):
            named = new_days[old_days.index(named)]
    if rule.offset:
        return rule.offset_from(named, place)
    return named
