"""Time zones: "UTC", "in Europe/Berlin", "Tokyo time", and "Pacific" or "CET" after a time."""

from datetime import timedelta, timezone
from functools import cache

from parsy import Parser, Result, alt

from recurring.i18n import _
from recurring.schedule.english.grammar.basics import maybe, only_if, say, token, vocabulary
from recurring.schedule.english.grammar.facts import fact
from recurring.schedule.english.grammar.tokens import Token
from recurring.schedule.errors import ScheduleError
from recurring.schedule.place import zone_names

# People write "EST" in summer too, so each name means its region's clocks all the year round.
_REGION = vocabulary(
    {
        "pacific|us pacific|pt|pst|pdt": "America/Los_Angeles",
        "mountain|us mountain|mt|mst|mdt": "America/Denver",
        "central|us central|ct|cst|cdt": "America/Chicago",
        "eastern|us eastern|et|est|edt": "America/New_York",
        "akst|akdt": "America/Anchorage",
        "hst": "Pacific/Honolulu",
        "bst": "Europe/London",
        "cet|cest": "Europe/Berlin",
        "eet|eest": "Europe/Athens",
        "ist": "Asia/Kolkata",
        "sgt": "Asia/Singapore",
        "hkt": "Asia/Hong_Kong",
        "jst": "Asia/Tokyo",
        "aest|aedt": "Australia/Sydney",
        "awst": "Australia/Perth",
        "nzst|nzdt": "Pacific/Auckland",
        "sast": "Africa/Johannesburg",
    }
)
# These need the word "time", since "6pm German class" names no zone.
_COUNTRY = vocabulary(
    {
        "alaska": "America/Anchorage",
        "hawaii": "Pacific/Honolulu",
        "uk|british": "Europe/London",
        "central european|german": "Europe/Berlin",
        "eastern european": "Europe/Athens",
        "india|indian": "Asia/Kolkata",
        "china|beijing": "Asia/Shanghai",
    }
)
_TIME = say("time|standard time|daylight time|summer time")
_ENDS_A_TIME = frozenset("am pm a p noon midday midnight o'clock oclock h hrs".split())
_LONGEST_CITY = 5


def _offset(text: str) -> timezone:
    """Returns the offset that a token such as "utc+2", "-05:00" or "z" names."""
    digits = text.lstrip("utcgmz+-").replace(":", "")
    if len(digits) > 2:
        hours = int(digits[:-2])
        minutes = int(digits[-2:])
    else:
        hours = int(digits or "0")
        minutes = 0
    if hours > 15 or minutes > 59:
        raise ScheduleError(_("No time zone has the offset “{offset}”.", offset=text))
    offset = timedelta(hours=hours, minutes=minutes)
    if "-" in text:
        offset = -offset
    return timezone(offset)


def _is_after_a_time(tokens: list[Token], index: int) -> bool:
    """Returns whether a time of day has just ended."""
    before = [each for each in tokens[:index] if each.text != ","]
    if not before:
        return False
    last = before[-1]
    return last.kind in ("clock", "decimal", "number") or last.text in _ENDS_A_TIME


@cache
def _zones_by_city() -> dict[str, str]:
    """Returns zones by their city, as in "new york". A zone that has a bare name keeps it."""
    zones = {}
    for name in sorted(zone_names(), key=lambda name: -name.count("/")):
        if not name.startswith(("Etc/", "US/", "Canada/", "Brazil/", "Chile/", "Mexico/")):
            zones[name.rpartition("/")[2].replace("_", " ").replace("-", " - ").lower()] = name
    return zones


def _city_time(tokens: list[Token], index: int) -> Result:
    """Matches a city and the word "time", and gives the city's zone."""
    for end in range(index + 1, min(index + _LONGEST_CITY + 1, len(tokens))):
        if tokens[end].text == "time":
            city = " ".join(each.text for each in tokens[index:end])
            if city in _zones_by_city():
                return Result.success(end + 1, _zones_by_city()[city])
    return Result.failure(index, "")


_AFTER_A_TIME = only_if(_is_after_a_time)
_NAMED = alt(
    maybe("in") >> (token("zone") | say("utc|gmt").result("UTC")) << maybe("time"),
    (say("in") | _AFTER_A_TIME) >> alt((_COUNTRY | _REGION) << _TIME, Parser(_city_time)),
    _AFTER_A_TIME >> _REGION,
    say("in") >> token("word") << say("time"),
)
ZONE = alt(
    fact("offset", token("offset", _offset)),
    fact("zone", _NAMED),
    _AFTER_A_TIME >> say("local time|my time").result([]),
)
