from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, timezone

from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import DAY, MINUTE, Occurrence, resolve, wall_of
from recurring.schedule.days import HORIZON, each_day
from recurring.schedule.kinds.rule import Rule
from recurring.schedule.place import Place

MINUTES_LIMIT = 999 * 60


@dataclass(frozen=True)
class Elapsed(Rule):
    """Every so many minutes of real time. Its start is an instant, so travel does not move it."""

    minutes: int
    start: datetime

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        at, misses = self._first_from(moment), 0
        # An interval of whole weeks can miss the allowed weekdays for ever.
        while misses < 400 and (wall := wall_of(at, place.zone)).date() <= HORIZON:
            if bounds.until and wall > bounds.until:
                return
            if bounds.allows(wall.date(), place):
                if bounds.covers(wall):
                    yield Occurrence(at, wall)
                at, misses = at + self.minutes * MINUTE, 0
            elif day := next(bounds.days(each_day, wall.date() + DAY, place), None):
                midnight = resolve(datetime.combine(day, time()), place.zone)
                at, misses = self._first_from(max(midnight, at + MINUTE)), misses + 1
            else:
                return

    def _first_from(self, moment: datetime) -> datetime:
        start, step = self.start.astimezone(UTC), self.minutes * MINUTE
        return start + max(0, -((start - moment) // step)) * step

    def describe(self, place: Place) -> str:
        start = wall_of(self.start, place.zone)
        return f"{words.every_minutes(self.minutes)} from {start:%H:%M} on {words.long_date(start)}"

    def phrase(self) -> str:
        offset = words.utc_offset(self.start.tzinfo or UTC)
        start = f"{self.start.date()} at {self.start:%H:%M} {offset}"
        return f"{words.every_minutes(self.minutes)} starting {start}"

    @property
    def keeps_instant(self) -> bool:
        return True


def with_offset(instant: datetime, place: Place) -> datetime:
    """To the minute, with the offset that the place has then, fixed."""
    local = instant.astimezone(place.zone)
    offset = (local.utcoffset() or timedelta()) // MINUTE * MINUTE
    return local.replace(second=0, microsecond=0, tzinfo=timezone(offset), fold=0)
