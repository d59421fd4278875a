"""A series' start and end, when new holidays move its first or last day across them."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time

from recurring.schedule.bounds import END_OF_DAY
from recurring.schedule.kinds.calendar import Calendar
from recurring.schedule.kinds.rule import LONGEST_SHIFT
from recurring.schedule.month_day import days_in_month
from recurring.schedule.phase import starting_at
from recurring.schedule.place import Place
from recurring.schedule.schedule import Schedule


def keeping_its_ends(
    schedule: Schedule, was: Place, place: Place, only_its_start: bool = False
) -> Schedule:
    """It begins with the same payday as it did, and loses none at its end."""
    rule = schedule.rule
    # A day that only shifts to a workday is judged where it was named.
    if not (isinstance(rule, Calendar) and (rule.names_workdays or rule.offset)):
        return schedule
    start, until = schedule.bounds.start, schedule.bounds.until
    if (
        until
        and not only_its_start
        and (last := max(_days(schedule, until.date() - LONGEST_SHIFT, was), default=None))
    ):
        to, is_cut = _moved(schedule, last, was, place), until.date() == last
        if to > until.date():
            until = datetime.combine(to, until.time() if is_cut else END_OF_DAY)
    kept = replace(schedule, bounds=replace(schedule.bounds, until=until))
    if start and (first := next(_days(schedule, start.date(), was), None)):
        hour = start.time() if start.date() == first else time()
        to = _moved(schedule, first, was, place)
        if to != next(_days(kept, start.date(), place), None) or (to != first and hour != time()):
            return starting_at(kept, datetime.combine(to, hour))
    return kept


def same_workday(schedule: Schedule, day: date, was: Place, place: Place) -> date | None:
    """Returns where new holidays put one of the schedule's days, if its rule counts workdays.

    The nearest day will not do: the 15th workday may move to where the 16th was.
    """
    rule = schedule.rule
    if isinstance(rule, Calendar) and (rule.names_workdays or rule.offset) and not rule.shift:
        return _moved(schedule, day, was, place)
    return None


def _days(schedule: Schedule, since: date, place: Place) -> Iterator[date]:
    assert isinstance(schedule.rule, Calendar)
    return schedule.bounds.days(schedule.rule.days(place, schedule.bounds), since, place)


def _moved(schedule: Schedule, day: date, was: Place, place: Place) -> date:
    rule = schedule.rule
    assert isinstance(rule, Calendar)
    named = next(rule.moves(day, was, schedule.bounds.counted_from))[0] if rule.offset else day
    if rule.names_workdays:
        old, new = (
            sorted(days_in_month(rule.month_days, named.year, named.month, each))
            for each in (was, place)
        )
        named = new[old.index(named)] if len(old) == len(new) else named
    return rule.offset_from(named, place) if rule.offset else named
