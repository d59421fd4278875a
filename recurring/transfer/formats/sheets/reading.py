"""Reading a spreadsheet's rows, whether a person made them or our own export did."""

import marshal
import re
import sys
from collections.abc import Iterator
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
_YES = ("yes", "y", "true", "x", "1")
_NO = ("no", "n", "false", "0", "none", "never", "-", "n/a")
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
    """Adds an item to `source` for each row. Raises Invalid for a row with no title."""
    columns = {field: _first_present(names, table) for field, names in HEADINGS.items()}
    # Collect all rows first, because any one due date can settle whether the day or the month comes
    # first. The rows are marshalled meanwhile, which takes a third of the memory.
    packed_rows: list[bytes] = []
    due_dates = set()
    for where, cells in table.rows:
        require_within_limit(len(packed_rows) + 1, source.item_limit)
        packed_rows.append(marshal.dumps((where, cells)))
        due_dates.add(cells.get(columns["due"], ""))
    date_order = date_order_of(due_dates)
    if date_order:
        source.place = source.place._replace(date_order=date_order)

    # Rows are taken from the end of the list, so that each is freed once it is read.
    packed_rows.reverse()
    while packed_rows:
        where, cells = marshal.loads(packed_rows.pop())
        _read_row(where, cells, columns, source)


def _first_present(headings: tuple[str, ...], table: Table) -> str:
    """Returns the first of these headings that the table has, or "" if it has none."""
    for heading in headings:
        if heading in table.columns:
            return heading
    return ""


def _read_row(where: str, cells: dict[str, str], columns: dict[str, str], source: Source) -> None:
    """Adds the row's item. `columns` gives the sheet's heading for each of our fields.

    Each cell that is understood is taken out of `cells`, and what remains goes into the notes.
    """
    headings = list(cells)
    row = {field: unguarded(cells.pop(column, "")) for field, column in columns.items()}
    if not row["title"]:
        raise refusal(f"{where} has no title.")
    # U+FE0F is the variation selector that can follow an emoji such as ✔.
    state = row["state"].lower().replace("\ufe0f", "").replace("’", "'")
    if state in _CANCELLED:
        source.remarks["Cancelled rows are left out."] += 1
        return

    item = source.add(Item(where, row["title"], [row["notes"]]))
    item.list_name = sys.intern(row["list"])
    item.has_placeholders = True
    item.repeats_when_closed = True
    if OUR_ID in cells:
        _read_our_columns(item, cells)
    item.exported_as = cells.pop(OUR_DIGESTS, "")
    due_within = cells.pop("due within", "")
    if due_within.lower() not in _NO:
        item.due_within = due_within
    item.who = tuple(map(sys.intern, _names_in(row["who"], are_ours=item.is_our_export)))
    item.flagged = row["flagged"].lower() in _YES
    item.zone = row["time zone"] or None
    lines = filter(str.strip, row["checklist"].splitlines())
    item.checklist = tuple(map(_step, islice(lines, CHECKLIST_LIMIT + 1)))

    item.paused = state in ("paused", "stopped")
    item.state = _STATES.get(state, "open")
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


def _read_our_columns(item: Item, cells: dict[str, str]) -> None:
    """Moves the cells that only our own export has from `cells` to the item."""
    ours = {name: unguarded(cells.pop(name)) for name in extras.NAMES if name in cells}
    item.extras = extras.among(ours)
    item.id = cells.pop(OUR_ID)
    item.series_id = item.extras.get("series", "")
    item.location = unguarded(cells.pop("place", ""))


def _read_tags(item: Item, heading: str, cell: str, later_columns: int, source: Source) -> None:
    """Sets the item's tags. `later_columns` is how many notes came from columns after this one."""
    # A row with no id has a key that hashes its notes. Release 0.2.0 put the tags column in the
    # notes, in column order, so rebuild those notes to keep the key the same.
    notes = list(item.notes)
    notes.insert(len(notes) - later_columns, f"{heading.capitalize()}: {cell}")
    item.as_written = {"notes": notes}
    item.take_tags(tags_from_text(cell), source)


def _names_in(text: str, *, are_ours: bool) -> Iterator[str]:
    """Yields the names of the people in a cell."""
    if are_ours:
        # Our export has a name on each line, since a member can be called anything.
        yield from filter(None, map(str.strip, text.splitlines()))
        return
    for name in map(str.strip, _BETWEEN_NAMES.split(text)):
        if name and name.lower() not in _NOBODY:
            yield name


def _read_closed(item: Item, text: str, source: Source) -> bool:
    """Sets when the item was closed. Returns False if the text is there but is not a date."""
    if not text:
        return True
    try:
        wall = as_wall(due_in(text, source.place, source.now))
    except ScheduleError:
        return False
    item.closed_at = wall.replace(tzinfo=extras.zone_in(item.extras, source.place.zone))
    return True


def _read_dates(item: Item, row: dict[str, str], source: Source) -> None:
    """Sets the item's schedule and due date. A due cell that is not a date may be a schedule."""
    item.schedule = row["schedule"]
    item.schedule_as_written = row["schedule"] or row["due"]
    item.due_is_owed = True
    if item.schedule and not item.is_our_export:
        _give_years(item, source)
    if not row["due"]:
        return
    try:
        item.due = due_in(row["due"], source.place, source.now)
    except ScheduleError as error:
        if item.schedule:
            # Without its due date, an interval would silently count from another day.
            item.schedule_as_written += f", due {row['due']}"
            item.unreadable_because = str(error)
        else:
            item.schedule = row["due"]
            item.schedule_label = "Due"
        return
    if item.schedule:
        item.start = item.due


def _give_years(item: Item, source: Source) -> None:
    """Adds the nearest year to each date in the item's schedule that has none.

    A schedule that cannot be read stays as it is, and is reported later.
    """
    with suppress(ScheduleError):
        item.schedule = with_years(item.schedule, source)
    # The schedule may be just a date with no year. Parsing is slow, so try that only if the text
    # has a digit and no sign of repeating.
    if re.search("[0-9]", item.schedule) and not re.search(r"(?i)every|each|\*|=", item.schedule):
        with suppress(ScheduleError):
            item.schedule = due_in(item.schedule, source.place, source.now).isoformat()[:16]


def _step(line: str) -> tuple[str, bool]:
    """Returns the text of a checklist's line, and whether its box is ticked."""
    box = re.match(r"\s*\[([ xX])\]\s*(?=\S)", line)
    if box is None:
        return line, False
    return line[box.end() :], box[1] != " "
