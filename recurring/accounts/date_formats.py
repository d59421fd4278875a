"""The formats that an account can choose for `$date` and `$time`.

The "dmy" or "mdy" that begins a date format's name is the account's date order. It decides how
dates are shown, and whether a typed 3/4 is 3 April or March 4.
"""

from datetime import date
from functools import lru_cache
from typing import NamedTuple

from recurring.schedule.words import month_name

DATE_FORMATS = {
    "iso": "{day:%Y-%m-%d}",
    "dmy_slashes": "{day:%d/%m/%Y}",
    "mdy_slashes": "{day:%m/%d/%Y}",
    "dmy_dots": "{day:%d.%m.%Y}",
    "dmy_words": "{day.day} {month} {day.year}",
    "mdy_words": "{month} {day.day}, {day.year}",
}


class Formats(NamedTuple):
    """How placeholders are written."""

    date: str = "iso"
    """One of `DATE_FORMATS`."""
    clock: int = 24


@lru_cache(maxsize=1024)
def format_date(day: date, date_format: str) -> str:
    return DATE_FORMATS[date_format].format(day=day, month=month_name(day.month))
