"""TickTick's backup: a few lines about itself, then a CSV table of every list's tasks."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import icalendar

from recurring.schedule import ScheduleError, resolve, wall_of, zone_named
from recurring.todos.checklist import CHECKLIST_LIMIT
from recurring.transfer.dates import as_wall, day_of, due_in
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.apps.reminders import Reminder, keep_reminders
from recurring.transfer.formats.apps.repeats import parts_of, set_repeat
from recurring.transfer.formats.sheets.table import Table
from recurring.transfer.items import Item, Source, refusal

Row = dict[str, str]

_STATES = {"0": "open", "1": "done", "2": "done"}
_WONT_DO = "-1"
_HIGH, _NO_PRIORITY = "5", "0"
_STEP = re.compile(r"([▫▪])\ufe0f?([^▫▪\n]*)\n?")
_TRIGGER = re.compile(r"[^\s,;]+")
_KNOWN = {
    *("folder name", "list name", "title", "kind", "tags", "content", "is check list"),
    *("start date", "due date", "reminder", "repeat", "priority", "status", "created time"),
    *("completed time", "order", "timezone", "is all day", "is floating", "column name"),
    *("column order", "view mode", "taskid", "parentid", "projectkind"),
}


def is_ticktick(table: Table) -> bool:
    return {"list name", "title", "is check list"} <= set(table.columns)


def read_ticktick(table: Table, source: Source) -> None:
    titles, children = {}, []
    for where, cells in table.rows:
        row = {name.replace(" id", "id"): cell for name, cell in cells.items()}
        if not row.keys() & {"title", "list name"}:
            raise refusal(f"{where} has no Title and no List Name.")
        titles[row.get("taskid")] = row.get("title", "Untitled")
        if _code(row, "status") == _WONT_DO:
            source.remarks["Tasks marked “Won’t do” are left out."] += 1
            continue
        item = source.add(_item(row, where, source))
        _read_dates(item, row, source)
        children += [(item, row["parentid"])] if "parentid" in row else []
    for item, parent in children:
        if parent in titles:
            remarks.note_parent(item, titles[parent], source)


def _item(row: Row, where: str, source: Source) -> Item:
    if (status := _code(row, "status")) not in _STATES:
        raise refusal(f"{where}: its Status must be 0, 1, 2 or -1, not “{status[:30]}”.")
    item = Item(where, row.get("title", "Untitled"), state=_STATES[status])
    name = row.get("list name", "")
    names = (row.get("folder name"), "" if name == "Inbox" else name)
    item.list_name = " / ".join(filter(None, names))
    content = re.sub(r"\r\n?", "\n", row.get("content", ""))
    if _is_set(row, "is check list") or row.get("kind", "").upper() == "CHECKLIST":
        steps = _STEP.findall(content)[:CHECKLIST_LIMIT]
        item.checklist = [(text.strip(), mark == "▪") for mark, text in steps if text.strip()]
        content = _STEP.sub("", content, CHECKLIST_LIMIT)
    item.notes = [content.strip()]
    item.take_tags([row.get("column name", ""), *row.get("tags", "").split(",")], source)
    for column in sorted(row.keys() - _KNOWN):
        remarks.note_column(item, column, row[column], source)
    item.flagged = _code(row, "priority") == _HIGH
    for said, is_so in (
        ("Notes arrive as to-dos.", row.get("kind", "").upper() == "NOTE"),
        (
            remarks.PRIORITIES,
            _code(row, "priority") not in (_HIGH, _NO_PRIORITY),
        ),
    ):
        source.remarks[said] += is_so
    return item


def _read_dates(item: Item, row: Row, source: Source) -> None:
    zone = _zone(row, item, source)
    start, due, item.created_at, item.closed_at = (
        _instant(row, name, item.where, zone, source)
        for name in ("start date", "due date", "created time", "completed time")
    )
    if item.created_at:
        # taskId only numbers the rows of one backup, and a repeat's done copies share the rest.
        item.id = f"ticktick {item.created_at} {item.closed_at} {item.title}"
    first: date | datetime | None = None
    rule = parts_of(row.get("repeat", ""))
    if due := due or start:
        begins, ends = wall_of(start or due, zone), wall_of(due, zone)
        # A rule's days are those on which the task starts.
        by_start = begins.date() < ends.date() and any(name.startswith("BY") for name in rule)
        if _is_set(row, "is all day") or ("is all day" not in row and ends.time() == time()):
            # A stretch of whole days ends at the midnight after its last.
            is_after = begins < ends and ends.time() == time()
            last: date | datetime = ends.date() - timedelta(is_after)
            item.due = first = begins.date() if by_start else last
        else:
            last, first = ends, begins if by_start else ends
            item.due = first
            if not _is_set(row, "is floating") and zone != source.place.zone:
                item.zone, item.due = zone.key, wall_of(resolve(first, zone), source.place.zone)
        if by_start and first != last:
            item.fall_due_after((day_of(last) - begins.date()).days)
            if isinstance(last, datetime) and last.time() != begins.time():
                item.notes.append(f"Ends: {last:%H:%M}")
        elif begins.date() < day_of(last):
            item.shows_on = begins.date() if rule else None
            item.notes += [] if rule else [f"Starts: {begins.date()}"]
        elif begins < ends and isinstance(last, datetime):
            item.notes.append(f"Starts: {begins:%H:%M}")
    if "reminder" in row:
        # They count from its start.
        lead = _start_of(begins, first) - _start_of(first, first) if first else timedelta()
        lead -= timedelta(item.due_days_later)
        keep_reminders(
            item, (_reminder(n, lead) for n in _TRIGGER.findall(row["reminder"])), source
        )
    if "repeat" in row:
        set_repeat(item, row["repeat"], rule, first, source)
        if item.schedule:
            said = "TickTick’s file does not say which repeats count from completion, so none does."
            source.remarks[said] = 1


def _start_of(when: date | datetime, like: date | datetime) -> datetime:
    """Its midnight, unless both have a time of day."""
    if isinstance(when, datetime) and isinstance(like, datetime):
        return when
    return datetime.combine(when, time())


def _reminder(text: str, lead: timedelta) -> Reminder:
    with suppress(ValueError, OverflowError):
        span = icalendar.vDuration.from_ical(text.removeprefix("TRIGGER:"))  # type: ignore[no-untyped-call]
        return Reminder(span + lead)
    return Reminder(None)


def _zone(row: Row, item: Item, source: Source) -> ZoneInfo:
    if "timezone" in row:
        with suppress(ScheduleError):
            return zone_named(row["timezone"])
        remarks.note_unknown_zone(item, source)
    return source.place.zone


def _instant(row: Row, name: str, where: str, zone: ZoneInfo, source: Source) -> datetime | None:
    if name not in row:
        return None
    with suppress(ScheduleError, OverflowError):
        # A spreadsheet may have written it again, in its own way and with no offset.
        when = due_in(row[name], source.place._replace(zone=zone), source.now)
        if 1900 < when.year < 2299:
            return resolve(as_wall(when), zone)
    raise refusal(
        f"{where}: its {name.title()} must look like 2026-03-09T07:30:00+0000, "
        f"not “{row[name][:40]}”."
    )


def _code(row: Row, name: str) -> str:
    return re.sub(r"[.,]0+$", "", row.get(name, "0"))


def _is_set(row: Row, name: str) -> bool:
    return row.get(name, "").lower() in ("true", "y", "yes", "1")
