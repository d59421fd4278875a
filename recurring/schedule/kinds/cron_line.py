"""The days and times that one line of cron names. `cron_reading.py` parses the line."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from croniter import CroniterBadDateError, croniter

from recurring.schedule.clock_changes import DAY
from recurring.schedule.days import HORIZON, month_length, without_repeats
from recurring.schedule.words import ALL_WEEK

LAST = -1
ALL_MONTH = frozenset(range(1, 32))
_SATURDAY = 5
_SUNDAY = 6
# Dates and weekdays line up again within 40 years, or never. This many steps cover that.
_MOST_STEPS_TO_A_MATCH = 1200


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
