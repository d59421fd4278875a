"""Undo's work on the runs and the other history that a change wrote for tasks."""

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.changes.reversal import Reversal
from recurring.storage import bulk
from recurring.storage.db import count, session
from recurring.storage.many_ids import among
from recurring.tasks.history import HeldDay
from recurring.tasks.pauses import Pause
from recurring.tasks.run import QUEUED, Run
from recurring.todos.imported import Imported, ImportedRow
from recurring.verbs.undo.added_todos import OccurrenceId
from recurring.verbs.undo.reach import rows_written
from recurring.verbs.undo.tasks import TaskUndo


class RunsUndo:
    """Reverses what a change wrote in tasks' history, except for that of the `staying` tasks."""

    def __init__(
        self, user: User, reversal: Reversal, task_undos: dict[int, TaskUndo], staying: set[int]
    ) -> None:
        self._user = user
        self._reversal = reversal
        self._task_undos = task_undos
        self._staying = staying

    def erase_added(self, with_kept_todos: set[OccurrenceId]) -> None:
        """Erases the runs that the change added, so that their occurrences can arrive again."""
        erased = []
        for run in rows_written(self._user, self._reversal, Run, "added"):
            # Keep a run that is queued or that a worker has taken: its action may happen, or may
            # already have happened.
            if run.status == "queued" or run.worker:
                continue
            if run.task_id not in self._task_undos or run.task_id in self._staying:
                continue
            # Its to-do remains, so its occurrence has to stay handled.
            if (run.task_id, run.scheduled_for) in with_kept_todos:
                continue
            self._task_undos[run.task_id].timing.note_erased(run)
            erased.append(run.id)
        bulk.delete(Run, erased)

    def put_back_changed(self) -> None:
        """Restores runs' `owes_turn`, and requeues the runs that the change took off the queue."""
        for run in rows_written(self._user, self._reversal, Run, "changed"):
            if run.task_id in self._task_undos:
                self._task_undos[run.task_id].timing.put_back_owed_turn(run)
            was_queued = self._reversal.before(run, ["status"]).get("status") == "queued"
            if not was_queued or run.task_id in self._staying:
                continue
            # A task has only one run in the queue.
            if not count(Run, Run.task_id == run.task_id, QUEUED):
                run.status = "queued"
                run.reason = None

    def erase_added_bookkeeping(self) -> None:
        """Erases the pauses, held days and notes of imports that the change added."""
        undone_task_ids = self._task_undos.keys() - self._staying
        for model in (Pause, HeldDay, Imported, ImportedRow):
            added = among(model.id, self._reversal.edits(model, "added"))
            can_go = model.task_id.is_(None) | among(model.task_id, undone_task_ids)
            session.execute(sa.delete(model).where(added, can_go))
