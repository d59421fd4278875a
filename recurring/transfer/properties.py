"""The iCalendar properties that CalDAV keeps for a to-do, on their way out and back in."""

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
# CalDAV writes these from the to-do itself, and a second of any would break its file.
_OURS = {
    *("UID", "DTSTAMP", "LAST-MODIFIED", "SUMMARY", "DESCRIPTION", "DUE", "DURATION", "DTSTART"),
    *("STATUS", "COMPLETED", "PERCENT-COMPLETE", "PRIORITY", "X-RECURRING-BASE"),
    *("RRULE", "RDATE", "EXDATE", "EXRULE", "RECURRENCE-ID"),
}
# It keeps only these spellings of them, which say more than a field of ours does.
_REFINING = re.compile(
    r"PRIORITY:[2-9]|PERCENT-COMPLETE:[1-9][0-9]?|STATUS:IN-PROCESS"
    r"|DTSTART:(?P<start>(19|2[0-2])[0-9]{6}(T[0-9]{6})?)"
)


def with_properties(todos: sa.Select[*tuple[Any, ...]]) -> sa.Select[*tuple[Any, ...]]:
    """Adds the column `kept` to a query of to-dos. It is null for most."""
    return todos.add_columns(Resource.kept).outerjoin_from(Todo, Resource, Resource.key == _KEY)


def place_line(place: str) -> str:
    return text_line("LOCATION", place)


def can_be_served(properties: str) -> bool:
    """Returns whether these lines, from a file, can stand in a VTODO that CalDAV gives out."""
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
