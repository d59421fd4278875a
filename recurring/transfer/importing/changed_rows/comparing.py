"""Comparing a changed row with the task or to-do that it was imported as.

Only fields that changed in the file since the last import are considered, so edits made in
Recurring to other fields are kept. In this module, `here` is the current task or to-do as a `Row`,
`wanted` maps field names to their new text, and `given` holds the arguments for the editing verb.
"""

import re
from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import Any, cast
from unicodedata import normalize

from recurring.schedule import Schedule, ScheduleError
from recurring.storage.db import session
from recurring.tasks.fields import TaskFields
from recurring.tasks.placeholders import escape
from recurring.tasks.task import Task
from recurring.todos.checklist import Given, as_lines, read_lines
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.transfer.dates import day_of, due_of
from recurring.transfer.exporting.seen_lists import lists_seen_by
from recurring.transfer.importing.changed_rows.finding import Earlier, match_earlier
from recurring.transfer.importing.changed_rows.rows import (
    Digests,
    Row,
    due_in_row,
    row_of_item,
    row_of_task,
    row_of_todo,
)
from recurring.transfer.importing.draft import Draft
from recurring.transfer.importing.known import owners_alone
from recurring.transfer.importing.new_lists import as_in_its_file
from recurring.transfer.importing.report import Change, Difference
from recurring.transfer.importing.saving.changes import (
    EndOfRepeat,
    RowChange,
    TaskChange,
    TodoChange,
    latest_open,
    todo_on,
)
from recurring.transfer.importing.starts import schedule_in
from recurring.transfer.items import Item, as_it_reads

# The most changes per import. They are saved under the account's lock, and a task takes far longer
# to save than a to-do.
CHANGE_LIMITS = {Task: 100, Todo: 2000}
_SHOWN = 200
# A task's wanted schedule when its row no longer repeats.
_NO_REPEAT = ""
_START = re.compile(r" starting [0-9T:-]+")


class RowChanges:
    """Compares changed rows with the existing tasks and to-dos, and adds changes to the draft."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._user = draft.user
        self._lists = lists_seen_by(draft.user)
        self._unshared = owners_alone(draft.user)
        self._changes_left = dict(CHANGE_LIMITS)

    def match(self, items: Sequence[Item]) -> dict[str, Earlier]:
        """Returns the existing task or to-do for each previously imported item, by item key."""
        return match_earlier(self._user, items)

    def offer(self, item: Item, earlier: Earlier) -> bool:
        """Reports the item's change, and adds it to the draft if the user chose it.

        Returns False if there is nothing to change.
        """
        fields = _changed_in_file(item, earlier)
        if not fields:
            return False
        thing = cast(Task | Todo, session.get_one(earlier.model, earlier.id))
        here = self._row_of(thing)
        if isinstance(thing, Task):
            wanted = self._wanted_of_task(item, thing, fields)
            if not item.is_our_export and (todo := latest_open(self._user, thing)):
                here = here._replace(due=todo.due or "")
        else:
            wanted = self._wanted_of_todo(item, thing, fields)
        due = wanted.get("due")
        wanted = {name: new for name, new in wanted.items() if _differs(here, name, new)}
        given = self._resolve_list_and_people(item, thing, wanted)
        if not wanted:
            return False
        model = Task if "schedule" in wanted else earlier.model
        if not self._changes_left[model]:
            self._draft.remarks["More rows have changed. Import the file again to see them."] = 1
            return True
        self._changes_left[model] -= 1
        differences = [
            Difference(name, getattr(here, name)[:_SHOWN], wanted[name][:_SHOWN])
            for name in Row._fields
            if name in wanted
        ]
        is_chosen = self._draft.choices.takes_change(item.key)
        change = Change(item.key, item.where, thing.title, differences, is_chosen)
        change.list_name = here.list or None
        change.is_shared = thing.user_id not in self._unshared
        self._draft.report.changes.append(change)
        if is_chosen:
            self._draft.changes.append(_to_save(item, thing, wanted, given, due))
        return True

    def _row_of(self, thing: Task | Todo) -> Row:
        """Returns the current values of a task or to-do as a `Row`."""
        list_name = ""
        members = {}
        if seen_list := self._lists.get(thing.list_id):
            list_name = seen_list.name
            members = {each.id: each.name for each in seen_list.members}
        if isinstance(thing, Task):
            return row_of_task(thing, list_name, (members.get(id, "") for id in thing.turn_ids))
        return row_of_todo(thing, list_name, [members.get(thing.assignee_id or 0, "")])

    def _wanted_of_todo(self, item: Item, todo: Todo, fields: set[str]) -> dict[str, str]:
        """Returns the to-do's new values for the `fields` that changed, as text."""
        row = row_of_item(item)._replace(state=item.state)
        wanted = {name: getattr(row, name) for name in fields - {"schedule", "due_within", "zone"}}
        schedule = self._schedule_in(item, item.schedule, item.start)
        if schedule and schedule.is_once and fields & {"schedule", "due"}:
            wanted["due"] = due_of(schedule, self._draft.calendar.place(item.zone)).isoformat()[:16]
        elif schedule and "schedule" in fields and _can_repeat(item, todo):
            wanted["schedule"] = schedule.text
        elif row.schedule and fields & {"schedule", "due"}:
            wanted.pop("due", None)
            self._not_taken(item, "date or schedule cannot be used")
        return wanted

    def _wanted_of_task(self, item: Item, task: Task, fields: set[str]) -> dict[str, str]:
        """Returns the task's new values for the `fields` that changed, as text."""
        literal: Callable[[str], str] = str if item.has_placeholders else escape
        row = row_of_item(item)
        row = row._replace(
            title=literal(row.title),
            notes=literal(row.notes),
            checklist=as_lines((literal(text), False) for text, _ in item.checklist),
        )
        wanted = {name: getattr(row, name) for name in fields - {"schedule", "due"}}
        if "schedule" in fields and not self._repeats(item):
            return wanted | {"schedule": _NO_REPEAT, "due": self._single_date(item)}

        due = due_in_row(item)
        todo = todo_on(self._user, task, day_of(due)) if due else None
        has_new_date = "due" in fields and not self._is_due_then(item, task, todo)
        if has_new_date or "schedule" in fields:
            wanted |= self._wanted_timing(item, has_new_date)
        if _closes_an_occurrence(item) and fields & {"state", "due"}:
            wanted["state"] = item.state
            if todo and todo.state != "open":
                # That occurrence has already been closed here.
                del wanted["state"]
        return wanted

    def _wanted_timing(self, item: Item, has_new_date: bool) -> dict[str, str]:
        """Returns a task's new schedule, and the new date of its open to-do if that moves too."""
        if has_new_date and item.is_our_export:
            # Our own export has the old start in its schedule, which the new date replaces.
            schedule = self._schedule_in(item, _START.sub("", item.schedule), due_in_row(item))
        else:
            schedule = self._schedule_in(item, item.schedule, item.start)
        if schedule is None or schedule.is_once:
            self._not_taken(item, "date or schedule cannot be used")
            return {}
        if has_new_date and item.due_is_owed:
            return {"schedule": schedule.text, "due": row_of_item(item).due}
        return {"schedule": schedule.text}

    def _repeats(self, item: Item) -> bool:
        """Returns whether the row is meant as a task, even if its schedule cannot be read."""
        if not item.schedule:
            return bool(item.unreadable_because)
        schedule = self._schedule_in(item, item.schedule, item.start)
        # Our own export can hold a task that comes only once.
        return schedule is None or not schedule.is_once or item.is_our_export

    def _single_date(self, item: Item) -> str:
        """Returns the due date of a non-repeating row, from its one-off schedule if it has one."""
        schedule = self._schedule_in(item, item.schedule, item.start)
        if schedule is None:
            return row_of_item(item).due
        return due_of(schedule, self._draft.calendar.place(item.zone)).isoformat()[:16]

    def _is_due_then(self, item: Item, task: Task, todo: Todo | None) -> bool:
        """Returns whether the task is already due on the row's date.

        `todo` is the task's to-do for that day, if it has one.
        """
        due = due_in_row(item)
        if due is None:
            return True
        if todo:
            has_other_time = isinstance(due, datetime) and due.time() != todo.due_time
            return todo.state != "open" or not has_other_time
        # In another app's file, a series' row also represents its open to-do, which here is on a
        # different day. Our own export has separate rows for open to-dos.
        if not item.is_our_export and latest_open(self._user, task):
            return False
        pending = task.pending
        return pending is not None and due in (pending.wall, pending.wall.date())

    def _resolve_list_and_people(
        self, item: Item, thing: Task | Todo, wanted: dict[str, str]
    ) -> dict[str, Any]:
        """Resolves the new list and people to ids, and returns them as arguments for the verb.

        If either cannot be resolved, it is removed from `wanted` and a remark is added.
        """
        given: dict[str, Any] = {}
        if "list" in wanted:
            private = self._draft.lists.existing_private(item.list_name)
            if private:
                given["list_id"] = private.id
            elif not item.list_name.strip():
                given["list_id"] = None
            else:
                del wanted["list"]
                self._not_taken(item, "list is not a private one of yours")
        if "who" in wanted:
            ids = self._members(item, given.get("list_id", thing.list_id))
            if len(ids) < len(item.who):
                del wanted["who"]
                self._not_taken(item, "person is not a member of its list")
            elif isinstance(thing, Task):
                given["turns"] = ids
            else:
                given["assignee_id"] = next(iter(ids), None)
        return given

    def _members(self, item: Item, list_id: int | None) -> list[int]:
        """Returns the ids of those of the item's people who are members of the list."""
        seen_list = self._lists.get(list_id)
        if seen_list is None:
            return []
        present = [each for each in seen_list.members if not each.left_at]
        ids = {as_it_reads(each.name): each.id for each in present}
        own_name = as_it_reads((item.extras or {}).get("me") or "me")
        for member in present:
            if member.me:
                ids[own_name] = member.id
        return [ids[name] for name in map(as_it_reads, item.who) if name in ids]

    def _schedule_in(self, item: Item, text: str, start: date | None) -> Schedule | None:
        if not text or item.unreadable_because:
            return None
        try:
            return schedule_in(text, start, self._draft.calendar.place(item.zone), self._draft.now)
        except ScheduleError:
            return None

    def _not_taken(self, item: Item, why: str) -> None:
        self._draft.remarks[f"{item.where}: its new {why}, so that stays as it is."] = 1


def _changed_in_file(item: Item, earlier: Earlier) -> set[str]:
    """Returns the names of the fields that may differ from the row's last import."""
    has_same_key = item.key in earlier.keys
    if earlier.digests is None and not has_same_key:
        # There are no digests to compare, so any field may have changed. But do not reopen an item
        # that was closed in Recurring just because the file still has it open.
        if item.state == "open" and not earlier.is_live:
            return set(Row._fields) - {"state"}
        return set(Row._fields)
    if earlier.digests is None:
        # The key is unchanged. For a row with no id, it hashes everything but a series' due date.
        if earlier.model is Task and not item.has_id:
            return {"due"}
        return set()
    fields = Digests(item.digests).differing(earlier.digests)
    has_only_had_this_key = item.key == earlier.keys[0] and len(earlier.keys) == 1
    if has_only_had_this_key and earlier.model is Todo and not item.has_id:
        # The key shows that the text is unchanged. The date can differ only because it is relative,
        # like "tomorrow".
        fields.discard("due")
    return fields


def _to_save(
    item: Item, thing: Task | Todo, wanted: dict[str, str], given: dict[str, Any], due: str | None
) -> RowChange:
    """Returns the change to save. `due` is the row's date, which `wanted` may lack."""
    given |= {name: wanted[name] for name in ("title", "notes") if name in wanted}
    if "flagged" in wanted:
        given["flagged"] = item.flagged
    if "tags" in wanted:
        given["tags"] = item.tags
    if isinstance(thing, Todo):
        fields = _todo_fields(item, wanted, cast(TodoFields, given))
        return TodoChange(thing.id, item, fields, wanted.get("schedule"))
    if "checklist" in wanted:
        given["checklist"] = [text for text, _ in read_lines(wanted["checklist"])]
    given |= {name: wanted[name] or None for name in ("due_within", "zone") if name in wanted}
    if wanted.get("schedule") == _NO_REPEAT:
        return EndOfRepeat(thing.id, item, cast(TaskFields, given), due or None)
    if "schedule" in wanted:
        given["schedule"] = wanted["schedule"]
    change = TaskChange(thing.id, item, cast(TaskFields, given), is_moved="due" in wanted)
    if "state" in wanted and _closes_an_occurrence(item):
        change.closes_as = item.state
    elif "state" in wanted:
        change.is_paused = wanted["state"] != "open"
    return change


def _todo_fields(item: Item, wanted: dict[str, str], given: TodoFields) -> TodoFields:
    if "checklist" in wanted:
        given["checklist"] = [Given(text=text, done=done) for text, done in item.checklist]
    if "due" in wanted:
        given["due"] = wanted["due"] or None
    if "state" in wanted:
        given["state"] = item.state
        if item.closed_at:
            given["closed_at"] = item.closed_at
    return given


def _can_repeat(item: Item, todo: Todo) -> bool:
    """Returns whether a schedule in the to-do's row can make a task of it."""
    return todo.task_id is None and (item.state == "open" or item.repeats_when_closed)


def _closes_an_occurrence(item: Item) -> bool:
    """Returns whether the row's closed state applies to one occurrence, not the whole series."""
    return item.state != "open" and item.repeats_when_closed and not item.is_our_export


def _differs(here: Row, field: str, new: str) -> bool:
    """Returns whether a field's new text differs by more than spaces or Unicode form."""
    old = getattr(here, field)
    if field in ("list", "who"):
        return as_it_reads(as_in_its_file(old)) != as_it_reads(new)
    return normalize("NFC", old).split() != normalize("NFC", new).split()
