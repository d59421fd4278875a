"""Converting a schedule to an RRULE for export, when an exactly equivalent RRULE exists."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from recurring.schedule import JUST, Here, Occurrence, Place, Schedule, ScheduleError, understand
from recurring.schedule.bounds import Bounds
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.kinds.cron import Cron
from recurring.schedule.kinds.cron_line import ALL_MONTH
from recurring.schedule.kinds.elapsed import Elapsed
from recurring.schedule.kinds.rrule import UNITS, Rrule
from recurring.schedule.warnings import uses_holidays
from recurring.schedule.words import ALL_WEEK, ALL_YEAR, WEEKDAYS

# How many occurrences of a schedule and of its RRULE must agree.
_COMPARED = 60
_COMPARED_IF_REGULAR = 15
_LARGEST_COUNT = 1000
_FREQ = {unit: freq for freq, unit in UNITS.items()} | {"weekday": "DAILY"}


def as_rrule(schedule: Schedule, first: Occurrence, place: Place) -> str | None:
    """Returns the schedule as an RRULE for a DTSTART of `first`, or None if none is equivalent.

    A candidate rule is built and parsed back, and is returned only if its first occurrences match
    the schedule's.
    """
    bounds = schedule.bounds
    if schedule.is_beyond_icalendar or uses_holidays(schedule):
        return None
    if bounds.except_days or bounds.except_dates or bounds.except_weeks:
        return None
    rule = _likely(schedule)
    if rule is None:
        return None
    since = first.at - JUST
    if bounds.count or bounds.until:
        remaining = list(islice(schedule.after(since, place), _LARGEST_COUNT + 1))
        if len(remaining) > _LARGEST_COUNT:
            return None
        rule += f";COUNT={len(remaining)}"

    form = "%Y%m%d" if schedule.rule.whole_day else "%Y%m%dT%H%M%S"
    try:
        here = Here(schedule.where(place), since, since, canonical=True)
        read_back = understand(f"DTSTART:{first.wall:{form}} RRULE:{rule}", here)
    except ScheduleError:
        return None
    compared = _COMPARED_IF_REGULAR if _is_regular(schedule) else _COMPARED
    wanted = [each.at for each in islice(schedule.after(since, here.place), compared)]
    given = [each.at for each in islice(read_back.after(since, here.place), compared)]
    if given != wanted:
        return None
    return rule


def _is_regular(schedule: Schedule) -> bool:
    """Returns whether the schedule is unaffected by short months, leap years and seasons.

    For such a schedule, comparing fewer occurrences is enough.
    """
    rule = schedule.rule
    bounds = schedule.bounds
    return (
        isinstance(rule, CalendarRule)
        and not rule.cycle
        and bounds == Bounds(start=bounds.start)
        and len(rule.times) <= 1
        and len(rule.month_days) <= 1
        and all(day.kind == "day" and 1 <= day.nth <= 28 for day in rule.month_days)
    )


def _likely(schedule: Schedule) -> str | None:
    """Returns a candidate RRULE for the schedule, without its start or end, or None."""
    rule = schedule.rule
    months = _unless_all(schedule.bounds.months, ALL_YEAR)
    only = tuple((0, day) for day in _unless_all(schedule.bounds.weekdays, ALL_WEEK))
    is_narrowed = bool(months or only or schedule.bounds.weeks)
    if isinstance(rule, Elapsed) and not is_narrowed:
        if rule.minutes % 60:
            return f"FREQ=MINUTELY;INTERVAL={rule.minutes}"
        return f"FREQ=HOURLY;INTERVAL={rule.minutes // 60}"
    if isinstance(rule, Cron) and len(rule.lines) == 1 and not is_narrowed:
        rule = _from_cron(rule)
    elif isinstance(rule, CalendarRule) and rule.cycle:
        rule = _from_cycle(rule, schedule.bounds, months) or rule
    elif isinstance(rule, CalendarRule) and schedule.bounds.weeks:
        rule = _from_weeks(rule, schedule.bounds.weeks, months) or rule
    elif isinstance(rule, CalendarRule):
        rule = _from_calendar(rule, months, only)
    if not isinstance(rule, Rrule):
        return None
    if len(rule.times) <= 1:
        # Leave a single time of day to DTSTART, since many apps do not support BYHOUR.
        rule = replace(rule, times=())
    return rule.phrase().removeprefix("RRULE:")


def _unless_all(chosen: Collection[int], everything: Collection[int]) -> tuple[int, ...]:
    """Returns the values sorted, or () if all are chosen, since an RRULE then omits the part."""
    if chosen == everything:
        return ()
    return tuple(sorted(chosen))


def _from_cron(rule: Cron) -> Rrule:
    [line] = rule.lines
    weekdays = [(0, day) for day in _unless_all(line.weekdays, ALL_WEEK)]
    weekdays += line.nth_weekdays
    return Rrule(
        "MONTHLY" if line.nth_weekdays else "DAILY",
        months=_unless_all(line.months, ALL_YEAR),
        month_days=_unless_all(line.month_days, ALL_MONTH),
        weekdays=tuple(sorted(weekdays)),
        times=line.times,
    )


def _from_cycle(rule: CalendarRule, bounds: Bounds, months: tuple[int, ...]) -> Rrule | None:
    """Converts a cycle of whole weeks, whose days on all fall in the first of them."""
    weeks, extra_days = divmod(rule.interval, 7)
    if extra_days or sum(rule.cycle[:-1]) > 7 or bounds.weeks or not bounds.start:
        return None
    first = bounds.counted_from or bounds.start.date()
    weekdays = {(first.weekday() + number) % 7 for number in rule.days_on} & bounds.weekdays
    return Rrule(
        "WEEKLY",
        weeks,
        months=months,
        weekdays=tuple((0, day) for day in sorted(weekdays)),
        week_start=first.weekday(),
        times=rule.times,
    )


def _from_weeks(rule: CalendarRule, weeks: frozenset[int], months: tuple[int, ...]) -> Rrule | None:
    """Converts days of the week in numbered weeks."""
    if not rule.weekdays or rule.interval > 1:
        return None
    return Rrule(
        "YEARLY",
        months=months,
        week_numbers=tuple(sorted(weeks)),
        weekdays=tuple((0, day) for day in sorted(rule.weekdays)),
        times=rule.times,
    )


def _from_calendar(
    rule: CalendarRule, months: tuple[int, ...], only: tuple[tuple[int, int], ...]
) -> Rrule:
    """Converts a calendar rule to an Rrule.

    `months` and `only` (weekdays) come from the schedule's bounds, and are used if the rule has no
    months or weekdays of its own.
    """
    days = sorted(rule.month_days)
    numbered = {(day.nth, WEEKDAYS.index(day.kind)) for day in days if day.kind in WEEKDAYS}
    named = {(0, day) for day in rule.weekdays} | numbered
    made = Rrule(
        _FREQ[rule.unit],
        rule.interval,
        months=tuple(sorted({day.month for day in days if day.month})) or months,
        month_days=tuple(sorted({day.nth for day in days if day.kind == "day"})),
        weekdays=tuple(sorted(named)) or only,
        times=rule.times,
    )
    if rule.weekdays == ALL_WEEK and rule.interval == 1:
        return replace(made, freq="DAILY", weekdays=())
    if days and days[0].or_last:
        return replace(made, month_days=tuple(range(28, days[0].nth + 1)), positions=(-1,))
    if days and days[0].kind == "weekday":
        weekdays = tuple((0, day) for day in range(5))
        return replace(made, weekdays=weekdays, positions=tuple(day.nth for day in days))
    return made
