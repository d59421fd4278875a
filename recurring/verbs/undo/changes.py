"""Undo: it reverses what the record says that a change did, and leaves later changes alone."""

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
from recurring.storage.db import count, locked, session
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
from recurring.verbs.calendars import follow_vacation
from recurring.verbs.lists.deleting import bring_back
from recurring.verbs.lists.moving import cut_ties, discard
from recurring.verbs.undo.reach import MOVE_TASKS, out_of_reach, tasks_it_bears_on, visible_ids
from recurring.verbs.undo.tasks import TaskUndo
from recurring.verbs.undo.todos import TodosUndo

Claim = tuple[int | None, datetime | None]
"""A task and an occurrence's instant."""

# Columns that go back together or not at all, by what a person calls them.
_OF_ACCOUNTS = {
    "time zone": ("zone",),
    "choice of a fixed zone": ("zone_fixed",),
    "date format": ("date_format",),
    "summary": ("summary_at",),
    "public holidays": ("holidays",),
}


class NothingUndone(Exception):
    """All of a change had to be left. The caller rolls back, so that it can be tried again."""

    def __init__(self, left: list[str]) -> None:
        self.left = left


def undo(user: User, change: Change, now: datetime) -> list[str]:
    """Gives a sentence for each thing that it had to leave as it is, or raises NothingUndone."""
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
    # Only now, since the record is written in the name of their households.
    for each in undoing.emptied:
        discard(each, user, now)
    return left


def _has_edits(change: Change | None) -> bool:
    return change is not None and count(Edit, Edit.change_id == change.id) > 0


def _has_kept_its_next(task: Task, reopened: list[int], since: datetime) -> bool:
    """Whether it repeats after completion, and still has the to-do that closing these led to."""
    waits = reopened and (schedule := workable(task)) and schedule.waits_for_done
    others = (Todo.task_id == task.id, Todo.is_open(), ~bulk.among(Todo.id, reopened))
    return bool(waits) and count(Todo, *others, Todo.created_at >= since) > 0


class _Undo:
    def __init__(self, user: User, change: Change, now: datetime) -> None:
        self._user, self._change, self._now = user, change, now
        self._record = Reversal(change, many=Todo)
        self._left: list[str] = []
        self.has_erased_imports = False
        """Whether it has erased imported to-dos, which is the one thing that it does not record."""
        self.emptied: list[TodoList] = []
        """Lists that an import brought with their members, and that are to go."""

    def reverse(self) -> list[str]:
        user = self._user
        self._bring_back_lists()
        self._left += out_of_reach(user, self._record)
        # What a vacation has dropped so far is not final if the vacation is undone.
        is_vacation = bool(self._record.before(user, ["vacations"]))
        with changing(
            self._now, tasks_it_bears_on(user, self._record), settled=not is_vacation
        ) as tasks:
            was = {task.id: calendar_of(task) for task in tasks}
            owners = {task: task.user_id for task in tasks}
            own = visible_ids(user, Task, {task.id for task in tasks})
            self._put_back_list_settings()
            is_calendar_back = self._put_back_settings()
            each_task = {
                task.id: TaskUndo(user, task, self._change, self._record, self._now, was[task.id])
                for task in tasks
                if task.id in own
            }
            for each in each_task.values():
                self._left += each.put_back_fields()
            # What a task did because of a change that still stands must stand too.
            staying = {id for id, each in each_task.items() if each.stays or not is_calendar_back}
            kept, todos = self._take_back_todos(staying), TodosUndo(user)
            todos.put_back(self._record)
            self._left += todos.left
            self._put_back_runs(each_task, staying, kept)
            TaskUndo.follow_all(list(each_task.values()))
            todos.progress.follow(tasks, self._now)
            self._take_back_the_rest(own - staying)
            self._left += [
                f"The next “{task.title}” is kept, since it has been taken or changed."
                for task in tasks
                if task.id in own
                and _has_kept_its_next(task, todos.progress.reopened_of(task), self._change.at)
            ]
        for owner in {owner_of(task) for task in tasks if task.user_id != owners[task]}:
            cut_ties(owner, self._now)
        if is_vacation:
            follow_vacation(user, self._now, is_undone=True)
        return self._left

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
        """Gives whether all those that move tasks went back."""
        user = self._user
        is_whole = self._put_back_vacations()
        for called, names in _OF_ACCOUNTS.items():
            if not (before := self._record.before(user, names)):
                continue
            if self._record.is_overtaken(user, names):
                self._left.append(f"Your {called} stays, since it has been changed again.")
                is_whole &= MOVE_TASKS.isdisjoint(names)
                continue
            for name, value in before.items():
                setattr(user, name, value)
            if "zone" in before:
                user.previous_zone = None
        return is_whole

    def _put_back_vacations(self) -> bool:
        """Leaves any others that have been planned or cancelled since. Gives whether it could."""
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

    def _take_back_todos(self, staying: set[int]) -> set[Claim]:
        """Erases those that the change added. Gives the occurrences of those that are kept."""
        added, kept, going = self._record.edits(Todo, "added"), set[Claim](), list[int]()
        columns = (Todo.id, Todo.title, Todo.touched_at, Todo.task_id, Todo.scheduled_for)
        theirs = (visible_to(Todo, self._user.id), bulk.among(Todo.id, added))
        found = session.connection().execute(
            locked(sa.select(*columns).where(*theirs).order_by(Todo.id))
        )
        for id, title, touched_at, task_id, scheduled_for in found.all():
            if self._is_touched_since(added[id].fields, touched_at):
                self._left.append(f"“{title}” is kept, since it has been changed.")
            elif task_id not in staying:
                going.append(id)
                continue
            kept.add((task_id, scheduled_for))
        # The record has no values of what was imported, and needs none of its going.
        imported = [id for id in going if "imported" in added[id].fields]
        self.has_erased_imports = bool(imported)
        with recording.suspended():
            store.erase(imported)
        store.erase([id for id in going if "imported" not in added[id].fields])
        return kept

    def _is_touched_since(self, recorded: dict[str, Any], touched_at: datetime | None) -> bool:
        """Returns whether a person has changed a to-do since the change added it."""
        if "imported" in recorded:
            # Any touch that came with its file was before the import.
            return touched_at is not None and touched_at >= self._change.at
        return bool(as_recorded(touched_at) != recorded.get("touched_at", [None, None])[1])

    def _put_back_runs(
        self, each_task: dict[int, TaskUndo], staying: set[int], made_one: set[Claim]
    ) -> None:
        erased = []
        for run in self._found(Run, "added"):
            is_live = run.status == "queued" or run.worker or run.task_id not in each_task
            if not (
                is_live or run.task_id in staying or (run.task_id, run.scheduled_for) in made_one
            ):
                each_task[run.task_id].note_erased(run)
                erased.append(run.id)
        bulk.delete(Run, erased)
        for run in self._found(Run, "changed"):
            if run.task_id in each_task:
                each_task[run.task_id].put_back_owed_turn(run)
            was_queued = self._record.before(run, ["status"]).get("status") == "queued"
            is_free = run.task_id not in staying and not count(
                Run, Run.task_id == run.task_id, QUEUED
            )
            if was_queued and is_free:
                run.status, run.reason = "queued", None

    def _take_back_the_rest(self, going: set[int]) -> None:
        for model in (Pause, HeldDay, Imported, ImportedRow):
            added = bulk.among(model.id, self._record.edits(model, "added"))
            is_free = model.task_id.is_(None) | bulk.among(model.task_id, going)
            session.execute(sa.delete(model).where(added, is_free))
        for each in self._found(TodoList, "added"):
            is_used = any(count(of, of.list_id == each.id, of.not_deleted()) for of in (Task, Todo))
            is_used = is_used or (is_shared(each) and not self._came_with_its_members(each))
            if is_used or self._record.changed_later(each):
                self._left.append(f"The list “{each.name}” is kept, since it is in use.")
            elif is_shared(each):
                self.emptied.append(each)
            else:
                session.delete(each)

    def _came_with_its_members(self, todo_list: TodoList) -> bool:
        """Whether an import made it as a shared list, and nobody has come into it since."""
        brought = bulk.among(Member.id, self._record.edits(Member, "added"))
        others = (Member.list_id == todo_list.id, Member.user_id.is_distinct_from(self._user.id))
        was_shared = self._record.edits(TodoList)[todo_list.id].user_id == todo_list.user_id
        return was_shared and not count(Member, *others, ~brought)

    def _found(self, model: type[Any], kind: str) -> list[Any]:
        these = bulk.among(model.id, self._record.edits(model, kind))
        query = visible(model, self._user, deleted_too=True).where(these).order_by(model.id)
        return list(session.scalars(locked(query))) if self._record.edits(model, kind) else []
