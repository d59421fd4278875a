"""Writing tasks and to-dos as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal

from recurring.accounts.user import User
from recurring.schedule import wall_of
from recurring.tasks.leader_titles import schedule_text
from recurring.transfer import extras
from recurring.transfer.exporting import exported
from recurring.transfer.exporting.seen_lists import lists_seen_by, own_calendars
from recurring.transfer.formats.sheets.formulas import guarded
from recurring.transfer.formats.sheets.identity import OUR_DIGESTS, OUR_ID
from recurring.transfer.importing.changed_rows.rows import Row, row_of_task, row_of_todo

# Scripts and formulas read these by position, so a new column goes at the end.
_FIXED_COLUMNS = (
    "title",
    "schedule",
    "notes",
    "list",
    "due",
    "checklist",
    "flagged",
    "state",
    "closed",
    "time zone",
    "who",
    OUR_ID,
    "days early",
    "due within",
    "missed",
    "if open",
    "essential",
    "remind before",
    "nag every",
    "escalate after",
    "turn by",
    "paused until",
    "next",
    "taken",
    "set at",
    "shows on",
    "series",
    "occurrence",
    "snoozed until",
    "closed by",
    "next turn",
    "me",
    "list zone",
    "list holidays",
    "holidays",
    "tags",
    "place",
    OUR_DIGESTS,
)
# Newly declared fields are appended automatically, from `extras.NAMES`.
_COLUMNS = (*_FIXED_COLUMNS, *(name for name in extras.NAMES if name not in _FIXED_COLUMNS))


def write_spreadsheet(user: User, now: datetime, decimal_mark: str = ".") -> Iterator[str]:
    """Yields the lines of the CSV export: the header, then the tasks, then the to-dos."""
    # The byte order mark tells Excel that the file is UTF-8.
    yield "\ufeff" + csv_line(_COLUMNS, decimal_mark)
    lists = lists_seen_by(user)
    list_names = {id: each.name for id, each in lists.items()}
    shared_calendars = own_calendars(lists)
    own_calendar = user.calendar
    uid = extras.uids(user)

    for task, cells in exported.tasks_of(user, lists, now):
        list_name = list_names.get(task.list_id, "")
        row = row_of_task(task, list_name, cells.get("who", "").splitlines())
        cells[OUR_ID] = uid("tasks", task.id)
        cells["schedule"] = schedule_text(task)
        cells["checklist"] = "\n".join(task.checklist_texts)
        cells["state"] = task.state
        cells["time zone"] = task.zone or ""
        yield _line(row, cells, decimal_mark)

    for todo, cells in exported.todos_of(user, lists):
        list_name = list_names.get(todo.list_id, "")
        row = row_of_todo(todo, list_name, cells.get("who", "").splitlines())
        cells[OUR_ID] = uid("todos", todo.id)
        cells["due"] = row.due.replace("T", " ")
        cells["checklist"] = row.checklist
        cells["state"] = todo.state
        if todo.closed_at:
            zone = shared_calendars.get(todo.list_id, own_calendar).place().zone
            cells["closed"] = f"{wall_of(todo.closed_at, zone):%Y-%m-%d %H:%M}"
        yield _line(row, cells, decimal_mark)


def _line(row: Row, cells: dict[str, str], decimal_mark: str) -> str:
    """Adds the cells that tasks and to-dos have alike, and returns all of them as a line."""
    cells["title"] = row.title
    cells["notes"] = row.notes
    cells["list"] = row.list
    cells["tags"] = row.tags
    cells[OUR_DIGESTS] = row.digests()
    if row.flagged == "yes":
        cells["flagged"] = "yes"
    cells["points"] = cells.get("points", "").replace(".", decimal_mark)
    return csv_line([cells.get(column, "") for column in _COLUMNS], decimal_mark)


class _Number(Decimal):
    """A number, which `csv` leaves unquoted, written with no exponent."""

    decimal_mark = "."

    def __str__(self) -> str:
        return f"{self:f}".replace(".", self.decimal_mark)


class _NumberWithAComma(_Number):
    decimal_mark = ","


def csv_line(cells: Iterable[str | Decimal], decimal_mark: str) -> str:
    """Returns a line for a spreadsheet program. One with a decimal comma splits it at ";"."""
    line = io.StringIO()
    number = _NumberWithAComma if decimal_mark == "," else _Number
    safe = (guarded(cell) if isinstance(cell, str) else number(cell) for cell in cells)
    delimiter = ";" if decimal_mark == "," else ","
    # All text is quoted, so that no other delimiter can start a new cell in the middle of it.
    csv.writer(line, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerow(safe)
    return line.getvalue()
