"""The names of countries and of time zones' cities, by Babel, and a search for a zone."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from babel import Locale, localedata
from babel.core import get_global
from babel.dates import get_timezone_location, get_timezone_name

from recurring.i18n.alphabet import folded
from recurring.i18n.messages import _
from recurring.i18n.reader import reader


class Zone(NamedTuple):
    """A time zone as a person knows it."""

    key: str
    city: str
    country: str
    """The country's name, or "" for a zone such as UTC, or an old name such as US/Eastern."""
    name: str
    """Such as "Eastern Time"."""

    @property
    def tzinfo(self) -> ZoneInfo:
        return ZoneInfo(self.key)


def country_name(code: str) -> str:
    return str(Locale.parse(reader().language).territories.get(code, code))


def country_of(zone: str) -> str:
    """Returns the code of the country that a zone is in, or "" if it is in none."""
    countries = get_global("zone_territories")
    code = countries.get(zone) or countries.get(get_global("zone_aliases").get(zone, ""), "")
    # CLDR puts the zones of no country in "001" (the world) or "ZZ" (unknown).
    return "" if code in ("001", "ZZ") else code


@cache
def has_english_numbers(language: str, holidays: str | None, zone: str) -> bool:
    """Says whether a language has commas between thousands in the holidays' or zone's country."""
    # This is imported late, since English has no need of it.
    from babel.numbers import get_group_symbol

    name = f"{language}_{holidays[:2] if holidays else country_of(zone)}"
    return localedata.exists(name) and get_group_symbol(name) == ","


def city_of(zone: str) -> str:
    """Returns "New York" for America/New_York. A zone that names no city stays as it is."""
    if not country_of(zone):
        return zone
    return get_timezone_location(ZoneInfo(zone), reader().language, return_city=True)


def zone_in_words(zone: str) -> str:
    """Returns "New York time" for America/New_York. A zone that names no city stays as it is."""
    if "/" not in zone or not country_of(zone):
        return zone
    try:
        city = city_of(zone)
    except ZoneInfoNotFoundError:
        # A form can hold a name that CLDR still lists, though the zone rules have dropped it.
        return zone
    return _("{city} time", city=city)


def by_name(names: Mapping[str, str]) -> dict[str, str]:
    """Sorts names by code into the order of the alphabet, with Åland among the As."""
    return dict(sorted(names.items(), key=lambda each: _plain(each[1])))


def zones_near(zone: str) -> list[Zone]:
    """Returns a zone, followed by the others in its country."""
    every = _zones(reader().language)
    own = [each for each in every if each.key == zone]
    country = own[0].country if own else ""
    return own + [each for each in every if country and each.country == country and each not in own]


def zones_matching(query: str) -> list[Zone]:
    """Returns the zones whose city, country or name has these words, with matching cities first."""
    wanted = _plain(query)
    words = wanted.split()
    found = []
    for zone in _zones(reader().language):
        text = " " + _plain(" ".join(zone))
        if all(f" {word}" in text for word in words):
            found.append(zone)
    return sorted(found, key=lambda zone: not _plain(zone.city).startswith(wanted))


@cache
def _zones(language: str) -> list[Zone]:
    current = get_global("zone_territories")
    zones = []
    for key in available_timezones() - {"Factory", "localtime"}:
        if key in current and country_of(key):
            name = get_timezone_name(ZoneInfo(key), locale=language)
            zones.append(Zone(key, city_of(key), country_name(country_of(key)), name))
        else:
            zones.append(Zone(key, key, "", ""))
    return sorted(zones, key=lambda zone: (not zone.country, _plain(zone.city)))


def _plain(text: str) -> str:
    """Returns text in lower case, with no accents, and with spaces for its punctuation."""
    return "".join(each if each.isalnum() else " " for each in folded(text))
