"""Gives a table the names of time zones, from Babel's cities and countries."""

import re

from babel import Locale
from babel.core import get_global

from recurring.schedule.languages.table import LETTERS
from recurring.schedule.place import zone_names

# These are everyday words: "a las 9, hora de reunión" names no zone.
_LEFT_OUT = ("Indian/Reunion", "Indian/Christmas")
# Each word of a table's longest phrase makes every line slower to read.
_MOST_WORDS = 3


def zone_words(language: str, wordings: str) -> dict[str, str]:
    """Returns `words` for each zone's city, and for each country that has only one zone.

    `wordings` has `{}` for the place and `|` between the ways to say it, as "hora de {}" does.
    """
    locale = Locale.parse(language)
    known = set(zone_names()).difference(_LEFT_OUT)
    places: dict[str, str] = {}
    for country, zones in get_global("territory_zones").items():
        if country not in locale.territories or not country.isalpha() or country == "ZZ":
            continue
        for zone in known.intersection(zones):
            city = zone.rpartition("/")[2].replace("_", " ")
            names = [city, locale.time_zones.get(zone, {}).get("city", city)]
            if len(zones) == 1:
                names.append(locale.territories[country])
            places |= dict.fromkeys(map(_as_typed, names), f"{city.lower()} time")
    return {
        wordings.replace("{}", name): english
        for name, english in places.items()
        if len(re.findall(LETTERS, name)) <= _MOST_WORDS
    }


def _as_typed(name: str) -> str:
    """Returns a name with no soft hyphens, and no addition such as "(Rangún)" or ", Indiana"."""
    return re.split(r" ?[(\[,&]", name)[0].replace("\N{SOFT HYPHEN}", "").lower()
