"""Saying a calendar rule in cron, where cron can."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time
from functools import lru_cache
from itertools import groupby

from recurring.schedule.bounds import Days
from recurring.schedule.days import month_length
from recurring.schedule.kinds.cron_line import LAST, cron_nth_weekday, cron_weekday, read_line
from recurring.schedule.month_day import MonthDay
from recurring.schedule.words import ALL_WEEK, ALL_YEAR, WEEKDAYS


def cron_lines(
    weekdays: frozenset[int],
    month_days: frozenset[MonthDay],
    months: frozenset[int],
    times: Sequence[time],
) -> list[str]:
    """Minutes and hours are always spelled out: a `*` there would follow the real clock."""
    hours_at = defaultdict(list)
    for each in times:
        hours_at[each.minute].append(each.hour)
    minutes_in = defaultdict(list)
    for minute, hours in hours_at.items():
        minutes_in[_listed(hours)].append(minute)
    return [
        f"{_listed(minutes)} {hours} {days}"
        for days in _day_fields(weekdays, month_days, months)
        for hours, minutes in minutes_in.items()
    ]


@lru_cache(maxsize=4096)
def cron_days(weekdays: frozenset[int], month_days: frozenset[MonthDay]) -> Days | None:
    """The days as croniter works them out."""
    lines = [read_line(f"0 0 {days}") for days in _day_fields(weekdays, month_days, ALL_YEAR)]

    def days(since: date) -> Iterator[date]:
        return (day for day, _ in groupby(heapq.merge(*(line.days(since) for line in lines))))

    return days if lines else None


def _day_fields(
    weekdays: frozenset[int], month_days: frozenset[MonthDay], months: frozenset[int]
) -> list[str]:
    if weekdays:
        listed = "*" if weekdays == ALL_WEEK else _listed(map(cron_weekday, weekdays))
        return [f"* {_months(months)} {listed}"]
    if any(day.kind in ("workday", "weekday", "feast") or day.nth < LAST for day in month_days):
        return []
    months_with = defaultdict(set)
    for month in sorted(months):
        days = sorted(day for day in month_days if day.month in (0, month))
        dates = {_date(day, month) for day in days if day.kind == "day"}
        numbered = [
            cron_nth_weekday(day.nth, WEEKDAYS.index(day.kind)) for day in days if day.kind != "day"
        ]
        if dates:
            listed = ",".join([*map(str, sorted(dates - {LAST})), *("L" if LAST in dates else "")])
            months_with[listed, "*"].add(month)
        if numbered:
            months_with["*", ",".join(numbered)].add(month)
    return [
        f"{dates} {_months(same)} {numbered}" for (dates, numbered), same in months_with.items()
    ]


def _date(day: MonthDay, month: int) -> int:
    return LAST if day.or_last and day.nth > month_length(2001, month) else day.nth


def _months(months: Iterable[int]) -> str:
    return "*" if set(months) == ALL_YEAR else _listed(months)


def _listed(numbers: Iterable[int]) -> str:
    return ",".join(map(str, sorted(numbers)))
