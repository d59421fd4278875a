"""The rule that counts from when the last to-do was done."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from recurring.i18n import durations, pgettext
from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import DAY, MINUTE, Occurrence, resolve, wall_of
from recurring.schedule.days import each_day, later_by
from recurring.schedule.describing import names, times
from recurring.schedule.kinds.after_completion import AfterCompletion, on_first_allowed
from recurring.schedule.place import Place


@dataclass(frozen=True)
class AfterDone(AfterCompletion):
    """Repeats a set interval after the last to-do was done.

    An occurrence on a day that the bounds exclude moves to the next day that they allow.
    """

    interval: int
    unit: str
    at: time | None = None
    on: frozenset[int] = frozenset()
    """Weekdays, for an interval in weeks. The first such day after completion is in week one."""

    def first(self, not_before: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        if self.keeps_instant:
            start = resolve(bounds.start or datetime(1970, 1, 1), place.zone)
            return self._at_instant(max(start, not_before), place, bounds)
        return self._on_day(place.day_of(not_before), place, bounds)

    def following(self, done: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        if self.keeps_instant:
            return self.first(done + self.interval * MINUTE, place, bounds)
        day_done = place.day_of(done)
        if self.on:
            week_one = next(self._days(day_done + DAY))
            day = later_by(week_one, self.interval - 1, "week", place)
        else:
            day = later_by(day_done, self.interval, self.unit, place)
        return self._on_day(day, place, bounds)

    def _at_instant(self, at: datetime, place: Place, bounds: Bounds) -> Occurrence | None:
        at = at.astimezone(UTC).replace(second=0, microsecond=0)
        wall = wall_of(at, place.zone)
        if not bounds.allows(wall.date(), place):
            return self._on_day(wall.date(), place, bounds)
        if not bounds.covers(wall):
            return None
        return Occurrence(at, wall)

    def _on_day(self, earliest: date, place: Place, bounds: Bounds) -> Occurrence | None:
        return on_first_allowed(self._days, earliest, self.at, place, bounds)

    def _days(self, since: date) -> Iterator[date]:
        return (day for day in each_day(since) if not self.on or day.weekday() in self.on)

    @property
    def span(self) -> words.Amount:
        """Returns the interval as a person says it: a number and a unit."""
        if self.keeps_instant:
            return words.span_of_minutes(self.interval)
        return self.interval, self.unit

    def phrase(self) -> str:
        if self.at is None:
            return f"{self._wait} after done"
        return f"{self._wait} after done at {words.clock(self.at)}"

    def describe(self, place: Place) -> str:
        wait = durations.amount(*self.span)
        if self.on:
            wait = names.every_on_weekdays(self.interval, self.on)
        # Translators: {wait} is "3 days", or else "every 2 weeks on Monday".
        after = pgettext("schedule", "{wait} after the last one is done", wait=wait)
        if self.at is None:
            return after
        # Translators: At the end, the time would read as that at which the last one is done.
        return pgettext("after done", "{at}, {after}", at=times.at(self.at).words, after=after)

    @property
    def _wait(self) -> str:
        if self.on:
            return f"{words.every(self.interval, 'week')} on {words.weekday_list(self.on)}"
        return words.plural(*self.span)

    @property
    def whole_day(self) -> bool:
        return self.at is None and not self.keeps_instant

    @property
    def keeps_instant(self) -> bool:
        return self.unit == "minute"
