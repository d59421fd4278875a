"""The formats that an account can choose for `$date` and `$time`.

The "dmy" or "mdy" that begins a date format's name is the account's date order. It decides how
dates are shown, and whether a typed 3/4 is 3 April or March 4.
"""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from recurring.i18n import Reader, dates, reading_as

DATE_FORMATS = {
    "iso": "{day:%Y-%m-%d}",
    "dmy_slashes": "{day:%d/%m/%Y}",
    "mdy_slashes": "{day:%m/%d/%Y}",
    "dmy_dots": "{day:%d.%m.%Y}",
    "dmy_words": "{in_words}",
    "mdy_words": "{month} {day.day}, {day.year}",
}


class Formats(NamedTuple):
    """How placeholders are written."""

    date: str = "iso"
    """One of `DATE_FORMATS`."""
    clock: int = 24
    language: str = "en"


def sample_dates(year: int, language: str = "en") -> dict[str, str]:
    """Returns a date in each format: the year's last day, which can be read only one way."""
    return {name: format_date(date(year, 12, 31), name, language) for name in DATE_FORMATS}


@lru_cache(maxsize=1024)
def format_date(day: date, date_format: str, language: str = "en") -> str:
    with reading_as(Reader(language)):
        names = {"month": dates.month_name(day.month), "in_words": dates.long_date(day)}
    return DATE_FORMATS[date_format].format(day=day, **names)
