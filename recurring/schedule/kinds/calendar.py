from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import groupby, islice

from recurring.schedule import words
from recurring.schedule.bounds import Bounds, Days
from recurring.schedule.clock_changes import Occurrence, fixed_times
from recurring.schedule.days import (
    HORIZON,
    each_day,
    later_by,
    monday_of,
    month_end,
    place_for,
    workdays_between,
)
from recurring.schedule.kinds.as_cron import cron_days, cron_lines
from recurring.schedule.kinds.rule import MIDNIGHT, Rule, walls
from recurring.schedule.month_day import MOVING, MonthDay, days_in_month, name_days
from recurring.schedule.place import Place


@dataclass(frozen=True)
class Calendar(Rule):
    """Certain days of every so many weeks, months or years; or every so many days or workdays.

    Intervals count from the period that the start lies in, so nothing ever drifts.
    """

    unit: str
    interval: int = 1
    weekdays: frozenset[int] = frozenset()
    month_days: frozenset[MonthDay] = frozenset()
    times: tuple[time, ...] = ()
    shift: int = 0
    """-1 or 1: a day that is no workday moves to the one before or after."""
    offset: tuple[int, str] | None = None
    """So many of a unit after each day that it names, or before if negative."""

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        days = self.days(place, bounds)
        found = walls(days, self.times or MIDNIGHT, moment, place, bounds, self.shift)
        return fixed_times(found, place.zone)

    def days(self, place: Place, bounds: Bounds) -> Days:
        if not self.offset:
            return self.named(bounds.start.date() if bounds.start else None, place)
        return lambda since: (
            day for day, _ in groupby(to for _, to in self.moves(since, place, bounds.counted_from))
        )

    def moves(self, since: date, place: Place, start: date | None) -> Iterator[tuple[date, date]]:
        """Each day that it names, with where its offset puts it, if that is from `since` on."""
        assert self.offset
        count, unit = self.offset
        # It looks a few days further back, since an offset can move several days to the same one.
        back = (
            later_by(since, -count - (unit in ("workday", "weekday")), unit, place)
            if count > 0
            else since
        )
        named = self.named(start, place)(max(back - timedelta(3), start or date.min))
        moved = ((day, self.offset_from(day, place)) for day in named)
        return (each for each in moved if each[1] >= since)

    def offset_from(self, day: date, place: Place) -> date:
        """A month after a month's end is a month's end."""
        assert self.offset
        moved = later_by(day, *self.offset, place)
        is_last = not self.month_days.isdisjoint({MonthDay(-1), MonthDay(-1, month=day.month)})
        keeps_to_it = is_last and self.offset[1] == "month" and day == month_end(day)
        return month_end(moved) if keeps_to_it else moved

    def named(self, start: date | None, place: Place) -> Days:
        """Its days before any offset, in the phase of `start`."""
        if self.interval == 1 and (by_cron := cron_days(self.weekdays, self.month_days)):
            return by_cron
        return partial(self._counted, start=start, place=place)

    def _counted(self, since: date, start: date | None, place: Place) -> Iterator[date]:
        start, step = start or since, self.interval
        if self.unit == "day":
            return each_day(since + timedelta((start - since).days % step), step)
        if self.unit == "week":
            monday = monday_of(since)
            mondays = each_day(
                monday + timedelta((monday_of(start) - monday).days % (7 * step)), 7 * step
            )
            offsets = [timedelta(weekday) for weekday in sorted(self.weekdays)]
            found = (monday + offset for monday in mondays for offset in offsets)
        elif self.unit in ("month", "year"):
            found = (
                day
                for year, month in self._months(start, since)
                for day in days_in_month(self.month_days, year, month, place)
            )
        else:
            place = place_for(self.unit, place)
            ahead = -workdays_between(start, since, place) % step
            return islice(filter(place.is_workday, each_day(since)), ahead, None, step)
        return (day for day in found if day >= since)

    def _months(self, start: date, since: date) -> Iterator[tuple[int, int]]:
        step = self.interval
        if self.unit == "year":
            named = {day.month for day in self.month_days}
            months = sorted(named - {MOVING} | (set(range(2, 7)) if MOVING in named else set()))
            years = range(since.year + (start.year - since.year) % step, HORIZON.year + 1, step)
            return ((year, month) for year in years for month in months)
        first, now = start.year * 12 + start.month - 1, since.year * 12 + since.month - 1
        numbers = range(now + (first - now) % step, (HORIZON.year + 1) * 12, step)
        return ((number // 12, number % 12 + 1) for number in numbers)

    def cron(self, bounds: Bounds) -> list[str]:
        if (
            self.interval > 1
            or self.shift
            or self.offset
            or replace(bounds, months=Bounds.months) != Bounds()
        ):
            return []
        return cron_lines(self.weekdays, self.month_days, bounds.months, self.times or MIDNIGHT)

    def phrase(self) -> str:
        days = words.every(self.interval, self.unit)
        if self.weekdays and self.interval == 1:
            days = words.every_weekday(self.weekdays)
        elif self.weekdays:
            days += f" on {words.weekday_list(self.weekdays)}"
        elif self.month_days:
            days += f" on {name_days(self.month_days)}"
        if self.offset:
            count, unit = self.offset
            days = f"{words.plural(abs(count), unit)} {'before' if count < 0 else 'after'} {days}"
        if self.shift:
            days += f" or the workday {'before' if self.shift < 0 else 'after'}"
        times = words.at_times(self.times)
        return f"{days}{', ' if times.startswith('every') else ' '}{times}".strip()

    def describe(self, place: Place) -> str:
        return self.phrase()

    @property
    def names_workdays(self) -> bool:
        """As "the last workday" does, whose date depends on the country."""
        return any(day.kind == "workday" for day in self.month_days)

    @property
    def whole_day(self) -> bool:
        return not self.times
