"""One line of Debian's five-field cron: reading it, and the days and times that it names."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from croniter import CroniterBadDateError, croniter

from recurring.schedule.clock_changes import DAY
from recurring.schedule.days import HORIZON, month_length, without_repeats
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
_SATURDAY = 5
_SUNDAY = 6
# Dates and weekdays line up again within 40 years, or never. This many steps cover that.
_MOST_STEPS_TO_A_MATCH = 1200


class _Field(NamedTuple):
    """What one field of a line may hold. `names` stand for its numbers, from `low` up."""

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
    """A parsed line. Its weekdays are numbered from Monday, 0, and not as cron numbers them."""

    text: str
    times: tuple[time, ...]
    month_days: frozenset[int]
    moving_days: frozenset[tuple[str, int]]
    """`("w", 15)` is the weekday nearest the 15th, and `("l", 2)` is 2 days before the last."""
    months: frozenset[int]
    weekdays: frozenset[int]
    nth_weekdays: frozenset[tuple[int, int]]
    """Pairs of (nth, weekday), as in "the 2nd Friday". The nth can be `LAST`."""
    either_day: bool
    """Both day fields are restricted and neither starts with `*`, so either may match."""
    real_clock: bool
    """The minute or hour starts with `*`, so clock changes repeat and skip its times."""

    def __hash__(self) -> int:
        return hash(self.text)

    def days(self, start: date) -> Iterator[date]:
        """Yields the line's days from `start` on, from a cache that all tasks share."""
        while day := _next_day(self, start):
            yield day
            start = day + DAY

    def _matching(self, start: date) -> Iterator[date]:
        # croniter gets one day field at a time, because it fails on several mixes that cron allows.
        by_date = self._by_date(start)
        if self.either_day:
            return without_repeats(heapq.merge(by_date, self._by_weekday(start)))
        if self.weekdays == ALL_WEEK:
            return by_date
        if self.month_days == ALL_MONTH:
            return without_repeats(self._by_weekday(start))
        return without_repeats(_in_both(by_date, self._by_weekday(start)))

    def _by_date(self, start: date) -> Iterator[date]:
        """Returns the days that the day-of-the-month field names."""
        days: Iterator[date] = iter(())
        if self.month_days:
            field = ",".join("L" if day == LAST else str(day) for day in sorted(self.month_days))
            days = self._days(start, month_days=field)
        if self.moving_days:
            days = without_repeats(heapq.merge(days, self._moving(start)))
        return days

    def _by_weekday(self, start: date) -> Iterable[date]:
        """Returns the days that the day-of-the-week field names. A day may come twice."""
        plain = [str(cron_weekday(day)) for day in sorted(self.weekdays)]
        numbered = [cron_nth_weekday(nth, day) for nth, day in sorted(self.nth_weekdays)]
        series = []
        for parts in (plain, numbered):
            if parts:
                series.append(self._days(start, weekdays=",".join(parts)))
        return heapq.merge(*series)

    def _moving(self, start: date) -> Iterator[date]:
        for year in range(start.year, HORIZON.year + 1):
            for month in sorted(self.months):
                found = (_moving_day(year, month, *each) for each in self.moving_days)
                yield from sorted(day for day in found if day and day >= start)

    def _days(self, start: date, month_days: str = "*", weekdays: str = "*") -> Iterator[date]:
        """Yields the days that croniter finds for these fields, in the line's months."""
        months = ",".join(map(str, sorted(self.months)))
        fields = f"{month_days} {months} {weekdays}"
        while True:
            day = _first_day(fields, start)
            if day is None or day > HORIZON:
                return
            yield day
            start = day + DAY


@lru_cache(maxsize=16384)
def _next_day(line: CronLine, start: date) -> date | None:
    return next(line._matching(start), None)


def _moving_day(year: int, month: int, kind: str, number: int) -> date | None:
    """Returns the date of one of `CronLine.moving_days`, or None if this month has none."""
    length = month_length(year, month)
    if kind == "l":
        day = length - number
    elif number == LAST:
        day = length
    else:
        day = number
    if not 1 <= day <= length:
        return None
    if kind == "w":
        return _nearest_weekday(date(year, month, day))
    return date(year, month, day)


def _nearest_weekday(day: date) -> date:
    """Returns the Monday to Friday that is nearest to `day`, within the same month."""
    if day.weekday() == _SATURDAY:
        nearest = day - DAY
        other = day + 2 * DAY
    elif day.weekday() == _SUNDAY:
        nearest = day + DAY
        other = day - 2 * DAY
    else:
        return day
    return nearest if nearest.month == day.month else other


def _in_both(dates: Iterator[date], weekdays: Iterable[date]) -> Iterator[date]:
    """Yields the days that two ordered series share, and gives up after a long run of none."""
    weekdays = iter(weekdays)
    by_date = next(dates, None)
    by_weekday = next(weekdays, None)
    steps = 0
    while by_date and by_weekday and steps < _MOST_STEPS_TO_A_MATCH:
        if by_date == by_weekday:
            yield by_date
            steps = 0
        if by_date <= by_weekday:
            by_date = next(dates, None)
        else:
            by_weekday = next(weekdays, None)
        steps += 1


# Many tasks share their day fields, so a tick asks croniter the same few questions.
@lru_cache(maxsize=16384)
def _first_day(day_fields: str, start: date) -> date | None:
    eve = datetime.combine(start, time()) - timedelta(minutes=1)
    with suppress(CroniterBadDateError):
        return croniter(f"0 0 {day_fields}", eve).get_next(datetime).date()
    return None


def cron_weekday(weekday: int) -> int:
    """Returns cron's number for a weekday. Cron counts from Sunday, and we from Monday."""
    return (weekday + 1) % 7


def cron_nth_weekday(nth: int, weekday: int) -> str:
    """Returns "the 2nd Friday" as `5#2`, and "the last Friday" as `L5`."""
    if nth == LAST:
        return f"L{cron_weekday(weekday)}"
    return f"{cron_weekday(weekday)}#{nth}"


def _our_weekday(cron_number: int) -> int:
    return (cron_number - 1) % 7


@lru_cache(maxsize=4096)
def read_line(text: str) -> CronLine:
    """Parses a line or an alias. Raises ScheduleError with the field that is wrong."""
    text = " ".join(text.lower().split())
    if text.startswith("@") and text not in ALIASES:
        raise ScheduleError(f"“{text}” is not a time. Cron has {', '.join(ALIASES)}.")
    fields = ALIASES.get(text, text).split()
    if len(fields) != 5:
        raise ScheduleError(
            "Cron has five fields (minute, hour, day of the month, month, day of the week), "
            f"and this has {len(fields)}. Weekdays at 04:00 is “0 4 * * 1-5”."
        )
    minute, hour, day, month, weekday = fields
    # Quartz writes `?` for the day field that it does not use.
    if day == "?":
        day = "*"
    if weekday == "?":
        weekday = "*"
    minutes = sorted(_values(minute, _MINUTE))
    hours = sorted(_values(hour, _HOUR))
    weekdays, nth_weekdays = _weekdays(weekday)
    month_days, moving_days = _month_days(day)
    return CronLine(
        text=f"{minute} {hour} {day.upper()} {month} {weekday.replace('l', 'L')}",
        times=tuple(time(h, m) for h in hours for m in minutes),
        month_days=month_days,
        moving_days=moving_days,
        months=_values(month, _MONTH),
        weekdays=weekdays,
        nth_weekdays=nth_weekdays,
        either_day=not day.startswith("*") and not weekday.startswith("*"),
        real_clock=minute.startswith("*") or hour.startswith("*"),
    )


def _month_days(text: str) -> tuple[frozenset[int], frozenset[tuple[str, int]]]:
    """Returns the plain dates and the moving days of a day-of-the-month field."""
    moving = set()
    plain_parts = []
    for part in text.split(","):
        if part.startswith("l-"):
            moving.add(("l", _number(part[2:], _BEFORE_LAST)))
        elif part == "lw":
            moving.add(("w", LAST))
        elif part.endswith("w"):
            moving.add(("w", _number(part[:-1], _DAY)))
        else:
            plain_parts.append(part)
    plain: set[int] = set()
    for part in plain_parts:
        if part == "l":
            plain.add(LAST)
        else:
            plain |= _values(part, _DAY)
    return frozenset(plain), frozenset(moving)


def _weekdays(text: str) -> tuple[frozenset[int], frozenset[tuple[int, int]]]:
    """Returns the plain weekdays and the numbered ones of a day-of-the-week field."""
    plain: set[int] = set()
    numbered = set()
    for part in text.split(","):
        if "#" in part:
            name, _, nth = part.partition("#")
            if nth not in ("1", "2", "3", "4", "5"):
                raise ScheduleError(f"In “{part}”, the number after # must be from 1 to 5.")
            numbered.add((int(nth), _our_weekday(_number(name, _WEEKDAY))))
        elif len(part) > 1 and "l" in (part[0], part[-1]):
            # "The last Friday" is written both `L5` and `5L`.
            name = part[1:] if part[0] == "l" else part[:-1]
            numbered.add((LAST, _our_weekday(_number(name, _WEEKDAY))))
        else:
            plain.update(map(_our_weekday, _values(part, _WEEKDAY)))
    return frozenset(plain), frozenset(numbered)


def _values(text: str, field: _Field) -> frozenset[int]:
    """Returns the numbers that a list of values, ranges and steps names, as in `1,10-20/5`."""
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
        if ranged:
            last = _number(end, field)
        elif stepped or span == "*":
            last = max(first, field.high)
        else:
            last = first
        # A range may run over the end, as in fri-mon or 22-2.
        if last < first:
            last += size
        numbers = range(first, last + 1, int(step or 1))
        found |= {(number - field.low) % size + field.low for number in numbers}
    return frozenset(found)


def _number(text: str, field: _Field) -> int:
    for number, name in enumerate(field.names, field.low):
        if text in (name.lower(), name[:3].lower()):
            return number
    # Sunday is both 0 and 7.
    high = 7 if field is _WEEKDAY else field.high
    if text.isdecimal() and field.low <= int(text) <= high:
        return int(text)
    raise ScheduleError(f"The {field.name} must be from {field.low} to {high}, not “{text}”.")
