"""A list's activity as a spreadsheet, a row for each thing that someone did."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.ownership import calendar_of
from recurring.activity.entries import Entry, all_activity_in
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.todos.lists import TodoList
from recurring.todos.points.amounts import as_text
from recurring.todos.todo import Todo
from recurring.transfer.formats.sheets.writing import csv_line

_COLUMNS = ("when", "who", "did", "kind", "id", "title", "done by", "points", "zone")
_KINDS = {
    "todos": "to-do",
    "tasks": "task",
    "lists": "list",
    "members": "member",
    "payouts": "payout",
}
_NO_CREDIT = ("", "")


def write_activity(todo_list: TodoList, decimal_mark: str) -> Iterator[str]:
    """Yields the lines of a CSV file of the list's activity.

    The row of each tick that still stands says whom it counts for now, and what it earned.
    """
    zone = calendar_of(todo_list).place().zone
    yield "\ufeff" + csv_line(_COLUMNS, decimal_mark)
    credited = set[int]()
    for entries in all_activity_in(todo_list):
        credits = _credits(todo_list, entries, decimal_mark)
        for entry in entries:
            edit = entry.edit
            # With an offset, a spreadsheet would read it as text.
            when = f"{entry.at.astimezone(zone):%Y-%m-%d %H:%M:%S}"
            about = [_KINDS[edit.table_name], str(edit.row_id), entry.title]
            credit = _NO_CREDIT
            # The latest come first, so any later row is of a tick that was taken back.
            if _is_a_tick(entry) and edit.row_id not in credited:
                credited.add(edit.row_id)
                credit = credits.get(edit.row_id, _NO_CREDIT)
            for action in entry.said:
                yield csv_line([when, entry.by, action, *about, *credit, zone.key], decimal_mark)
                credit = _NO_CREDIT


def _is_a_tick(entry: Entry) -> bool:
    _before, state = entry.edit.fields.get("state", [None, None])
    return entry.edit.table_name == Todo.__tablename__ and state == "done"


def _credits(
    todo_list: TodoList, entries: Sequence[Entry], decimal_mark: str
) -> dict[int, tuple[str, str]]:
    """Returns who did each of the ticked to-dos that is still done in the list, and its points."""
    ids = {entry.edit.row_id for entry in entries if _is_a_tick(entry)}
    query = (
        sa.select(Todo.id, Todo.state, Member.list_id, Member.name, Todo.points)
        .join(Member, (Member.id == Todo.done_by_id) & (Member.list_id == Todo.list_id))
        .where(among(Todo.id, ids))
    )
    # These are filtered here, so that the database finds the rows by id and not by list.
    return {
        id: (name, as_text(points).replace(".", decimal_mark))
        for id, state, list_id, name, points in session.execute(query)
        if state == "done" and list_id == todo_list.id
    }
