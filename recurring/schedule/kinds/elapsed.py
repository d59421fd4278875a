"""The rule that repeats by elapsed time, unaffected by daylight saving changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, timezone

from recurring.i18n import durations, pgettext
from recurring.i18n.dates import long_date, time_in_sentence
from recurring.schedule import words
from recurring.schedule.bounds import Bounds
from recurring.schedule.clock_changes import DAY, MINUTE, Occurrence, resolve, wall_of
from recurring.schedule.days import HORIZON, each_day
from recurring.schedule.kinds.rule import Rule
from recurring.schedule.place import Place

MINUTES_LIMIT = 999 * 60
# An interval of whole weeks can miss the allowed weekdays for ever, so the search must give up.
_MOST_MISSES = 400


@dataclass(frozen=True)
class Elapsed(Rule):
    """Every so many minutes of real time. Its start is an instant, so travel does not move it."""

    minutes: int
    start: datetime

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        at = self._first_from(moment)
        misses = 0
        while misses < _MOST_MISSES:
            wall = wall_of(at, place.zone)
            if wall.date() > HORIZON or (bounds.until and wall > bounds.until):
                return
            if bounds.allows(wall.date(), place):
                if bounds.covers(wall):
                    yield Occurrence(at, wall)
                at += self.minutes * MINUTE
                misses = 0
                continue
            # This day is left out, so the search jumps to the next day that is allowed.
            day = next(bounds.days(each_day, wall.date() + DAY, place), None)
            if day is None:
                return
            midnight = resolve(datetime.combine(day, time()), place.zone)
            at = self._first_from(max(midnight, at + MINUTE))
            misses += 1

    def _first_from(self, moment: datetime) -> datetime:
        """Returns the first instant of the series that is not before `moment`."""
        start = self.start.astimezone(UTC)
        if moment <= start:
            return start
        step = self.minutes * MINUTE
        steps, remainder = divmod(moment - start, step)
        if remainder:
            steps += 1
        return start + steps * step

    def describe(self, place: Place) -> str:
        start = wall_of(self.start, place.zone)
        return pgettext(
            "schedule",
            "{every} from {time} on {date}",
            every=durations.every(*words.span_of_minutes(self.minutes)),
            time=time_in_sentence(start),
            date=long_date(start.date()),
        )

    def phrase(self) -> str:
        offset = words.utc_offset(self.start.tzinfo or UTC)
        start = f"{self.start.date()} at {self.start:%H:%M} {offset}"
        return f"{words.every_minutes(self.minutes)} starting {start}"

    @property
    def repeats_by_days(self) -> bool:
        return True

    @property
    def keeps_instant(self) -> bool:
        return True


def with_offset(instant: datetime, place: Place) -> datetime:
    """Returns the instant, truncated to the minute, with the place's UTC offset at that time."""
    local = instant.astimezone(place.zone)
    offset = (local.utcoffset() or timedelta()) // MINUTE * MINUTE
    return local.replace(second=0, microsecond=0, tzinfo=timezone(offset), fold=0)
