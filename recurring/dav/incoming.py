"""Reading the VTODO that a client sends. Whatever can be kept is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any

import icalendar

from recurring.dav.collections import Collection
from recurring.dav.content import CHECKLIST, Digests, plain
from recurring.dav.kept import kept_of
from recurring.dav.vtodo import BASE
from recurring.dav.xml import CALDAV, Refusal, invalid_data
from recurring.invalid import Invalid
from recurring.schedule import resolve
from recurring.todos.checklist import MARKS
from recurring.transfer.formats.alarms import Alarms, alarms_in
from recurring.transfer.formats.ical_pieces import in_pieces, parsed
from recurring.transfer.formats.ical_values import (
    When,
    dates_in,
    instant_in,
    is_flagged,
    local,
    state_in,
    text_in,
)

_LONGEST = 250_000
_MOST_LINES = 5000
_MOST_VALUES = 30_000
_RULE = re.compile(r"^RRULE[^:\n]*:(.*)", re.MULTILINE | re.IGNORECASE)


@dataclass
class Incoming:
    todo: icalendar.Component
    uid: str
    title: str
    description: str
    due: When | None
    """In the calendar's zone."""
    state: str
    closed_at: datetime | None
    flagged: bool
    alarms: Alarms
    kept: str
    digests: Digests
    rule: str
    """As it was written, since the library drops what it cannot read of one."""
    base: str
    """Our line of digests from when the client last read it."""
    overrides: list["Incoming"] = field(default_factory=list)
    """The file's other VTODOs, each of which changes one occurrence of the rule."""

    @property
    def base_digests(self) -> Digests | None:
        return Digests.in_base(self.base, self.uid)

    @property
    def was_never_read_back(self) -> bool:
        return (base := self.base_digests) is not None and self.base == base.as_base(self.uid)

    @property
    def changed_at(self) -> datetime | None:
        return instant_in(self.todo, "LAST-MODIFIED") or instant_in(self.todo, "DTSTAMP")

    def notes(self, shown_items: Iterable[str]) -> str:
        """The description less the items of the checklist, which is only shown there."""
        notes, found, shown = self.description.rpartition(CHECKLIST)
        if found:
            items = {mark + text.rstrip() for text in shown_items for mark in (*MARKS, "[X] ")}
            added = "\n".join(each for each in shown.split("\n") if each.rstrip() not in items)
            notes = "\n\n".join(filter(None, (notes.strip("\n"), added.strip("\n"))))
        return notes if found else shown

    @property
    def unreadable_due(self) -> str:
        return "" if self.due else text_in(self.todo, "DUE")


def read(data: bytes, collection: Collection) -> Incoming:
    try:
        incoming, *overrides = (
            _incoming(re.sub(r"\n[ \t]", "", text), todo, collection)
            for text, todo in _todos_in(data.decode("utf-8-sig").strip() + "\n")
        )
        return replace(incoming, overrides=overrides)
    except UnicodeDecodeError:
        raise invalid_data("iCalendar must be in UTF-8.") from None
    except Invalid as error:
        raise invalid_data(error.message.partition(" Export it")[0]) from None


def _todos_in(text: str) -> list[tuple[str, icalendar.Component]]:
    """Each with its text: the to-do itself, and then its overrides."""
    # It is parsed with the account held, and the library is slow for each line and value.
    if (
        len(text) > _LONGEST
        or len(re.findall(r"[\r\n][^ \t\n]", text)) > _MOST_LINES
        or len(re.findall(r"(?<!\\)[:;,]", text)) > _MOST_VALUES
    ):
        raise Refusal(403, "That is more than a to-do can hold.", f"{CALDAV}max-resource-size")
    if not text.upper().startswith("BEGIN:VCALENDAR"):
        raise invalid_data("That is not iCalendar: it does not begin with BEGIN:VCALENDAR.")
    pieces = in_pieces(text)
    if pieces.events or any(each.walk("VJOURNAL") for each in pieces.calendars):
        raise Refusal(
            403, "These calendars hold only to-dos.", f"{CALDAV}supported-calendar-component"
        )
    todos = [(each, parsed(each, line)[0]) for each, line, _ in pieces.todos]
    todos.sort(key=lambda each: "RECURRENCE-ID" in each[1])
    is_one = all("RECURRENCE-ID" in todo for _, todo in todos[1:])
    uids = {text_in(todo, "UID").strip() for _, todo in todos}
    if not is_one or len(uids) != 1 or not 0 < len(uids.pop()) <= 500:
        said = "A file must hold one VTODO, with a UID of up to 500 characters."
        raise Refusal(403, said, f"{CALDAV}valid-calendar-object-resource")
    return [(each, pieces.zones.apply_to(todo)) for each, todo in todos]


def _incoming(text: str, todo: icalendar.Component, collection: Collection) -> Incoming:
    zone = collection.calendar.place().zone
    given = _due_in(todo)
    due = given and local(given, zone)
    if isinstance(given, datetime) and isinstance(due, datetime):
        due = due.replace(second=0, microsecond=0)
        given = given.astimezone(UTC).replace(second=0) if given.tzinfo else resolve(due, zone)
    title, description = (plain(text_in(todo, name)) for name in ("SUMMARY", "DESCRIPTION"))
    state, closed_at, flagged = state_in(todo), instant_in(todo, "COMPLETED"), is_flagged(todo)
    alarms = alarms_in(todo, due, zone)
    kept = kept_of(text, todo, alarms, zone)
    fields = (due and given, state, closed_at, flagged, alarms[:2], collection.list_id, kept)
    return Incoming(
        todo,
        plain(text_in(todo, "UID")).strip(),
        " ".join(title.split()),
        description,
        due,
        state,
        closed_at,
        flagged,
        alarms,
        kept,
        Digests.of(title, description, *fields),
        ", ".join(plain(each) for each in _RULE.findall(text)),
        text_in(todo, BASE),
    )


def _due_in(todo: icalendar.Component) -> When | None:
    starts, duration = dates_in(todo, "DTSTART"), todo.get("DURATION")
    if due := dates_in(todo, "DUE"):
        return due[0]
    span: Any = None if isinstance(duration, str | list | None) else duration.dt
    if starts and isinstance(span, timedelta) and abs(span.days) < 36500:
        return starts[0] + span
    # A rule names its starts, and those are then all that its to-dos can be due at.
    return starts[0] if starts and "RRULE" in todo else None
