"""Public holidays, from the `holidays` package.

That package is slow to load, so it is imported only inside the functions that need it.
"""

import warnings
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from recurring.i18n import _
from recurring.schedule.errors import ScheduleError

# Some lunar calendars are known only so far ahead, and the package gives what it has.
warnings.filterwarnings("ignore", "Requested Holidays are available only")


class DaysOff(NamedTuple):
    holidays: frozenset[date]
    weekend: frozenset[int]


@lru_cache(maxsize=4096)
def days_off(region: str, year: int) -> DaysOff:
    import holidays

    country, _dash, part = region.partition("-")
    try:
        found = holidays.country_holidays(country, subdiv=part or None, years=year)
    except NotImplementedError:
        raise ScheduleError(
            _("No public holidays are known for {region}.", region=region)
        ) from None
    holiday_dates = frozenset(found)
    # Some countries have moved their weekend, and only `is_weekend` knows when.
    last_week = [date(year, 12, day) for day in range(25, 32)]
    weekend = frozenset(day.weekday() for day in last_week if found.is_weekend(day))
    return DaysOff(holiday_dates, weekend)


def write_days_off(region: str, years: range) -> str:
    """Returns the region's days off in these years, as text to store: `US 2027/56/0101,0118 …`.

    Each entry is the year, the weekend's weekday numbers, and the holidays as MMDD. The `holidays`
    package changes its dates between releases. An owner stores the dates that its tasks were worked
    out with, so that each occurrence can be moved from its old day to its new one.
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
def countries() -> frozenset[str]:
    """Returns the codes of the countries whose holidays are known."""
    from holidays.registry import COUNTRIES

    return frozenset(names[1] for names in COUNTRIES.values())


@lru_cache(maxsize=256)
def regions_of(country: str) -> dict[str, str]:
    """Returns the names of a country's regions by code, such as "DE-BY". Most have none."""
    import holidays

    if country not in countries():
        return {}
    aliases = holidays.country_holidays(country).get_subdivision_aliases()
    return {
        f"{country}-{part}": max(names, key=len, default=part) for part, names in aliases.items()
    }


def holidays_from(region: str, first: date, locale: str) -> list[tuple[date, str]]:
    """Returns the days and names of a region's holidays, from `first` to the end of next year."""
    import holidays

    country, _dash, part = region.partition("-")
    known = holidays.country_holidays(country).supported_languages
    # Some countries have a language only under a regional name, such as "fr_NE".
    regional = [each for each in known if each.startswith(f"{locale}_")]
    language = next((each for each in (locale, *regional, "en_US") if each in known), None)
    years = (first.year, first.year + 1)
    found = holidays.country_holidays(country, part or None, years, language=language)
    return sorted((day, name) for day, name in found.items() if day >= first)


def region_named(code: str) -> str:
    """Returns the region's code in its proper case. Raises ScheduleError if it is unknown."""
    wanted = code.strip().upper()
    country = wanted.partition("-")[0]
    if country in countries():
        for known in (country, *regions_of(country)):
            if known.upper() == wanted:
                return known
    raise ScheduleError(
        _("No public holidays are known for “{code}”. Use a code like US or DE-BY.", code=code[:60])
    )
