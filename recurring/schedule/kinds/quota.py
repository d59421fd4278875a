"""The rule for so many times a week or a month, on any days."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import DAY, Occurrence, resolve
from recurring.schedule.days import each_day, month_end
from recurring.schedule.describing import units
from recurring.schedule.kinds.after_completion import AfterCompletion
from recurring.schedule.place import Place

MOST_TIMES = {"week": 7, "month": 31}


class Period(NamedTuple):
    """A week or a month, or a part of one."""

    first: date
    last: date

    def days(self) -> Iterator[date]:
        return map(date.fromordinal, range(self.first.toordinal(), self.last.toordinal() + 1))


@dataclass(frozen=True)
class Quota(AfterCompletion):
    """Asks for a number of visits in each period, one a day at most.

    The rule knows only which days can have a visit. `tasks/tally.py` counts them.
    """

    times: int
    unit: str
    """The period: "week" or "month"."""

    def first(self, not_before: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        return _first_from(place.day_of(not_before), place, bounds)

    def following(self, done: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        return _first_from(place.day_of(done) + DAY, place, bounds)

    def period_of(self, day: date, place: Place) -> Period:
        if self.unit == "month":
            return Period(day.replace(day=1), month_end(day))
        first = day - timedelta(days=(day.weekday() - place.week_start) % 7)
        return Period(first, first + 6 * DAY)

    def lowered(self, days_left: int, usual_days: int) -> int:
        """Returns the count for a period that has only `days_left` of its `usual_days`."""
        if not days_left:
            return 0
        rounded_up = (self.times * days_left + usual_days - 1) // usual_days
        return min(rounded_up, days_left)

    def phrase(self) -> str:
        if self.times == 2:
            return f"twice a {self.unit}"
        return f"{self.times} times a {self.unit}"

    def describe(self, place: Place) -> str:
        return units.times_in_each(self.times, self.unit)

    @property
    def is_flexible(self) -> bool:
        return True

    @property
    def whole_day(self) -> bool:
        return True


def whole_day(day: date, place: Place) -> Occurrence:
    """Returns the occurrence that is all of a day."""
    midnight = datetime.combine(day, time())
    return Occurrence(resolve(midnight, place.zone), midnight)


def _first_from(earliest: date, place: Place, bounds: Bounds) -> Occurrence | None:
    day = next(bounds.days(each_day, earliest, place), None)
    if day is None:
        return None
    return whole_day(day, place)
