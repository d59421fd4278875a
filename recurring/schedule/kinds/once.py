"""The rule of something that happens once."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timezone

from recurring.i18n import pgettext
from recurring.i18n.dates import long_date, weekday_name
from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import Occurrence, resolve, wall_of
from recurring.schedule.describing import times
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
        day = pgettext(
            "schedule",
            "once, on {weekday} {date}",
            weekday=weekday_name(wall.weekday()),
            date=long_date(wall.date()),
        )
        if self.whole_day:
            return day
        return times.at(wall.time()).after(day)

    def phrase(self) -> str:
        text = f"on {self.day}"
        if self.at is not None:
            text += f" at {self.at:%H:%M}"
        if self.offset:
            text += f" {words.utc_offset(self.offset)}"
        return text

    @property
    def whole_day(self) -> bool:
        return self.at is None

    @property
    def keeps_instant(self) -> bool:
        return self.offset is not None
