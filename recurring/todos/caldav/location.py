"""Where a to-do is to be done, as a CalDAV client said it. No field of ours holds that."""

import re
from collections.abc import Iterator
from contextlib import suppress

import sqlalchemy as sa
from icalendar.parser import Contentline

from recurring.storage.db import session
from recurring.todos.caldav.synced import Resource
from recurring.todos.todo import Todo, key_of

_APPLES = "X-APPLE-STRUCTURED-LOCATION"
_FOLD = re.compile(r"\r?\n[ \t]")
_LINE = re.compile(rf"^(?:LOCATION|{_APPLES})[;:][^\r\n]*", re.IGNORECASE | re.MULTILINE)
# Apple escapes an address's commas and line breaks, although it stands in a parameter.
_SEPARATOR = re.compile(r"\\*,(?=\s)|\\+[nN]|\n")


def location_of(todo: Todo) -> str:
    """Returns the place of a to-do, or of an occurrence to come, or "" if it has none."""
    key = key_of(todo.id, todo.occurrence_key)
    kept = session.scalar(sa.select(Resource.kept).where(Resource.key == key))
    return location_in(kept or "")


def location_in(kept: str) -> str:
    """Returns the place that these iCalendar lines name, as one line of text.

    Apple's apps say it twice, in part or in whole, and Reminders puts it inside an alarm.
    """
    pieces = list[str]()
    coordinates = ""
    for line in _LINE.findall(_FOLD.sub("", kept)):
        with suppress(ValueError):
            name, parameters, value = Contentline(line).parts()  # type: ignore[no-untyped-call]
            if name.upper() == _APPLES:
                pieces += _apple_pieces(parameters.get("X-TITLE", ""))
                pieces += _apple_pieces(parameters.get("X-ADDRESS", ""))
                coordinates = value.removeprefix("geo:")
            else:
                pieces += re.split(r",\s|\n", value)
    named = dict.fromkeys(each.strip() for each in pieces if each.strip())
    return ", ".join(named) or coordinates


def _apple_pieces(parameter: str | list[str]) -> Iterator[str]:
    # The parser takes a comma outside quotes to begin another value.
    values = [parameter] if isinstance(parameter, str) else parameter
    for value in values:
        yield from _SEPARATOR.split(value.rstrip("\\"))
