"""The settings that turn a schedule into dates.

A task always uses its owner's calendar, whichever user is acting.
"""

from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from recurring.accounts.date_formats import Formats
from recurring.clock import minute_of
from recurring.i18n import Reader
from recurring.i18n.languages import ENGLISH
from recurring.i18n.places import has_english_numbers
from recurring.schedule import Occurrence, Place, start_of, wall_of, zone_named
from recurring.schedule.clock_changes import DAY
from recurring.schedule.public_holidays import write_days_off

# The days on which a week can start, each with its weekday.
WEEK_STARTS = {"monday": 0, "sunday": 6, "saturday": 5}
CLOCKS = (12, 24)


class DaysAway(NamedTuple):
    """A vacation as it was planned: its first and last local days."""

    first: date
    last: date

    @property
    def length(self) -> int:
        return (self.last - self.first).days + 1

    def covers(self, day: date) -> bool:
        return self.first <= day <= self.last

    def overlaps(self, other: "DaysAway") -> bool:
        return self.first <= other.last and other.first <= self.last

    def joined_to(self, others: Iterable["DaysAway"]) -> "DaysAway":
        """Returns the one stretch that these days make with those of `others` that they overlap."""
        parts = [self, *filter(self.overlaps, others)]
        return DaysAway(min(each.first for each in parts), max(each.last for each in parts))


class Vacation(NamedTuple):
    """An unbroken time away, as instants."""

    start: datetime
    end: datetime

    def covers(self, moment: datetime) -> bool:
        return self.start <= moment < self.end


class Calendar(NamedTuple):
    """An owner's zone, holidays, formats and vacations. The fields are columns of `Owner`."""

    zone: str
    holidays: str | None = None
    date_format: str = "iso"
    vacations: str | None = None
    """Planned and recently ended vacations, in the format of `write_vacations`."""
    returned_at: datetime | None = None
    absences: str | None = None
    """Who in a household is away when: the text of its `Whereabouts`."""
    known_days_off: str | None = None
    """The public holidays that were used to work out the owner's tasks' next runs."""
    week_starts: str = "monday"
    clock: int = 24
    language: str = "en"

    @property
    def reader(self) -> Reader:
        """Returns how the owner reads words, dates and times."""
        return Reader(
            language=self.language,
            clock=self.clock,
            is_month_first=self.date_format.startswith("mdy"),
            week_start=WEEK_STARTS[self.week_starts],
            has_english_numbers=self.language != ENGLISH
            and has_english_numbers(self.language, self.holidays, self.zone),
        )

    def formats(self, *, for_automation: bool = False) -> Formats:
        """Returns how the owner's placeholders are written."""
        if for_automation:
            # A program reads these, and must not be upset by a person's clock or language.
            return Formats(self.date_format)
        return Formats(self.date_format, self.clock, self.language)

    def place(self, pinned_zone: str | None = None) -> Place:
        """Returns the place that schedules are worked out in. A task's pinned zone wins."""
        zone = pinned_zone or self.zone
        return _place(zone, self.holidays, self.date_format, self.known_days_off, self.week_starts)

    def today(self, now: datetime) -> date:
        return now.astimezone(zone_named(self.zone)).date()

    def local(self, moment: datetime) -> datetime:
        """Returns the local time at an instant, to the minute."""
        return _local(self.zone, moment)

    def seen(self, each: Occurrence, whole_day: bool) -> datetime:
        """Returns the local time at which the owner sees an occurrence."""
        # A whole day is a date, which is the same in every zone.
        if whole_day:
            return each.wall
        return self.local(each.at)

    @property
    def days_away(self) -> tuple[DaysAway, ...]:
        return read_vacations(self.vacations)

    def with_days_away(self, days_away: Iterable[DaysAway]) -> "Calendar":
        return self._replace(vacations=write_vacations(days_away))

    def is_away_on(self, day: date) -> bool:
        return any(each.covers(day) for each in self.days_away)

    def planned(self, now: datetime) -> list[DaysAway]:
        """Returns the vacations that are not over, soonest first."""
        today = self.today(now)
        return [each for each in self.days_away if each.last >= today]

    def present_or_next(self, now: datetime) -> tuple[date, date] | tuple[None, None]:
        """Returns the first and last day of the soonest vacation that is not over, or two Nones."""
        planned = self.planned(now)
        if not planned:
            return None, None
        return planned[0]

    def times_away(self, place: Place | None = None) -> tuple[Vacation, ...]:
        """Returns the vacations as instants, with day boundaries in `place` if it is given."""
        if self.vacations is None:
            return ()
        return _times_away(self.vacations, place or self.place())

    def vacation_at(self, moment: datetime) -> Vacation | None:
        for vacation in self.times_away():
            if vacation.covers(moment):
                return vacation
        return None


def days_off_to_keep(region: str, now: datetime) -> str:
    """Returns the region's days off as text, for the years in which a task's next run can lie."""
    return write_days_off(region, range(now.year - 1, now.year + 11))


def write_vacations(days_away: Iterable[DaysAway]) -> str | None:
    """Returns vacations as they are stored, as in `2027-07-01/2027-07-14 …`, or None for none."""
    return " ".join(f"{first}/{last}" for first, last in sorted(days_away)) or None


@lru_cache(maxsize=1024)
def read_vacations(text: str | None) -> tuple[DaysAway, ...]:
    """Returns the vacations that `write_vacations` wrote."""
    vacations = []
    for pair in (text or "").split():
        first, last = pair.split("/")
        vacations.append(DaysAway(date.fromisoformat(first), date.fromisoformat(last)))
    return tuple(vacations)


@lru_cache(maxsize=4096)
def _times_away(vacations: str, place: Place) -> tuple[Vacation, ...]:
    found: list[Vacation] = []
    for first, last in read_vacations(vacations):
        start = start_of(first, place)
        # Merge back-to-back vacations into one unbroken time away.
        if found and found[-1].end == start:
            start = found.pop().start
        found.append(Vacation(start, start_of(last + DAY, place)))
    return tuple(found)


@lru_cache(maxsize=4096)
def _place(
    zone: str, holidays: str | None, date_format: str, known_days_off: str | None, week_starts: str
) -> Place:
    # The name of every other format begins with "dmy" or "mdy".
    date_order = None if date_format == "iso" else date_format[:3]
    return Place(zone_named(zone), holidays, date_order, known_days_off, WEEK_STARTS[week_starts])


@lru_cache(maxsize=4096)
def _local(zone: str, moment: datetime) -> datetime:
    return minute_of(wall_of(moment, zone_named(zone)))
