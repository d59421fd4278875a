"""Exporting and importing a to-do's extra iCalendar properties.

These are lines that a CalDAV client sent and that map to none of our fields, such as LOCATION. They
are stored in `Resource.kept`, and served back to clients.
"""

import re
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.invalid import Invalid
from recurring.storage.db import session
from recurring.todos.caldav.synced import Resource
from recurring.todos.todo import Todo, key_of
from recurring.transfer.formats.ical.lines import text_line
from recurring.transfer.formats.ical.pieces import parsed

_LONGEST = 200_000
_KEY = sa.func.coalesce(Todo.occurrence_key, "todo-" + sa.cast(Todo.id, sa.Text))
_FOLD = re.compile(r"\r\n[ \t]")
_LINE = re.compile(r"([A-Za-z0-9-]+)[;:][^\x00-\x08\x0a-\x1f\ud800-\udfff]*")
# Our CalDAV server controls these properties itself. A second copy would make the VTODO invalid.
_OURS = {
    *("UID", "DTSTAMP", "LAST-MODIFIED", "SUMMARY", "DESCRIPTION", "DUE", "DURATION", "DTSTART"),
    *("STATUS", "COMPLETED", "PERCENT-COMPLETE", "PRIORITY", "X-RECURRING-BASE"),
    *("RRULE", "RDATE", "EXDATE", "EXRULE", "RECURRENCE-ID"),
}
# The exceptions: values that are stored because they are more precise than our own fields, such as
# PRIORITY:5 where we have only a flag.
_REFINING = re.compile(
    r"PRIORITY:[2-9]|PERCENT-COMPLETE:[1-9][0-9]?|STATUS:IN-PROCESS"
    r"|DTSTART:(?P<start>(19|2[0-2])[0-9]{6}(T[0-9]{6})?)"
)


def with_properties(todos: sa.Select[*tuple[Any, ...]]) -> sa.Select[*tuple[Any, ...]]:
    """Adds the `Resource.kept` column to a query of to-dos. It is null for most to-dos."""
    return todos.add_columns(Resource.kept).outerjoin_from(Todo, Resource, Resource.key == _KEY)


def place_line(place: str) -> str:
    return text_line("LOCATION", place)


def can_be_served(properties: str) -> bool:
    """Returns whether imported lines are safe to embed in a VTODO that we serve over CalDAV."""
    if len(properties) > _LONGEST or not properties.endswith("\r\n"):
        return False
    begun: list[str] = []
    for line in _FOLD.sub("", properties).removesuffix("\r\n").split("\r\n"):
        found = _LINE.fullmatch(line)
        if found is None:
            return False
        name = found[1].upper()
        kind = line.upper().rpartition(":")[2].strip()
        if name == "BEGIN":
            if kind in ("VTODO", "VCALENDAR"):
                return False
            begun.append(kind)
        elif name == "END":
            if not begun or begun.pop() != kind:
                return False
        elif not begun and name in _OURS and not _refines_ours(line):
            return False
    return not begun and _parses(properties)


def save_properties(user: User, by_todo: dict[int, str]) -> None:
    """Stores the properties of to-dos that have just been imported."""
    alike = {"kept_by": user.id, "puts": 0, "sent": {}}
    rows = [
        {"key": key_of(id, None), "todo_id": id, "kept": kept, **alike}
        for id, kept in by_todo.items()
    ]
    if rows:
        session.execute(sa.insert(Resource), rows)


def _refines_ours(line: str) -> bool:
    """Returns whether the line is one of the `_REFINING` exceptions, with a valid value."""
    found = _REFINING.fullmatch(line)
    if found and found["start"]:
        try:
            datetime.fromisoformat(found["start"])
        except ValueError:
            return False
    return found is not None


def _parses(properties: str) -> bool:
    try:
        [todo] = parsed(f"BEGIN:VTODO\r\n{properties}END:VTODO\r\n", 1)
    except Invalid:
        return False
    return not any(each.errors for each in todo.walk())
