"""Works out a person's language, formats and country from what their browser says."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.core import get_global

from recurring.accounts.calendar import WEEK_STARTS, Calendar
from recurring.i18n import Reader
from recurring.i18n.languages import ENGLISH, language_among

_TAG = re.compile(r"([a-z]{2,3})(?:-[a-z]{4})?(?:-([a-z]{2}|[0-9]{3}))?(?:-.*)?", re.IGNORECASE)
_MOST_LANGUAGES = 10
# Where CLDR puts UTC and its like.
_NO_COUNTRY = ("001", "ZZ")
_WEEK_STARTS_BY_WEEKDAY: dict[int | None, str] = {day: name for name, day in WEEK_STARTS.items()}


class Browser(NamedTuple):
    """What a browser says. Only `languages` needs no script."""

    languages: Sequence[str]
    """Tags such as "en-US", best first."""
    zone: str | None = None
    clock: int | None = None
    week_start: int | None = None
    """A weekday. Monday is 0."""
    locale: str | None = None
    """The tag by which the device writes dates, which need not be a language that is wanted."""


class Customs(NamedTuple):
    """The settings that suit a browser."""

    clock: int
    date_format: str
    week_starts: str
    country: str | None
    language: str = ENGLISH

    @property
    def reader(self) -> Reader:
        calendar = Calendar(
            "UTC", clock=self.clock, date_format=self.date_format, week_starts=self.week_starts
        )
        return calendar.reader._replace(language=self.language)


def customs_of(browser: Browser) -> Customs | None:
    """Returns the settings that suit a browser, or None if it names no language that is known."""
    tags = [browser.locale, *browser.languages] if browser.locale else browser.languages
    language, stated_country = _language_and_country(tags)
    by_language = _usual(language, stated_country)
    if by_language is None:
        return None
    customs = by_language
    country = _country_of(browser.zone)
    if country and country != stated_country:
        customs = _in_country(country, by_language, language, stated_country)
    # Where `Intl` differs from its language's habit, the person has set their device that way.
    if browser.clock and browser.clock != by_language.clock:
        customs = customs._replace(clock=browser.clock)
    week_starts = _WEEK_STARTS_BY_WEEKDAY.get(browser.week_start)
    if week_starts and week_starts != by_language.week_starts:
        customs = customs._replace(week_starts=week_starts)
    return customs._replace(language=language_among([*browser.languages, *tags]))


def _in_country(
    country: str, by_language: Customs, language: str, stated_country: str | None
) -> Customs:
    """Returns the settings for someone who lives in another country than their language names."""
    local = _usual(language, country) if stated_country is None else None
    # Browsers everywhere are left set to American English, so it says little outside America.
    if language == "en" and stated_country in (None, "US"):
        local = _usual("und", country)
    return (local or by_language)._replace(country=country)


def _language_and_country(tags: Sequence[str]) -> tuple[str, str | None]:
    """Returns the first language, and the first country that is named with it."""
    matches = map(_TAG.fullmatch, tags[:_MOST_LANGUAGES])
    found = [(each[1].lower(), each[2]) for each in matches if each]
    if not found:
        return "", None
    first, _ = found[0]
    for language, country in found:
        if language == first and country:
            return first, country.upper()
    return first, None


def _country_of(zone: str | None) -> str | None:
    if zone is None:
        return None
    # CLDR knows some zones only by an older name, such as Asia/Calcutta.
    older_name = get_global("zone_aliases").get(zone, zone)
    territories = get_global("zone_territories")
    country: str | None = territories.get(zone) or territories.get(older_name)
    return None if country in _NO_COUNTRY else country


@lru_cache(maxsize=256)
def _usual(language: str, country: str | None) -> Customs | None:
    """Returns what is usual for a language in a country. "und" is the country's main language."""
    locale = _locale(language, country)
    if locale is None:
        return None
    return Customs(
        clock=24 if "%(H" in locale.time_formats["short"].format else 12,
        date_format=_date_format_of(locale),
        week_starts=_WEEK_STARTS_BY_WEEKDAY.get(locale.first_week_day, "monday"),
        country=country if country and country.isalpha() else None,
    )


def _locale(language: str, country: str | None) -> Locale | None:
    names = [f"{language}_{country}"] if country else []
    if language != "und":
        names.append(language)
    for name in names:
        try:
            return Locale.parse(name)
        except (UnknownLocaleError, ValueError):
            continue
    return None


def _date_format_of(locale: Locale) -> str:
    """Returns the one of `DATE_FORMATS` that is most like the locale's short date."""
    pattern = locale.date_formats["short"].pattern
    first_field = re.sub("[^yMd]", "", pattern)[0]
    if first_field == "M":
        return "mdy_slashes"
    if first_field == "y":
        return "iso"
    if "." in pattern:
        return "dmy_dots"
    return "dmy_slashes"
