"""Compiles a calendar-query's filter into a predicate on entries."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, time, timedelta
from xml.etree.ElementTree import Element

from recurring.dav.entries import Entry
from recurring.dav.protocol.xml import CALDAV, Refusal
from recurring.schedule import resolve, zone_named
from recurring.transfer.formats.ical.lines import unescaped, unfolded

Test = Callable[[Entry], bool]
_MOST_PARTS = 50
_COMPONENT = f"{CALDAV}comp-filter"
_PROPERTY = f"{CALDAV}prop-filter"
_ABSENT = f"{CALDAV}is-not-defined"
_TIME_RANGE = f"{CALDAV}time-range"
_PARAMETERS = r"""(?:;(?:"[^"]*"|[^":])*)?"""


def test_for(query: Element) -> Test:
    root = query.find(f"{CALDAV}filter")
    if root is None:
        return lambda _: True
    is_too_large = len(list(root.iter())) > _MOST_PARTS
    outermost = [_name(each) for each in root]
    if is_too_large or outermost not in ([], ["VCALENDAR"]):
        message = f"A filter is one comp-filter for VCALENDAR, of {_MOST_PARTS} parts at most."
        raise _invalid(message)
    return _all_of([_component_test(each) for each in root.findall(f"{_COMPONENT}/{_COMPONENT}")])


def _all_of(tests: list[Test]) -> Test:
    return lambda entry: all(test(entry) for test in tests)


def _component_test(part: Element) -> Test:
    is_there = _name(part) == "VTODO"
    is_wanted = part.find(_ABSENT) is None
    if not (is_there and is_wanted):
        return lambda _: is_there == is_wanted
    tests = [_property_test(each) for each in part.findall(_PROPERTY)]
    tests += [_time_range_test(each) for each in part.findall(_TIME_RANGE)]
    tests += [_alarm_test(each) for each in part.findall(_COMPONENT)]
    return _all_of(tests)


def _alarm_test(part: Element) -> Test:
    beginning = f"\r\nBEGIN:{_name(part)}\r\n"
    is_wanted = part.find(_ABSENT) is None
    return lambda entry: (beginning in entry.served.text) == is_wanted


def _property_test(part: Element) -> Test:
    pattern = rf"^{re.escape(_name(part))}{_PARAMETERS}:(.*)\r$"
    line = re.compile(pattern, re.MULTILINE | re.IGNORECASE)

    def values_in(entry: Entry) -> list[str]:
        todo = entry.served.text.partition("BEGIN:VTODO\r\n")[2]
        own_lines = todo.partition("\r\nBEGIN:")[0]
        return [unescaped(each) for each in line.findall(unfolded(own_lines) + "\r")]

    if part.find(_ABSENT) is not None:
        return lambda entry: not values_in(entry)
    time_range = part.find(_TIME_RANGE)
    if time_range is None:
        matches = _text_test(part.find(f"{CALDAV}text-match"))
        return lambda entry: any(map(matches, values_in(entry)))
    start, end = _span(time_range)

    def is_in_range(entry: Entry) -> bool:
        instants = (_instant(each, entry.zone) for each in values_in(entry))
        return any(start <= each < end for each in instants if each)

    return is_in_range


def _text_test(match: Element | None) -> Callable[[str], bool]:
    if match is None:
        return lambda _: True
    fold = str if match.get("collation") == "i;octet" else str.casefold
    wanted = fold(match.text or "")
    is_negated = match.get("negate-condition") == "yes"
    return lambda value: (wanted in fold(value)) != is_negated


def _time_range_test(part: Element) -> Test:
    start, end = _span(part)

    def test(entry: Entry) -> bool:
        content = entry.content
        if content.due_date is None or content.flexible:
            return start <= (content.closed_at or end)
        wall = datetime.combine(content.due_date, content.due_time or time())
        due = resolve(wall, zone_named(entry.zone))
        due_until = due
        if content.due_time is None:
            due_until += timedelta(days=1)
        return start < due_until and due <= end

    return test


def _span(part: Element) -> tuple[datetime, datetime]:
    start = _instant(part.get("start", "00010102T000000Z"), "UTC")
    end = _instant(part.get("end", "99991230T000000Z"), "UTC")
    if start is None or end is None:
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


def _invalid(message: str) -> Refusal:
    return Refusal(403, message, f"{CALDAV}valid-filter")
