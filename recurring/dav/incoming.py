"""Reading the VTODO that a client sends. Whatever can be kept is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import icalendar

from recurring.dav.collections import Collection
from recurring.dav.vtodo import BASE, CHECKLIST, Digests, digest, plain
from recurring.dav.xml import CALDAV, Refusal
from recurring.invalid import Invalid
from recurring.schedule import resolve
from recurring.todos.checklist import MARKS, texts_in
from recurring.transfer.formats.alarms import Alarms, alarms_in
from recurring.transfer.formats.ical_lines import folded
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

MOST_KEPT = 64_000
_LONGEST = 250_000
_MOST_LINES = 5000
_MOST_VALUES = 30_000
_DEEPEST = 3
_USED = {
    *("UID", "DTSTAMP", "LAST-MODIFIED", "SUMMARY", "DESCRIPTION", "DUE", "DURATION", "DTSTART"),
    *("STATUS", "COMPLETED", "PERCENT-COMPLETE", "PRIORITY", BASE),
    *("RRULE", "RDATE", "EXDATE", "EXRULE", "RECURRENCE-ID"),
}
_RULE = re.compile(r"^RRULE[^:\n]*:(.*)", re.MULTILINE | re.IGNORECASE)
_VALUE = r'(?:"[^"]*+"|[^";:,]*+)'
_NAME = re.compile(rf"[A-Za-z0-9-]++(?=(?:;[A-Za-z0-9-]++={_VALUE}(?:,{_VALUE})*+)*+:)")


@dataclass
class Incoming:
    todo: icalendar.Component
    uid: str
    title: str
    description: str
    due: When | None
    """Local."""
    state: str
    closed_at: datetime | None
    flagged: bool
    alarms: Alarms
    kept: str
    digests: Digests
    rule: str
    """As it was written, since the library drops what it cannot read of one."""
    base: str
    """What it was when the client last read it, if the client has given that back."""

    @property
    def base_digests(self) -> Digests | None:
        """A copy that a client makes has the base of another UID."""
        parts = self.base.split(".")
        is_its_own = len(parts) == len(Digests._fields) + 2 and parts[0] == digest(self.uid)
        return Digests._make(parts[2:]) if is_its_own else None

    @property
    def changed_at(self) -> datetime | None:
        return instant_in(self.todo, "LAST-MODIFIED") or instant_in(self.todo, "DTSTAMP")

    def notes(self, checklist: str) -> str:
        """Less the checklist, which is only shown there."""
        notes, found, shown = self.description.rpartition(CHECKLIST)
        if found:
            items = {
                mark + text.rstrip() for text in texts_in(checklist) for mark in (*MARKS, "[X] ")
            }
            added = "\n".join(each for each in shown.split("\n") if each.rstrip() not in items)
            notes = "\n\n".join(filter(None, (notes.strip("\n"), added.strip("\n"))))
        return notes if found else shown

    @property
    def unreadable_due(self) -> str:
        return "" if self.due else text_in(self.todo, "DUE")


def read(data: bytes, collection: Collection) -> Incoming:
    try:
        text, todo = _only_todo(data.decode("utf-8-sig").strip() + "\n")
        return _incoming(re.sub(r"\n[ \t]", "", text), todo, collection)
    except UnicodeDecodeError:
        raise _invalid("iCalendar must be in UTF-8.") from None
    except Invalid as error:
        raise _invalid(error.message.partition(" Export it")[0]) from None


def _only_todo(text: str) -> tuple[str, icalendar.Component]:
    # It is parsed with the account held, and the library is slow for each line and value.
    if (
        len(text) > _LONGEST
        or len(re.findall(r"[\r\n][^ \t\n]", text)) > _MOST_LINES
        or len(re.findall(r"(?<!\\)[:;,]", text)) > _MOST_VALUES
    ):
        raise Refusal(403, "That is more than a to-do can hold.", f"{CALDAV}max-resource-size")
    if not text.upper().startswith("BEGIN:VCALENDAR"):
        raise _invalid("That is not iCalendar: it does not begin with BEGIN:VCALENDAR.")
    pieces = in_pieces(text)
    if pieces.events or any(each.walk("VJOURNAL") for each in pieces.calendars):
        raise Refusal(
            403, "These calendars hold only to-dos.", f"{CALDAV}supported-calendar-component"
        )
    todos = [(each, parsed(each, line)[0]) for each, line, _ in pieces.todos]
    # The others stand for single occurrences of a rule, and the client will get ours for those.
    whole = [each for each in todos if "RECURRENCE-ID" not in each[1]] or todos[:1]
    uids = {text_in(todo, "UID").strip() for _, todo in todos}
    if len(whole) != 1 or len(uids) != 1 or not 0 < len(uids.pop()) <= 500:
        said = "A file must hold one VTODO, with a UID of up to 500 characters."
        raise Refusal(403, said, f"{CALDAV}valid-calendar-object-resource")
    return whole[0][0], pieces.zones.apply_to(whole[0][1])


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
    kept = "".join([*_about_our_fields(todo, collection), *_unused_lines(text, todo, alarms)])
    if len(kept) > MOST_KEPT:
        said = f"Attachments and other properties can be {MOST_KEPT:,} characters at most."
        raise Refusal(403, said, f"{CALDAV}max-resource-size")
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


def _about_our_fields(todo: icalendar.Component, collection: Collection) -> Iterator[str]:
    """Each in one spelling, which `vtodo` gives back while our own field agrees with it."""
    for start in dates_in(todo, "DTSTART")[:1]:
        wall = local(start, collection.calendar.place().zone)
        yield (
            f"DTSTART:{wall:%Y%m%dT%H%M00}\r\n"
            if isinstance(wall, datetime)
            else f"DTSTART:{wall:%Y%m%d}\r\n"
        )
    for name, worth_keeping in (
        ("PRIORITY", "[2-9]"),
        ("PERCENT-COMPLETE", "[1-9][0-9]?"),
        ("STATUS", "IN-PROCESS"),
    ):
        if re.fullmatch(worth_keeping, value := text_in(todo, name).upper()):
            yield f"{name}:{value}\r\n"


def _unused_lines(text: str, todo: icalendar.Component, alarms: Alarms) -> list[str]:
    """As they were written: the properties, and then the components.

    What is broken is dropped, since some clients end a whole sync at a file that they cannot read.
    """
    properties, components, begun = list[str](), list[list[str]](), list[str]()
    left_out = {*_USED, *(name for name, _ in todo.errors)}
    for line in text.split("\n")[1:-2]:
        if not (name := _NAME.match(line := plain(line))):
            continue
        kind = line.upper().partition(":")[2]
        if name[0].upper() == "BEGIN":
            components += [] if begun else [[]]
            begun.append(kind)
        if begun:
            components[-1].append(folded(line))
        elif name[0].upper() not in left_out:
            properties.append(folded(line))
        if len(begun) > _DEEPEST or (name[0].upper() == "END" and begun[-1:] != [kind]):
            raise _invalid(f"A VTODO's parts must each END, and be {_DEEPEST} deep at most.")
        if name[0].upper() == "END":
            begun.pop()
    others = {id(each) for each in alarms.others if "TRIGGER" in each}
    unused = [
        (n.name != "VALARM" or id(n) in others) and not any(each.errors for each in n.walk())
        for n in todo.subcomponents
    ]
    return properties + [
        "".join(each) for each, is_kept in zip(components, unused, strict=False) if is_kept
    ]


def _invalid(said: str) -> Refusal:
    return Refusal(403, said, f"{CALDAV}valid-calendar-data")
