"""The days, times and lengths of time that the pages of tasks say."""

from datetime import date, datetime, time

from recurring.i18n import _, ngettext
from recurring.i18n.dates import clock_time, day_in_words

_DAYS_A_MONTH = 30.4
_DAYS_A_YEAR = 365.25
_MOST_IN_DAYS = 99
_MOST_IN_MONTHS = 23


def day_label(day: date, today: date, hour: time | None = None) -> str:
    """Returns a day that stands alone, such as "Tomorrow" or "Fri 17 Apr, 19:00"."""
    days_ahead = (day - today).days
    if days_ahead == -1:
        said = _("Yesterday")
    elif days_ahead == 0:
        said = _("Today")
    elif days_ahead == 1:
        said = _("Tomorrow")
    else:
        said = day_in_words(day, today)
    if hour is None:
        return said
    return _("{day}, {time}", day=said, time=clock_time(hour))


def moment_label(moment: datetime, today: date, is_timed: bool = True) -> str:
    """Returns a local time as `day_label` does."""
    return day_label(moment.date(), today, moment.time() if is_timed else None)


def how_long_ago(day: date, today: date) -> str:
    days = (today - day).days
    if days <= 1:
        return day_label(day, today)
    if days <= _MOST_IN_DAYS:
        return ngettext("{count} day ago", "{count} days ago", days)
    months = round(days / _DAYS_A_MONTH)
    if months <= _MOST_IN_MONTHS:
        return ngettext("{count} month ago", "{count} months ago", months)
    return ngettext("{count} year ago", "{count} years ago", round(days / _DAYS_A_YEAR))


def how_soon(day: date, today: date) -> str:
    days = (day - today).days
    if days <= _MOST_IN_DAYS:
        return ngettext("In {count} day", "In {count} days", days)
    months = round(days / _DAYS_A_MONTH)
    if months <= _MOST_IN_MONTHS:
        return ngettext("In {count} month", "In {count} months", months)
    return ngettext("In {count} year", "In {count} years", round(days / _DAYS_A_YEAR))


def length_of(days: int) -> str:
    """Returns a number of days in the unit that suits it."""
    if days <= _MOST_IN_DAYS:
        return ngettext("{count} day", "{count} days", days)
    months = round(days / _DAYS_A_MONTH)
    if months % 12:
        return ngettext("{count} month", "{count} months", months)
    return ngettext("{count} year", "{count} years", months // 12)
