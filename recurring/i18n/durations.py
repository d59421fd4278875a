"""Lengths of time in words. Each unit has its own messages, for its gender."""

from datetime import timedelta

from recurring.i18n import deferred
from recurring.i18n.messages import _, catalogue, with_decimal_mark

_SECONDS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
_WITHOUT_WEEKS = ("day", "hour", "minute")
_AMOUNTS = {
    "second": deferred.ngettext("{count} second", "{count} seconds"),
    "minute": deferred.ngettext("{count} minute", "{count} minutes"),
    "hour": deferred.ngettext("{count} hour", "{count} hours"),
    "day": deferred.ngettext("{count} day", "{count} days"),
    "week": deferred.ngettext("{count} week", "{count} weeks"),
    "month": deferred.ngettext("{count} month", "{count} months"),
    "year": deferred.ngettext("{count} year", "{count} years"),
    # Translators: A workday is neither in the weekend nor a public holiday.
    "workday": deferred.ngettext("{count} workday", "{count} workdays"),
    # Translators: A weekday is any day from Monday to Friday.
    "weekday": deferred.ngettext("{count} weekday", "{count} weekdays"),
}
_EVERY = {
    "minute": deferred.ngettext("every minute", "every {count} minutes"),
    "hour": deferred.ngettext("every hour", "every {count} hours"),
    "day": deferred.ngettext("every day", "every {count} days"),
    "week": deferred.ngettext("every week", "every {count} weeks"),
    "month": deferred.ngettext("every month", "every {count} months"),
    "year": deferred.ngettext("every year", "every {count} years"),
    "workday": deferred.ngettext("every workday", "every {count} workdays"),
    "weekday": deferred.ngettext("every weekday", "every {count} weekdays"),
}


def duration(span: timedelta) -> str:
    """Returns a length of time, rounded to the unit that suits it."""
    seconds = max(span.total_seconds(), 0)
    for unit in _WITHOUT_WEEKS:
        if seconds >= 2 * _SECONDS[unit]:
            return amount(round(seconds / _SECONDS[unit]), unit)
    if seconds < 1:
        return _("{milliseconds} ms", milliseconds=round(seconds * 1000))
    decimals = 1 if seconds < 10 else 0
    return _("{seconds} s", seconds=with_decimal_mark(f"{seconds:.{decimals}f}"))


def period(seconds: int) -> str:
    """Returns a length of time exactly, in the largest unit up to days that divides it."""
    for unit in _WITHOUT_WEEKS:
        if seconds % _SECONDS[unit] == 0:
            return amount(seconds // _SECONDS[unit], unit)
    return amount(seconds, "second")


def span(minutes: int) -> str:
    """Returns minutes in the largest unit that divides them, such as "2 hours"."""
    return amount(*_in_largest_unit(minutes))


def in_hours(minutes: int) -> str:
    """Returns a difference between clocks, such as "30 minutes", "2 hours" or "5.5 hours"."""
    if minutes < 60:
        return amount(minutes, "minute")
    if minutes % 60:
        return _("{hours} hours", hours=with_decimal_mark(f"{minutes / 60:.4g}"))
    return amount(minutes // 60, "hour")


def interval(minutes: int) -> str:
    """Returns "every hour" or "every 15 minutes", in the largest unit that divides the minutes."""
    return every(*_in_largest_unit(minutes))


def amount(count: int, unit: str) -> str:
    """Returns "1 hour" or "5 workdays"."""
    return counted(_AMOUNTS[unit], count)


def every(count: int, unit: str) -> str:
    """Returns "every hour" or "every 5 workdays"."""
    return counted(_EVERY[unit], count)


def counted(forms: tuple[str, str], count: int, **values: object) -> str:
    """Returns the form of a message that suits `count`, with no mark between its thousands.

    People type these words back in, where the comma of "1,441 minutes" would start a new item.
    """
    return catalogue().ngettext(*forms, count).format(count=count, **values)


def _in_largest_unit(minutes: int) -> tuple[int, str]:
    seconds = minutes * 60
    unit = next(unit for unit, size in _SECONDS.items() if seconds % size == 0)
    return seconds // _SECONDS[unit], unit
