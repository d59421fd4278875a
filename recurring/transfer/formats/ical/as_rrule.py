"""A schedule as an RRULE, for other apps, where one can say exactly the same."""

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

_COMPARED, _COMPARED_IF_REGULAR = 60, 15
_FREQ = {unit: freq for freq, unit in UNITS.items()} | {"weekday": "DAILY"}


def as_rrule(schedule: Schedule, first: Occurrence, place: Place) -> str | None:
    """To go with a DTSTART of `first`. A likely rule is read back, and kept only if it agrees."""
    bounds = schedule.bounds
    if (
        schedule.is_beyond_icalendar
        or uses_holidays(schedule)
        or bounds.except_days
        or bounds.except_dates
    ):
        return None
    if (rule := _likely(schedule)) is None:
        return None
    series = schedule.after(first.at - JUST, place)
    if bounds.count or bounds.until:
        if len(all_left := list(islice(series, 1001))) > 1000:
            return None
        rule += f";COUNT={len(all_left)}"
    form = "%Y%m%d" if schedule.rule.whole_day else "%Y%m%dT%H%M%S"
    try:
        here = Here(schedule.where(place), first.at - JUST, first.at - JUST, canonical=True)
        theirs = understand(f"DTSTART:{first.wall:{form}} RRULE:{rule}", here)
    except ScheduleError:
        return None
    most = _COMPARED_IF_REGULAR if _is_regular(schedule) else _COMPARED
    ours, same = (
        [each.at for each in islice(one.after(first.at - JUST, here.place), most)]
        for one in (schedule, theirs)
    )
    return rule if ours == same else None


def _is_regular(schedule: Schedule) -> bool:
    """No short month, leap year or season can set its later rounds apart from its first."""
    rule, bounds = schedule.rule, schedule.bounds
    return (
        isinstance(rule, CalendarRule)
        and bounds == Bounds(start=bounds.start)
        and len(rule.times) <= 1
        and len(rule.month_days) <= 1
        and all(day.kind == "day" and 1 <= day.nth <= 28 for day in rule.month_days)
    )


def _likely(schedule: Schedule) -> str | None:
    rule, bounds = schedule.rule, schedule.bounds
    months = () if bounds.months == ALL_YEAR else tuple(sorted(bounds.months))
    only = () if bounds.weekdays == ALL_WEEK else tuple((0, day) for day in sorted(bounds.weekdays))
    if isinstance(rule, Elapsed) and not (months or only):
        return (
            f"FREQ=MINUTELY;INTERVAL={rule.minutes}"
            if rule.minutes % 60
            else f"FREQ=HOURLY;INTERVAL={rule.minutes // 60}"
        )
    if isinstance(rule, Cron) and len(rule.lines) == 1 and not (months or only):
        [line] = rule.lines
        weekdays = [(0, day) for day in line.weekdays if line.weekdays != ALL_WEEK] + list(
            line.nth_weekdays
        )
        rule = Rrule(
            "MONTHLY" if line.nth_weekdays else "DAILY",
            months=() if line.months == ALL_YEAR else tuple(sorted(line.months)),
            month_days=() if line.month_days == ALL_MONTH else tuple(sorted(line.month_days)),
            weekdays=tuple(sorted(weekdays)),
            times=line.times,
        )
    elif isinstance(rule, CalendarRule):
        rule = _from_calendar(rule, months, only)
    if not isinstance(rule, Rrule):
        return None
    # One time of day is DTSTART's, and many apps understand no more.
    return (
        replace(rule, times=rule.times if len(rule.times) > 1 else ())
        .phrase()
        .removeprefix("RRULE:")
    )


def _from_calendar(
    rule: CalendarRule, months: tuple[int, ...], only: tuple[tuple[int, int], ...]
) -> Rrule:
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
