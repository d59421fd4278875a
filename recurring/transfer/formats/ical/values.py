"""The values of a parsed VTODO, whichever app wrote it."""

from datetime import UTC, date, datetime, tzinfo
from typing import Any

import icalendar
from icalendar.parser_tools import to_unicode

from recurring.schedule import wall_of
from recurring.transfer.formats.ical.lines import unescaped

When = date | datetime


def state_in(todo: icalendar.Component) -> str:
    status = text_in(todo, "STATUS").upper()
    looks_done = instant_in(todo, "COMPLETED") or text_in(todo, "PERCENT-COMPLETE") == "100"
    if status == "COMPLETED" or (looks_done and not status):
        return "done"
    return "skipped" if status == "CANCELLED" else "open"


def is_flagged(todo: icalendar.Component) -> bool:
    return text_in(todo, "PRIORITY") in ("1", "2", "3", "4")


def _all(component: icalendar.Component, name: str) -> list[Any]:
    found = component.get(name, [])
    return found if isinstance(found, list) else [found]


def text_in(component: icalendar.Component, name: str) -> str:
    def as_text(value: Any) -> str:
        if isinstance(value, str):
            # The library leaves the escapes in what it does not know to be text.
            is_raw = type(value) is not icalendar.vText and name.startswith("X-")
            return unescaped(value) if is_raw else str(value)
        # Most values give bytes, but a bare time or an offset gives text.
        return ", ".join(value.cats) if hasattr(value, "cats") else to_unicode(value.to_ical())

    return ", ".join(map(as_text, _all(component, name)))


def categories_in(todo: icalendar.Component) -> list[str]:
    return [str(name) for each in _all(todo, "CATEGORIES") for name in getattr(each, "cats", ())]


def dates_in(todo: icalendar.Component, name: str) -> list[When]:
    readable = (each for each in _all(todo, name) if not isinstance(each, str))
    values = (each.dt for value in readable for each in getattr(value, "dts", [value]))
    # Outlook writes the year 4501 for "no date".
    return [each for each in values if isinstance(each, date) and 1900 < each.year < 2299]


def instant_in(todo: icalendar.Component, name: str) -> datetime | None:
    stamps = (each for each in dates_in(todo, name) if isinstance(each, datetime))
    return next((each if each.tzinfo else each.replace(tzinfo=UTC) for each in stamps), None)


def local(when: When, zone: tzinfo) -> When:
    return wall_of(when, zone) if isinstance(when, datetime) and when.tzinfo else when
