"""A list's activity as a spreadsheet, a row for each thing that someone did."""

from collections.abc import Iterator

from recurring.accounts.ownership import calendar_of
from recurring.activity.entries import all_activity_in
from recurring.todos.lists import TodoList
from recurring.transfer.formats.sheets.writing import csv_line

_KINDS = {"todos": "to-do", "tasks": "task", "lists": "list", "members": "member"}


def write_activity(todo_list: TodoList) -> Iterator[str]:
    zone = calendar_of(todo_list).place().zone
    yield "\ufeff" + csv_line(["when", "who", "did", "kind", "id", "title"])
    for edit, at, by, title, said in all_activity_in(todo_list):
        when, kind = at.astimezone(zone).isoformat(" ", "seconds"), _KINDS[edit.table_name]
        yield from (csv_line([when, by, each, kind, str(edit.row_id), title]) for each in said)
