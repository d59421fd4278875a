"""A calendar-query's filter."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta
from xml.etree.ElementTree import Element

from recurring.dav.entries import Entry
from recurring.dav.protocol.xml import CALDAV, Refusal
from recurring.schedule import resolve, zone_named
from recurring.transfer.formats.ical.lines import unescaped

Test = Callable[[Entry], bool]
_MOST_PARTS = 50
_COMPONENT, _PROPERTY, _ABSENT = (
    CALDAV + n for n in ("comp-filter", "prop-filter", "is-not-defined")
)


def test_for(query: Element) -> Test:
    root = query.find(f"{CALDAV}filter")
    if root is None:
        return lambda _: True
    if sum(1 for _ in root.iter()) > _MOST_PARTS or [_name(n) for n in root] not in (
        [],
        ["VCALENDAR"],
    ):
        raise _invalid(
            f"A filter is one comp-filter for VCALENDAR, of {_MOST_PARTS} parts at most."
        )
    tests = [_of_a_component(each) for each in root.findall(f"{_COMPONENT}/{_COMPONENT}")]
    return lambda entry: all(test(entry) for test in tests)


def _of_a_component(part: Element) -> Test:
    is_wanted = part.find(_ABSENT) is None
    if _name(part) != "VTODO" or not is_wanted:
        return lambda _: (_name(part) == "VTODO") == is_wanted
    tests = [_of_a_property(each) for each in part.findall(_PROPERTY)]
    tests += [_of_a_time(each) for each in part.findall(f"{CALDAV}time-range")]
    tests += [_of_an_alarm(each) for each in part.findall(_COMPONENT)]
    return lambda entry: all(test(entry) for test in tests)


def _of_an_alarm(part: Element) -> Test:
    mark, is_wanted = f"\r\nBEGIN:{_name(part)}\r\n", part.find(_ABSENT) is None
    return lambda entry: (mark in entry.served.text) == is_wanted


def _of_a_property(part: Element) -> Test:
    line = re.compile(rf'^{re.escape(_name(part))}(?:;(?:"[^"]*"|[^":])*)?:(.*)\r$', re.M | re.I)
    match, span = part.find(f"{CALDAV}text-match"), part.find(f"{CALDAV}time-range")
    start, end = _span(span) if span is not None else (None, None)
    matches = _of_a_text(match)

    def test(entry: Entry) -> bool:
        own = entry.served.text.partition("BEGIN:VTODO\r\n")[2].partition("\r\nBEGIN:")[0]
        values = [unescaped(each) for each in line.findall(own.replace("\r\n ", "") + "\r")]
        if part.find(_ABSENT) is not None:
            return not values
        if start and end:
            return any(start <= at < end for each in values if (at := _instant(each, entry.zone)))
        return any(map(matches, values))

    return test


def _of_a_text(match: Element | None) -> Callable[[str], bool]:
    if match is None:
        return lambda _: True
    fold = str if match.get("collation") == "i;octet" else str.casefold
    wanted, is_negated = fold(match.text or ""), match.get("negate-condition") == "yes"
    return lambda value: (wanted in fold(value)) != is_negated


def _of_a_time(part: Element) -> Test:
    start, end = _span(part)

    def test(entry: Entry) -> bool:
        day, hour = entry.content.due_date, entry.content.due_time
        if day is None:
            return start <= (entry.content.closed_at or end)
        due = resolve(datetime.combine(day, hour or time()), zone_named(entry.zone))
        # A whole day is due until it ends.
        return start < due + timedelta(hour is None) and end >= due

    return test


def _span(part: Element) -> tuple[datetime, datetime]:
    given = (part.get("start", "00010102T000000Z"), part.get("end", "99991230T000000Z"))
    start, end = (_instant(each, "UTC") for each in given)
    if not (start and end):
        raise _invalid("A time-range has times like 20260309T073000Z.")
    return start, end


def _instant(text: str, zone: str) -> datetime | None:
    try:
        found = datetime.fromisoformat(text)
        return found.astimezone(UTC) if found.tzinfo else resolve(found, zone_named(zone))
    except (ValueError, OverflowError):
        return None


def _name(part: Element) -> str:
    return part.get("name", "").upper()


def _invalid(said: str) -> Refusal:
    return Refusal(403, said, f"{CALDAV}valid-filter")
