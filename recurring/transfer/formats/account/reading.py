"""Importing our JSON export, history included.

The file is untrusted, and is validated as strictly as form input.
"""

import json
from collections import Counter
from datetime import datetime
from typing import Any

from recurring.accounts.calendar import Calendar
from recurring.accounts.user import User
from recurring.i18n import N_, _
from recurring.tasks.leaders import NO_LEADER
from recurring.transfer.choices import Choices
from recurring.transfer.formats.account import schema as parts
from recurring.transfer.formats.account.entries import Entry, each_entry, reading
from recurring.transfer.formats.account.lists import ExportedLists
from recurring.transfer.formats.account.settings import read_settings
from recurring.transfer.formats.account.tasks import ExportedTasks
from recurring.transfer.formats.account.todos import add_todo
from recurring.transfer.formats.names import Format
from recurring.transfer.importing.completing import complete
from recurring.transfer.importing.draft import Draft, NewTask, Offered
from recurring.transfer.importing.report import Report
from recurring.transfer.importing.saving.draft import save
from recurring.transfer.importing.task_state import TaskState, restore_state
from recurring.transfer.items import fingerprint, refusal, require_within_limit


def restore_account(
    user: User, export: Entry, now: datetime, item_limit: int, choices: Choices
) -> Report:
    """Imports our own JSON export, and returns the report.

    Raises Invalid if the export's version is unknown, or if any entry is not valid.
    """
    if export.get("version") not in range(1, parts.VERSION + 1):
        version = json.dumps(export.get("version"))[:20]
        raise refusal(
            _(
                "That export is of version {version}; only 1 to {latest} can be read.",
                version=version,
                latest=parts.VERSION,
            )
        )
    lists = export.get("lists")
    tasks = export.get("tasks")
    todos = export.get("todos")
    deleted = export.get("deleted_todos", [])
    if not (
        isinstance(lists, list)
        and isinstance(tasks, list)
        and isinstance(todos, list)
        and isinstance(deleted, list)
    ):
        raise refusal(_("That export lacks its “lists”, “tasks” or “todos”. Export it again."))
    require_within_limit(len(tasks) + len(todos) + len(deleted), item_limit)
    draft = Draft(user, now, Report(Format.RECURRING), choices, Counter())
    their_calendar = read_settings(draft, export.get("account"))
    restoring = _Restoring(draft, export["version"], their_calendar)
    with draft.supposing(draft.calendar):
        restoring.everything(lists, tasks, todos)
        restoring.deleted_todos(deleted)
        complete(draft)
    return save(draft)


class _Restoring:
    """Reads the parts of one export into a draft."""

    def __init__(self, draft: Draft, version: int, their_calendar: Calendar) -> None:
        self._draft = draft
        self._lists = ExportedLists(draft)
        self._tasks = ExportedTasks(draft, self._lists, version, their_calendar)
        self._task_keys: dict[int | None, str] = {}
        draft.known.add_own(_key)

    def everything(self, lists: list[Any], tasks: list[Any], todos: list[Any]) -> None:
        """Adds the export's lists, tasks and to-dos to the draft."""
        for where, entry in each_entry(parts.ListPart(), lists, N_("List {number}")):
            with reading(where):
                self._lists.add(entry)
                require_within_limit(len(self._draft.lists.members))

        made: list[tuple[NewTask, TaskState]] = []
        for where, entry in each_entry(parts.TaskPart(), tasks, N_("Schedule {number}")):
            key = _key("tasks", entry["id"], entry["created_at"])
            self._task_keys[entry["id"]] = key
            if not self._admits(key, where, entry, is_live=entry["state"] != "finished"):
                continue
            with reading(where):
                new = self._tasks.add(key, where, entry)
                if new:
                    made.append((new, self._tasks.state_of(new, entry)))

        for where, entry in each_entry(parts.TodoPart(), todos, N_("To-do {number}")):
            key = _key("todos", entry["id"], entry["created_at"])
            series = self._task_keys.get(entry["task_id"], "")
            if self._admits(key, where, entry, is_live=entry["state"] == "open", series=series):
                with reading(where):
                    add_todo(self._draft, self._lists, key, entry, self._draft.task_id_of(series))

        # A task's next run depends on its open to-dos, so this comes last.
        for new, task_state in made:
            self._find_leader(new)
            restore_state(self._draft, new, task_state)

    def deleted_todos(self, todos: list[Any]) -> None:
        """Adds the deleted to-dos that are in the Records of the new tasks."""
        for where, entry in each_entry(parts.DeletedTodoPart(), todos, N_("To-do {number}")):
            task_id = self._draft.task_id_of(self._task_keys.get(entry["task_id"], ""))
            if task_id and task_id < 0:
                with reading(where):
                    key = _key("todos", entry["id"], entry["created_at"])
                    add_todo(self._draft, self._lists, key, entry, task_id)

    def _find_leader(self, new: NewTask) -> None:
        """Points a follower at its leader in this import, or in an earlier one."""
        task = new.task
        if task.after_task_id is not None:
            key = self._task_keys.get(task.after_task_id, "")
            task.after_task_id = self._draft.task_id_of(key) or NO_LEADER

    def _admits(
        self, key: str, where: str, entry: Entry, *, is_live: bool, series: str = ""
    ) -> bool:
        """Returns whether to import the entry. See `Draft.admits`."""
        list_name = self._lists.name_of(entry["list_id"])
        offered = Offered([key], where, entry["title"], list_name, is_live, series)
        admitted = self._draft.admits(offered)
        # Remember the key, so that an entry repeated in the file is imported only once.
        self._draft.known.keys.setdefault(key, None)
        return admitted


def _key(table: str, id: int, created_at: datetime) -> str:
    """Returns an entry's import key. Keys are stored, so this formula must not change."""
    return fingerprint(table, id, created_at.timestamp())
