"""Writes a to-do or an occurrence as a VTODO."""

import hashlib
import re
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import NamedTuple

import icalendar

from recurring.dav.alarms import alarms_for
from recurring.dav.categories import with_tags
from recurring.dav.content import Content, Digests, plain
from recurring.transfer.formats.ical.kept import BASE
from recurring.transfer.formats.ical.lines import (
    BEGINNING,
    END,
    folded,
    status_line,
    text_line,
    time_line,
    unfolded,
)

# The DTSTAMP of an entry that nobody has edited. It is constant so that the ETag stays the same
# when a forecast occurrence becomes a to-do.
UNTOUCHED = datetime(2000, 1, 1, tzinfo=UTC)
_DECADE_IN_A_ZONE = re.compile(r"^D(?:UE|TSTART);TZID=[^:]+:([0-9]{3})", re.MULTILINE)
_FIRST_COMPONENT = re.compile(r"^BEGIN[:;]", re.MULTILINE | re.IGNORECASE)
_REFINES_A_FIELD = re.compile(r"^(PRIORITY|PERCENT-COMPLETE|STATUS|DTSTART):(.*)\r\n", re.MULTILINE)


class Served(NamedTuple):
    """An entry as served. `text` is the whole file, and `base` is its X-RECURRING-BASE value."""

    etag: str
    text: str
    digests: Digests
    base: str
    alarms: str
    """The VALARMs, after the DTSTART line that they may count from."""


def served(uid: str, content: Content, zone: str, kept: str, own_alarms: str, puts: int) -> Served:
    """Renders an entry's file, including the base line used to detect the client's changes."""
    refining, other_kept = _split_kept(with_tags(kept, content.tags), content, zone)
    if content.start:
        refining["DTSTART"] = time_line("DTSTART", content.start)
    head = _our_lines(uid, content, zone, refining) + "".join(refining.values())
    start_line = refining.get("DTSTART", "")
    alarms = alarms_for(content, zone, own_alarms, start_line)
    tail = other_kept + alarms

    all_it_depends_on = f"{head}{tail}{content.version} {puts}"
    etag = hashlib.blake2b(all_it_depends_on.encode(), digest_size=8).hexdigest()
    digests = content.digests(zone, kept)
    base = digests.as_base(uid, etag) + content.base_ending
    base_line = folded(f"{BASE}:{base}")
    todo = f"BEGIN:VTODO\r\n{head}{base_line}{tail}END:VTODO\r\n"
    text = f"{BEGINNING}{_zone_for(head, zone)}{todo}{END}"
    return Served(f'"{etag}"', text, digests, base, start_line + alarms)


def _our_lines(uid: str, content: Content, zone: str, refining: dict[str, str]) -> str:
    lines = [text_line("UID", uid), time_line("DTSTAMP", content.touched_at or UNTOUCHED)]
    if content.touched_at:
        lines.append(time_line("LAST-MODIFIED", content.touched_at))
    lines.append(text_line("SUMMARY", plain(content.title)))
    lines.append(text_line("DESCRIPTION", plain(content.description)))
    if due := content.due:
        lines.append(_local_line("DUE", due, zone))
    if "STATUS" not in refining:
        lines.append(status_line(content.state))
    if content.flagged and "PRIORITY" not in refining:
        lines.append("PRIORITY:1\r\n")
    if content.closed_at:
        # Skipped and missed to-dos get these lines too. To show a to-do as closed, Tasks.org needs
        # COMPLETED and Planify needs PERCENT-COMPLETE.
        lines.append(time_line("COMPLETED", content.closed_at))
        lines.append("PERCENT-COMPLETE:100\r\n")
    return "".join(lines)


def _split_kept(kept: str, content: Content, zone: str) -> tuple[dict[str, str], str]:
    """Splits the kept lines into those that refine a to-do field (by name) and the rest.

    A refining line adds detail to a field: PRIORITY:3 refines `flagged`, for example. It is dropped
    if it no longer agrees with the field.
    """
    if not kept:
        return {}, ""
    first_component = _FIRST_COMPONENT.search(kept)
    end = first_component.start() if first_component else len(kept)
    properties = kept[:end]
    refining = {}
    for name, value in _REFINES_A_FIELD.findall(properties):
        if line := _if_still_true(name, value, content, zone):
            refining[name] = line
    return refining, _REFINES_A_FIELD.sub("", properties) + kept[end:]


def _if_still_true(name: str, value: str, content: Content, zone: str) -> str | None:
    """Returns the refining line to serve, or None if it now contradicts the to-do."""
    if name == "DTSTART":
        start = datetime.fromisoformat(value) if "T" in value else date.fromisoformat(value)
        due = content.due
        can_precede = due is None or (type(start) is type(due) and start <= due)
        return _local_line(name, start, zone) if can_precede else None
    if name == "PRIORITY":
        is_high = int(value) < 5
        agrees = is_high == content.flagged
    else:
        agrees = content.state == "open"
    return f"{name}:{value}\r\n" if agrees else None


def _local_line(name: str, when: date, zone: str) -> str:
    if not isinstance(when, datetime):
        return time_line(name, when)
    if zone == "UTC":
        return time_line(name, when.replace(tzinfo=UTC))
    return time_line(f"{name};TZID={zone}", when)


def _zone_for(lines: str, zone: str) -> str:
    """Returns a VTIMEZONE that covers the times in these lines, or "" if none has a zone."""
    if ";TZID=" not in lines:
        return ""
    decades = [int(each) for each in _DECADE_IN_A_ZONE.findall(unfolded(lines))]
    if not decades:
        return ""
    # Generating a VTIMEZONE is slow, so cover only the latest two decades.
    last = max(decades)
    first = max(min(decades), last - 1)
    return _zone_lines(zone, first, last)


@lru_cache(maxsize=256)
def _zone_lines(zone: str, first_decade: int, last_decade: int) -> str:
    first = date(10 * first_decade - 1, 1, 1)
    last = date(10 * last_decade + 11, 1, 1)
    component = icalendar.Timezone.from_tzid(zone, first_date=first, last_date=last)
    return str(component.to_ical().decode())
