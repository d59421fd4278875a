"""Reads a to-do's location from the lines that a CalDAV client sent. We have no field for it."""

import re
from collections.abc import Iterator
from contextlib import suppress

import sqlalchemy as sa

from recurring.storage.db import session
from recurring.todos.caldav.kept_lines import APPLES_PLACE
from recurring.todos.caldav.synced import Resource
from recurring.todos.todo import Todo, key_of

_FOLD = re.compile(r"\r?\n[ \t]")
_LINE = re.compile(rf"^(?:LOCATION|{APPLES_PLACE})[;:][^\r\n]*", re.IGNORECASE | re.MULTILINE)
# Apple escapes an address's commas and line breaks, even though the address is a parameter.
_SEPARATOR = re.compile(r"\\*,(?=\s)|\\+[nN]|\n")


def location_of(todo: Todo) -> str:
    """Returns the location of a to-do or a future occurrence, or "" if there is none."""
    key = key_of(todo.id, todo.occurrence_key)
    kept = session.scalar(sa.select(Resource.kept).where(Resource.key == key))
    return location_in(kept or "")


def location_in(kept: str) -> str:
    """Returns the location in these iCalendar lines, as one line of text.

    Repeated parts are dropped, because Apple's apps send the location in two properties that
    overlap. Reminders puts the location inside an alarm, so nested lines are read too.
    """
    lines = _LINE.findall(_FOLD.sub("", kept))
    if not lines:
        return ""
    # Imported here, because icalendar is slow to load and few exports need it.
    from icalendar.parser import Contentline

    pieces = list[str]()
    coordinates = ""
    for line in lines:
        with suppress(ValueError):
            name, parameters, value = Contentline(line).parts()  # type: ignore[no-untyped-call]
            if name.upper() == APPLES_PLACE:
                pieces += _apple_pieces(parameters.get("X-TITLE", ""))
                pieces += _apple_pieces(parameters.get("X-ADDRESS", ""))
                coordinates = value.removeprefix("geo:")
            else:
                pieces += re.split(r",\s|\n", value)
    named = dict.fromkeys(each.strip() for each in pieces if each.strip())
    return ", ".join(named) or coordinates


def _apple_pieces(parameter: str | list[str]) -> Iterator[str]:
    # The parser splits a parameter into a list at each comma outside quotes.
    values = [parameter] if isinstance(parameter, str) else parameter
    for value in values:
        yield from _SEPARATOR.split(value.rstrip("\\"))
