"""Undoes a change to tasks, in two steps.

First `task_fields.py` restores each task's columns. Once the to-dos and runs are restored too,
`finish_tasks` has the newer to-dos follow those columns, and `task_timing.py` reschedules the task.
"""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.user import User
from recurring.changes.record import Change
from recurring.changes.reversal import Reversal
from recurring.engine.next_run import NextRuns
from recurring.engine.waiting_runs import drop_waiting
from recurring.engine.withdrawing import erase_with_their_runs
from recurring.occurrences.making import Text
from recurring.occurrences.redating import Offsets, follow_offsets
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.verbs.following import Inherited, copy_to_open_todos
from recurring.verbs.undo.task_fields import TaskFieldsUndo
from recurring.verbs.undo.task_timing import TaskTimingUndo
from recurring.verbs.undo.turns import give_out_missed_turns


class TaskUndo:
    """The reversal of what one change did to one task. Create it before restoring the task."""

    def __init__(
        self,
        user: User,
        task: Task,
        change: Change,
        reversal: Reversal,
        now: datetime,
        old_calendar: Calendar,
    ) -> None:
        self.task = task
        self.is_new = reversal.added(task)
        self.fields = TaskFieldsUndo(user, task, reversal, now)
        self.timing = TaskTimingUndo(user, task, change, reversal, now, old_calendar)
        self._changed_at = change.at
        self._now = now

        # "Old" is how things stood just before the Undo.
        has_new_text = bool(reversal.fields(task).keys() & Text._fields)
        self._old_inherited = Inherited.of(task, with_text=has_new_text)
        self._old_offsets = Offsets.of(task)

    def finish(self, next_runs: NextRuns) -> None:
        """Brings the task's to-dos, records and next run into line with its restored columns."""
        task = self.task
        now = self._now
        restored = self.fields.restored
        # Older to-dos are restored from the change's edits. To-dos that arrived after the change
        # have no such edits, so copy the restored fields to them.
        copy_to_open_todos(task, self._old_inherited, now, Todo.created_at > self._changed_at)
        if "list_id" in restored and task.turns:
            give_out_missed_turns(task, self._changed_at, now)
        follow_offsets(task, self._old_offsets, now)
        self.timing.reschedule(next_runs, restored)
        _drop_unwanted_run(task, restored, now)


def finish_tasks(undos: Sequence[TaskUndo], now: datetime) -> None:
    """Finishes each task's Undo. The tasks of one owner share their queries."""
    _erase_untouched_todos([undo.task.id for undo in undos if undo.is_new and undo.task.deleted_at])
    by_owner = NextRuns.by_owner([undo.task for undo in undos], now)
    for owner_id, next_runs in by_owner.items():
        with next_runs.batching():
            for undo in undos:
                if undo.task.user_id == owner_id:
                    undo.finish(next_runs)


def _erase_untouched_todos(task_ids: list[int]) -> None:
    """Erases these tasks' open to-dos, except those that a person has changed."""
    if not task_ids:
        return
    untouched = sa.select(Todo.id).where(
        Todo.is_open(), Todo.touched_at.is_(None), among(Todo.task_id, task_ids)
    )
    erase_with_their_runs(session.scalars(untouched).all())


def _drop_unwanted_run(task: Task, restored: set[str], now: datetime) -> None:
    """Drops the queued run if the task is now deleted, halted or no longer an automation."""
    if "automation" in restored and task.kind != "automation":
        drop_waiting("changed", now, Run.task_id == task.id)
    if not task.automation:
        return
    if task.deleted_at:
        drop_waiting("deleted", now, Run.task_id == task.id)
    elif task.is_halted and "state" in restored:
        drop_waiting(task.state, now, Run.task_id == task.id)
