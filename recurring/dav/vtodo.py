"""A to-do or an occurrence as a VTODO."""

import hashlib
import re
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import NamedTuple

import icalendar

from recurring.dav.alarms import alarms_for
from recurring.dav.content import Content, Digests, plain
from recurring.transfer.formats.ical.lines import (
    BEGINNING,
    END,
    folded,
    status_line,
    text_line,
    time_line,
)

BASE = "X-RECURRING-BASE"
# The DTSTAMP of what nobody has touched. It is fixed, so that an arrival changes no ETag.
UNTOUCHED = datetime(2000, 1, 1, tzinfo=UTC)
_ZONED = re.compile(r"^D(?:UE|TSTART);TZID=[^:]+:([0-9]{3})", re.MULTILINE)
_FIRST_COMPONENT = re.compile(r"^BEGIN[:;]", re.MULTILINE | re.IGNORECASE)
_DEPENDS_ON_OURS = re.compile(r"^(PRIORITY|PERCENT-COMPLETE|STATUS|DTSTART):(.*)\r\n", re.MULTILINE)


class Served(NamedTuple):
    etag: str
    text: str
    digests: Digests
    base: str
    alarms: str


def served(uid: str, content: Content, zone: str, kept: str, own_alarms: str, puts: int) -> Served:
    """It carries the digests of its own fields, which tell us later what a client changed."""
    due = content.due
    own, rest = _still_true(kept, content, due, zone)
    lines = [
        text_line("UID", uid),
        time_line("DTSTAMP", content.touched_at or UNTOUCHED),
        time_line("LAST-MODIFIED", content.touched_at) if content.touched_at else "",
        text_line("SUMMARY", plain(content.title)),
        text_line("DESCRIPTION", plain(content.description)),
        _local_line("DUE", due, zone) if due else "",
        "" if "STATUS" in own else status_line(content.state),
        "PRIORITY:1\r\n" if content.flagged and "PRIORITY" not in own else "",
    ]
    if content.closed_at:
        # Of a skipped or missed one too. Tasks.org needs the first to show it as closed, and
        # Planify the second.
        lines += [time_line("COMPLETED", content.closed_at), "PERCENT-COMPLETE:100\r\n"]
    head = "".join([*lines, *own.values()])
    alarms = alarms_for(content, zone, own_alarms, own.get("DTSTART", ""))
    tail = rest + alarms
    written = f"{head}{tail}{content.version} {puts}".encode()
    etag, digests = hashlib.blake2b(written, digest_size=8).hexdigest(), content.digests(zone, kept)
    base = digests.as_base(uid, etag)
    decades = sorted(set(_ZONED.findall(head.replace("\r\n ", "")))) if ";TZID=" in head else []
    zones = _zone_lines(zone, int(decades[0]), int(decades[-1])) if decades else ""
    todo = f"BEGIN:VTODO\r\n{head}{folded(f'{BASE}:{base}')}{tail}END:VTODO\r\n"
    return Served(f'"{etag}"', f"{BEGINNING}{zones}{todo}{END}", digests, base, alarms)


def _still_true(
    kept: str, content: Content, due: date | None, zone: str
) -> tuple[dict[str, str], str]:
    """The kept lines that refine a field of ours and still agree with it, and then all others."""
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
    """A VTIMEZONE for the last two of these decades at most, since each is slow to work out."""
    first, last = (
        date(10 * max(first_decade, last_decade - 1) - 1, 1, 1),
        date(10 * last_decade + 11, 1, 1),
    )
    return str(
        icalendar.Timezone.from_tzid(zone, first_date=first, last_date=last).to_ical().decode()
    )
