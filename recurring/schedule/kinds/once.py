from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timezone

from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import Occurrence, resolve, wall_of
from recurring.schedule.kinds.rule import Rule
from recurring.schedule.place import Place


@dataclass(frozen=True)
class Once(Rule):
    day: date
    at: time | None = None
    offset: timezone | None = None
    """Set when it is an instant, as "in 2 hours" is, and not a local time."""

    def occurrence(self, place: Place) -> Occurrence:
        wall = datetime.combine(self.day, self.at or time())
        if self.offset is None:
            return Occurrence(resolve(wall, place.zone), wall)
        instant = wall.replace(tzinfo=self.offset).astimezone(UTC)
        return Occurrence(instant, wall_of(instant, place.zone))

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        yield self.occurrence(place)

    def describe(self, place: Place) -> str:
        wall = self.occurrence(place).wall
        hour = "" if self.whole_day else f" at {wall:%H:%M}"
        return f"once, on {words.WEEKDAYS[wall.weekday()]} {words.long_date(wall)}{hour}"

    def phrase(self) -> str:
        hour = "" if self.at is None else f" at {self.at:%H:%M}"
        return f"on {self.day}{hour}" + (f" {words.utc_offset(self.offset)}" if self.offset else "")

    @property
    def whole_day(self) -> bool:
        return self.at is None

    @property
    def keeps_instant(self) -> bool:
        return self.offset is not None
