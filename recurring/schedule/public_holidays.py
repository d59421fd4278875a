"""Public holidays, from the `holidays` package. It is slow to load, so only those who use it do."""

import re
import warnings
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from recurring.schedule.errors import ScheduleError

# Some lunar calendars are known only so far ahead, and the package gives what it has.
warnings.filterwarnings("ignore", "Requested Holidays are available only")


class DaysOff(NamedTuple):
    holidays: frozenset[date]
    weekend: frozenset[int]


@lru_cache(maxsize=4096)
def days_off(region: str, year: int) -> DaysOff:
    import holidays

    country, _, part = region.partition("-")
    try:
        found = holidays.country_holidays(country, subdiv=part or None, years=year)
    except NotImplementedError:
        raise ScheduleError(f"No public holidays are known for {region}.") from None
    # Some countries have moved their weekend, and only this method knows when.
    week = (date(year, 12, day) for day in range(25, 32))
    return DaysOff(frozenset(found), frozenset(d.weekday() for d in week if found.is_weekend(d)))


def write_days_off(region: str, years: range) -> str:
    """Returns the region's days off in these years, as text to store: `US 2027/56/0101,0118 …`.

    The package changes its dates between releases. An owner keeps those that its tasks were
    worked out with, so that each can be moved from its old day to its new one.
    """
    parts = [region]
    for year in years:
        found = days_off(region, year)
        weekend = "".join(map(str, sorted(found.weekend)))
        dates = ",".join(f"{day:%m%d}" for day in sorted(found.holidays) if day.year == year)
        parts.append(f"{year}/{weekend}/{dates}")
    return " ".join(parts)


@lru_cache(maxsize=1024)
def read_days_off(text: str | None) -> dict[tuple[str, int], DaysOff]:
    """Returns what `write_days_off` wrote, by region and year."""
    if not text:
        return {}
    region, *parts = text.split()
    found = {}
    for part in parts:
        year, weekend, dates = part.split("/")
        days = frozenset(date.fromisoformat(year + each) for each in dates.split(",") if each)
        found[region, int(year)] = DaysOff(days, frozenset(map(int, weekend)))
    return found


@cache
def regions() -> dict[str, str]:
    """Each code, such as "DE-BY", with its name."""
    import holidays
    from holidays.registry import COUNTRIES

    found = {}
    for class_name, code, *_ in COUNTRIES.values():
        found[code] = country = re.sub(
            r"(?<=[a-z])(?<!Mc)(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", class_name
        )
        calendar = holidays.country_holidays(code)
        for part, names in calendar.get_subdivision_aliases().items():
            found[f"{code}-{part}"] = f"{country}: {max(names, key=len, default=part)}"
    return dict(sorted(found.items(), key=lambda each: each[1].split(": ")))


def region_named(code: str) -> str:
    for known in regions():
        if known.lower() == code.strip().lower():
            return known
    raise ScheduleError(
        f"No public holidays are known for {code[:60]!r}. Use a code like US or DE-BY."
    )
