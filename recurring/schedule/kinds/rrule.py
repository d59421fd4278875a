"""The rule for an iCalendar RRULE that the English grammar cannot express."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import lru_cache, partial

from dateutil import rrule

from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import Occurrence, fixed_times
from recurring.schedule.days import HORIZON
from recurring.schedule.kinds import rrule_words
from recurring.schedule.kinds.rule import MIDNIGHT, Rule, walls
from recurring.schedule.place import Place

UNITS = {"DAILY": "day", "WEEKLY": "week", "MONTHLY": "month", "YEARLY": "year"}
DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
# Dates and weekdays line up again within 40 years, so a rule with no match for longer has ended.
_MOST_EMPTY_YEARS = 41


@dataclass(frozen=True)
class Rrule(Rule):
    """The parts of an RRULE. `positions` is BYSETPOS, and the others are named as its BY parts."""

    freq: str
    interval: int = 1
    months: tuple[int, ...] = ()
    week_numbers: tuple[int, ...] = ()
    year_days: tuple[int, ...] = ()
    month_days: tuple[int, ...] = ()
    weekdays: tuple[tuple[int, int], ...] = ()
    """Pairs of (nth, weekday). An nth of 0 means every such weekday."""
    positions: tuple[int, ...] = ()
    week_start: int = 0
    times: tuple[time, ...] = ()

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        start = bounds.start.date() if bounds.start else None
        days = partial(self.days, start=start)
        local_times = walls(days, self.times or MIDNIGHT, moment, place, bounds)
        return fixed_times(local_times, place.zone)

    def days(self, since: date, start: date | None = None) -> Iterator[date]:
        """Yields the rule's days from `since` on. Its interval counts from `start`."""
        first_period = self._period(start or since)
        empty_years = 0
        for year in range(since.year, HORIZON.year + 1):
            if self.freq == "YEARLY" and (year - first_period) % self.interval:
                continue
            empty_years += 1
            for period, day in self._picked(year):
                if day >= since and (period - first_period) % self.interval == 0:
                    empty_years = 0
                    yield day
            if empty_years > _MOST_EMPTY_YEARS:
                return

    def unbroken(self) -> "Rrule":
        # With BYSETPOS, the months affect which day is picked, so they cannot be dropped as a
        # season.
        if not self.months or self.positions:
            return self
        return replace(self, months=tuple(sorted(words.ALL_YEAR)))

    def _picked(self, year: int) -> list[tuple[int, date]]:
        """Returns the year's days that pass the filters and positions, each with its period."""
        years = [year]
        if self.freq == "WEEKLY" and self.positions:
            # A week can straddle New Year, and its positions count across it.
            years = [year - 1, year, year + 1]
        days_by_period: dict[int, list[date]] = {}
        for each in years:
            for day in _matches(self, each):
                days_by_period.setdefault(self._period(day), []).append(day)

        positions = self.positions
        picked = []
        for period, days in days_by_period.items():
            for index, day in enumerate(days):
                if day.year != year:
                    continue
                # A position counts from 1 at the period's start, or from -1 at its end.
                if not positions or index + 1 in positions or index - len(days) in positions:
                    picked.append((period, day))
        return picked

    def _period(self, day: date) -> int:
        """Returns the serial number of the day, week, month or year that `day` is in."""
        if self.freq == "DAILY":
            return day.toordinal()
        if self.freq == "WEEKLY":
            return (day.toordinal() - 1 - self.week_start) // 7
        if self.freq == "MONTHLY":
            return day.year * 12 + day.month
        return day.year

    def phrase(self) -> str:
        parts = [f"FREQ={self.freq}"]
        if self.interval > 1:
            parts.append(f"INTERVAL={self.interval}")
        if self.week_start:
            parts.append(f"WKST={DAY_CODES[self.week_start]}")
        filters: dict[str, Sequence[object]] = {
            "BYMONTH": self.months,
            "BYWEEKNO": self.week_numbers,
            "BYYEARDAY": self.year_days,
            "BYMONTHDAY": self.month_days,
            "BYDAY": [f"{nth or ''}{DAY_CODES[day]}" for nth, day in self.weekdays],
            "BYHOUR": sorted({each.hour for each in self.times}),
            "BYMINUTE": sorted({each.minute for each in self.times}),
            "BYSETPOS": self.positions,
        }
        for name, values in filters.items():
            if values:
                parts.append(f"{name}={','.join(map(str, values))}")
        return f"RRULE:{';'.join(parts)}"

    def text(self, bounds: Bounds) -> str:
        if self.whole_day:
            start_name = "DTSTART;VALUE=DATE"
            form = "%Y%m%d"
        else:
            start_name = "DTSTART"
            form = "%Y%m%dT%H%M%S"
        text = f"{start_name}:{bounds.start:{form}} {self.phrase()}"
        if bounds.until:
            text += f";UNTIL={bounds.until:{form}}"
        if bounds.count:
            text += f";COUNT={bounds.count}"
        if bounds.except_dates:
            excepted = ",".join(f"{day:%Y%m%d}" for day in sorted(bounds.except_dates))
            text += f" EXDATE;VALUE=DATE:{excepted}"
        return text

    def describe(self, place: Place) -> str:
        return rrule_words.describe(self, UNITS[self.freq])

    @property
    def repeats_by_days(self) -> bool:
        return self.freq in ("DAILY", "WEEKLY") and not (self.month_days or self.year_days)

    @property
    def whole_day(self) -> bool:
        return not self.times


@lru_cache(maxsize=512)
def _matches(rule: Rrule, year: int) -> list[date]:
    """Returns the year's days that pass the rule's filters, ignoring interval and positions."""
    weekdays = rule.weekdays or tuple((0, day) for day in range(7))
    plain = [rrule.weekday(day) for nth, day in weekdays if not nth]
    numbered = [rrule.weekday(day, nth) for nth, day in weekdays if nth]
    months = rule.months
    if rule.freq == "MONTHLY" and not months:
        # Named months make "the 2nd Friday" count within each month, and not within the year.
        months = tuple(range(1, 13))

    found: set[date] = set()
    # Query separately: given both kinds at once, dateutil requires a day to match both.
    for chosen in (plain, numbered):
        if not chosen:
            continue
        # dateutil iterates from a rule's start, and searches to the year 9999 if nothing matches.
        # Starting in this year with an interval of 9999 limits it to this one year.
        days = rrule.rrule(
            rrule.YEARLY,
            dtstart=datetime(year, 1, 1),
            interval=9999,
            wkst=rule.week_start,
            bymonth=months or None,
            byweekno=rule.week_numbers or None,
            byyearday=rule.year_days or None,
            bymonthday=rule.month_days or None,
            byweekday=chosen,
        )
        found.update(each.date() for each in days)
    return sorted(found)
