"""The ways an account can have `$date` written. Their names also say how it reads 3/4."""

from datetime import date
from functools import lru_cache

from recurring.schedule.words import month_name

DATE_FORMATS = {
    "iso": "{day:%Y-%m-%d}",
    "dmy_slashes": "{day:%d/%m/%Y}",
    "mdy_slashes": "{day:%m/%d/%Y}",
    "dmy_dots": "{day:%d.%m.%Y}",
    "dmy_words": "{day.day} {month} {day.year}",
    "mdy_words": "{month} {day.day}, {day.year}",
}


@lru_cache(maxsize=1024)
def format_date(day: date, date_format: str) -> str:
    return DATE_FORMATS[date_format].format(day=day, month=month_name(day.month))
