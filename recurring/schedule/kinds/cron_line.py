"""One line of Debian's five-field cron: reading it, and the days and times that it names."""

import heapq
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from croniter import CroniterBadDateError, croniter

from recurring.schedule.clock_changes import DAY
from recurring.schedule.days import HORIZON, month_length
from recurring.schedule.errors import ScheduleError
from recurring.schedule.words import ALL_WEEK, MONTHS, WEEKDAYS

ALIASES = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}
LAST = -1
ALL_MONTH = frozenset(range(1, 32))


class _Field(NamedTuple):
    name: str
    low: int
    high: int
    names: tuple[str, ...] = ()


_MINUTE = _Field("minute", 0, 59)
_HOUR = _Field("hour", 0, 23)
_DAY = _Field("day of the month", 1, 31)
_BEFORE_LAST = _Field("number after L-", 1, 30)
_MONTH = _Field("month", 1, 12, MONTHS)
_WEEKDAY = _Field("day of the week", 0, 6, (WEEKDAYS[6], *WEEKDAYS[:6]))


@dataclass(frozen=True)
class CronLine:
    text: str
    times: tuple[time, ...]
    month_days: frozenset[int]
    moving_days: frozenset[tuple[str, int]]
    """`("w", 15)` is the weekday nearest the 15th, or the last. `("l", 2)` is 2 before the last."""
    months: frozenset[int]
    weekdays: frozenset[int]
    nth_weekdays: frozenset[tuple[int, int]]
    either_day: bool
    """Both day fields are restricted and neither starts with `*`, so either may match."""
    real_clock: bool
    """The minute or hour starts with `*`, so clock changes repeat and skip its times."""

    def __hash__(self) -> int:
        return hash(self.text)

    def days(self, start: date) -> Iterator[date]:
        while day := _next_day(self, start):
            yield day
            start = day + DAY

    def _matching(self, start: date) -> Iterator[date]:
        by_weekday = [
            self._days(start, "*", ",".join(parts))
            for parts in (
                [str(cron_weekday(day)) for day in sorted(self.weekdays)],
                [cron_nth_weekday(nth, day) for nth, day in sorted(self.nth_weekdays)],
            )
            if parts
        ]
        listed = ",".join("L" if day == LAST else str(day) for day in sorted(self.month_days))
        by_date = self._days(start, listed, "*") if listed else iter(())
        if self.moving_days:
            by_date = (day for day, _ in groupby(heapq.merge(by_date, self._moving(start))))
        # croniter gets one day field at a time: it fails on several mixes that cron allows.
        days: Iterator[date]
        if self.either_day:
            days = heapq.merge(by_date, *by_weekday)
        elif self.weekdays == ALL_WEEK:
            return by_date
        else:
            days = _both(by_date, heapq.merge(*by_weekday), self.month_days == ALL_MONTH)
        return (day for day, _ in groupby(days))

    def _moving(self, start: date) -> Iterator[date]:
        for year in range(start.year, HORIZON.year + 1):
            for month in sorted(self.months):
                found = (_moving_day(year, month, *each) for each in self.moving_days)
                yield from sorted(day for day in found if day and day >= start)

    def _days(self, start: date, month_days: str, weekdays: str) -> Iterator[date]:
        fields = f"{month_days} {','.join(map(str, sorted(self.months)))} {weekdays}"
        while (day := _first_day(fields, start)) and day <= HORIZON:
            yield day
            start = day + DAY


@lru_cache(maxsize=16384)
def _next_day(line: CronLine, start: date) -> date | None:
    return next(line._matching(start), None)


def _moving_day(year: int, month: int, kind: str, number: int) -> date | None:
    length = month_length(year, month)
    day = length - number if kind == "l" else length if number == LAST else number
    if not 1 <= day <= length:
        return None
    if kind == "w":
        # It never leaves its month.
        steps = {5: (-1, 2), 6: (1, -2)}.get(date(year, month, day).weekday(), (0,))
        day = next(day + step for step in steps if 1 <= day + step <= length)
    return date(year, month, day)


def _both(dates: Iterator[date], weekdays: Iterator[date], any_date: bool) -> Iterator[date]:
    if any_date:
        yield from weekdays
        return
    one, other, misses = next(dates, None), next(weekdays, None), 0
    # Dates and weekdays line up again within 40 years, or never.
    while one and other and misses < 1200:
        if one == other:
            yield one
            misses = 0
        if one <= other:
            one = next(dates, None)
        else:
            other = next(weekdays, None)
        misses += 1


# Many tasks share their day fields, so a tick asks croniter the same few questions.
@lru_cache(maxsize=16384)
def _first_day(day_fields: str, start: date) -> date | None:
    eve = datetime.combine(start, time()) - timedelta(minutes=1)
    with suppress(CroniterBadDateError):
        return croniter(f"0 0 {day_fields}", eve).get_next(datetime).date()
    return None


def cron_weekday(weekday: int) -> int:
    return (weekday + 1) % 7


def cron_nth_weekday(nth: int, weekday: int) -> str:
    return f"L{cron_weekday(weekday)}" if nth == LAST else f"{cron_weekday(weekday)}#{nth}"


@lru_cache(maxsize=4096)
def read_line(text: str) -> CronLine:
    text = " ".join(text.lower().split())
    if text.startswith("@") and text not in ALIASES:
        raise ScheduleError(f"“{text}” is not a time. Cron has {', '.join(ALIASES)}.")
    fields = ALIASES.get(text, text).split()
    if len(fields) != 5:
        raise ScheduleError(
            "Cron has five fields (minute, hour, day of the month, month, day of the week), "
            f"and this has {len(fields)}. Weekdays at 04:00 is “0 4 * * 1-5”."
        )
    fields[2::2] = ["*" if field == "?" else field for field in fields[2::2]]
    minute, hour, day, month, weekday = fields
    minutes, hours = sorted(_values(minute, _MINUTE)), sorted(_values(hour, _HOUR))
    weekdays, nth_weekdays = _weekdays(weekday)
    parts = {part: _moving(part) for part in day.split(",")}
    return CronLine(
        text=f"{minute} {hour} {day.upper()} {month} {weekday.replace('l', 'L')}",
        times=tuple(time(h, m) for h in hours for m in minutes),
        month_days=frozenset().union(
            *({LAST} if part == "l" else _values(part, _DAY) for part in parts if not parts[part])
        ),
        moving_days=frozenset(filter(None, parts.values())),
        months=_values(month, _MONTH),
        weekdays=weekdays,
        nth_weekdays=nth_weekdays,
        either_day=not day.startswith("*") and not weekday.startswith("*"),
        real_clock=minute.startswith("*") or hour.startswith("*"),
    )


def _moving(part: str) -> tuple[str, int] | None:
    if part.startswith("l-"):
        return "l", _number(part[2:], _BEFORE_LAST)
    if part.endswith("w"):
        return "w", LAST if part == "lw" else _number(part[:-1], _DAY)
    return None


def _weekdays(text: str) -> tuple[frozenset[int], frozenset[tuple[int, int]]]:
    plain: set[int] = set()
    numbered = set()
    for part in text.split(","):
        name, marked, nth = part.partition("#")
        if marked and nth not in ("1", "2", "3", "4", "5"):
            raise ScheduleError(f"In “{part}”, the number after # must be from 1 to 5.")
        if marked:
            numbered.add((int(nth), (_number(name, _WEEKDAY) - 1) % 7))
        elif len(part) > 1 and "l" in (part[0], part[-1]):
            bare = part[1:] if part[0] == "l" else part[:-1]
            numbered.add((LAST, (_number(bare, _WEEKDAY) - 1) % 7))
        else:
            plain |= {(day - 1) % 7 for day in _values(part, _WEEKDAY)}
    return frozenset(plain), frozenset(numbered)


def _values(text: str, field: _Field) -> frozenset[int]:
    size = field.high - field.low + 1
    found = set()
    for part in text.split(","):
        span, stepped, step = part.partition("/")
        if stepped and not (step.isdecimal() and 1 <= int(step) <= size):
            raise ScheduleError(
                f"In “{part}”, the step must be from 1 to {size}: "
                f"cron counts within the {field.name} field and then starts again."
            )
        start, ranged, end = span.partition("-")
        first = field.low if span == "*" else _number(start, field)
        open_end = max(first, field.high) if stepped or span == "*" else first
        last = _number(end, field) if ranged else open_end
        # A range may run over the end, as in fri-mon or 22-2.
        numbers = range(first, last + (size if last < first else 0) + 1, int(step or 1))
        found |= {(number - field.low) % size + field.low for number in numbers}
    return frozenset(found)


def _number(text: str, field: _Field) -> int:
    for number, name in enumerate(field.names, field.low):
        if text in (name.lower(), name[:3].lower()):
            return number
    high = 7 if field is _WEEKDAY else field.high
    if text.isdecimal() and field.low <= int(text) <= high:
        return int(text)
    raise ScheduleError(f"The {field.name} must be from {field.low} to {high}, not “{text}”.")
