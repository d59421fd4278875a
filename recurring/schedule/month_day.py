"""A day picked out of a month: the 15th, the last Friday, the 3rd workday."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from recurring.schedule import words
from recurring.schedule.days import month_length, place_for
from recurring.schedule.errors import ScheduleError
from recurring.schedule.feasts import MOVABLE, movable_day
from recurring.schedule.place import Place
from recurring.schedule.words import WEEKDAYS, listing, ordinal

# What can be counted, and the most that a month has of it.
KINDS = {"day": 31, "workday": 23, "weekday": 23, **dict.fromkeys(WEEKDAYS, 5)}
# The month of a day that moves with Easter. Its `nth` is its distance from Easter.
MOVING = 13


class MonthDay(NamedTuple):
    nth: int
    """Negative counts from the end."""
    kind: str = "day"
    or_last: bool = False
    """A month that is too short uses its last."""
    month: int = 0
    """0 is any month."""

    def on(self, year: int, month: int, place: Place) -> date | None:
        if self.month == MOVING:
            return day if (day := movable_day(self.nth, year)).month == month else None
        if self.month not in (0, month):
            return None
        numbers: Sequence[int] = range(1, month_length(year, month) + 1)
        if self.kind in WEEKDAYS:
            numbers = numbers[(WEEKDAYS.index(self.kind) - date(year, month, 1).weekday()) % 7 :: 7]
        elif self.kind != "day":
            numbers = _workdays(year, month, place_for(self.kind, place))
        if abs(self.nth) <= len(numbers):
            return date(year, month, numbers[self.nth - (self.nth > 0)])
        return date(year, month, numbers[-1]) if self.or_last else None

    def checked(self) -> "MonthDay":
        """Refuses what no month has, and gives one spelling to each meaning."""
        if self.month == MOVING:
            return self
        most = KINDS[self.kind]
        if not 1 <= abs(self.nth) <= most:
            raise ScheduleError(f"No month has a {ordinal(self.nth)} {self.kind}.")
        if self.or_last and (self.kind != "day" or self.nth < 0):
            raise ScheduleError(
                "“or the last day” goes with a date, as in “every 30th or the last day”."
            )
        if self.or_last and self.nth == most:
            return self._replace(nth=-1, or_last=False)
        is_date = self.month and self.kind == "day" and not self.or_last
        if is_date and self.nth > month_length(2000, self.month):
            name = words.month_name(self.month)
            raise ScheduleError(f"That never happens: {name} has no {ordinal(self.nth)}.")
        always_there = self.nth <= month_length(2001, self.month or 2)
        return self._replace(or_last=False) if always_there else self


@lru_cache(maxsize=4096)
def _workdays(year: int, month: int, place: Place) -> list[int]:
    numbers = range(1, month_length(year, month) + 1)
    return [number for number in numbers if place.is_workday(date(year, month, number))]


@lru_cache(maxsize=8192)
def days_in_month(days: frozenset[MonthDay], year: int, month: int, place: Place) -> list[date]:
    return sorted({found for day in days if (found := day.on(year, month, place))})


def same_day_as(day: date, yearly: bool) -> MonthDay:
    """The day that a monthly or yearly interval keeps coming back to."""
    return MonthDay(day.day, or_last=True, month=day.month if yearly else 0).checked()


def by_months(days: Iterable[MonthDay]) -> list[tuple[frozenset[int], frozenset[MonthDay]]]:
    """Groups the months that have the same days. Days of any month come with no months."""
    in_month = defaultdict(set)
    for day in days:
        in_month[day.month].add(day._replace(month=0))
    groups = defaultdict(set)
    for month in sorted(in_month):
        groups[frozenset(in_month[month]), month == 0].add(month)
    return [(frozenset(months - {0}), same) for (same, _), months in groups.items()]


def name_days(days: Collection[MonthDay]) -> str:
    """As in "the 1st and 15th" or "25 December". The grammar reads it back."""
    groups = by_months(day for day in days if day.month != MOVING)
    feasts = [MOVABLE[day.nth] for day in sorted(days) if day.month == MOVING]
    return listing([*feasts, *(_name_group(months, same) for months, same in groups)])


def _name_group(months: frozenset[int], days: frozenset[MonthDay]) -> str:
    plain = {day.nth for day in days if day == MonthDay(day.nth) and day.nth > 0}
    others = [day for day in days if day != MonthDay(day.nth) or day.nth < 0]
    others.sort(key=lambda day: (day.nth < 0, day.nth, day.kind))
    month_names = [words.month_name(month) for month in sorted(months)]
    if len(plain) == len(months) == 1 and not others:
        return f"{min(plain)} {month_names[0]}"
    named = words.spans(plain, ordinal)
    if named and others:
        # Or "the 1st and last Friday" would be two Fridays.
        named[-1] += " day"
    for day in others:
        named.append(f"{ordinal(day.nth)} {'or the last day' if day.or_last else day.kind}")
    return f"the {listing(named)}" + (f" of {listing(month_names)}" if months else "")
