"""Reverses a recorded change, without overwriting anything that was changed later.

Here `left` is a list of sentences for the person, one for each thing that could not be undone.
`staying` holds the ids of tasks whose timing could not be restored. The to-dos and runs that the
change added for those tasks are kept.
"""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.ownership import (
    calendar_of,
    is_shared,
    owner_of,
    visible,
    visible_to,
)
from recurring.accounts.user import User
from recurring.accounts.vacations import less_the_change
from recurring.changes import recording
from recurring.changes.differences import as_recorded
from recurring.changes.record import STANDS, UNDO_LASTS, Change, Edit
from recurring.changes.reversal import Reversal
from recurring.invalid import Invalid
from recurring.storage import bulk
from recurring.storage.db import count, session
from recurring.storage.locks import locked
from recurring.tasks.fields import workable
from recurring.tasks.history import HeldDay
from recurring.tasks.pauses import Pause
from recurring.tasks.run import QUEUED, Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.imported import Imported, ImportedRow
from recurring.todos.lists import TodoList, clean_list_name
from recurring.todos.todo import Todo
from recurring.verbs.acting import begin, changing
from recurring.verbs.calendars import copy_vacation_to_lists
from recurring.verbs.lists.deleting import bring_back
from recurring.verbs.lists.moving import cut_ties, discard
from recurring.verbs.undo.reach import (
    CALENDAR_COLUMNS,
    out_of_reach,
    tasks_it_bears_on,
    visible_ids,
)
from recurring.verbs.undo.tasks import TaskUndo
from recurring.verbs.undo.todos import TodosUndo

Claim = tuple[int | None, datetime | None]
"""Identifies an occurrence: its task's id and its `scheduled_for`."""

# Groups of account columns that are restored all together or not at all, keyed by the label that
# messages use.
_ACCOUNT_UNDO_GROUPS = {
    "time zone": ("zone",),
    "choice of a fixed zone": ("zone_fixed",),
    "date format": ("date_format",),
    "summary": ("summary_at",),
    "public holidays": ("holidays",),
}


class NothingUndone(Exception):
    """No part of the change could be undone. The caller rolls back, so Undo can be tried again."""

    def __init__(self, left: list[str]) -> None:
        self.left = left


def undo(user: User, change: Change, now: datetime) -> list[str]:
    """Reverses a change, and returns a sentence for each thing that could not be undone.

    Raises NothingUndone if nothing could be.
    """
    begin(user, now)
    if not count(Change, Change.id == change.id, STANDS):
        raise Invalid("undo", "It has been undone already.")
    if change.said is None or change.at < now - UNDO_LASTS:
        raise Invalid("undo", "A change can be undone for a day.")
    undoing = _Undo(user, change, now)
    left = undoing.reverse()
    reversal = recording.finish(undoes=change.id)
    if left and not undoing.has_erased_imports and not _has_edits(reversal):
        raise NothingUndone(left)
    # Erase these lists last, because the Undo's own edits, saved just above, refer to their
    # households.
    for each in undoing.emptied:
        discard(each, user, now)
    return left


def _has_edits(change: Change | None) -> bool:
    return change is not None and count(Edit, Edit.change_id == change.id) > 0


def _has_kept_its_next(task: Task, reopened: list[int], since: datetime) -> bool:
    """Says whether an after-completion task has another open to-do besides the `reopened` ones.

    Closing a to-do made the next. Reopening normally erases that one, but not if it was touched.
    """
    if not reopened:
        return False
    schedule = workable(task)
    if not schedule or not schedule.waits_for_done:
        return False
    others = (Todo.task_id == task.id, Todo.is_open(), ~bulk.among(Todo.id, reopened))
    return count(Todo, *others, Todo.created_at >= since) > 0


class _Undo:
    """The reversal of one change.

    A column is *overtaken* if a later change wrote it too. Such a column is left as it is, and a
    sentence in `_left` tells the person so.
    """

    def __init__(self, user: User, change: Change, now: datetime) -> None:
        self._user = user
        self._change = change
        self._now = now
        self._record = Reversal(change, many=Todo)
        self._left: list[str] = []
        self.has_erased_imports = False
        """Whether imported to-dos were erased. That leaves no edits, but counts as undoing."""
        self.emptied: list[TodoList] = []
        """Shared lists that the undone import created, for `undo` to erase at the end."""

    def reverse(self) -> list[str]:
        """Restores all that it can, and returns a sentence for each thing that it could not."""
        user = self._user
        self._bring_back_lists()
        self._left += out_of_reach(user, self._record)
        # When undoing a vacation, do not catch up first. That would log the occurrences that the
        # vacation dropped as skipped, and they should arrive after all.
        is_vacation = bool(self._record.before(user, ["vacations"]))
        affected = tasks_it_bears_on(user, self._record)
        with changing(self._now, affected, catch_up=not is_vacation) as tasks:
            old_owners = {task: task.user_id for task in tasks}
            self._put_back(tasks)
        new_owners = {owner_of(task) for task in tasks if task.user_id != old_owners[task]}
        for owner in new_owners:
            cut_ties(owner, self._now)
        if is_vacation:
            copy_vacation_to_lists(user, self._now, is_undone=True)
        return self._left

    def _put_back(self, tasks: list[Task]) -> None:
        """Puts back settings, tasks, to-dos and runs, in that order, and then the next runs."""
        user = self._user
        old_calendars = {task.id: calendar_of(task) for task in tasks}
        visible_task_ids = visible_ids(user, Task, {task.id for task in tasks})
        visible_tasks = [task for task in tasks if task.id in visible_task_ids]

        self._put_back_list_settings()
        is_calendar_back = self._put_back_settings()

        task_undos = {}
        for task in visible_tasks:
            task_undos[task.id] = TaskUndo(
                user, task, self._change, self._record, self._now, old_calendars[task.id]
            )
        # If a task's timing cannot be restored, keep the to-dos and runs that the new timing led
        # to.
        staying = set()
        for task_id, task_undo in task_undos.items():
            self._left += task_undo.put_back_fields()
            if task_undo.stays or not is_calendar_back:
                staying.add(task_id)

        remaining_claims = self._erase_added_todos(staying)
        todos_undo = TodosUndo(user)
        todos_undo.put_back(self._record)
        self._left += todos_undo.left

        self._erase_added_runs(task_undos, staying, remaining_claims)
        self._put_back_changed_runs(task_undos, staying)
        TaskUndo.finish_all(list(task_undos.values()))
        todos_undo.progress.update_tasks(tasks, self._now)
        self._erase_added_bookkeeping(visible_task_ids - staying)
        self._erase_added_lists()

        for task in visible_tasks:
            reopened = todos_undo.progress.reopened_of(task)
            if _has_kept_its_next(task, reopened, self._change.at):
                self._left.append(
                    f"The next “{task.title}” is kept, since it has been taken or changed."
                )

    def _bring_back_lists(self) -> None:
        for id, edit in self._record.edits(TodoList, "changed").items():
            if "deleted_at" in edit.fields:
                bring_back(self._user, session.get_one(TodoList, id), self._now)

    def _put_back_list_settings(self) -> None:
        for each in self._found(TodoList, "changed"):
            for name, value in self._record.before(each, ("name", "colour")).items():
                if self._record.is_overtaken(each, [name]):
                    self._left.append(f"The {name} of “{each.name}” has been changed since.")
                elif name == "name":
                    each.name = clean_list_name(self._user, value, renaming=each)
                else:
                    setattr(each, name, value)
        session.flush()

    def _put_back_settings(self) -> bool:
        """Restores the account's settings. Returns False if part of its calendar could not be."""
        user = self._user
        is_calendar_back = self._put_back_vacations()
        for label, names in _ACCOUNT_UNDO_GROUPS.items():
            before = self._record.before(user, names)
            if not before:
                continue
            if self._record.is_overtaken(user, names):
                self._left.append(f"Your {label} stays, since it has been changed again.")
                if CALENDAR_COLUMNS.intersection(names):
                    is_calendar_back = False
                continue
            for name, value in before.items():
                setattr(user, name, value)
            if "zone" in before:
                user.previous_zone = None
        return is_calendar_back

    def _put_back_vacations(self) -> bool:
        """Reverses this change to the vacations, keeping later ones. Returns whether it could."""
        user = self._user
        texts = self._record.fields(user).get("vacations")
        if texts is None:
            return True
        before, after = (user.calendar._replace(vacations=text) for text in texts)
        calendar = less_the_change(before, after, user.calendar)
        if calendar is None:
            self._left.append("Your vacation stays, since it has been changed again.")
            return False
        user.vacations = calendar.vacations
        homecoming = ("left_at", "returned_at")
        if not self._record.is_overtaken(user, homecoming):
            for name, value in self._record.before(user, homecoming).items():
                setattr(user, name, value)
        return True

    def _erase_added_todos(self, staying: set[int]) -> set[Claim]:
        """Erases the to-dos that the change added. Returns the occurrences of any that remain."""
        added = self._record.edits(Todo, "added")
        remaining: set[Claim] = set()
        going: list[int] = []
        query = (
            sa.select(Todo.id, Todo.title, Todo.touched_at, Todo.task_id, Todo.scheduled_for)
            .where(visible_to(Todo, self._user.id), bulk.among(Todo.id, added))
            .order_by(Todo.id)
        )
        rows = session.connection().execute(locked(query)).all()
        for id, title, touched_at, task_id, scheduled_for in rows:
            if self._is_touched_since(added[id].fields, touched_at):
                self._left.append(f"“{title}” is kept, since it has been changed.")
                remaining.add((task_id, scheduled_for))
            elif task_id in staying:
                remaining.add((task_id, scheduled_for))
            else:
                going.append(id)
        # Imported to-dos were recorded without their values, so do not record their erasure either.
        imported = [id for id in going if "imported" in added[id].fields]
        self.has_erased_imports = bool(imported)
        with recording.suspended():
            store.erase(imported)
        store.erase([id for id in going if "imported" not in added[id].fields])
        return remaining

    def _is_touched_since(self, recorded: dict[str, Any], touched_at: datetime | None) -> bool:
        """Returns whether a person has changed a to-do since the change added it."""
        if "imported" in recorded:
            # A `touched_at` that came from the imported file is earlier than the import.
            return touched_at is not None and touched_at >= self._change.at
        _, touched_then = recorded.get("touched_at", [None, None])
        return bool(as_recorded(touched_at) != touched_then)

    def _erase_added_runs(
        self, task_undos: dict[int, TaskUndo], staying: set[int], remaining_claims: set[Claim]
    ) -> None:
        """Erases the runs that the change added, so that their occurrences can arrive again."""
        erased = []
        for run in self._found(Run, "added"):
            # Keep a run that is queued or that a worker has taken: its action may happen, or may
            # already have happened.
            if run.status == "queued" or run.worker:
                continue
            if run.task_id not in task_undos or run.task_id in staying:
                continue
            # Its to-do remains, so its occurrence has to stay handled.
            if (run.task_id, run.scheduled_for) in remaining_claims:
                continue
            task_undos[run.task_id].note_erased(run)
            erased.append(run.id)
        bulk.delete(Run, erased)

    def _put_back_changed_runs(self, task_undos: dict[int, TaskUndo], staying: set[int]) -> None:
        """Restores runs' `owes_turn`, and requeues the runs that the change took off the queue."""
        for run in self._found(Run, "changed"):
            if run.task_id in task_undos:
                task_undos[run.task_id].put_back_owed_turn(run)
            was_queued = self._record.before(run, ["status"]).get("status") == "queued"
            if not was_queued or run.task_id in staying:
                continue
            # A task has only one run in the queue.
            if not count(Run, Run.task_id == run.task_id, QUEUED):
                run.status = "queued"
                run.reason = None

    def _erase_added_bookkeeping(self, undone_task_ids: set[int]) -> None:
        """Erases the pauses, held days and notes of imports that the change added."""
        for model in (Pause, HeldDay, Imported, ImportedRow):
            added = bulk.among(model.id, self._record.edits(model, "added"))
            can_go = model.task_id.is_(None) | bulk.among(model.task_id, undone_task_ids)
            session.execute(sa.delete(model).where(added, can_go))

    def _erase_added_lists(self) -> None:
        for each in self._found(TodoList, "added"):
            if self._is_in_use(each) or self._record.changed_later(each):
                self._left.append(f"The list “{each.name}” is kept, since it is in use.")
            elif is_shared(each):
                self.emptied.append(each)
            else:
                session.delete(each)

    def _is_in_use(self, todo_list: TodoList) -> bool:
        """Says whether a list has anything in it, or has been shared since it was made."""
        if count(Task, Task.list_id == todo_list.id, Task.not_deleted()):
            return True
        if count(Todo, Todo.list_id == todo_list.id, Todo.not_deleted()):
            return True
        return is_shared(todo_list) and not self._came_with_its_members(todo_list)

    def _came_with_its_members(self, todo_list: TodoList) -> bool:
        """Says whether an import created the list already shared, and nobody has joined since."""
        brought = bulk.among(Member.id, self._record.edits(Member, "added"))
        others = (Member.list_id == todo_list.id, Member.user_id.is_distinct_from(self._user.id))
        was_shared = self._record.edits(TodoList)[todo_list.id].user_id == todo_list.user_id
        return was_shared and not count(Member, *others, ~brought)

    def _found(self, model: type[Any], kind: str) -> list[Any]:
        """Locks and returns the visible rows that the change "added" or "changed"."""
        edits = self._record.edits(model, kind)
        if not edits:
            return []
        query = visible(model, self._user, deleted_too=True).where(bulk.among(model.id, edits))
        return list(session.scalars(locked(query.order_by(model.id))))
