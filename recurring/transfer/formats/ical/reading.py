"""Reading the VTODOs of an iCalendar file."""

import sys
from collections import defaultdict
from datetime import datetime

import icalendar

from recurring.i18n import N_, _
from recurring.todos.checklist import read_lines
from recurring.transfer import extras
from recurring.transfer.dates import day_of
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.apps.reminders import keep_alarms
from recurring.transfer.formats.ical.pieces import Pieces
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
from recurring.transfer.our_words import our_text

# The properties that go into the notes, with the label that each has there.
_IN_NOTES = {
    "URL": N_("Link: {text}"),
    "COMMENT": N_("Comment: {text}"),
    "DURATION": N_("Duration: {text}"),
    "RDATE": N_("Also on: {text}"),
}
_REMARKS = {
    "RELATED-TO": remarks.SUBTASKS,
    "ATTACH": remarks.ATTACHMENTS,
    "RDATE": N_("Extra dates (RDATE) are kept in the notes only."),
}


def read_ical(pieces: Pieces, source: Source) -> None:
    """Adds an item to `source` for each VTODO that is not cancelled."""
    source.remarks[_("Events are left out of a file that has to-dos.")] += len(pieces.events)
    pieces.events.clear()
    # By series UID: the occurrences that have their own VTODO (with a RECURRENCE-ID), and those of
    # them that are completed. They can come after their series in the file, so rules are read last.
    overridden: dict[str, list[When]] = defaultdict(list)
    closed: dict[str, list[When]] = defaultdict(list)
    series = []
    for todo, calendar in pieces.take("VTODO"):
        uid = text_in(todo, "UID")
        instead_of = dates_in(todo, "RECURRENCE-ID")
        status = text_in(todo, "STATUS").upper()
        if instead_of:
            overridden[uid] += instead_of
            if status == "COMPLETED" or "COMPLETED" in todo:
                closed[uid] += instead_of
        if status == "CANCELLED" and OURS["state"] not in todo:
            source.remarks[_("Canceled to-dos are left out.")] += 1
            continue
        item = source.add(_item(todo, text_in(calendar, "X-WR-CALNAME"), source))
        # In our own export, UID is the CalDAV UID, and X-RECURRING-ID is the id for imports.
        item.id = text_in(todo, OUR_ID) or item.id
        if OURS["schedule"] in todo or item.id.endswith("@recurring"):
            _read_ours(item, todo)
        if "RRULE" in todo and not item.schedule:
            series.append((item, todo))
        elif not (item.extras and item.extras.keys() & {"remind before", "nag every"}):
            keep_alarms(item, todo, source.place.zone, source)
    for item, todo in series:
        read_rule(item, todo, overridden[item.id], closed[item.id], source)
        zone = source.place_of(item).zone
        keep_alarms(item, todo, zone, source)


def _item(todo: icalendar.Component, list_name: str, source: Source) -> Item:
    """Returns the item that a VTODO's standard properties give, without its rule or alarms."""
    title = text_in(todo, "SUMMARY").strip() or "Untitled"
    uid = text_in(todo, "UID")
    item = Item(
        _("The to-do “{title}”", title=title[:60]), title, [text_in(todo, "DESCRIPTION")], id=uid
    )
    item.list_name = sys.intern(text_in(todo, OURS["list"]) or list_name)
    item.location = text_in(todo, "LOCATION")
    item.take_tags(categories_in(todo), source)
    item.flagged = is_flagged(todo)
    if state_in(todo) == "done":
        item.state = "done"
    _note_the_rest(item, todo, source)

    instead_of = dates_in(todo, "RECURRENCE-ID")
    _read_dates(item, todo, instead_of, source)
    if instead_of:
        item.series_id = uid
        item.id = f"{uid} {instead_of[0].isoformat()}"
    return item


def _note_the_rest(item: Item, todo: icalendar.Component, source: Source) -> None:
    """Puts what no field of ours can hold in the item's notes, or names it in the remarks."""
    for name, message in _IN_NOTES.items():
        if value := text_in(todo, name):
            item.notes.append(our_text(message, text=value))
    for broken, error in todo.errors:
        if broken == "RRULE":
            continue
        if broken:
            item.notes.append(f"{broken}: {text_in(todo, broken)}")
        else:
            item.notes.append(error)
        remark = _("{where}: a line that cannot be read is kept in its notes.", where=item.where)
        source.remarks[remark] += 1
    for name, remark in _REMARKS.items():
        if name in todo:
            source.remarks[_(remark)] += 1
    if text_in(todo, "PRIORITY") in ("5", "6", "7", "8", "9"):
        source.remarks[_(remarks.PRIORITIES)] += 1
    if text_in(todo, "PERCENT-COMPLETE") not in ("", "0", "100"):
        source.remarks[_("Progress is not kept.")] += 1


def _read_dates(
    item: Item, todo: icalendar.Component, instead_of: list[When], source: Source
) -> None:
    """Sets the item's dates. With no DUE, it is due at its start or at its RECURRENCE-ID."""
    item.created_at = instant_in(todo, "CREATED")
    item.closed_at = instant_in(todo, "COMPLETED")
    start = dates_in(todo, "DTSTART")
    due = dates_in(todo, "DUE")
    own_zone = source.place.zone
    list_zone = extras.list_zone(text_in(todo, OURS["list zone"]), own_zone)
    if candidates := due + start + instead_of:
        item.due = local(candidates[0], list_zone)
    if not (start and due):
        return
    start_day = day_of(local(start[0], own_zone))
    if start_day < day_of(local(due[0], own_zone)):
        item.shows_on = start_day
    elif isinstance(start[0], datetime) and start != due and "RRULE" not in todo:
        source.remarks[_("A start on the day that a to-do is due is not kept.")] += 1


def _read_ours(item: Item, todo: icalendar.Component) -> None:
    """Reads the X-RECURRING properties that our own export adds."""
    ours = {name: text_in(todo, line) for name, line in OURS.items() if line in todo}
    item.extras = extras.picked_from(ours)
    item.who = tuple(map(sys.intern, ours.get("who", "").splitlines()))
    item.series_id = item.extras.get("series", "")
    item.state = ours.get("state", item.state)
    # The export appends the schedule's description ("said") and the checklist to DESCRIPTION, for
    # other apps to show. Remove them from the notes.
    for name in ("said", "checklist"):
        if name in ours:
            item.notes[0] = item.notes[0].removesuffix(ours[name]).removesuffix("\n\n")
    item.checklist = tuple(read_lines(ours.get("checklist", "")))
    item.schedule = item.schedule_as_written = ours.get("schedule", "")
    if "last day" in ours:
        # A flexible to-do is written with only a start, which was taken for its due date above.
        item.due = extras.last_day_in(ours["last day"])
    item.paused = "paused" in ours
    item.stopped = "stopped" in ours
    item.zone = ours.get("zone") or None
    item.has_placeholders = item.repeats_when_closed = bool(item.schedule)
