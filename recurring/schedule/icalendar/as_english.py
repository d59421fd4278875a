"""Turns an iCalendar rule into a calendar rule, where the English grammar can say the same.

The form can edit a calendar rule, and cron can often express it.
"""

from dataclasses import replace

from recurring.schedule import words
from recurring.schedule.clock_changes import DAY, wall_of
from recurring.schedule.errors import NeverHappens, ScheduleError
from recurring.schedule.kinds.calendar import CalendarRule
from recurring.schedule.kinds.rrule import UNITS, Rrule
from recurring.schedule.month_day import MonthDay
from recurring.schedule.phase import Here, starting_at
from recurring.schedule.schedule import Schedule, start_of
from recurring.schedule.words import ALL_WEEK, ALL_YEAR, MONDAY_TO_FRIDAY, WEEKDAYS


def in_english(schedule: Schedule, here: Here) -> Schedule:
    """Returns the same series with a calendar rule, or `schedule` itself if there is none."""
    rule = schedule.rule
    start = schedule.bounds.start
    if not isinstance(rule, Rrule) or start is None:
        return schedule
    calendar = _as_calendar(rule)
    if calendar is None:
        return schedule

    bounds = schedule.bounds
    if rule.freq != "YEARLY":
        bounds = replace(bounds, months=frozenset(rule.months) or ALL_YEAR)
    if calendar.unit == "day" and rule.weekdays:
        bounds = replace(bounds, weekdays=frozenset(day for _, day in rule.weekdays))
    # Drop a start in the past, unless an interval or a count is measured from it.
    place = here.place
    if rule.interval == 1 and not bounds.count and start <= wall_of(here.origin, place.zone):
        return Schedule(calendar, replace(bounds, start=None))

    # English counts an interval from the first match, and iCalendar from DTSTART itself.
    first = next(schedule.after(start_of(start.date(), place) - DAY, place), None)
    if first is None:
        raise NeverHappens
    return starting_at(Schedule(calendar, bounds), first.wall)


def _as_calendar(rule: Rrule) -> CalendarRule | None:
    """Returns a calendar rule with the same days and times, or None if there is none."""
    if rule.week_numbers or rule.year_days:
        return None
    if len(rule.times) > 12 and not words.even_step(rule.times):
        return None
    calendar = CalendarRule(UNITS[rule.freq], rule.interval, times=rule.times)
    if rule.freq in ("MONTHLY", "YEARLY"):
        return _on_month_days(calendar, rule)
    if rule.month_days or rule.positions:
        return None
    if rule.freq == "DAILY" and rule.interval > 1:
        return calendar
    weekdays = frozenset(day for _, day in rule.weekdays)
    # Our weeks start on Monday. Another start matters only if it falls between the rule's days.
    if rule.interval > 1 and min(weekdays) < rule.week_start <= max(weekdays):
        return None
    return replace(calendar, unit="week", weekdays=weekdays or ALL_WEEK)


def _on_month_days(calendar: CalendarRule, rule: Rrule) -> CalendarRule | None:
    """Returns `calendar` on the days of a monthly or yearly rule, or None if it cannot be."""
    days = _month_days(rule)
    if not days:
        return None
    if rule.freq == "YEARLY":
        # With no month, or with positions among several, the rule counts across the whole year.
        if not rule.months or (rule.positions and len(rule.months) > 1):
            return None
        days = [day._replace(month=month) for day in days for month in rule.months]
    try:
        month_days = frozenset(day.checked() for day in days)
    except ScheduleError:
        return None
    return replace(calendar, month_days=month_days)


def _month_days(rule: Rrule) -> list[MonthDay]:
    """Returns the days that the rule picks from a month, or none if English cannot name them."""
    plain = frozenset(day for nth, day in rule.weekdays if not nth)
    numbered = [MonthDay(nth, WEEKDAYS[day]) for nth, day in rule.weekdays if nth]
    if (rule.month_days and rule.weekdays) or (plain and numbered):
        return []
    if not rule.positions:
        return numbered or [MonthDay(nth) for nth in rule.month_days]

    # "The last of the 28th, 29th and 30th" is how iCalendar says "the 30th or the last day".
    run_from_28th = tuple(range(28, 28 + len(rule.month_days)))
    if rule.positions == (-1,) and rule.month_days and rule.month_days == run_from_28th:
        return [MonthDay(rule.month_days[-1], or_last=True)]

    if plain == ALL_WEEK:
        kind = "day"
    elif plain == MONDAY_TO_FRIDAY:
        kind = "weekday"
    elif len(plain) == 1:
        kind = WEEKDAYS[min(plain)]
    else:
        return []
    return [MonthDay(nth, kind) for nth in rule.positions]
