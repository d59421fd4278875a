"""What turns a schedule into dates. It comes from a task's owner, whoever is acting."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from recurring.clock import minute_of
from recurring.schedule import Occurrence, Place, start_of, wall_of, zone_named
from recurring.schedule.clock_changes import DAY
from recurring.schedule.public_holidays import write_days_off


class DaysAway(NamedTuple):
    """A vacation as it was planned: its first and last local days."""

    first: date
    last: date

    def covers(self, day: date) -> bool:
        return self.first <= day <= self.last

    def overlaps(self, other: "DaysAway") -> bool:
        return self.first <= other.last and other.first <= self.last


class Vacation(NamedTuple):
    """An unbroken time away, as instants."""

    start: datetime
    end: datetime

    def covers(self, moment: datetime) -> bool:
        return self.start <= moment < self.end


class Calendar(NamedTuple):
    zone: str
    holidays: str | None = None
    date_format: str = "iso"
    vacations: str | None = None
    """Those that are planned or lately over, as `write_vacations` gives them."""
    returned_at: datetime | None = None
    absences: str | None = None
    """The vacations of a household's members."""
    known_days_off: str | None = None
    """The public holidays that its tasks' next runs were worked out with."""

    def place(self, pinned_zone: str | None = None) -> Place:
        return _place(
            pinned_zone or self.zone, self.holidays, self.date_format, self.known_days_off
        )

    def today(self, now: datetime) -> date:
        return now.astimezone(zone_named(self.zone)).date()

    def local(self, moment: datetime) -> datetime:
        """To the minute."""
        return _local(self.zone, moment)

    def seen(self, each: Occurrence, whole_day: bool) -> datetime:
        """The local time that its owner sees. A whole day is a date, which no zone moves."""
        return each.wall if whole_day else self.local(each.at)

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
        """Returns the first and last day of the soonest vacation that is not over."""
        return next(iter(self.planned(now)), (None, None))

    def times_away(self, place: Place | None = None) -> tuple[Vacation, ...]:
        """Returns its vacations as instants. Their days begin in `place`, if that is given."""
        if self.vacations is None:
            return ()
        return _times_away(self.vacations, place or self.place())

    def vacation_at(self, moment: datetime) -> Vacation | None:
        return next((each for each in self.times_away() if each.covers(moment)), None)


def days_off_to_keep(region: str, now: datetime) -> str:
    """Returns the package's days off for the years in which a task's next run can lie."""
    return write_days_off(region, range(now.year - 1, now.year + 11))


def write_vacations(days_away: Iterable[DaysAway]) -> str | None:
    return " ".join(f"{first}/{last}" for first, last in sorted(days_away)) or None


@lru_cache(maxsize=1024)
def read_vacations(text: str | None) -> tuple[DaysAway, ...]:
    pairs = (each.split("/") for each in (text or "").split())
    return tuple(DaysAway(*map(date.fromisoformat, pair)) for pair in pairs)


def write_absences(by_member: Mapping[int, Iterable[DaysAway]]) -> str | None:
    parts = [
        f"{id}/{first}/{last}"
        for id, days_away in sorted(by_member.items())
        for first, last in days_away
    ]
    return " ".join(parts) or None


def is_absent(absences: str | None, member_id: int, day: date) -> bool:
    return any(each.covers(day) for each in _read_absences(absences).get(member_id, ()))


@lru_cache(maxsize=1024)
def _read_absences(text: str | None) -> Mapping[int, list[DaysAway]]:
    found: dict[int, list[DaysAway]] = {}
    for each in (text or "").split():
        id, _, days = each.partition("/")
        found.setdefault(int(id), []).extend(read_vacations(days))
    return found


@lru_cache(maxsize=4096)
def _times_away(vacations: str, place: Place) -> tuple[Vacation, ...]:
    found: list[Vacation] = []
    for first, last in read_vacations(vacations):
        start = start_of(first, place)
        # One that begins the day after another ends is no homecoming.
        if found and found[-1].end == start:
            start = found.pop().start
        found.append(Vacation(start, start_of(last + DAY, place)))
    return tuple(found)


@lru_cache(maxsize=4096)
def _place(zone: str, holidays: str | None, date_format: str, known_days_off: str | None) -> Place:
    date_order = None if date_format == "iso" else date_format[:3]
    return Place(zone_named(zone), holidays, date_order, known_days_off)


@lru_cache(maxsize=4096)
def _local(zone: str, moment: datetime) -> datetime:
    return minute_of(wall_of(moment, zone_named(zone)))
