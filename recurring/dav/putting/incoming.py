"""Reading the VTODO that a client sends. Whatever can be kept is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

import icalendar

from recurring.dav.collections import Collection
from recurring.dav.content import CHECKLIST, Digests, digest, plain
from recurring.dav.kept import Kept, kept_of
from recurring.dav.protocol.xml import CALDAV, Refusal, invalid_data
from recurring.dav.putting.trimming import Trimmed
from recurring.dav.vtodo import BASE
from recurring.invalid import Invalid
from recurring.schedule import resolve
from recurring.todos.checklist import MARKS
from recurring.transfer.formats.ical.alarms import Alarms, meaning_of, rings_in, without_defaults
from recurring.transfer.formats.ical.pieces import in_pieces, parsed
from recurring.transfer.formats.ical.values import (
    When,
    dates_in,
    instant_in,
    is_flagged,
    local,
    state_in,
    text_in,
)

_APP = re.compile(r"^PRODID:(.*)", re.MULTILINE | re.IGNORECASE)
_RULE = re.compile(r"^RRULE[^:\n]*:(.*)", re.MULTILINE | re.IGNORECASE)


@dataclass
class Incoming:
    todo: icalendar.Component
    text: str
    """The VTODO, unfolded."""
    zone: tzinfo
    uid: str
    title: str
    description: str
    due: When | None
    """In the calendar's zone."""
    state: str
    closed_at: datetime | None
    flagged: bool
    alarms: Alarms
    kept: Kept
    digests: Digests
    rule: str
    """As it was written, since the library drops what it cannot read of one."""
    base: str
    """Our line of digests from when the client last read it."""
    has_our_line: bool
    """The file itself had the base. One without it may lack all that its app cannot show."""
    app: str = ""
    """The file's PRODID."""
    left_out: list[str] = field(default_factory=list)
    """The names of what was too large to read."""
    overrides: list["Incoming"] = field(default_factory=list)
    """The file's other VTODOs, each of which changes one occurrence of the rule."""

    @property
    def base_digests(self) -> Digests | None:
        return Digests.in_base(self.base, self.uid)

    @property
    def was_never_read_back(self) -> bool:
        return self.base.startswith(f"{digest(self.uid)}..")

    def read_as(self, alarms: Alarms, kept: Kept) -> "Incoming":
        digests = self.digests.with_alarms(alarms[:2]).with_kept(kept.lines)
        return replace(self, alarms=alarms, kept=kept, digests=digests)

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


def read(file: Trimmed, collection: Collection) -> Incoming:
    try:
        incoming, *overrides = (
            _incoming(text, todo, collection) for text, todo in _todos_in(file.text)
        )
        app = "".join(_APP.findall(file.text))
        return replace(incoming, app=app, left_out=file.left_out, overrides=overrides)
    except Invalid as error:
        raise invalid_data(error.message.partition(" Export it")[0]) from None


def _todos_in(text: str) -> list[tuple[str, icalendar.Component]]:
    """Each with its text: the to-do itself, and then its overrides."""
    if not text.upper().startswith("BEGIN:VCALENDAR"):
        raise invalid_data("That is not iCalendar: it does not begin with BEGIN:VCALENDAR.")
    pieces = in_pieces(text)
    if pieces.events or any(each.walk("VJOURNAL") for each in pieces.calendars):
        raise Refusal(
            403, "These calendars hold only to-dos.", f"{CALDAV}supported-calendar-component"
        )
    texts = ((each.decode(), line) for each, line, _ in pieces.todos)
    todos = [(each, parsed(each, line)[0]) for each, line in texts]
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
    alarms = meaning_of(without_defaults(rings_in(todo, due, zone)))
    kept = kept_of(text, todo, alarms, zone)
    fields = (due and given, state, closed_at, flagged, alarms[:2], collection.list_id, kept.lines)
    uid = plain(text_in(todo, "UID")).strip()
    base = text_in(todo, BASE)
    return Incoming(
        todo,
        text,
        zone,
        uid,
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
        base,
        has_our_line=Digests.in_base(base, uid) is not None,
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
