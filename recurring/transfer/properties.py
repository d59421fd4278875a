"""Importing the extra iCalendar properties of a to-do or of an occurrence to come.

These are lines that a CalDAV client sent and that map to none of our fields, such as LOCATION. They
are stored in `Resource.kept`, and served back to clients.
"""

import re
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.i18n import N_
from recurring.invalid import Invalid
from recurring.occurrences.keys import key_from, parse_key
from recurring.storage.db import session
from recurring.todos.caldav.synced import Resource
from recurring.todos.todo import key_of
from recurring.transfer.formats.ical.kept import OUR_PROPERTIES, REFINING
from recurring.transfer.formats.ical.lines import text_line, unfolded
from recurring.transfer.formats.ical.pieces import parsed

NOT_VALID = N_("CalDAV properties that are not valid are left out.")
"""The report's remark on lines that fail `can_be_served`."""
_LONGEST = 200_000
_START = re.compile(r"(19|2[0-2])[0-9]{6}(T[0-9]{6})?")
_LINE = re.compile(r"([A-Za-z0-9-]+)[;:][^\x00-\x08\x0a-\x1f\ud800-\udfff]*")


def names_an_occurrence(written: str) -> bool:
    """Returns whether imported text is valid as the date or time part of an occurrence's key."""
    return parse_key(key_from(0, written)) is not None


def place_line(place: str) -> str:
    return text_line("LOCATION", place)


def can_be_served(properties: str) -> bool:
    """Returns whether imported lines are safe to embed in a VTODO that we serve over CalDAV."""
    if len(properties) > _LONGEST or not properties.endswith("\r\n"):
        return False
    begun: list[str] = []
    for line in unfolded(properties).removesuffix("\r\n").split("\r\n"):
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
        elif not begun and name in OUR_PROPERTIES and not _refines_ours(line):
            return False
    return not begun and _parses(properties)


def save_properties(user: User, by_todo: dict[int, str]) -> None:
    """Stores the properties of to-dos that have just been imported."""
    rows = [{"key": key_of(id, None), "todo_id": id, "kept": kept} for id, kept in by_todo.items()]
    _insert(user, rows)


def save_occurrence_properties(user: User, by_task: dict[int, dict[str, str]]) -> None:
    """Stores what `occurrence_properties` returned, for tasks that have just been imported."""
    rows = []
    for task_id, by_occurrence in by_task.items():
        for written, kept in by_occurrence.items():
            rows.append({"key": key_from(task_id, written), "task_id": task_id, "kept": kept})
    _insert(user, rows)


def _insert(user: User, rows: list[dict[str, Any]]) -> None:
    alike = {"kept_by": user.id, "puts": 0, "sent": {}}
    if rows:
        session.execute(sa.insert(Resource), [row | alike for row in rows])


def _refines_ours(line: str) -> bool:
    """Returns whether the line is a start or one of `REFINING`, as our CalDAV server keeps them."""
    name, _colon, value = line.partition(":")
    if name in REFINING:
        return bool(re.fullmatch(REFINING[name], value))
    if name != "DTSTART" or not _START.fullmatch(value):
        return False
    try:
        datetime.fromisoformat(value)
    except ValueError:
        return False
    return True


def _parses(properties: str) -> bool:
    try:
        [todo] = parsed(f"BEGIN:VTODO\r\n{properties}END:VTODO\r\n", 1)
    except Invalid:
        return False
    return not any(each.errors for each in todo.walk())
