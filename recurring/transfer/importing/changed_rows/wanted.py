"""Works out the new values that a changed row asks for, as text.

They are called `wanted`, and are keyed by the names of the fields of a `Row`.
"""

import re
from collections.abc import Callable
from datetime import date, datetime

from recurring.i18n import _
from recurring.schedule import Schedule, ScheduleError
from recurring.tasks.placeholders import escape
from recurring.tasks.task import Task
from recurring.todos.checklist import as_lines
from recurring.todos.todo import Todo
from recurring.transfer.dates import as_iso, day_of, due_of
from recurring.transfer.importing.changed_rows.rows import Row, due_in_row, row_of_item
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.saving.changes import latest_open, todo_on
from recurring.transfer.importing.starts import schedule_in
from recurring.transfer.items import Item

# A task's wanted schedule when its row no longer repeats.
NO_REPEAT = ""
_START = re.compile(r" starting [0-9T:-]+")


class ChangedRow:
    """A row that differs from its last import. `fields` names those of its fields that do."""

    def __init__(self, draft: Draft, item: Item, fields: set[str]) -> None:
        self._draft = draft
        self._item = item
        self._fields = fields

    def wanted_of_todo(self, todo: Todo) -> dict[str, str]:
        """Returns the new values for the to-do that the row was imported as."""
        item = self._item
        row = row_of_item(item)._replace(state=item.state)
        plain_fields = self._fields - {"schedule", "due_within", "zone"}
        wanted = {name: getattr(row, name) for name in plain_fields}
        if self._fields.isdisjoint(("schedule", "due")):
            return wanted

        schedule = self._schedule_in(item.schedule, item.start)
        if schedule and schedule.is_once:
            wanted["due"] = self._only_date_of(schedule)
        elif schedule and "schedule" in self._fields and _can_repeat(item, todo):
            wanted["schedule"] = schedule.text
        elif row.schedule:
            wanted.pop("due", None)
            self._note_unusable_timing()
        return wanted

    def wanted_of_task(self, task: Task) -> dict[str, str]:
        """Returns the new values for the task that the row was imported as."""
        item = self._item
        fields = self._fields
        row = _as_a_tasks_row(item)
        wanted = {name: getattr(row, name) for name in fields - {"schedule", "due"}}
        if "schedule" in fields and not self._repeats():
            return wanted | {"schedule": NO_REPEAT, "due": self._single_date()}

        todo = None
        if due := due_in_row(item):
            todo = todo_on(self._draft.user, task, day_of(due))
        has_new_date = "due" in fields and not self._is_due_then(task, todo)
        if has_new_date or "schedule" in fields:
            wanted |= self._wanted_timing(has_new_date)
        if closes_an_occurrence(item) and fields & {"state", "due"}:
            wanted["state"] = item.state
            if todo and todo.state != "open":
                # That occurrence has already been closed here.
                del wanted["state"]
        return wanted

    def _wanted_timing(self, has_new_date: bool) -> dict[str, str]:
        """Returns a task's new schedule, and the new date of its open to-do if that moves too."""
        item = self._item
        if has_new_date and item.is_our_export:
            # Our own export has the old start in its schedule, which the new date replaces.
            schedule = self._schedule_in(_START.sub("", item.schedule), due_in_row(item))
        else:
            schedule = self._schedule_in(item.schedule, item.start)
        if schedule is None or schedule.is_once:
            self._note_unusable_timing()
            return {}
        if has_new_date and item.due_is_owed:
            return {"schedule": schedule.text, "due": row_of_item(item).due}
        return {"schedule": schedule.text}

    def _note_unusable_timing(self) -> None:
        remark = _(
            "{where}: its new date or schedule cannot be used, so that stays as it is.",
            where=self._item.where,
        )
        self._draft.remarks[remark] = 1

    def _repeats(self) -> bool:
        """Returns whether the row is meant as a task, even if its schedule cannot be read."""
        item = self._item
        if not item.schedule:
            return bool(item.unreadable_because)
        schedule = self._schedule_in(item.schedule, item.start)
        # Our own export can hold a task that comes only once.
        return schedule is None or not schedule.is_once or item.is_our_export

    def _single_date(self) -> str:
        """Returns the due date of a non-repeating row, from its one-off schedule if it has one."""
        item = self._item
        schedule = self._schedule_in(item.schedule, item.start)
        if schedule is None:
            return row_of_item(item).due
        return self._only_date_of(schedule)

    def _is_due_then(self, task: Task, todo: Todo | None) -> bool:
        """Returns whether the task is already due on the row's date.

        `todo` is the task's to-do for that day, if it has one.
        """
        item = self._item
        due = due_in_row(item)
        if due is None:
            return True
        if todo:
            has_other_time = isinstance(due, datetime) and due.time() != todo.due_time
            return todo.state != "open" or not has_other_time
        # In another app's file, a series' row also represents its open to-do, which here is on a
        # different day. Our own export has separate rows for open to-dos.
        if not item.is_our_export and latest_open(self._draft.user, task):
            return False
        pending = task.pending
        return pending is not None and due in (pending.wall, pending.wall.date())

    def _schedule_in(self, text: str, start: date | None) -> Schedule | None:
        """Returns the schedule that the text gives in the row's zone, or None if it gives none."""
        if not text or self._item.unreadable_because:
            return None
        if self._item.monitored and self._item.monitored.period:
            return self._item.monitored.period
        place = self._draft.calendar.place(self._item.zone)
        try:
            return schedule_in(text, start, place, self._draft.now)
        except ScheduleError:
            return None

    def _only_date_of(self, one_off: Schedule) -> str:
        return as_iso(due_of(one_off, self._draft.calendar.place(self._item.zone)))


def _can_repeat(item: Item, todo: Todo) -> bool:
    """Returns whether a schedule in the to-do's row can make a task of it."""
    return todo.task_id is None and (item.state == "open" or item.repeats_when_closed)


def closes_an_occurrence(item: Item) -> bool:
    """Returns whether the row's closed state applies to one occurrence, not the whole series."""
    return item.state != "open" and item.repeats_when_closed and not item.is_our_export


def _as_a_tasks_row(item: Item) -> Row:
    """Returns the item's row with no ticks, and with any "$date" that is only text escaped."""
    literal: Callable[[str], str] = str if item.has_placeholders else escape
    row = row_of_item(item)
    return row._replace(
        title=literal(row.title),
        notes=literal(row.notes),
        checklist=as_lines((literal(text), False) for text, _done in item.checklist),
    )
