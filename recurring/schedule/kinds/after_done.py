from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import DAY, MINUTE, Occurrence, resolve, wall_of
from recurring.schedule.days import each_day, later_by
from recurring.schedule.kinds.rule import Rule
from recurring.schedule.place import Place


@dataclass(frozen=True)
class AfterDone(Rule):
    """Only its first occurrence is known ahead. Days that its bounds leave out defer the next."""

    interval: int
    unit: str
    at: time | None = None
    on: frozenset[int] = frozenset()
    """With weeks: it is the first of these days after it was done, and then so many weeks on."""

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        return iter(())

    def first(self, not_before: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        """At the start. If that has passed, on the day of `not_before`, which is at once."""
        if self.keeps_instant:
            start = resolve(bounds.start or datetime(1970, 1, 1), place.zone)
            return self._at_instant(max(start, not_before), place, bounds)
        return self._on_day(place.day_of(not_before), place, bounds)

    def following(self, done: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        if self.keeps_instant:
            return self.first(done + self.interval * MINUTE, place, bounds)
        if self.on:
            first = next(self._days(place.day_of(done) + DAY))
            return self._on_day(later_by(first, self.interval - 1, "week", place), place, bounds)
        day = later_by(place.day_of(done), self.interval, self.unit, place)
        return self._on_day(day, place, bounds)

    def _at_instant(self, at: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        at = at.astimezone(UTC).replace(second=0, microsecond=0)
        wall = wall_of(at, place.zone)
        if bounds.allows(wall.date(), place):
            return Occurrence(at, wall) if bounds.covers(wall) else None
        return self._on_day(wall.date(), place, bounds)

    def _on_day(self, earliest: date, place: Place, bounds: Bounds) -> Occurrence | None:
        for day in bounds.days(self._days, earliest, place):
            if bounds.covers(wall := datetime.combine(day, self.at or time())):
                return Occurrence(resolve(wall, place.zone), wall)
        return None

    def _days(self, since: date) -> Iterator[date]:
        return (day for day in each_day(since) if not self.on or day.weekday() in self.on)

    @property
    def span(self) -> tuple[int, str]:
        return (
            words.span_of_minutes(self.interval)
            if self.keeps_instant
            else (self.interval, self.unit)
        )

    def phrase(self) -> str:
        return self._said("done")

    def describe(self, place: Place) -> str:
        return self._said("the last one is done")

    def _said(self, done: str) -> str:
        hour = "" if self.at is None else f" at {self.at:%H:%M}"
        if self.on:
            weeks = words.every(self.interval, "week")
            return f"{weeks} on {words.weekday_list(self.on)} after {done}{hour}"
        return f"{words.plural(*self.span).replace(',', '')} after {done}{hour}"

    @property
    def whole_day(self) -> bool:
        return self.at is None and not self.keeps_instant

    @property
    def keeps_instant(self) -> bool:
        return self.unit == "minute"
