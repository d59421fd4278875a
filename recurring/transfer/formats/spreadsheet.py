"""A plain spreadsheet, in and out."""

import csv
import io
import marshal
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from itertools import islice

from recurring.accounts.user import User
from recurring.schedule import ScheduleError, wall_of
from recurring.todos.checklist import CHECKLIST_LIMIT
from recurring.todos.todo import STATES, due_text
from recurring.transfer import carried
from recurring.transfer.dates import date_order_of, due_in
from recurring.transfer.formats.table import Table
from recurring.transfer.items import ITEM_LIMIT, Item, Source, refusal
from recurring.transfer.seen_lists import lists_seen_by, own_calendars

_HEADINGS = {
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
}
TITLE_HEADINGS = _HEADINGS["title"]
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0", "none", "never", "-", "n/a")
_DONE = ("completed", "complete", "closed", "finished", "resolved", "checked", *"✓✔☑✅√", "[x]")
_CANCELLED = ("cancelled", "canceled", "deleted", "dropped", "abandoned", "won't do", "wont do")
_STATES = (
    {state: state for state in STATES}
    | dict.fromkeys((*_DONE, *_YES), "done")
    | dict.fromkeys(("active", "paused", "stopped", "☐", "[ ]", *_NO), "open")
)
_OUR_ID = "recurring id"
_NOBODY = ("-", "?", "n/a", "none", "nobody", "anyone", "everyone", "all", "unassigned")
_BETWEEN_NAMES = re.compile(r"(?i)[,;\r\n]|\bthen\b")
# What a spreadsheet would take for a formula, and the apostrophes that say it is text.
_FORMULA = re.compile(r"'*[\s]*[=+\-@＝＋－＠]|'*[\t\r]")


def read_spreadsheet(table: Table, source: Source) -> None:
    columns = {
        field: next((name for name in names if name in table.columns), "")
        for field, names in _HEADINGS.items()
    }
    # Every due date is seen before any is read. Until then rows wait packed, at a third the size.
    rows, dues = [], set()
    for where, cells in islice(table.rows, ITEM_LIMIT + 1):
        rows.append(marshal.dumps((where, cells)))
        dues.add(cells.get(columns["due"], ""))
    order = date_order_of(dues)
    source.place = source.place._replace(date_order=order or source.place.date_order)
    rows.reverse()
    while rows:
        where, cells = marshal.loads(rows.pop())
        row = {field: _unguarded(cells.pop(column, "")) for field, column in columns.items()}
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
        if _OUR_ID in cells:
            ours = {name: _unguarded(cells.pop(name)) for name in carried.NAMES if name in cells}
            item.carried = carried.held(ours)
            item.id, item.series_id = cells.pop(_OUR_ID), item.carried.get("series", "")
        if (within := cells.pop("due within", "")).lower() not in _NO:
            item.due_within = within
        item.who = _names_in(row["who"], are_ours=item.carried is not None)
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
        if row["schedule"].lower() in _NO:
            row["schedule"] = ""
        _read_dates(item, row, source)
        item.notes += [f"{name.capitalize()}: {cell}" for name, cell in cells.items()]
        source.remarks.update(f"The column “{name[:40]}” is kept in the notes." for name in cells)


def _names_in(text: str, are_ours: bool) -> tuple[str, ...]:
    """Ours are a line each, since a member can be called anything."""
    names = map(str.strip, text.splitlines() if are_ours else _BETWEEN_NAMES.split(text))
    return tuple(sys.intern(n) for n in names if n and (are_ours or n.lower() not in _NOBODY))


def _read_closed(item: Item, text: str, source: Source) -> bool:
    with suppress(ScheduleError):
        if text:
            closed = due_in(text, source.place, source.now)
            wall = closed if isinstance(closed, datetime) else datetime.combine(closed, time())
            item.closed_at = wall.replace(tzinfo=carried.zone_in(item.carried, source.place.zone))
        return True
    return False


def _read_dates(item: Item, row: dict[str, str], source: Source) -> None:
    item.schedule, item.schedule_as_written = row["schedule"], row["schedule"] or row["due"]
    item.due_is_owed = True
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


def _step(line: str) -> tuple[str, bool]:
    box = re.match(r"\s*\[([ xX])\]\s*(?=\S)", line)
    return (line[box.end() :], box[1] != " ") if box else (line, False)


def _guarded(cell: str) -> str:
    return f"'{cell}" if cell and _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_spreadsheet(user: User, now: datetime) -> Iterator[str]:
    """Its byte-order mark tells Excel that it is UTF-8."""
    yield "\ufeff" + csv_line([*_HEADINGS, _OUR_ID, *carried.NAMES])
    seen, uid, own = lists_seen_by(user), carried.uids(user), user.calendar
    lists, calendars = {id: each.name for id, each in seen.items()}, own_calendars(seen)

    def ours(id: str, more: dict[str, str]) -> list[str]:
        return [more.get("who", ""), id, *(more.get(name, "") for name in carried.NAMES)]

    for task, more in carried.tasks_of(user, seen, now):
        steps, name = "\n".join(task.checklist_texts), lists.get(task.list_id, "")
        flagged = "yes" if task.flagged else ""
        cells = [task.title, task.schedule, task.notes, name, "", steps, flagged, task.state, ""]
        yield csv_line([*cells, task.zone or "", *ours(uid("tasks", task.id), more)])
    for todo, more in carried.todos_of(user, seen):
        zone = calendars.get(todo.list_id, own).place().zone
        closed = f"{wall_of(todo.closed_at, zone):%Y-%m-%d %H:%M}" if todo.closed_at else ""
        due = (due_text(todo.due_date, todo.due_time) or "").replace("T", " ")
        name, flagged = lists.get(todo.list_id, ""), "yes" if todo.flagged else ""
        cells = [todo.title, "", todo.notes, name, due, todo.checklist, flagged, todo.state, closed]
        yield csv_line([*cells, "", *ours(uid("todos", todo.id), more)])


def csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    # All quoted, so that no other delimiter can start a new cell in mid-text.
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_guarded, cells))
    return line.getvalue()
