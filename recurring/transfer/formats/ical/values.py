"""The values of a parsed VTODO, whichever app wrote it."""

from datetime import UTC, date, datetime, tzinfo
from typing import Any

import icalendar
from icalendar.parser_tools import to_unicode

from recurring.schedule import wall_of
from recurring.transfer.dates import READABLE_YEARS
from recurring.transfer.formats.ical.lines import unescaped

When = date | datetime


def state_in(todo: icalendar.Component) -> str:
    status = text_in(todo, "STATUS").upper()
    looks_done = instant_in(todo, "COMPLETED") or text_in(todo, "PERCENT-COMPLETE") == "100"
    if status == "COMPLETED" or (looks_done and not status):
        return "done"
    if status == "CANCELLED":
        return "skipped"
    return "open"


def is_flagged(todo: icalendar.Component) -> bool:
    return text_in(todo, "PRIORITY") in ("1", "2", "3", "4")


def _all(component: icalendar.Component, name: str) -> list[Any]:
    """Returns a property's values as a list. icalendar returns a single value unwrapped."""
    found = component.get(name, [])
    if isinstance(found, list):
        return found
    return [found]


def text_in(component: icalendar.Component, name: str) -> str:
    """Returns a property as text, with commas between several values, or "" if it is missing."""
    return ", ".join([_as_text(value, name) for value in _all(component, name)])


def _as_text(value: Any, name: str) -> str:
    if isinstance(value, str):
        # icalendar does not unescape X- properties, since it does not know that they are text.
        if type(value) is not icalendar.vText and name.startswith("X-"):
            return unescaped(value)
        return str(value)
    if hasattr(value, "cats"):
        return ", ".join(value.cats)
    # `to_ical` returns bytes for most types, but str for a bare time or a UTC offset.
    return to_unicode(value.to_ical())


def categories_in(todo: icalendar.Component) -> list[str]:
    return [str(name) for each in _all(todo, "CATEGORIES") for name in getattr(each, "cats", ())]


def dates_in(todo: icalendar.Component, name: str) -> list[When]:
    """Returns the dates and times in a property, without any that cannot be read."""
    readable = (each for each in _all(todo, name) if not isinstance(each, str))
    values = (each.dt for value in readable for each in getattr(value, "dts", [value]))
    # Outlook writes the year 4501 for "no date".
    return [each for each in values if isinstance(each, date) and each.year in READABLE_YEARS]


def instant_in(todo: icalendar.Component, name: str) -> datetime | None:
    """Returns the first time in a property. One with no zone is taken to be in UTC."""
    for each in dates_in(todo, name):
        if isinstance(each, datetime):
            return each.replace(tzinfo=each.tzinfo or UTC)
    return None


def local(when: When, zone: tzinfo) -> When:
    """Returns an instant as a local time in `zone`. A date or a floating time stays as it is."""
    if isinstance(when, datetime) and when.tzinfo:
        return wall_of(when, zone)
    return when
