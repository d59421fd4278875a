"""A list's activity as a spreadsheet, a row for each thing that someone did."""

from collections.abc import Iterator

from recurring.accounts.ownership import calendar_of
from recurring.activity.entries import all_activity_in
from recurring.todos.lists import TodoList
from recurring.transfer.formats.sheets.writing import csv_line

_KINDS = {"todos": "to-do", "tasks": "task", "lists": "list", "members": "member"}


def write_activity(todo_list: TodoList) -> Iterator[str]:
    """Yields the lines of a CSV file of the list's activity."""
    zone = calendar_of(todo_list).place().zone
    yield "\ufeff" + csv_line(["when", "who", "did", "kind", "id", "title"])
    for edit, at, by, title, said in all_activity_in(todo_list):
        when = at.astimezone(zone).isoformat(" ", "seconds")
        kind = _KINDS[edit.table_name]
        for action in said:
            yield csv_line([when, by, action, kind, str(edit.row_id), title])
