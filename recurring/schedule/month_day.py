"""A day picked out of a month: the 15th, the last Friday, the 3rd workday."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from recurring.i18n import _
from recurring.i18n.dates import month_name
from recurring.schedule import words
from recurring.schedule.days import COMMON_YEAR, LEAP_YEAR, month_length, place_for
from recurring.schedule.errors import ScheduleError
from recurring.schedule.feasts import MOVABLE, movable_day
from recurring.schedule.place import Place
from recurring.schedule.words import WEEKDAYS, listing, ordinal

# What can be counted, and the most that a month has of it.
KINDS = {"day": 31, "workday": 23, "weekday": 23, **dict.fromkeys(WEEKDAYS, 5)}
# A special `month` value for a feast that moves with Easter. Its `nth` is in days from Easter.
MOVING = 13


class MonthDay(NamedTuple):
    """The nth day of some kind, in one month of the year or in any."""

    nth: int
    """A negative number counts from the month's end."""
    kind: str = "day"
    """One of `KINDS`, or "feast" for a day that moves with Easter."""
    or_last: bool = False
    """Whether a month that is too short uses its last day."""
    month: int = 0
    """The month's number, 0 for any month, or `MOVING`."""

    def on(self, year: int, month: int, place: Place) -> date | None:
        """Returns its date in that month, or None if it has none there."""
        if self.month == MOVING:
            feast = movable_day(self.nth, year)
            return feast if feast.month == month else None
        if self.month not in (0, month):
            return None
        numbers = _days_of_kind(self.kind, year, month, place)
        if abs(self.nth) <= len(numbers):
            index = self.nth - 1 if self.nth > 0 else self.nth
            return date(year, month, numbers[index])
        if self.or_last:
            return date(year, month, numbers[-1])
        return None

    def dates_in(self, years: Iterable[int], place: Place) -> Iterator[date]:
        """Yields its dates in these years, in order."""
        for year, month in product(years, range(1, 13)):
            if found := self.on(year, month, place):
                yield found

    def checked(self) -> "MonthDay":
        """Returns the day in its one canonical form. Raises ScheduleError if no month has it."""
        if self.month == MOVING:
            return self
        most = KINDS[self.kind]
        if not 1 <= abs(self.nth) <= most:
            raise ScheduleError(_no_such_day(self.kind))
        if self.or_last and (self.kind != "day" or self.nth < 0):
            raise ScheduleError(
                _("“or the last day” goes with a date, as in “every 30th or the last day”.")
            )
        # "The 31st or the last day" is simply the last day.
        if self.or_last and self.nth == most:
            return self._replace(nth=-1, or_last=False)
        is_date = self.month and self.kind == "day" and not self.or_last
        if is_date and self.nth > month_length(LEAP_YEAR, self.month):
            raise ScheduleError(
                _(
                    "That never happens: there is no day {number} in {month}.",
                    number=self.nth,
                    month=month_name(self.month),
                )
            )
        # Drop "or the last day" if the month always has the date. With no month, test February.
        if self.nth <= month_length(COMMON_YEAR, self.month or 2):
            return self._replace(or_last=False)
        return self


def _no_such_day(kind: str) -> str:
    if kind == "day":
        return _("No month has that day. Days of the month run from 1 to 31.")
    if kind in WEEKDAYS:
        return _("No month has that day. Each day of the week comes five times a month at most.")
    return _("No month has that day. A month has 23 workdays at most.")


def _days_of_kind(kind: str, year: int, month: int, place: Place) -> Sequence[int]:
    """Returns the numbers of the month's days that are of this kind, such as its Fridays."""
    length = month_length(year, month)
    if kind == "day":
        return range(1, length + 1)
    if kind in WEEKDAYS:
        first = 1 + (WEEKDAYS.index(kind) - date(year, month, 1).weekday()) % 7
        return range(first, length + 1, 7)
    return _workdays(year, month, place_for(kind, place))


@lru_cache(maxsize=4096)
def _workdays(year: int, month: int, place: Place) -> list[int]:
    numbers = range(1, month_length(year, month) + 1)
    return [number for number in numbers if place.is_workday(date(year, month, number))]


@lru_cache(maxsize=8192)
def days_in_month(days: frozenset[MonthDay], year: int, month: int, place: Place) -> list[date]:
    """Returns the dates that `days` have in that month, in order. The list must not be changed."""
    dates = {day.on(year, month, place) for day in days}
    return sorted(each for each in dates if each is not None)


def same_day_as(day: date, yearly: bool) -> MonthDay:
    """Returns the day that a monthly or yearly interval comes back to, if it starts on `day`."""
    month = day.month if yearly else 0
    return MonthDay(day.day, or_last=True, month=month).checked()


def by_months(days: Iterable[MonthDay]) -> list[tuple[frozenset[int], frozenset[MonthDay]]]:
    """Groups the days as (months, days) pairs, merging months that have the same days.

    Days that apply to every month come first, with an empty set of months.
    """
    days_by_month = defaultdict(set)
    for day in days:
        days_by_month[day.month].add(day._replace(month=0))
    groups: list[tuple[frozenset[int], frozenset[MonthDay]]] = []
    if 0 in days_by_month:
        groups.append((frozenset(), frozenset(days_by_month.pop(0))))
    months_by_days = defaultdict(set)
    for month in sorted(days_by_month):
        months_by_days[frozenset(days_by_month[month])].add(month)
    for same_days, months in months_by_days.items():
        groups.append((frozenset(months), same_days))
    return groups


def is_one_date(months: frozenset[int], days: frozenset[MonthDay]) -> bool:
    day = min(days)
    return len(months) == len(days) == 1 and day == MonthDay(day.nth) and day.nth > 0


def dates_and_others(days: frozenset[MonthDay]) -> tuple[set[int], list[MonthDay]]:
    """Returns the numbers of the plain dates, and the other days in the order they are named."""
    plain = {day.nth for day in days if day == MonthDay(day.nth) and day.nth > 0}
    others = [day for day in days if day != MonthDay(day.nth) or day.nth < 0]
    others.sort(key=lambda day: (day.nth < 0, day.nth, day.kind))
    return plain, others


def name_days(days: Collection[MonthDay]) -> str:
    """Returns canonical text, such as "the 1st and 15th" or "25 December"."""
    names = [MOVABLE[day.nth] for day in sorted(days) if day.month == MOVING]
    for months, same_days in by_months(day for day in days if day.month != MOVING):
        names.append(_name_group(months, same_days))
    return listing(names)


def _name_group(months: frozenset[int], days: frozenset[MonthDay]) -> str:
    """Returns the words for some days that are the same in each of `months`, or in any month."""
    if is_one_date(months, days):
        return words.day_of_year(min(months), min(days).nth)
    plain, others = dates_and_others(days)
    month_names = [words.month_name(month) for month in sorted(months)]
    named = words.spans(plain, ordinal)
    if named and others:
        # Without the word, "the 1st and last Friday" would be read as two Fridays.
        named[-1] += " day"
    for day in others:
        kind = "or the last day" if day.or_last else day.kind
        named.append(f"{ordinal(day.nth)} {kind}")
    if not months:
        return f"the {listing(named)}"
    return f"the {listing(named)} of {listing(month_names)}"
