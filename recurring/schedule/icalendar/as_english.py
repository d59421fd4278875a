"""Most iCalendar rules can be said in English, which the form can edit and cron can often store."""

from dataclasses import replace

from recurring.schedule import words
from recurring.schedule.clock_changes import DAY, wall_of
from recurring.schedule.errors import NEVER, ScheduleError
from recurring.schedule.kinds.calendar import Calendar
from recurring.schedule.kinds.rrule import UNITS, Rrule
from recurring.schedule.month_day import MonthDay
from recurring.schedule.phase import Here, starting_at
from recurring.schedule.schedule import Schedule, start_of
from recurring.schedule.words import ALL_WEEK, ALL_YEAR, MONDAY_TO_FRIDAY, WEEKDAYS


def in_english(schedule: Schedule, here: Here) -> Schedule:
    """The same series as a calendar rule, if there is one."""
    rule, bounds, place = schedule.rule, schedule.bounds, here.place
    if not (isinstance(rule, Rrule) and bounds.start and (calendar := _as_calendar(rule))):
        return schedule
    if rule.freq != "YEARLY":
        bounds = replace(bounds, months=frozenset(rule.months) or ALL_YEAR)
    if calendar.unit == "day" and rule.weekdays:
        bounds = replace(bounds, weekdays=frozenset(day for _, day in rule.weekdays))
    same = Schedule(calendar, bounds)
    assert bounds.start
    if rule.interval == 1 and not bounds.count and bounds.start <= wall_of(here.origin, place.zone):
        return replace(same, bounds=replace(bounds, start=None))
    # English counts an interval from the first match, and iCalendar from DTSTART itself.
    first = next(schedule.after(start_of(bounds.start.date(), place) - DAY, place), None)
    if first is None:
        raise ScheduleError(NEVER)
    return starting_at(same, first.wall)


def _as_calendar(rule: Rrule) -> Calendar | None:
    if (
        rule.week_numbers
        or rule.year_days
        or (len(rule.times) > 12 and not words.even_step(rule.times))
    ):
        return None
    made = Calendar(UNITS[rule.freq], rule.interval, times=rule.times)
    if rule.freq in ("MONTHLY", "YEARLY"):
        days = _month_days(rule)
        if rule.freq == "YEARLY":
            if not rule.months or (rule.positions and len(rule.months) > 1):
                return None
            days = [day._replace(month=month) for day in days for month in rule.months]
        try:
            return (
                replace(made, month_days=frozenset(day.checked() for day in days)) if days else None
            )
        except ScheduleError:
            return None
    if rule.month_days or rule.positions:
        return None
    weekdays = frozenset(day for _, day in rule.weekdays)
    if rule.freq == "DAILY" and rule.interval > 1:
        return made
    # Where the week starts matters only if that parts its days.
    if rule.interval > 1 and min(weekdays) < rule.week_start <= max(weekdays):
        return None
    return replace(made, unit="week", weekdays=weekdays or ALL_WEEK)


def _month_days(rule: Rrule) -> list[MonthDay]:
    plain = frozenset(day for nth, day in rule.weekdays if not nth)
    numbered = [MonthDay(nth, WEEKDAYS[day]) for nth, day in rule.weekdays if nth]
    if (rule.month_days and rule.weekdays) or (plain and numbered):
        return []
    if not rule.positions:
        return numbered or [MonthDay(nth) for nth in rule.month_days]
    if (
        rule.positions == (-1,)
        and rule.month_days == tuple(range(28, 28 + len(rule.month_days))) != ()
    ):
        return [MonthDay(rule.month_days[-1], or_last=True)]
    kinds = {frozenset([day]): name for day, name in enumerate(WEEKDAYS)}
    kind = (kinds | {MONDAY_TO_FRIDAY: "weekday", ALL_WEEK: "day"}).get(plain)
    return [MonthDay(nth, kind) for nth in rule.positions] if kind else []
