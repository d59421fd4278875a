"""Reading the VTODOs of an iCalendar file."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

import icalendar

from recurring.schedule import zone_named
from recurring.todos.checklist import read_lines
from recurring.transfer import extras
from recurring.transfer.dates import day_of
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.apps.reminders import keep_alarms
from recurring.transfer.formats.ical.pieces import Pieces, parsed
from recurring.transfer.formats.ical.series import read_rule
from recurring.transfer.formats.ical.values import (
    When,
    categories_in,
    dates_in,
    instant_in,
    is_flagged,
    local,
    state_in,
    text_in,
)
from recurring.transfer.formats.ical.writing import OUR_ID, OURS
from recurring.transfer.items import Item, Source


def read_ical(pieces: Pieces, source: Source) -> None:
    source.remarks["Events are left out: only to-dos are read."] += pieces.events
    overridden, closed = defaultdict[str, list[When]](list), defaultdict[str, list[When]](list)
    series = []
    for todo, list_name in _todos(pieces):
        uid, instead_of = text_in(todo, "UID"), dates_in(todo, "RECURRENCE-ID")
        status = text_in(todo, "STATUS").upper()
        if instead_of:
            overridden[uid] += instead_of
            closed[uid] += instead_of if status == "COMPLETED" or "COMPLETED" in todo else []
        if status == "CANCELLED" and OURS["state"] not in todo:
            source.remarks["Cancelled to-dos are left out."] += 1
            continue
        item = source.add(_item(todo, list_name, source))
        # A to-do's UID is the one that CalDAV gives it, and this is what its account knows it by.
        item.id = text_in(todo, OUR_ID) or item.id
        if OURS["schedule"] in todo or item.id.endswith("@recurring"):
            _read_ours(item, todo)
        if "RRULE" in todo and not item.schedule:
            series.append((item, todo))
        elif not (item.extras and item.extras.keys() & {"remind before", "nag every"}):
            keep_alarms(item, todo, source.place.zone, source)
    for item, todo in series:
        read_rule(item, todo, overridden[item.id], closed[item.id], source)
        keep_alarms(item, todo, zone_named(item.zone) if item.zone else source.place.zone, source)


def _todos(pieces: Pieces) -> Iterator[tuple[icalendar.Component, str]]:
    """Each with its calendar's name. One at a time, since a parsed one takes some 10 KB."""
    names = [text_in(each, "X-WR-CALNAME") for each in pieces.calendars]
    while pieces.todos:
        text, line, calendar = pieces.todos.popleft()
        name = names[min(calendar, len(names)) - 1]
        found = (todo for each in parsed(text.decode(), line) for todo in each.walk("VTODO"))
        yield from ((pieces.zones.apply_to(todo), name) for todo in found)
    for each, name in zip(pieces.calendars, names, strict=True):
        yield from ((pieces.zones.apply_to(todo), name) for todo in each.walk("VTODO"))


def _item(todo: icalendar.Component, list_name: str, source: Source) -> Item:
    title, uid = text_in(todo, "SUMMARY").strip() or "Untitled", text_in(todo, "UID")
    item = Item(f"The to-do “{title[:60]}”", title, [text_in(todo, "DESCRIPTION")], id=uid)
    item.list_name = sys.intern(text_in(todo, OURS["list"]) or list_name)
    item.location = text_in(todo, "LOCATION")
    item.take_tags(categories_in(todo), source)
    for name, label in (
        ("URL", "Link"),
        ("COMMENT", "Comment"),
        ("DURATION", "Duration"),
        ("RDATE", "Also on"),
    ):
        item.notes += [f"{label}: {value}"] if (value := text_in(todo, name)) else []
    for broken, error in todo.errors:
        if broken != "RRULE":
            item.notes.append(f"{broken}: {text_in(todo, broken)}" if broken else error)
            source.remarks[f"{item.where}: a line that cannot be read is kept in its notes."] += 1
    for name, what in (
        ("RELATED-TO", remarks.SUBTASKS),
        ("ATTACH", remarks.ATTACHMENTS),
        ("RDATE", "Extra dates (RDATE) are kept in the notes only."),
    ):
        source.remarks[what] += name in todo

    source.remarks[remarks.PRIORITIES] += text_in(todo, "PRIORITY") in ("5", "6", "7", "8", "9")
    is_part_done = text_in(todo, "PERCENT-COMPLETE") not in ("", "0", "100")
    source.remarks["Progress is not kept."] += is_part_done

    item.flagged, item.state = is_flagged(todo), "done" if state_in(todo) == "done" else "open"
    item.created_at, item.closed_at = (instant_in(todo, name) for name in ("CREATED", "COMPLETED"))
    instead_of, start, due = (dates_in(todo, name) for name in ("RECURRENCE-ID", "DTSTART", "DUE"))
    zone = extras.zone_in({"list zone": text_in(todo, OURS["list zone"])}, source.place.zone)
    item.due = next((local(each, zone) for each in due + start + instead_of), None)
    if (
        start
        and due
        and day_of(local(start[0], source.place.zone)) < day_of(local(due[0], source.place.zone))
    ):
        item.shows_on = day_of(local(start[0], source.place.zone))
    elif start and due and isinstance(start[0], datetime) and start != due and "RRULE" not in todo:
        source.remarks["A start on the day that a to-do is due is not kept."] += 1
    if instead_of:
        item.series_id, item.id = uid, f"{uid} {instead_of[0].isoformat()}"
    return item


def _read_ours(item: Item, todo: icalendar.Component) -> None:
    ours = {name: text_in(todo, line) for name, line in OURS.items() if line in todo}
    item.extras = extras.among(ours)
    item.who = tuple(map(sys.intern, ours.get("who", "").splitlines()))
    item.series_id, item.state = item.extras.get("series", ""), ours.get("state", item.state)
    for name in ("said", "checklist"):
        if name in ours:
            item.notes[0] = item.notes[0].removesuffix(ours[name]).removesuffix("\n\n")
    item.checklist = tuple(read_lines(ours.get("checklist", "")))
    item.schedule = item.schedule_as_written = ours.get("schedule", "")
    item.paused, item.zone = "paused" in ours, ours.get("zone") or None
    item.has_placeholders = item.repeats_when_closed = bool(item.schedule)
