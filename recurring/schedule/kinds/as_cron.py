"""Converts a calendar rule to cron lines, where cron can express it."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time
from functools import lru_cache

from recurring.schedule.bounds import Days
from recurring.schedule.days import COMMON_YEAR, month_length, without_repeats
from recurring.schedule.kinds.cron_line import LAST, cron_nth_weekday, cron_weekday
from recurring.schedule.kinds.cron_reading import read_line
from recurring.schedule.month_day import MonthDay
from recurring.schedule.words import ALL_WEEK, ALL_YEAR, WEEKDAYS


def cron_lines(
    weekdays: frozenset[int],
    month_days: frozenset[MonthDay],
    months: frozenset[int],
    times: Sequence[time],
) -> list[str]:
    """Returns cron lines that together name these days and times, or none if cron cannot."""
    # A line fires at each of its minutes in each of its hours, so minutes can share a line only
    # if they have the same hours.
    hours_by_minute = defaultdict(list)
    for each in times:
        hours_by_minute[each.minute].append(each.hour)
    minutes_by_hour_field = defaultdict(list)
    for minute, hours in hours_by_minute.items():
        minutes_by_hour_field[_listed(hours)].append(minute)

    # Minutes and hours are always listed, because a `*` there would make daylight saving changes
    # repeat or skip times (see `CronLine.real_clock`).
    lines = []
    for day_fields in _day_fields(weekdays, month_days, months):
        for hour_field, minutes in minutes_by_hour_field.items():
            lines.append(f"{_listed(minutes)} {hour_field} {day_fields}")
    return lines


@lru_cache(maxsize=4096)
def cron_days(weekdays: frozenset[int], month_days: frozenset[MonthDay]) -> Days | None:
    """Returns a function that finds these days with croniter, or None if cron cannot name them."""
    lines = [read_line(f"0 0 {days}") for days in _day_fields(weekdays, month_days, ALL_YEAR)]
    if not lines:
        return None

    def days(since: date) -> Iterator[date]:
        return without_repeats(heapq.merge(*(line.days(since) for line in lines)))

    return days


def _day_fields(
    weekdays: frozenset[int], month_days: frozenset[MonthDay], months: frozenset[int]
) -> list[str]:
    """Returns the last three fields of each line that is needed, or none if cron cannot."""
    if weekdays:
        weekday_field = "*" if weekdays == ALL_WEEK else _listed(map(cron_weekday, weekdays))
        return [f"* {_month_field(months)} {weekday_field}"]
    if any(day.kind in ("workday", "weekday", "feast") or day.nth < LAST for day in month_days):
        return []

    # Months that have the same day fields share a line. Dates and numbered weekdays never do.
    months_by_fields = defaultdict(set)
    for month in sorted(months):
        days = sorted(day for day in month_days if day.month in (0, month))
        dates = {_date(day, month) for day in days if day.kind == "day"}
        numbered = [
            cron_nth_weekday(day.nth, WEEKDAYS.index(day.kind)) for day in days if day.kind != "day"
        ]
        if dates:
            months_by_fields[_date_field(dates), "*"].add(month)
        if numbered:
            months_by_fields["*", ",".join(numbered)].add(month)
    return [
        f"{date_field} {_month_field(its_months)} {weekday_field}"
        for (date_field, weekday_field), its_months in months_by_fields.items()
    ]


def _date(day: MonthDay, month: int) -> int:
    """Returns the day's number in this month, or `LAST` if the month can be too short for it."""
    if day.or_last and day.nth > month_length(COMMON_YEAR, month):
        return LAST
    return day.nth


def _date_field(dates: set[int]) -> str:
    parts = [str(number) for number in sorted(dates - {LAST})]
    if LAST in dates:
        parts.append("L")
    return ",".join(parts)


def _month_field(months: Iterable[int]) -> str:
    return "*" if set(months) == ALL_YEAR else _listed(months)


def _listed(numbers: Iterable[int]) -> str:
    return ",".join(map(str, sorted(numbers)))
