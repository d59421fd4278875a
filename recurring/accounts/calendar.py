"""What turns a schedule into dates. It comes from a task's owner, whoever is acting."""

from collections.abc import Mapping
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from recurring.clock import minute_of
from recurring.schedule import Occurrence, Place, start_of, wall_of, zone_named
from recurring.schedule.clock_changes import DAY


class Vacation(NamedTuple):
    start: datetime
    end: datetime

    def covers(self, moment: datetime) -> bool:
        return self.start <= moment < self.end


class Calendar(NamedTuple):
    zone: str
    holidays: str | None = None
    date_format: str = "iso"
    away_from: date | None = None
    away_until: date | None = None
    returned_at: datetime | None = None
    absences: str | None = None
    """The vacations of a household's members."""

    def place(self, pinned_zone: str | None = None) -> Place:
        return _place(pinned_zone or self.zone, self.holidays, self.date_format)

    def today(self, now: datetime) -> date:
        return now.astimezone(zone_named(self.zone)).date()

    def local(self, moment: datetime) -> datetime:
        """To the minute."""
        return _local(self.zone, moment)

    def seen(self, each: Occurrence, whole_day: bool) -> datetime:
        """The local time that its owner sees. A whole day is a date, which no zone moves."""
        return each.wall if whole_day else self.local(each.at)

    def vacation(self, place: Place | None = None) -> Vacation | None:
        """Its days begin and end in `place`, if that is given."""
        if self.away_from is None or self.away_until is None:
            return None
        place = place or self.place()
        return Vacation(start_of(self.away_from, place), start_of(self.away_until + DAY, place))


def write_absences(by_member: Mapping[int, tuple[date, date]]) -> str | None:
    found = sorted(by_member.items())
    return " ".join(f"{id}/{first}/{last}" for id, (first, last) in found) or None


def is_absent(absences: str | None, member_id: int, day: date) -> bool:
    first, last = read_absences(absences).get(member_id, (date.max, date.min))
    return first <= day <= last


@lru_cache(maxsize=1024)
def read_absences(text: str | None) -> Mapping[int, tuple[date, date]]:
    parts = (each.split("/") for each in (text or "").split())
    return {int(id): (date.fromisoformat(a), date.fromisoformat(b)) for id, a, b in parts}


@lru_cache(maxsize=4096)
def _place(zone: str, holidays: str | None, date_format: str) -> Place:
    return Place(zone_named(zone), holidays, None if date_format == "iso" else date_format[:3])


@lru_cache(maxsize=4096)
def _local(zone: str, moment: datetime) -> datetime:
    return minute_of(wall_of(moment, zone_named(zone)))
