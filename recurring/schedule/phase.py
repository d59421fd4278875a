"""Pins down a new schedule's start, so that its meaning does not change with time.

"Every 2 weeks" does not say which weeks. That choice is the schedule's "phase", and the stored
start determines it.
"""

from dataclasses import replace
from datetime import date, datetime, time
from typing import NamedTuple

from recurring.schedule.clock_changes import DAY, earliest_wall, resolve
from recurring.schedule.days import monday_of
from recurring.schedule.errors import NeverHappens
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.kinds.elapsed import Elapsed, with_offset
from recurring.schedule.kinds.rule import LONGEST_SHIFT, MIDNIGHT, Rule
from recurring.schedule.month_day import days_in_month
from recurring.schedule.place import Place
from recurring.schedule.schedule import Schedule
from recurring.schedule.shifts import shifted


class Here(NamedTuple):
    """Where and when a text is read."""

    place: Place
    now: datetime
    origin: datetime
    """What a schedule that gives no start counts from. It is `now` for a new one."""
    today_too: bool = True
    """Whether a whole-day occurrence today is still to come."""
    looks_back: bool = False
    """Whether a single date with no year counts from `origin` too, and so may be past."""
    canonical: bool = False
    """Whether the text is one that we stored, whose phase is already fixed."""
    language: str | None = None
    """The language that the text may be in besides English, if that is not the reader's."""


def starting_at(schedule: Schedule, start: datetime) -> Schedule:
    """Returns the schedule with this start.

    A calendar rule's start keeps its time only if that leaves out some of the first day's times.
    """
    rule = schedule.rule
    if isinstance(rule, CalendarRule) and start.time() <= (rule.times or MIDNIGHT)[0]:
        start = datetime.combine(start, time())
    return replace(schedule, bounds=replace(schedule.bounds, start=start))


def from_first_match(schedule: Schedule, here: Here, keep_phase: bool) -> Schedule:
    """Returns the schedule with its start moved forward to the first day that its rule names.

    The interval then counts from that day. With `keep_phase`, the interval still counts from the
    old start, and the new start is the first match in that phase. Use that for a rule whose day was
    derived from its start: its canonical text names the day, and must parse back the same.
    """
    rule = schedule.rule
    assert isinstance(rule, CalendarRule)
    probe = schedule
    if not keep_phase:
        probe = replace(schedule, rule=replace(rule, interval=1))
    started = _from_first(probe, here, to_come=schedule.bounds.start is None)
    return replace(started, rule=rule)


def in_phase_with(schedule: Schedule, day: date, here: Here) -> Schedule:
    """Returns the schedule with its interval counting from `day`. The rule must have no offset.

    Without an offset, the phase can be stored only in the start, so the start moves forward to a
    matching day.
    """
    rule = schedule.rule
    assert isinstance(rule, CalendarRule)
    bounds = replace(schedule.bounds, counted_from=None)
    earliest = datetime.combine(day, time())
    if bounds.start:
        earliest = max(earliest, bounds.start)
    if rule.cycle:
        return _in_cycle_from(starting_at(schedule, earliest), day)
    days = rule.named(day, here.place)
    first = next(days(earliest.date()), None)
    if first is None:
        raise NeverHappens
    start = datetime.combine(_start_for(first, rule, here.place), time())
    return starting_at(replace(schedule, bounds=bounds), max(earliest, start))


def _in_cycle_from(schedule: Schedule, day: date) -> Schedule:
    """Returns the schedule with its cycle counting from `day`, wherever in the cycle it starts."""
    rule = schedule.rule
    start = schedule.bounds.start
    assert isinstance(rule, CalendarRule) and start
    starts_midway = (start.date() - day).days % rule.interval != 0
    counted_from = day if starts_midway else None
    return replace(schedule, bounds=replace(schedule.bounds, counted_from=counted_from))


def has_other_days(old: Rule, new: Rule) -> bool:
    """Returns whether `new` has the same interval as `old`, with other days or another offset."""
    if not (isinstance(old, CalendarRule) and isinstance(new, CalendarRule)):
        return False
    if old.unit != new.unit or old.interval != new.interval:
        return False
    return replace(new, times=old.times, shift=old.shift) != old


def first_period(schedule: Schedule) -> date | None:
    """Returns the first day of the cycle, week, month or year that the interval counts from.

    Returns None if the schedule has no phase.
    """
    rule = schedule.rule
    bounds = schedule.bounds
    assert isinstance(rule, CalendarRule)
    if rule.interval == 1:
        return None
    if bounds.counted_from:
        day = bounds.counted_from
    elif bounds.start:
        day = bounds.start.date()
    else:
        return None
    if rule.unit == "day":
        return day
    if rule.unit == "week":
        return monday_of(day)
    if rule.unit == "year":
        return day.replace(month=1, day=1)
    return day.replace(day=1)


def from_first_to_come(schedule: Schedule, here: Here) -> Schedule:
    """Returns the schedule starting at its next occurrence, so that its count begins there."""
    if isinstance(schedule.rule, CalendarRule):
        return _from_first(schedule, here, to_come=True)
    uncounted = replace(schedule, bounds=replace(schedule.bounds, count=None))
    first = next(uncounted.upcoming(here.origin, here.place, here.today_too), None)
    if first is None:
        raise NeverHappens
    if isinstance(schedule.rule, Elapsed):
        start = with_offset(first.at, here.place)
        return replace(schedule, rule=replace(schedule.rule, start=start))
    return starting_at(schedule, first.wall)


def with_room_ahead(schedule: Schedule, place: Place) -> Schedule:
    """Moves the start earlier, so that the first day is kept if new holidays bring it forward.

    The schedule's days in `place` do not change. See `_start_for`.
    """
    rule = schedule.rule
    bounds = schedule.bounds
    if not isinstance(rule, CalendarRule) or not rule.names_workdays or rule.offset:
        return schedule
    if bounds.start is None:
        return schedule
    first = next(bounds.days(rule.days(place, bounds), bounds.start.date(), place), None)
    # A start that is partway through the first day must stay, or earlier times would come back.
    if first is None or datetime.combine(first, time()) < bounds.start:
        return schedule
    return starting_at(schedule, datetime.combine(_start_for(first, rule, place), time()))


def _from_first(schedule: Schedule, here: Here, to_come: bool) -> Schedule:
    """Returns the schedule starting with its first match, even if new holidays later move it.

    With `to_come`, that is the first match that is not past. Otherwise it is the first on or after
    the existing start.
    """
    rule = schedule.rule
    assert isinstance(rule, CalendarRule)
    bounds = schedule.bounds
    place = here.place
    first = _first_named(schedule, here, to_come)
    if rule.cycle and bounds.start:
        began = bounds.counted_from or bounds.start.date()
        return _in_cycle_from(starting_at(schedule, first), began)
    # If some of the first day's times are left out, only an exact start can say so.
    is_partway = first.time() > (rule.times or MIDNIGHT)[0]
    if rule.offset:
        named, _ = next(rule.moves(first.date(), place, bounds.counted_from))
        if is_partway:
            bounds = starting_at(schedule, first).bounds
        bounds = replace(bounds, counted_from=_start_for(named, rule, place))
        return replace(schedule, bounds=bounds)
    if is_partway:
        return starting_at(schedule, first)
    # A start that was given, and is in the first match's month, already sets the right phase.
    given = None if to_come else bounds.start
    if given and rule.names_workdays and given.date() >= first.date().replace(day=1):
        return schedule
    return starting_at(schedule, datetime.combine(_start_for(first.date(), rule, place), time()))


def _start_for(day: date, rule: CalendarRule, place: Place) -> date:
    """Returns the start to store for a series whose first day is `day`."""
    if not rule.names_workdays:
        return day
    # New holidays can move "the last workday" earlier, to before a start set on the day itself. So
    # start on the 1st, or halfway back to the rule's previous day in the month.
    named = days_in_month(rule.month_days, day.year, day.month, place)
    previous = max((each for each in named if each < day), default=None)
    if previous is None:
        return day.replace(day=1)
    gap = day - previous - DAY
    return day - gap // 2


def _first_named(schedule: Schedule, here: Here, to_come: bool) -> datetime:
    """Returns the first day and time that the rule names, before any shift to a workday."""
    rule = schedule.rule
    assert isinstance(rule, CalendarRule)
    bounds = schedule.bounds
    place = here.place
    cutoff = schedule.still_to_come(here.origin, place, here.today_too)
    if bounds.start and not to_come:
        since = bounds.start.date()
    else:
        since = earliest_wall(cutoff, place.zone).date() - LONGEST_SHIFT
    for day in bounds.days(rule.days(place, bounds), since, place):
        moved = shifted(day, rule.shift, place)
        if to_come and moved < place.day_of(cutoff):
            continue
        for each in rule.times or MIDNIGHT:
            if to_come and resolve(datetime.combine(moved, each), place.zone) <= cutoff:
                continue
            named = datetime.combine(day, each)
            if bounds.covers(named):
                return named
    raise NeverHappens
