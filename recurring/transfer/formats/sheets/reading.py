"""Reading a spreadsheet's rows, whether a person made them or our own export did."""

import marshal
import re
import sys
from contextlib import suppress
from itertools import islice

from recurring.schedule import ScheduleError
from recurring.todos.checklist import CHECKLIST_LIMIT
from recurring.todos.tags import tags_from_text
from recurring.todos.todo import STATES
from recurring.transfer import extras
from recurring.transfer.dates import as_wall, date_order_of, due_in
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.sheets.formulas import unguarded
from recurring.transfer.formats.sheets.table import Table
from recurring.transfer.formats.years import with_years
from recurring.transfer.items import Item, Source, refusal, require_within_limit

HEADINGS = {
    "title": ("title", "task", "task name", "to-do", "todo", "to do", "name", "summary", "subject"),
    "schedule": ("schedule", "repeat", "repeats", "recurrence", "frequency"),
    "notes": ("notes", "note", "description"),
    "list": ("list", "project"),
    "due": ("due", "due date", "date"),
    "checklist": ("checklist",),
    "flagged": ("flagged",),
    "state": ("state", "status", "done", "completed"),
    "closed": ("closed",),
    "time zone": ("time zone", "timezone"),
    "who": ("who", "assignee", "assigned to", "responsible"),
    "tags": ("tags", "tag", "labels", "label", "categories", "category", "section"),
}
TITLE_HEADINGS = HEADINGS["title"]
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0", "none", "never", "-", "n/a")
_DONE = ("completed", "complete", "closed", "finished", "resolved", "checked", *"✓✔☑✅√", "[x]")
_CANCELLED = ("cancelled", "canceled", "deleted", "dropped", "abandoned", "won't do", "wont do")
_STATES = (
    {state: state for state in STATES}
    | dict.fromkeys((*_DONE, *_YES), "done")
    | dict.fromkeys(("active", "paused", "stopped", "☐", "[ ]", *_NO), "open")
)
OUR_ID = "recurring id"
OUR_DIGESTS = "recurring digests"
_NOBODY = ("-", "?", "n/a", "none", "nobody", "anyone", "everyone", "all", "unassigned")
_BETWEEN_NAMES = re.compile(r"(?i)[,;\r\n]|\bthen\b")


def read_spreadsheet(table: Table, source: Source) -> None:
    columns = {
        field: next((name for name in names if name in table.columns), "")
        for field, names in HEADINGS.items()
    }
    # Every due date is seen before any is read. Until then rows wait packed, at a third the size.
    rows: list[bytes] = []
    dues = set()
    for where, cells in table.rows:
        require_within_limit(len(rows) + 1, source.item_limit)
        rows.append(marshal.dumps((where, cells)))
        dues.add(cells.get(columns["due"], ""))
    order = date_order_of(dues)
    source.place = source.place._replace(date_order=order or source.place.date_order)
    rows.reverse()
    while rows:
        where, cells = marshal.loads(rows.pop())
        headings = list(cells)
        row = {field: unguarded(cells.pop(column, "")) for field, column in columns.items()}
        if not row["title"]:
            raise refusal(f"{where} has no title.")
        # An emoji may come with a mark that asks for it in colour.
        state = row["state"].lower().replace("\ufe0f", "").replace("’", "'")
        if state in _CANCELLED:
            source.remarks["Cancelled rows are left out."] += 1
            continue
        item = source.add(
            Item(
                where,
                row["title"],
                [row["notes"]],
                list_name=sys.intern(row["list"]),
                has_placeholders=True,
            )
        )
        if OUR_ID in cells:
            ours = {name: unguarded(cells.pop(name)) for name in extras.NAMES if name in cells}
            item.extras = extras.among(ours)
            item.id, item.series_id = cells.pop(OUR_ID), item.extras.get("series", "")
            item.location = unguarded(cells.pop("place", ""))
        item.exported_as = cells.pop(OUR_DIGESTS, "")
        if (within := cells.pop("due within", "")).lower() not in _NO:
            item.due_within = within
        item.who = _names_in(row["who"], are_ours=item.extras is not None)
        item.flagged = row["flagged"].lower() in _YES
        item.paused, item.zone = state in ("paused", "stopped"), row["time zone"] or None
        lines = filter(str.strip, row["checklist"].splitlines())
        item.checklist = tuple(map(_step, islice(lines, CHECKLIST_LIMIT + 1)))
        item.state, item.repeats_when_closed = _STATES.get(state, "open"), True
        if state and state not in _STATES:
            cells[columns["state"]] = row["state"]
            source.remarks[f"The state “{row['state'][:40]}” is taken as open."] += 1
        if not _read_closed(item, row["closed"], source):
            cells[columns["closed"]] = row["closed"]
        elif item.closed_at and not state:
            item.state = "done"
        if row["schedule"].lower() in _NO:
            row["schedule"] = ""
        _read_dates(item, row, source)
        for name, cell in cells.items():
            remarks.note_column(item, name, cell, source)
        if row["tags"]:
            earlier = headings[: headings.index(columns["tags"])]
            later_columns = len(cells.keys() - earlier)
            _read_tags(item, columns["tags"], row["tags"], later_columns, source)


def _read_tags(item: Item, heading: str, cell: str, later_columns: int, source: Source) -> None:
    # A row with no id is known by its notes, among which 0.2.0 put this column in its turn.
    notes = list(item.notes)
    notes.insert(len(notes) - later_columns, f"{heading.capitalize()}: {cell}")
    item.as_written = {"notes": notes}
    item.take_tags(tags_from_text(cell), source)


def _names_in(text: str, are_ours: bool) -> tuple[str, ...]:
    """Ours are a line each, since a member can be called anything."""
    names = map(str.strip, text.splitlines() if are_ours else _BETWEEN_NAMES.split(text))
    return tuple(sys.intern(n) for n in names if n and (are_ours or n.lower() not in _NOBODY))


def _read_closed(item: Item, text: str, source: Source) -> bool:
    with suppress(ScheduleError):
        if text:
            wall = as_wall(due_in(text, source.place, source.now))
            item.closed_at = wall.replace(tzinfo=extras.zone_in(item.extras, source.place.zone))
        return True
    return False


def _read_dates(item: Item, row: dict[str, str], source: Source) -> None:
    item.schedule, item.schedule_as_written = row["schedule"], row["schedule"] or row["due"]
    item.due_is_owed = True
    if item.schedule and item.extras is None:
        _give_years(item, source)
    if not row["due"]:
        return
    try:
        item.due = due_in(row["due"], source.place, source.now)
    except ScheduleError as error:
        if item.schedule:
            # Without it, an interval would silently count from another day.
            item.schedule_as_written += f", due {row['due']}"
            item.unreadable_because = str(error)
        else:
            item.schedule, item.schedule_label = row["due"], "Due"
        return
    item.start = item.due if item.schedule else None


def _give_years(item: Item, source: Source) -> None:
    """The nearest, as under "due". A schedule that this cannot read is refused later."""
    with suppress(ScheduleError):
        item.schedule = with_years(item.schedule, source)
    # Only what has a digit, and does not repeat, is worth reading twice.
    if re.search("[0-9]", item.schedule) and not re.search(r"(?i)every|each|\*|=", item.schedule):
        with suppress(ScheduleError):
            item.schedule = due_in(item.schedule, source.place, source.now).isoformat()[:16]


def _step(line: str) -> tuple[str, bool]:
    box = re.match(r"\s*\[([ xX])\]\s*(?=\S)", line)
    return (line[box.end() :], box[1] != " ") if box else (line, False)
