"""An iCalendar rule that the English grammar cannot say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import lru_cache, partial

from dateutil import rrule

from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import Occurrence, fixed_times
from recurring.schedule.days import HORIZON
from recurring.schedule.kinds.rule import MIDNIGHT, Rule, walls
from recurring.schedule.place import Place
from recurring.schedule.words import WEEKDAYS, listing, ordinal

UNITS = {"DAILY": "day", "WEEKLY": "week", "MONTHLY": "month", "YEARLY": "year"}
DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
# Dates and weekdays line up again within 40 years, so a longer silence is for good.
_PATIENCE_YEARS = 41


@dataclass(frozen=True)
class Rrule(Rule):
    freq: str
    interval: int = 1
    months: tuple[int, ...] = ()
    week_numbers: tuple[int, ...] = ()
    year_days: tuple[int, ...] = ()
    month_days: tuple[int, ...] = ()
    weekdays: tuple[tuple[int, int], ...] = ()
    """(nth, weekday), where an nth of 0 is every one."""
    positions: tuple[int, ...] = ()
    week_start: int = 0
    times: tuple[time, ...] = ()

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        days = partial(self.days, start=bounds.start.date() if bounds.start else None)
        return fixed_times(walls(days, self.times or MIDNIGHT, moment, place, bounds), place.zone)

    def days(self, since: date, start: date | None = None) -> Iterator[date]:
        first, silent = self._period(start or since), 0
        for year in range(since.year, HORIZON.year + 1):
            if self.freq == "YEARLY" and (year - first) % self.interval:
                continue
            silent += 1
            for period, day in self._picked(year):
                if day >= since and (period - first) % self.interval == 0:
                    silent = 0
                    yield day
            if silent > _PATIENCE_YEARS:
                return

    def in_every_month(self) -> "Rrule":
        # Positions count within the months that are named, so those are more than a season.
        if not self.months or self.positions:
            return self
        return replace(self, months=tuple(sorted(words.ALL_YEAR)))

    def _picked(self, year: int) -> list[tuple[int, date]]:
        # A week can straddle New Year, and its positions count across it.
        years = (year - 1, year, year + 1) if self.freq == "WEEKLY" and self.positions else (year,)
        periods: dict[int, list[date]] = {}
        for each in years:
            for day in _matches(self, each):
                periods.setdefault(self._period(day), []).append(day)
        return [
            (period, day)
            for period, days in periods.items()
            for n, day in enumerate(days)
            if day.year == year
            and (not self.positions or n + 1 in self.positions or n - len(days) in self.positions)
        ]

    def _period(self, day: date) -> int:
        if self.freq in ("DAILY", "WEEKLY"):
            number = day.toordinal()
            return number if self.freq == "DAILY" else (number - 1 - self.week_start) // 7
        return day.year if self.freq == "YEARLY" else day.year * 12 + day.month

    def phrase(self) -> str:
        parts: dict[str, Sequence[object]] = {
            "FREQ": [self.freq],
            "INTERVAL": [self.interval] * (self.interval > 1),
            "WKST": [DAY_CODES[self.week_start]] * (self.week_start > 0),
            "BYMONTH": self.months,
            "BYWEEKNO": self.week_numbers,
            "BYYEARDAY": self.year_days,
            "BYMONTHDAY": self.month_days,
            "BYDAY": [f"{nth or ''}{DAY_CODES[day]}" for nth, day in self.weekdays],
            "BYHOUR": sorted({each.hour for each in self.times}),
            "BYMINUTE": sorted({each.minute for each in self.times}),
            "BYSETPOS": self.positions,
        }
        listed = (f"{name}={','.join(map(str, all))}" for name, all in parts.items() if all)
        return f"RRULE:{';'.join(listed)}"

    def text(self, bounds: Bounds) -> str:
        kind, form = (";VALUE=DATE", "%Y%m%d") if self.whole_day else ("", "%Y%m%dT%H%M%S")
        text = f"DTSTART{kind}:{bounds.start:{form}} {self.phrase()}"
        text += f";UNTIL={bounds.until:{form}}" if bounds.until else ""
        text += f";COUNT={bounds.count}" if bounds.count else ""
        excepted = ",".join(f"{day:%Y%m%d}" for day in sorted(bounds.except_dates))
        return f"{text} EXDATE;VALUE=DATE:{excepted}" if excepted else text

    def describe(self, place: Place) -> str:
        of = "month" if self.freq == "MONTHLY" or self.months else "year"
        weekdays = [
            f"the {ordinal(nth)} {WEEKDAYS[day]} of the {of}" if nth else f"a {WEEKDAYS[day]}"
            for nth, day in self.weekdays
        ]
        tests = [
            _any_of("{}", weekdays),
            _any_of("the {} day of the month", list(map(ordinal, self.month_days))),
            _any_of("the {} day of the year", list(map(ordinal, self.year_days))),
            _any_of("in the {} week of the year", list(map(ordinal, self.week_numbers))),
            _any_of("in {}", list(map(words.month_name, self.months))),
        ]
        which = f"the {listing(map(ordinal, self.positions))}" if self.positions else "each"
        that = " and ".join(filter(None, tests))
        weeks = (
            f" (from {WEEKDAYS[self.week_start]})"
            if self.freq == "WEEKLY" and self.week_start
            else ""
        )
        days = words.every(self.interval, UNITS[self.freq]) + weeks
        days += f", on {which} day that is {that}" if that else ""
        return f"{days}, {words.times_of_day(self.times)}" if self.times else days

    @property
    def whole_day(self) -> bool:
        return not self.times


def _any_of(wording: str, names: list[str]) -> str:
    return wording.format(listing(names, "or")) if names else ""


@lru_cache(maxsize=512)
def _matches(rule: Rrule, year: int) -> list[date]:
    """A year's days that pass the rule's filters.

    dateutil walks a rule from its start, and one that never matches to the year 9999. Asked for
    one year, with an interval that ends it there, it does neither.
    """
    weekdays = rule.weekdays or tuple((0, day) for day in range(7))
    found: set[date] = set()
    # Given both, dateutil wants a day to be a plain weekday and a numbered one at once.
    for numbered in (False, True):
        if chosen := [
            rrule.weekday(day, nth or None) for nth, day in weekdays if bool(nth) == numbered
        ]:
            days = rrule.rrule(
                rrule.YEARLY,
                dtstart=datetime(year, 1, 1),
                interval=9999,
                wkst=rule.week_start,
                # Named months make "the 2nd Friday" count within each, and not within the year.
                bymonth=rule.months or (range(1, 13) if rule.freq == "MONTHLY" else None),
                byweekno=rule.week_numbers or None,
                byyearday=rule.year_days or None,
                bymonthday=rule.month_days or None,
                byweekday=chosen,
            )
            found.update(each.date() for each in days)
    return sorted(found)
