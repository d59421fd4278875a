"""Lengths of time in words."""

import re
from datetime import timedelta
from typing import Literal

from recurring.i18n.messages import _, ngettext, with_decimal_mark

Unit = Literal["week", "day", "hour", "minute", "second"]
_SECONDS: dict[Unit, int] = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
_WITHOUT_WEEKS: tuple[Unit, ...] = ("day", "hour", "minute")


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


def every(minutes: int) -> str:
    """Returns "every hour" or "every 15 minutes"."""
    match _in_largest_unit(minutes):
        case count, "week":
            return ngettext("every week", "every {count} weeks", count)
        case count, "day":
            return ngettext("every day", "every {count} days", count)
        case count, "hour":
            return ngettext("every hour", "every {count} hours", count)
    return ngettext("every minute", "every {count} minutes", minutes)


def count_in(text: str) -> int:
    """Returns the first whole number in a text, even one written in groups, or else 1."""
    found = re.search(r"[0-9]{1,7}(?:[.,\s][0-9]{3})?", text)
    return int(re.sub("[^0-9]", "", found[0])) if found else 1


def _in_largest_unit(minutes: int) -> tuple[int, Unit]:
    seconds = minutes * 60
    unit = next(unit for unit, size in _SECONDS.items() if seconds % size == 0)
    return seconds // _SECONDS[unit], unit


def amount(count: int, unit: Unit) -> str:
    match unit:
        case "week":
            return ngettext("{count} week", "{count} weeks", count)
        case "day":
            return ngettext("{count} day", "{count} days", count)
        case "hour":
            return ngettext("{count} hour", "{count} hours", count)
        case "minute":
            return ngettext("{count} minute", "{count} minutes", count)
        case "second":
            return ngettext("{count} second", "{count} seconds", count)
