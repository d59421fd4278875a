"""Reading the VTODOs of an iCalendar file."""

import re
import warnings
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

import icalendar
from icalendar.timezone import tzid_from_dt

from recurring.schedule import ScheduleError, wall_of, zone_named
from recurring.transfer.dates import day_of
from recurring.transfer.formats.ical_out import OUR_PAUSE, OUR_SCHEDULE, OUR_ZONE
from recurring.transfer.items import Item, Source, refusal, require_within_limit

# A rule that cannot be parsed is then kept as text, where it would otherwise fail the file.
icalendar.Todo.ignore_exceptions = True
warnings.filterwarnings("ignore", module="icalendar")

When = date | datetime


def read_ical(text: str, source: Source) -> None:
    require_within_limit(sum(1 for _ in re.finditer(r"(?i)BEGIN:V(?:TODO|EVENT)", text)))
    # Spaces at the end of a line are text only where the line is folded.
    text = re.sub(r"(?<![ \t])[ \t]++(?=\n(?![ \t]))", "", re.sub(r"\r\n?", "\n", text))
    if not text.rstrip().upper().endswith("END:VCALENDAR"):
        raise refusal("That iCalendar file is cut short: it does not end with END:VCALENDAR.")
    try:
        calendars = icalendar.Calendar.from_ical(text, multiple=True)
    except Exception:
        # The parser raises many kinds, by how the file is broken.
        calendars = []
    if not calendars:
        raise refusal(f"That is not valid iCalendar: {_fault_in(text)}. Export it again.")
    todos = [
        (todo, _text(each, "X-WR-CALNAME")) for each in calendars for todo in each.walk("VTODO")
    ]
    if events := sum(len(each.walk("VEVENT")) for each in calendars):
        source.remarks["Events are left out: only to-dos are read."] += events
    overridden = defaultdict[str, list[When]](list)
    for todo, _ in todos:
        overridden[_text(todo, "UID")] += _dates(todo, "RECURRENCE-ID")
    for todo, list_name in todos:
        if _text(todo, "STATUS").upper() == "CANCELLED":
            source.remarks["Cancelled to-dos are left out."] += 1
            continue
        item = source.add(_item(todo, list_name, source))
        if "RRULE" in todo or OUR_SCHEDULE in todo:
            _read_rule(item, todo, overridden[item.id], source)


def _fault_in(text: str) -> str:
    begun = []
    for number, line in enumerate(text.split("\n"), 1):
        name, _, value = line.upper().partition(":")
        if name == "BEGIN":
            begun.append(value)
        elif name == "END" and not (begun and begun.pop() == value):
            return f"line {number:,}, “{line[:40]}”, ends what was not the last to begin"
        elif line[:1].strip() and not re.match(r"[\w.-]+(;.*)?(:|$)", line):
            return f"line {number:,}, “{line[:40]}”, is not a name and a value"
    return f"BEGIN:{begun[-1][:40]} has no END" if begun else "a time zone or a value is damaged"


def _item(todo: icalendar.Component, list_name: str, source: Source) -> Item:
    title, uid = _text(todo, "SUMMARY").strip() or "Untitled", _text(todo, "UID")
    item = Item(f"The to-do “{title[:60]}”", title, [_text(todo, "DESCRIPTION")], id=uid)
    item.list_name = _text(todo, "X-RECURRING-LIST") or list_name
    for name, label in (
        ("CATEGORIES", "Tags"),
        ("LOCATION", "Place"),
        ("URL", "Link"),
        ("COMMENT", "Comment"),
        ("DURATION", "Duration"),
        ("RDATE", "Also on"),
    ):
        item.notes += [f"{label}: {value}"] if (value := _text(todo, name)) else []
    for broken, error in todo.errors:
        if broken != "RRULE":
            item.notes.append(f"{broken}: {_text(todo, broken)}" if broken else error)
            source.remarks[f"{item.where}: a line that cannot be read is kept in its notes."] += 1
    if any(each.name == "VALARM" for each in todo.subcomponents):
        source.remarks["Reminders are not kept."] += 1
    for name, what in (
        ("RELATED-TO", "Subtasks arrive as to-dos of their own."),
        ("ATTACH", "Attachments are not kept."),
        ("RDATE", "Extra dates (RDATE) are kept in the notes only."),
    ):
        source.remarks[what] += name in todo

    item.flagged = _text(todo, "PRIORITY") in ("1", "2", "3", "4")
    item.created_at, item.closed_at = (_instant(todo, name) for name in ("CREATED", "COMPLETED"))
    status = _text(todo, "STATUS").upper()
    looks_done = item.closed_at or _text(todo, "PERCENT-COMPLETE") == "100"
    item.state = "done" if status == "COMPLETED" or (looks_done and not status) else "open"
    instead_of, start, due = (_dates(todo, name) for name in ("RECURRENCE-ID", "DTSTART", "DUE"))
    item.due = next((_local(each, source) for each in due + start + instead_of), None)
    if start and due and day_of(_local(start[0], source)) < day_of(_local(due[0], source)):
        item.shows_on = day_of(_local(start[0], source))
    if instead_of:
        item.series_id, item.id = uid, f"{uid} {instead_of[0].isoformat()}"
    return item


def _read_rule(
    item: Item, todo: icalendar.Component, overridden: list[When], source: Source
) -> None:
    rule = _text(todo, "RRULE")
    item.schedule_as_written = f"RRULE:{rule}" if rule else _text(todo, OUR_SCHEDULE)
    if OUR_SCHEDULE in todo:
        item.schedule, item.has_placeholders = _text(todo, OUR_SCHEDULE), True
        item.paused = OUR_PAUSE in todo
        item.zone = _text(todo, OUR_ZONE) or None
        return
    start, due = _dates(todo, "DTSTART"), _dates(todo, "DUE")
    first = next(iter(start + due), None)
    item.zone = _zone_of(first, todo, item, source)
    item.due_is_owed = not overridden
    place = source.place._replace(zone=zone_named(item.zone)) if item.zone else source.place

    def written(when: When) -> str:
        if not isinstance(when, datetime):
            return f"{when:%Y%m%d}"
        return f"{wall_of(when, place.zone) if when.tzinfo and item.zone else when:%Y%m%dT%H%M00}"

    lines = [f"DTSTART:{written(first)}"] if first else []
    lines += [f"RRULE:{each.strip()}" for each in rule.split(", ")]
    several_a_day = re.search("HOURLY|MINUTELY|BYHOUR=[0-9]+,|BYMINUTE=[0-9]+,", rule)
    today = written(place.day_of(source.now))
    left_out = {
        written(each)[: None if several_a_day else 8]
        for each in _dates(todo, "EXDATE") + overridden
    }
    if to_come := sorted(each for each in left_out if each >= today):
        lines.append(f"EXDATE:{','.join(to_come)}")
    item.schedule = " ".join(lines)
    if item.shows_on:
        source.remarks["A series with a start and a later due date repeats on its start."] += 1


def _zone_of(
    first: When | None, todo: icalendar.Component, item: Item, source: Source
) -> str | None:
    """A time with a TZID, or in UTC, pins the task. Floating times and dates do not."""
    if not isinstance(first, datetime):
        return None
    if first.tzinfo:
        with suppress(ScheduleError):
            return zone_named(tzid_from_dt(first) or "").key
    if first.tzinfo or any(
        "TZID" in getattr(todo.get(name), "params", ()) for name in ("DTSTART", "DUE")
    ):
        source.remarks[f"{item.where}: its time zone is not known, so it follows yours."] += 1
    return None


def _all(component: icalendar.Component, name: str) -> list[Any]:
    found = component.get(name, [])
    return found if isinstance(found, list) else [found]


def _text(component: icalendar.Component, name: str) -> str:
    def as_text(value: Any) -> str:
        if isinstance(value, str):
            return str(value)
        return ", ".join(value.cats) if hasattr(value, "cats") else str(value.to_ical(), "utf-8")

    return ", ".join(map(as_text, _all(component, name)))


def _dates(todo: icalendar.Component, name: str) -> list[When]:
    readable = (each for each in _all(todo, name) if not isinstance(each, str))
    values = (each.dt for value in readable for each in getattr(value, "dts", [value]))
    # Outlook writes the year 4501 for "no date".
    return [each for each in values if isinstance(each, date) and 1900 < each.year < 2299]


def _instant(todo: icalendar.Component, name: str) -> datetime | None:
    stamps = (each for each in _dates(todo, name) if isinstance(each, datetime))
    return next((each if each.tzinfo else each.replace(tzinfo=UTC) for each in stamps), None)


def _local(when: When, source: Source) -> When:
    return wall_of(when, source.place.zone) if isinstance(when, datetime) and when.tzinfo else when
