"""A to-do or an occurrence as a VTODO."""

import hashlib
import re
import zlib
from datetime import UTC, date, datetime, time
from functools import lru_cache
from typing import NamedTuple

import icalendar

from recurring.schedule import resolve, zone_named
from recurring.todos.reminding import reminds_at
from recurring.transfer.formats.alarms import alarm_lines
from recurring.transfer.formats.ical_lines import BEGINNING, END, folded, text_line, time_line

BASE = "X-RECURRING-BASE"
CHECKLIST = "Checklist (tick it in Recurring):"
# What nobody has touched has no time of its own, so that its arrival changes no ETag.
_UNTOUCHED = datetime(2000, 1, 1, tzinfo=UTC)
_STATUS = {"open": "NEEDS-ACTION", "done": "COMPLETED"}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")
_ZONED = re.compile(r"^D(?:UE|TSTART);TZID=[^:]+:([0-9]{3})", re.MULTILINE)
_FIRST_COMPONENT = re.compile(r"^BEGIN[:;]", re.MULTILINE | re.IGNORECASE)
_DEPENDS_ON_OURS = re.compile(r"^(PRIORITY|PERCENT-COMPLETE|STATUS|DTSTART):(.*)\r\n", re.MULTILINE)


class Content(NamedTuple):
    """The columns of a to-do that a client sees."""

    title: str
    notes: str
    checklist: str
    due_date: date | None
    due_time: time | None
    flagged: bool
    remind_before: str | None
    nag_every: int | None
    list_id: int | None
    state: str = "open"
    closed_at: datetime | None = None
    touched_at: datetime | None = None
    version: int = 1

    @property
    def description(self) -> str:
        return "\n\n".join(
            filter(None, (self.notes, self.checklist and f"{CHECKLIST}\n{self.checklist}"))
        )

    def digests(self, zone: str, kept: str) -> "Digests":
        due = self.due_date
        if due and self.due_time is not None:
            due = resolve(datetime.combine(due, self.due_time), zone_named(zone))
        is_chosen = due and (self.remind_before is not None or self.nag_every)
        alarms = (
            (reminds_at(None, self.remind_before, self.nag_every), self.nag_every)
            if is_chosen
            else ([], None)
        )
        state = self.state if self.state in _STATUS else "skipped"
        return Digests.of(
            self.title,
            self.description,
            due,
            state,
            self.closed_at,
            self.flagged,
            alarms,
            self.list_id,
            kept,
        )


class Digests(NamedTuple):
    """Of each field, alike for what we sent and for the same thing sent back by any client."""

    title: str
    description: str
    due: str
    state: str
    closed_at: str
    flagged: str
    alarms: str
    list_id: str
    kept: str

    @classmethod
    def of(
        cls,
        title: str,
        description: str,
        due: date | None,
        state: str,
        closed_at: datetime | None,
        flagged: bool,
        alarms: tuple[list[int], int | None],
        list_id: int | None,
        kept: str,
    ) -> "Digests":
        lines = "\n".join(each.rstrip() for each in plain(description).strip().split("\n"))
        done_at = int(closed_at.timestamp()) if closed_at and state == "done" else None
        own = "".join(sorted(kept.splitlines()))
        values = (
            " ".join(plain(title).split()),
            lines,
            due,
            state,
            done_at,
            flagged,
            alarms,
            list_id,
            own,
        )
        return cls._make([digest(str(each)) for each in values])


class Served(NamedTuple):
    etag: str
    text: str
    digests: Digests


def digest(text: str) -> str:
    return f"{zlib.crc32(text.encode()):x}"


def plain(text: str) -> str:
    return _CONTROL.sub(" ", text.replace("\r\n", "\n"))


def served(uid: str, content: Content, zone: str, kept: str, puts: int) -> Served:
    """It carries the digests of its own fields, which tell us later what a client changed."""
    day, hour = content.due_date, content.due_time
    due = datetime.combine(day, hour) if day and hour is not None else day
    own, rest = _still_true(kept, content, due, zone)
    lines = [
        text_line("UID", uid),
        time_line("DTSTAMP", content.touched_at or _UNTOUCHED),
        time_line("LAST-MODIFIED", content.touched_at) if content.touched_at else "",
        text_line("SUMMARY", plain(content.title)),
        text_line("DESCRIPTION", plain(content.description)),
        _local_line("DUE", due, zone) if due else "",
        "" if "STATUS" in own else f"STATUS:{_STATUS.get(content.state, 'CANCELLED')}\r\n",
        "PRIORITY:1\r\n" if content.flagged and "PRIORITY" not in own else "",
    ]
    if content.closed_at:
        # Of a skipped or missed one too, which Tasks.org would otherwise show as open.
        lines += [time_line("COMPLETED", content.closed_at)]
        lines += ["PERCENT-COMPLETE:100\r\n"] if content.state == "done" else []
    head, tail = "".join([*lines, *own.values()]), rest
    tail += alarm_lines(hour is not None, content.remind_before, content.nag_every) if day else ""
    written = f"{head}{tail}{content.version} {puts}".encode()
    etag, digests = hashlib.blake2b(written, digest_size=8).hexdigest(), content.digests(zone, kept)
    base = folded(f"{BASE}:{'.'.join((digest(uid), etag, *digests))}")
    decades = sorted(set(_ZONED.findall(head.replace("\r\n ", "")))) if ";TZID=" in head else []
    zones = _zone_lines(zone, int(decades[0]), int(decades[-1])) if decades else ""
    return Served(
        f'"{etag}"',
        f"{BEGINNING}{zones}BEGIN:VTODO\r\n{head}{base}{tail}END:VTODO\r\n{END}",
        digests,
    )


def _still_true(
    kept: str, content: Content, due: date | None, zone: str
) -> tuple[dict[str, str], str]:
    """Of the client's own lines, those that say more than our field does, while it agrees."""
    if not kept:
        return {}, ""
    begin = _FIRST_COMPONENT.search(kept)
    properties = kept[: begin.start()] if begin else kept
    found = {}
    for name, value in _DEPENDS_ON_OURS.findall(properties):
        if name == "DTSTART":
            start = datetime.fromisoformat(value) if "T" in value else date.fromisoformat(value)
            if due is None or (type(start) is type(due) and start <= due):
                found[name] = _local_line(name, start, zone)
        elif (int(value) < 5) == content.flagged if name == "PRIORITY" else content.state == "open":
            found[name] = f"{name}:{value}\r\n"
    return found, _DEPENDS_ON_OURS.sub("", properties) + kept[len(properties) :]


def _local_line(name: str, when: date, zone: str) -> str:
    if isinstance(when, datetime) and zone == "UTC":
        return time_line(name, when.replace(tzinfo=UTC))
    return time_line(f"{name};TZID={zone}" if isinstance(when, datetime) else name, when)


@lru_cache(maxsize=256)
def _zone_lines(zone: str, first_decade: int, last_decade: int) -> str:
    """Each decade takes a while to work out, and a start that is long before is of no weight."""
    first, last = (
        date(10 * max(first_decade, last_decade - 1) - 1, 1, 1),
        date(10 * last_decade + 11, 1, 1),
    )
    return str(
        icalendar.Timezone.from_tzid(zone, first_date=first, last_date=last).to_ical().decode()
    )
