"""Fixing where a new schedule starts, so that it means the same ever after."""

from dataclasses import replace
from datetime import date, datetime, time
from typing import NamedTuple

from recurring.schedule.clock_changes import DAY, earliest_wall, resolve
from recurring.schedule.days import monday_of, nearest_workday
from recurring.schedule.errors import NEVER, ScheduleError
from recurring.schedule.kinds.calendar import Calendar
from recurring.schedule.kinds.elapsed import Elapsed, with_offset
from recurring.schedule.kinds.rule import LONGEST_SHIFT, MIDNIGHT, Rule
from recurring.schedule.month_day import days_in_month
from recurring.schedule.place import Place
from recurring.schedule.schedule import Schedule


class Here(NamedTuple):
    """Where and when a text is read."""

    place: Place
    now: datetime
    origin: datetime
    """What a schedule that gives no start counts from. It is `now` for a new one."""
    today_too: bool = True
    looks_back: bool = False
    """A single date with no year counts from `origin` too, and so may be past."""
    canonical: bool = False
    """The text is our own, and its phase is already fixed."""


def starting_at(schedule: Schedule, start: datetime) -> Schedule:
    """Sets the start. Its time is kept only if that leaves out some of the first day's times."""
    rule = schedule.rule
    if isinstance(rule, Calendar) and start.time() <= (rule.times or MIDNIGHT)[0]:
        start = datetime.combine(start, time())
    return replace(schedule, bounds=replace(schedule.bounds, start=start))


def from_first_match(schedule: Schedule, here: Here, keep_phase: bool) -> Schedule:
    """A rule that names days counts its interval from the first of them on or after its start.

    One whose day was taken from its start keeps its phase, but its canonical text will name that
    day, so its start must be a match too.
    """
    assert isinstance(schedule.rule, Calendar)
    interval = schedule.rule.interval if keep_phase else 1
    probe = replace(schedule, rule=replace(schedule.rule, interval=interval))
    return replace(_from_first(probe, here, schedule.bounds.start is None), rule=schedule.rule)


def in_phase_with(schedule: Schedule, day: date, here: Here) -> Schedule:
    """With no offset, the start alone holds the phase, so it moves on to a match in it."""
    rule, bounds = schedule.rule, replace(schedule.bounds, counted_from=None)
    assert isinstance(rule, Calendar)
    given = max(datetime.combine(day, time()), bounds.start or datetime.min)
    first = next(rule.named(day, here.place)(given.date()), None)
    if first is None:
        raise ScheduleError(NEVER)
    start = max(given, datetime.combine(_ahead_of(first, rule, here.place), time()))
    return starting_at(Schedule(rule, bounds), start)


def has_other_days(old: Rule, new: Rule) -> bool:
    """Whether `new` is the same interval with other days or another offset."""
    return (
        isinstance(old, Calendar)
        and isinstance(new, Calendar)
        and (old.unit, old.interval) == (new.unit, new.interval)
        and replace(new, times=old.times, shift=old.shift) != old
    )


def first_period(schedule: Schedule) -> date | None:
    """The beginning of the week, month or year that its interval counts from."""
    rule, bounds = schedule.rule, schedule.bounds
    assert isinstance(rule, Calendar)
    day = bounds.counted_from or (bounds.start and bounds.start.date())
    if not day or rule.interval == 1:
        return None
    if rule.unit == "week":
        return monday_of(day)
    return day.replace(month=1 if rule.unit == "year" else day.month, day=1)


def from_first_to_come(schedule: Schedule, here: Here) -> Schedule:
    """A count with no start of its own leaves out what is already past."""
    if isinstance(schedule.rule, Calendar):
        return _from_first(schedule, here, to_come=True)
    uncounted = replace(schedule, bounds=replace(schedule.bounds, count=None))
    first = next(uncounted.upcoming(here.origin, here.place, here.today_too), None)
    if first is None:
        raise ScheduleError(NEVER)
    if isinstance(schedule.rule, Elapsed):
        start = with_offset(first.at, here.place)
        return replace(schedule, rule=replace(schedule.rule, start=start))
    return starting_at(schedule, first.wall)


def with_room_ahead(schedule: Schedule, place: Place) -> Schedule:
    """The same days in `place`, from a start that leaves room for holidays to move the first."""
    rule, bounds = schedule.rule, schedule.bounds
    if not (isinstance(rule, Calendar) and rule.names_workdays and bounds.start) or rule.offset:
        return schedule
    first = next(bounds.days(rule.days(place, bounds), bounds.start.date(), place), None)
    if first is None or datetime.combine(first, time()) < bounds.start:
        return schedule
    return starting_at(schedule, datetime.combine(_ahead_of(first, rule, place), time()))


def _from_first(schedule: Schedule, here: Here, to_come: bool) -> Schedule:
    """Leaves out what is before the first match, and keeps that one wherever holidays move it."""
    rule, bounds, place = schedule.rule, schedule.bounds, here.place
    assert isinstance(rule, Calendar)
    first = _first_named(schedule, here, to_come)
    exact = starting_at(schedule, first)
    is_under_way = first.time() > (rule.times or MIDNIGHT)[0]
    if rule.offset:
        named, _ = next(rule.moves(first.date(), place, bounds.counted_from))
        bounds = exact.bounds if is_under_way else bounds
        return replace(schedule, bounds=replace(bounds, counted_from=_ahead_of(named, rule, place)))
    if is_under_way:
        return exact
    given = None if to_come else bounds.start
    if given and rule.names_workdays and given.date() >= first.date().replace(day=1):
        return schedule
    return starting_at(schedule, datetime.combine(_ahead_of(first.date(), rule, place), time()))


def _ahead_of(day: date, rule: Calendar, place: Place) -> date:
    """Another country has "the last workday" on another day, so that counts from well before."""
    if not rule.names_workdays:
        return day
    named = days_in_month(rule.month_days, day.year, day.month, place)
    before = max((each for each in named if each < day), default=None)
    return day - (day - before - DAY) // 2 if before else day.replace(day=1)


def _first_named(schedule: Schedule, here: Here, to_come: bool) -> datetime:
    """The first day and time that the rule names, before any move to a workday."""
    rule, bounds, place = schedule.rule, schedule.bounds, here.place
    assert isinstance(rule, Calendar)
    past = schedule.still_to_come(here.origin, place, here.today_too)
    since = earliest_wall(past, place.zone).date() - LONGEST_SHIFT
    if not to_come and bounds.start:
        since = bounds.start.date()
    for day in bounds.days(rule.days(place, bounds), since, place):
        moved = nearest_workday(day, rule.shift, place)
        if to_come and moved < place.day_of(past):
            continue
        for each in rule.times or MIDNIGHT:
            is_past = to_come and resolve(datetime.combine(moved, each), place.zone) <= past
            if bounds.covers(named := datetime.combine(day, each)) and not is_past:
                return named
    raise ScheduleError(NEVER)
