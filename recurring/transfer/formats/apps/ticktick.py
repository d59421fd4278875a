"""Reading TickTick's backup: a few lines of metadata, then a CSV table of all tasks."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import icalendar

from recurring.i18n import N_, _
from recurring.schedule import ScheduleError, resolve, wall_of, zone_named
from recurring.todos.checklist import CHECKLIST_LIMIT
from recurring.transfer.dates import READABLE_YEARS, as_wall, day_of, due_in
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.apps.reminders import Reminder, keep_reminders
from recurring.transfer.formats.apps.repeats import parts_of, set_repeat
from recurring.transfer.formats.sheets.table import Table
from recurring.transfer.items import Item, Source, refusal
from recurring.transfer.our_words import our_text

Row = dict[str, str]

_STATES = {"0": "open", "1": "done", "2": "done"}
_WONT_DO = "-1"
_HIGH = "5"
_NO_PRIORITY = "0"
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
    """Adds an item to `source` for each task in the backup."""
    titles = {}
    children = []
    for where, cells in table.rows:
        row = {name.replace(" id", "id"): cell for name, cell in cells.items()}
        if not row.keys() & {"title", "list name"}:
            raise refusal(_("{where} has no Title and no List Name.", where=where))
        titles[row.get("taskid")] = row.get("title", "Untitled")
        if _code(row, "status") == _WONT_DO:
            source.remarks[_("To-dos marked “Won’t do” are left out.")] += 1
            continue
        item = source.add(_item(row, where, source))
        _read_dates(item, row, source)
        if "parentid" in row:
            children.append((item, row["parentid"]))
    for item, parent in children:
        if parent in titles:
            remarks.note_parent(item, titles[parent], source)


def _item(row: Row, where: str, source: Source) -> Item:
    status = _code(row, "status")
    if status not in _STATES:
        raise refusal(
            _(
                "{where}: its Status must be 0, 1, 2 or -1, not “{status}”.",
                where=where,
                status=status[:30],
            )
        )
    item = Item(where, row.get("title", "Untitled"), state=_STATES[status])
    name = row.get("list name", "")
    if name == "Inbox":
        name = ""
    item.list_name = " / ".join(filter(None, (row.get("folder name"), name)))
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
    if _code(row, "priority") not in (_HIGH, _NO_PRIORITY):
        source.remarks[_(remarks.PRIORITIES)] += 1
    if row.get("kind", "").upper() == "NOTE":
        source.remarks[_("Notes arrive as to-dos.")] += 1
    return item


def _read_dates(item: Item, row: Row, source: Source) -> None:
    """Sets the item's dates, and the reminders and the repeat that count from them."""
    zone = _zone(row, item, source)
    start = _instant(row, "start date", item.where, zone, source)
    due = _instant(row, "due date", item.where, zone, source) or start
    item.created_at = _instant(row, "created time", item.where, zone, source)
    item.closed_at = _instant(row, "completed time", item.where, zone, source)
    if item.created_at:
        # taskId is only a row number within one backup, so it cannot be the id. The closing time is
        # included because a series' completed copies share their creation time and title.
        item.id = f"ticktick {item.created_at} {item.closed_at} {item.title}"

    rule = parts_of(row.get("repeat", ""))
    first = None
    # TickTick's reminders count from a task's start, and ours from when it is due.
    lead = timedelta()
    if due:
        begins = wall_of(start or due, zone)
        first = _read_span(item, row, rule, begins, wall_of(due, zone))
        is_pinned = not _is_set(row, "is floating") and zone != source.place.zone
        if isinstance(first, datetime) and is_pinned:
            item.zone = zone.key
            item.due = wall_of(resolve(first, zone), source.place.zone)
        lead = _start_of(begins, first) - as_wall(first) - timedelta(item.due_days_later)

    if "reminder" in row:
        triggers = _TRIGGER.findall(row["reminder"])
        keep_reminders(item, (_reminder(each, lead) for each in triggers), source)
    if "repeat" in row:
        set_repeat(item, row["repeat"], rule, first, source)
        if item.schedule:
            said = _(
                "TickTick’s file does not say which repeats count from completion, so all follow "
                "the calendar."
            )
            source.remarks[said] = 1


def _read_span(
    item: Item, row: Row, rule: dict[str, str], begins: datetime, ends: datetime
) -> date | datetime:
    """Sets and returns the due date of a task that runs from `begins` to `ends`."""
    ends_at_midnight = ends.time() == time()
    is_all_day = _is_set(row, "is all day") or ("is all day" not in row and ends_at_midnight)
    first: date | datetime = begins
    last: date | datetime = ends
    if is_all_day:
        first = begins.date()
        last = ends.date()
        if begins < ends and ends_at_midnight:
            # An all-day range ends at the midnight after its last day.
            last -= timedelta(days=1)

    # BYDAY and similar parts refer to the task's start date, not to its due date.
    rule_names_days = any(name.startswith("BY") for name in rule)
    if rule_names_days and begins.date() < ends.date() and first != last:
        item.due = first
        item.fall_due_after((day_of(last) - begins.date()).days)
        if not is_all_day and ends.time() != begins.time():
            item.notes.append(our_text(N_("Ends: {text}"), text=f"{ends:%H:%M}"))
        return first

    item.due = last
    if begins.date() < day_of(last):
        if rule:
            item.shows_on = begins.date()
        else:
            item.notes.append(our_text(N_("Starts: {text}"), text=begins.date()))
    elif begins < ends and not is_all_day:
        item.notes.append(our_text(N_("Starts: {text}"), text=f"{begins:%H:%M}"))
    return last


def _start_of(when: date | datetime, like: date | datetime) -> datetime:
    """Returns `when` if both have a time of day, and otherwise its midnight."""
    if isinstance(when, datetime) and isinstance(like, datetime):
        return when
    return datetime.combine(when, time())


def _reminder(text: str, lead: timedelta) -> Reminder:
    """Returns the reminder that a trigger such as -PT30M means, moved by `lead`."""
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
    """Returns the time in the named column, or None if the cell is empty."""
    if name not in row:
        return None
    with suppress(ScheduleError, OverflowError):
        # A spreadsheet program may have reformatted the time and dropped its offset.
        when = due_in(row[name], source.place._replace(zone=zone), source.now)
        if when.year in READABLE_YEARS:
            return resolve(as_wall(when), zone)
    raise refusal(
        _(
            "{where}: its {name} must look like 2026-03-09T07:30:00+0000, not “{text}”.",
            where=where,
            name=name.title(),
            text=row[name][:40],
        )
    )


def _code(row: Row, name: str) -> str:
    """Returns a numeric cell, without the ".0" that a spreadsheet may have added."""
    return re.sub(r"[.,]0+$", "", row.get(name, "0"))


def _is_set(row: Row, name: str) -> bool:
    return row.get(name, "").lower() in ("true", "y", "yes", "1")
