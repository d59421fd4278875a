"""A plain spreadsheet, in and out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, time
from itertools import islice

from recurring.accounts.ownership import visible
from recurring.accounts.user import User
from recurring.db import session
from recurring.schedule import ScheduleError, read, wall_of
from recurring.tasks.task import Task
from recurring.todos.lists import lists_of
from recurring.todos.todo import STATES, Todo
from recurring.transfer.dates import date_order_of, due_in
from recurring.transfer.formats.table import Table
from recurring.transfer.items import ITEM_LIMIT, Item, Source, refusal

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
}
TITLE_HEADINGS = _HEADINGS["title"]
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0", "none", "never", "-", "n/a")
_STATES = (
    {state: state for state in STATES}
    | dict.fromkeys(("completed", "complete", *_YES), "done")
    | dict.fromkeys(("active", "paused", *_NO), "open")
)
# What a spreadsheet would take for a formula, and the apostrophes that say it is text.
_FORMULA = re.compile(r"'*[\s]*[=+\-@＝＋－＠]|'*[\t\r]")


def read_spreadsheet(table: Table, source: Source) -> None:
    columns = {
        field: next((name for name in names if name in table.columns), "")
        for field, names in _HEADINGS.items()
    }
    rows = list(islice(table.rows, ITEM_LIMIT + 1))
    order = date_order_of(cells.get(columns["due"], "") for _, cells in rows)
    source.place = source.place._replace(date_order=order or source.place.date_order)
    for where, cells in rows:
        row = {field: _unguarded(cells.pop(column, "")) for field, column in columns.items()}
        if not row["title"]:
            raise refusal(f"{where} has no title.")
        item = source.add(
            Item(where, row["title"], [row["notes"]], list_name=row["list"], has_placeholders=True)
        )
        item.flagged = row["flagged"].lower() in _YES
        item.paused, item.zone = row["state"].lower() == "paused", row["time zone"] or None
        item.checklist = [_step(line) for line in row["checklist"].splitlines() if line.strip()]
        item.state = _STATES.get(row["state"].lower(), "open")
        if row["state"] and row["state"].lower() not in _STATES:
            cells[columns["state"]] = row["state"]
        if not _read_closed(item, row["closed"], source):
            cells[columns["closed"]] = row["closed"]
        if row["schedule"].lower() in _NO:
            row["schedule"] = ""
        _read_dates(item, row, source)
        item.notes += [f"{name.capitalize()}: {cell}" for name, cell in cells.items()]
        source.remarks.update(f"The column “{name[:40]}” is kept in the notes." for name in cells)


def _read_closed(item: Item, text: str, source: Source) -> bool:
    with suppress(ScheduleError):
        if text:
            closed = due_in(text, source.place, source.now)
            wall = closed if isinstance(closed, datetime) else datetime.combine(closed, time())
            item.closed_at = wall.replace(tzinfo=source.place.zone)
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
    if item.schedule:
        # The due date gives an interval its phase, unless the schedule has its own start.
        start = item.due.isoformat()[:16]
        with suppress(ScheduleError):
            item.schedule = read(f"{item.schedule} starting {start}", source.place, source.now).text


def _step(line: str) -> tuple[str, bool]:
    box = re.match(r"\s*\[([ xX])\]\s*(?=\S)", line)
    return (line[box.end() :], box[1] != " ") if box else (line, False)


def _guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_spreadsheet(user: User) -> Iterator[str]:
    """Its byte-order mark tells Excel that it is UTF-8."""
    yield "\ufeff" + _line(_HEADINGS)
    lists = {each.id: each.name for each in lists_of(user)}
    for task in session.scalars(
        visible(Task, user).where(Task.automation.is_(False)).order_by(Task.id)
    ):
        steps, name = "\n".join(task.checklist_texts), lists.get(task.list_id or 0, "")
        cells = [task.title, task.schedule, task.notes, name, "", steps, "", task.state, ""]
        yield _line([*cells, task.zone or ""])
    todos = visible(Todo, user).order_by(Todo.id).execution_options(yield_per=1000)
    for todo in session.scalars(todos):
        closed = (
            f"{wall_of(todo.closed_at, user.calendar.place().zone):%Y-%m-%d %H:%M}"
            if todo.closed_at
            else ""
        )
        name, due = lists.get(todo.list_id or 0, ""), (todo.due or "").replace("T", " ")
        flagged = "yes" if todo.flagged else ""
        cells = [todo.title, "", todo.notes, name, due, todo.checklist, flagged, todo.state, closed]
        yield _line([*cells, ""])


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    # All quoted, so that no other delimiter can start a new cell in mid-text.
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_guarded, cells))
    return line.getvalue()
