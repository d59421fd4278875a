"""`Row`: a common text form for comparing a file's items with existing tasks and to-dos.

An import stores each row's `Digests`, so that the next import can tell which fields have changed.
"""

import base64
import hashlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, time
from typing import NamedTuple

from recurring.tasks.leader_titles import schedule_text
from recurring.tasks.task import Task
from recurring.todos.checklist import as_lines, lines_in
from recurring.todos.points import amounts
from recurring.todos.tags import tags_as_text
from recurring.todos.todo import Todo, due_text
from recurring.transfer.dates import as_iso
from recurring.transfer.exporting.exported import TodoRow
from recurring.transfer.importing.new_lists import as_in_its_file
from recurring.transfer.items import Item, as_it_reads

# The prefix of a digests string, which stops spreadsheets reading it as a number or a formula.
_MARK = "~"
_NAME_WIDTH = 12
_FIELD_WIDTH = 4


class Row(NamedTuple):
    """A row's fields as text. Digests are stored in this order, so a new field goes at the end."""

    title: str
    list: str
    due: str
    state: str
    notes: str
    checklist: str
    flagged: str
    who: str
    schedule: str = ""
    due_within: str = ""
    zone: str = ""
    tags: str = ""
    grace: str = ""
    """A monitor's, in seconds."""
    points: str = ""

    def digests(self) -> "Digests":
        fields = "".join(map(field_digest, self))
        return Digests(_MARK + name_digest(self.title, self.list) + fields)


class Digests(str):
    """A row's hashes: "~", 12 characters for its title and list, then 4 for each `Row` field."""

    __slots__ = ()

    @property
    def name(self) -> str:
        return self[len(_MARK) : len(_MARK) + _NAME_WIDTH]

    def of_field(self, field: str) -> str:
        start = len(_MARK) + _NAME_WIDTH + _FIELD_WIDTH * Row._fields.index(field)
        return self[start : start + _FIELD_WIDTH]

    def differing(self, other: "Digests") -> set[str]:
        """Returns the names of the fields whose digests differ."""
        return {field for field in Row._fields if self.of_field(field) != other.of_field(field)}


def field_digest(value: str) -> str:
    # A spreadsheet can change a cell's line endings and outer spaces by itself.
    return _digest(" ".join(value.split()), _FIELD_WIDTH)


def name_digest(title: str, list_name: str) -> str:
    """Hashes a title and list name, ignoring case, spacing and an "(imported)" suffix."""
    name = f"{as_it_reads(title)}\n{as_it_reads(as_in_its_file(list_name))}"
    return _digest(name, _NAME_WIDTH)


def row_of_item(item: Item) -> Row:
    due = due_in_row(item)
    has_schedule = item.schedule or item.unreadable_because
    row = Row(
        title=item.title,
        list=item.list_name,
        due=as_iso(due) if due else "",
        state="paused" if item.paused else item.state,
        notes=item.joined_notes,
        checklist=as_lines(item.checklist),
        flagged=_yes_or_no(item.flagged),
        who=", ".join(item.who),
        schedule=item.schedule_as_written if has_schedule else "",
        due_within=item.due_within,
        zone=item.zone or "",
        tags=tags_as_text("\n".join(item.tags)),
        points=amounts.as_text(amounts.clean_points(item.points)),
    )
    if item.monitored:
        # A monitor's list is chosen at each import, and is no part of the file.
        return row._replace(list="", grace=str(item.monitored.grace or ""))
    return row


def row_of_todo(todo: Todo | TodoRow, list_name: str, who: Iterable[str]) -> Row:
    return Row(
        title=todo.title,
        list=list_name,
        due=due_text(todo.due_date, todo.due_time) or "",
        state=todo.state,
        notes=todo.notes,
        checklist=lines_in(todo.checklist),
        flagged=_yes_or_no(todo.flagged),
        tags=tags_as_text(todo.tags),
        points=amounts.as_text(todo.points),
        who=", ".join(who),
    )


def row_of_task(task: Task, list_name: str, who: Iterable[str]) -> Row:
    states = {"active": "open", "finished": "done"}
    pending = task.pending
    return Row(
        title=task.title,
        list=list_name,
        due=as_iso(_day_or_time(pending.wall)) if pending else "",
        state=states.get(task.state, "paused"),
        notes=task.notes,
        checklist=lines_in(task.checklist),
        flagged=_yes_or_no(task.flagged),
        who=", ".join(who),
        schedule=schedule_text(task),
        due_within=task.due_within or "",
        zone=task.zone or "",
        tags=tags_as_text(task.tags),
        grace=str(task.grace or ""),
        points=amounts.as_text(task.points),
    )


def due_in_row(item: Item) -> date | datetime | None:
    """Returns the item's due date or, for a task in our own export, its next occurrence."""
    if item.due is None and item.extras:
        with suppress(ValueError):
            pending = datetime.fromisoformat(item.extras.get("next", ""))
            return _day_or_time(pending.replace(tzinfo=None))
    return item.due


def _day_or_time(wall: datetime) -> date | datetime:
    if wall.time() == time():
        return wall.date()
    return wall


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"


def _digest(text: str, width: int) -> str:
    data = text.encode(errors="replace")
    digest = hashlib.blake2b(data, digest_size=width * 3 // 4).digest()
    return base64.urlsafe_b64encode(digest).decode()
