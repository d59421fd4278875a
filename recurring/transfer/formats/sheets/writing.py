"""Writing tasks and to-dos as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime

from recurring.accounts.user import User
from recurring.schedule import wall_of
from recurring.todos.todo import due_text
from recurring.transfer import extras
from recurring.transfer.exporting import exported
from recurring.transfer.exporting.seen_lists import lists_seen_by, own_calendars
from recurring.transfer.formats.sheets.formulas import guarded
from recurring.transfer.formats.sheets.reading import HEADINGS, OUR_DIGESTS, OUR_ID
from recurring.transfer.importing.changed_rows.rows import Row, row_of_task, row_of_todo


def write_spreadsheet(user: User, now: datetime) -> Iterator[str]:
    """Its byte-order mark tells Excel that it is UTF-8."""
    yield "\ufeff" + csv_line([*HEADINGS, OUR_ID, *extras.NAMES, "place", OUR_DIGESTS])
    seen, uid, own = lists_seen_by(user), extras.uids(user), user.calendar
    lists, calendars = {id: each.name for id, each in seen.items()}, own_calendars(seen)

    def ours(id: str, more: dict[str, str], row: Row) -> list[str]:
        extra_cells = (more.get(name, "") for name in extras.NAMES)
        who = more.get("who", "")
        place = more.get("place", "")
        return [who, row.tags, id, *extra_cells, place, row.digests()]

    for task, more in exported.tasks_of(user, seen, now):
        steps, name = "\n".join(task.checklist_texts), lists.get(task.list_id, "")
        flagged = "yes" if task.flagged else ""
        cells = [task.title, task.schedule, task.notes, name, "", steps, flagged, task.state, ""]
        row = row_of_task(task, name, more.get("who", "").splitlines())
        yield csv_line([*cells, task.zone or "", *ours(uid("tasks", task.id), more, row)])
    for todo, more in exported.todos_of(user, seen):
        zone = calendars.get(todo.list_id, own).place().zone
        closed = f"{wall_of(todo.closed_at, zone):%Y-%m-%d %H:%M}" if todo.closed_at else ""
        due = (due_text(todo.due_date, todo.due_time) or "").replace("T", " ")
        name, flagged = lists.get(todo.list_id, ""), "yes" if todo.flagged else ""
        row = row_of_todo(todo, name, more.get("who", "").splitlines())
        cells = [todo.title, "", todo.notes, name, due, row.checklist, flagged, todo.state, closed]
        yield csv_line([*cells, "", *ours(uid("todos", todo.id), more, row)])


def csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    # All quoted, so that no other delimiter can start a new cell in mid-text.
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(guarded, cells))
    return line.getvalue()
