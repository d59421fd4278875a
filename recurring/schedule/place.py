"""Where a schedule is worked out."""

import zoneinfo
from functools import cache, lru_cache
from typing import NamedTuple

import tzdata

from recurring.schedule.errors import ScheduleError

# Only the tzdata package's rules, so that every machine agrees and their version is known.
zoneinfo.reset_tzpath([])
ZONE_RULES: str = tzdata.IANA_VERSION


class Place(NamedTuple):
    zone: zoneinfo.ZoneInfo


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones() - {"Factory"}}


def zone_names() -> list[str]:
    return sorted(_zone_names().values())


@lru_cache(maxsize=1024)
def zone_named(name: str) -> zoneinfo.ZoneInfo:
    known = _zone_names().get(name.strip().lower().replace(" ", "_"))
    if known is None:
        raise ScheduleError(f"{name[:60]!r} is not a time zone. Use a name like Europe/Berlin.")
    return zoneinfo.ZoneInfo(known)
