"""Exceptions that are more than a day: a range of days, or one time of a day."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time
from typing import NamedTuple

from recurring.schedule import words

DayOfYear = tuple[int, int]
"""A month and a day."""


class Span(NamedTuple):
    """Inclusive. One that is `yearly` may run over New Year, and its years mean nothing."""

    first: date
    last: date
    yearly: bool = False

    @classmethod
    def of_every_year(cls, first: date, last: date) -> "Span":
        return cls(first.replace(year=2000), last.replace(year=2000), True)

    def from_year(self, year: int) -> "Span":
        """For showing one that is `yearly` as two dates."""
        with suppress(ValueError):
            if self.yearly:
                last = self.last.replace(year=year + (self.last < self.first))
                return Span(self.first.replace(year=year), last, True)
        return self

    def has(self, day: date) -> bool:
        if not self.yearly:
            return self.first <= day <= self.last
        day = day.replace(year=2000)
        if self.first <= self.last:
            return self.first <= day <= self.last
        return day >= self.first or day <= self.last

    def phrase(self, write_date: Callable[[date], str]) -> str:
        write = _without_year if self.yearly else write_date
        return f"except from {write(self.first)} to {write(self.last)}"


class Slot(NamedTuple):
    """A time on one date, on a day of the week, or on a day of every year."""

    at: time
    on: date | int | DayOfYear

    def has(self, wall: datetime) -> bool:
        day = (wall.date(), wall.weekday(), (wall.month, wall.day))
        return wall.time() == self.at and self.on in day

    def phrase(self, write_date: Callable[[date], str]) -> str:
        if isinstance(self.on, date):
            day = write_date(self.on)
        elif isinstance(self.on, int):
            day = words.WEEKDAYS[self.on]
        else:
            day = _without_year(date(2000, *self.on))
        return f"except on {day} at {self.at:%H:%M}"


def _without_year(day: date) -> str:
    return f"{day.day} {words.month_name(day.month)}"
