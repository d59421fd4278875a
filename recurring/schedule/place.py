"""`Place`, the time zone and holidays in which a schedule is worked out, and zone lookup."""

import zoneinfo
from datetime import date, datetime
from functools import cache, lru_cache
from typing import NamedTuple

import tzdata

from recurring.i18n import _
from recurring.schedule.errors import ScheduleError
from recurring.schedule.public_holidays import DaysOff, days_off, read_days_off
from recurring.schedule.words import WEEKEND

# Only the tzdata package's rules are used, so that every machine agrees and their version is known.
zoneinfo.reset_tzpath([])
ZONE_RULES: str = tzdata.IANA_VERSION
_ONLY_WEEKENDS = DaysOff(frozenset(), WEEKEND)


class Place(NamedTuple):
    """A time zone, with the holidays and the order of dates that go with it."""

    zone: zoneinfo.ZoneInfo
    holidays: str | None = None
    """A country or region, as in "US" or "DE-BY"."""
    date_order: str | None = None
    """How 3/4 is read: "dmy" or "mdy"."""
    known_days_off: str | None = None
    """Stored days off, which override the `holidays` package for their region and years."""
    week_start: int = 0
    """The weekday that begins the week of "3 times a week". Every other rule keeps Monday."""

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def days_off(self, year: int) -> DaysOff:
        if self.holidays is None:
            return _ONLY_WEEKENDS
        known = read_days_off(self.known_days_off).get((self.holidays, year))
        return known or days_off(self.holidays, year)

    def is_holiday(self, day: date) -> bool:
        return day in self.days_off(day.year).holidays

    def is_workday(self, day: date) -> bool:
        return day.weekday() not in self.weekend(day.year) and not self.is_holiday(day)

    def weekend(self, year: int) -> frozenset[int]:
        return self.days_off(year).weekend


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones() - {"Factory"}}


def zone_names() -> list[str]:
    return sorted(_zone_names().values())


@lru_cache(maxsize=1024)
def zone_named(name: str) -> zoneinfo.ZoneInfo:
    """Returns the IANA zone of this name, in any case. Raises ScheduleError if there is none."""
    known = _zone_names().get(name.strip().lower().replace(" ", "_"))
    if known is None:
        raise ScheduleError(
            _("“{name}” is not a time zone. Use a name like Europe/Berlin.", name=name[:60])
        )
    return zoneinfo.ZoneInfo(known)
