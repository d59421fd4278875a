"""Reads what the request's browser says of its language, clock, dates, week and country."""

import re

from flask import request

from recurring.accounts.customs import Browser, Customs, customs_of

# zone.js writes what `Intl` says, as in "en-US.12.7": its locale, its clock, and its first day of
# the week from 1 for Monday. Not every browser knows the last.
_COOKIE = "intl"
_INTL = re.compile(r"([\w-]{2,60})\.(12|24)\.([1-7]?)", re.ASCII)


def wanted_languages() -> list[str]:
    """Returns the browser's language tags, best first."""
    return [tag for tag, quality in request.accept_languages if quality]


def browser_customs(zone: str | None = None) -> Customs | None:
    """Returns the settings that suit this browser in that time zone, if it says enough."""
    languages = wanted_languages()
    intl = _INTL.fullmatch(request.cookies.get(_COOKIE, ""))
    if intl is None:
        return customs_of(Browser(languages, zone))
    locale, clock, first_day = intl.groups()
    week_start = int(first_day) - 1 if first_day else None
    return customs_of(Browser(languages, zone, int(clock), week_start, locale))
