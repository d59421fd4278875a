"""The exceptions that are not single days: a range of days, and one time on a day."""

from datetime import date, datetime, time
from typing import NamedTuple

from recurring.schedule import words
from recurring.schedule.days import LEAP_YEAR

DayOfYear = tuple[int, int]
"""A month and a day."""


class Span(NamedTuple):
    """A range of days, including both ends.

    A `yearly` span recurs every year and may run over New Year. Its dates are stored with the year
    `LEAP_YEAR`.
    """

    first: date
    last: date
    yearly: bool = False

    @classmethod
    def of_every_year(cls, first: date, last: date) -> "Span":
        return cls(first.replace(year=LEAP_YEAR), last.replace(year=LEAP_YEAR), yearly=True)

    def from_year(self, year: int) -> "Span":
        """For display, returns a yearly span with its dates moved to begin in `year`."""
        if not self.yearly:
            return self
        last_year = year + 1 if self.last < self.first else year
        try:
            return Span(
                self.first.replace(year=year), self.last.replace(year=last_year), yearly=True
            )
        except ValueError:
            # One end is 29 February, and that year has none.
            return self

    def has(self, day: date) -> bool:
        if not self.yearly:
            return self.first <= day <= self.last
        day = day.replace(year=LEAP_YEAR)
        if self.first <= self.last:
            return self.first <= day <= self.last
        return day >= self.first or day <= self.last

    def phrase(self) -> str:
        if self.yearly:
            first = words.day_of_year(self.first.month, self.first.day)
            last = words.day_of_year(self.last.month, self.last.day)
        else:
            first = self.first.isoformat()
            last = self.last.isoformat()
        return f"except from {first} to {last}"


class Slot(NamedTuple):
    """A time on one date, on a day of the week, or on a day of every year."""

    at: time
    on: date | int | DayOfYear

    def has(self, wall: datetime) -> bool:
        if wall.time() != self.at:
            return False
        return self.on in (wall.date(), wall.weekday(), (wall.month, wall.day))

    def phrase(self) -> str:
        if isinstance(self.on, date):
            day = self.on.isoformat()
        elif isinstance(self.on, int):
            day = words.WEEKDAYS[self.on]
        else:
            day = words.day_of_year(*self.on)
        return f"except on {day} at {words.clock(self.at)}"
