"""Reads the VTODO that a client sends."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import islice
from typing import Any

import icalendar

from recurring.dav.collections import Collection
from recurring.dav.content import CHECKLIST, HELD_OPEN, Digests, digest, plain
from recurring.dav.protocol.xml import CALDAV, Refusal, invalid_data, only_todos
from recurring.dav.putting.kept import Kept, kept_in
from recurring.dav.putting.trimming import Trimmed
from recurring.i18n import _
from recurring.i18n.messages import in_every_language
from recurring.invalid import Invalid
from recurring.schedule import resolve
from recurring.todos.checklist import MARKS
from recurring.transfer.formats.ical.alarms import (
    Alarms,
    Ring,
    meaning_of,
    rings_in,
    without_defaults,
)
from recurring.transfer.formats.ical.kept import BASE
from recurring.transfer.formats.ical.pieces import NotICalendar, in_pieces, parsed
from recurring.transfer.formats.ical.values import (
    When,
    dates_in,
    instant_in,
    is_flagged,
    local,
    state_in,
    text_in,
)

_LONGEST_UID = 500
_APP = re.compile(r"^PRODID:(.*)", re.MULTILINE | re.IGNORECASE)
_RULE = re.compile(r"^RRULE[^:\n]*:(.*)", re.MULTILINE | re.IGNORECASE)


@dataclass
class Incoming:
    """The parsed file from one PUT request."""

    todo: icalendar.Component
    text: str
    """The VTODO, unfolded."""
    zone: tzinfo
    uid: str
    title: str
    description: str
    due: When | None
    """The due date or time, in the calendar's zone."""
    state: str
    closed_at: datetime | None
    flagged: bool
    alarms: Alarms
    kept: Kept
    digests: Digests
    rule: str
    """The raw RRULE text. The icalendar library drops any parts that it cannot parse."""
    base: str
    """Hashes of each field as we served it, which the client sends back in X-RECURRING-BASE."""
    has_base_line: bool
    """Whether the file itself had a valid base, rather than `with_its_base` supplying it.

    An app that drops the base line may also drop everything else that it cannot display.
    """
    start: date | None = None
    """The start of a flexible to-do's file. `with_its_start` sets it."""
    app: str = ""
    """The file's PRODID."""
    omitted: list[str] = field(default_factory=list)
    """The names of the properties that were dropped for being too large."""
    overrides: list["Incoming"] = field(default_factory=list)
    """The file's other VTODOs, each of which changes one occurrence of the rule."""

    @property
    def base_digests(self) -> Digests | None:
        return Digests.in_base(self.base, self.uid)

    @property
    def was_never_read_back(self) -> bool:
        """Whether the base is a version that the client created, which has no ETag."""
        return self.base.startswith(f"{digest(self.uid)}..")

    @property
    def rings(self) -> list[Ring]:
        return rings_in(self.todo, self.due, self.zone)

    @property
    def has_default_alarms(self) -> bool:
        """Whether the file has the alarms that some apps add automatically."""
        rings = self.rings
        return len(without_defaults(rings)) < len(rings)

    def read_as(self, alarms: Alarms, kept: Kept) -> "Incoming":
        """Returns a copy with the alarms and kept lines replaced, and the digests updated."""
        digests = self.digests.with_alarms(alarms[:2]).with_kept(kept.lines)
        return replace(self, alarms=alarms, kept=kept, digests=digests)

    def in_zone(self, zone: tzinfo) -> "Incoming":
        """Returns a copy with its times in the zone of the list that it is saved in."""
        overrides = [each.in_zone(zone) for each in self.overrides]
        due, _in_utc = _due_to_the_minute(self.todo, zone)
        return replace(self, zone=zone, due=due, overrides=overrides)

    @property
    def changed_at(self) -> datetime | None:
        return instant_in(self.todo, "LAST-MODIFIED") or instant_in(self.todo, "DTSTAMP")

    @property
    def stamp(self) -> int:
        """The file's DTSTAMP as a Unix time, or 0 if it has none."""
        stamped_at = instant_in(self.todo, "DTSTAMP")
        return int(stamped_at.timestamp()) if stamped_at else 0

    def notes(self, shown_items: Iterable[str]) -> str:
        """Returns the description without the read-only checklist that we appended to it.

        Any text that the user typed below the checklist is kept.
        """
        # The app may have been served the file before a change of language.
        wordings = in_every_language(lambda: (_(CHECKLIST), _(HELD_OPEN)))
        marks = (*MARKS, "[X] ")
        if not any(mark in self.description for mark in marks):
            # With no checklist in it, the other catalogues are not worth loading.
            wordings = islice(wordings, 1)
        served = next((each for each in wordings if each[0] in self.description), None)
        if served is None:
            return self.description
        heading, held_open = served
        notes, below = self.description.rsplit(heading, 1)
        items = {mark + text.rstrip() for text in shown_items for mark in marks}
        items.add(held_open)
        typed_below = "\n".join(line for line in below.split("\n") if line.rstrip() not in items)
        paragraphs = (notes.strip("\n"), typed_below.strip("\n"))
        return "\n\n".join(filter(None, paragraphs))

    @property
    def unreadable_due(self) -> str:
        """The raw DUE value if it could not be parsed, or else ""."""
        return "" if self.due else text_in(self.todo, "DUE")


def read(file: Trimmed, collection: Collection) -> Incoming:
    try:
        todos = [_incoming(text, todo, collection) for text, todo in _todos_in(file.text)]
    except NotICalendar as error:
        raise invalid_data(error.cause) from None
    except Invalid as error:
        raise invalid_data(error.message) from None
    incoming, *overrides = todos
    app = "".join(_APP.findall(file.text))
    return replace(incoming, app=app, omitted=file.omitted, overrides=overrides)


def _todos_in(text: str) -> list[tuple[str, icalendar.Component]]:
    """Returns each VTODO with its text: the to-do itself, and then its overrides."""
    if not text.upper().startswith("BEGIN:VCALENDAR"):
        raise invalid_data("That is not iCalendar: it does not begin with BEGIN:VCALENDAR.")
    pieces = in_pieces(text.encode())
    if pieces.events or any(each.walk("VJOURNAL") for each in pieces.calendars):
        raise only_todos()
    texts = ((each.decode(), line) for each, line, _todo in pieces.todos)
    todos = [(each, parsed(each, line)[0]) for each, line in texts]
    todos.sort(key=lambda each: "RECURRENCE-ID" in each[1])
    has_one_master = all("RECURRENCE-ID" in todo for _text, todo in todos[1:])
    uids = {text_in(todo, "UID").strip() for _text, todo in todos}
    has_one_uid = len(uids) == 1 and 0 < len(uids.pop()) <= _LONGEST_UID
    if not (has_one_master and has_one_uid):
        message = f"A file must hold one VTODO, with a UID of up to {_LONGEST_UID} characters."
        raise Refusal(403, message, f"{CALDAV}valid-calendar-object-resource")
    return [(each, pieces.zones.apply_to(todo)) for each, todo in todos]


def _incoming(text: str, todo: icalendar.Component, collection: Collection) -> Incoming:
    zone = collection.calendar.place().zone
    uid = plain(text_in(todo, "UID")).strip()
    title = plain(text_in(todo, "SUMMARY"))
    description = plain(text_in(todo, "DESCRIPTION"))
    due, due_in_utc = _due_to_the_minute(todo, zone)
    state = state_in(todo)
    closed_at = instant_in(todo, "COMPLETED")
    flagged = is_flagged(todo)
    alarms = meaning_of(without_defaults(rings_in(todo, due, zone)))
    kept = kept_in(text, todo, alarms, zone)
    base = text_in(todo, BASE)
    digests = Digests.of(
        title=title,
        description=description,
        due=due_in_utc,
        state=state,
        closed_at=closed_at,
        flagged=flagged,
        alarms=alarms[:2],
        list_id=collection.list_id,
        kept=kept.lines,
    )
    return Incoming(
        todo=todo,
        text=text,
        zone=zone,
        uid=uid,
        title=" ".join(title.split()),
        description=description,
        due=due,
        state=state,
        closed_at=closed_at,
        flagged=flagged,
        alarms=alarms,
        kept=kept,
        digests=digests,
        rule=", ".join(plain(each) for each in _RULE.findall(text)),
        base=base,
        has_base_line=Digests.in_base(base, uid) is not None,
    )


def _due_to_the_minute(todo: icalendar.Component, zone: tzinfo) -> tuple[When | None, When | None]:
    """Returns the due time without seconds, as (in the calendar's zone, in UTC)."""
    given = _due_in(todo)
    due = local(given, zone) if given else None
    if not (isinstance(given, datetime) and isinstance(due, datetime)):
        return due, due and given
    due = due.replace(second=0, microsecond=0)
    if given.tzinfo:
        return due, given.astimezone(UTC).replace(second=0)
    return due, resolve(due, zone)


def _due_in(todo: icalendar.Component) -> When | None:
    if due := dates_in(todo, "DUE"):
        return due[0]
    starts = dates_in(todo, "DTSTART")
    if not starts:
        return None
    duration = todo.get("DURATION")
    span: Any = None if isinstance(duration, str | list | None) else duration.dt
    if isinstance(span, timedelta) and abs(span.days) < 36500:
        return starts[0] + span
    # With RRULE but no DUE, use DTSTART.
    return starts[0] if "RRULE" in todo else None
