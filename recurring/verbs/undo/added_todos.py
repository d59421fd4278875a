"""Undo's work on the to-dos that a change added."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.changes.differences import as_recorded
from recurring.changes.record import Change
from recurring.changes.reversal import Reversal
from recurring.engine.followers.triggering import Completion
from recurring.i18n import _
from recurring.occurrences.triggers import Cause
from recurring.reminders.events.todos import note_taking_back
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.todos import store
from recurring.todos.checklist.searching import has_had_a_value
from recurring.todos.todo import Todo

OccurrenceId = tuple[int | None, datetime | None]
"""Identifies an occurrence: its task's id and its `scheduled_for`."""


class AddedTodosUndo:
    """Erases the to-dos that a change added, unless a person has changed them since."""

    def __init__(self, user: User, change: Change, reversal: Reversal) -> None:
        self._user = user
        self._change = change
        self._reversal = reversal
        self.kept: set[OccurrenceId] = set()
        """The occurrences of the added to-dos that were not erased."""
        self.with_readings: list[int] = []
        """The ids of those that were kept only because a reading is never erased."""
        self.erased_completions: list[Completion] = []
        """One for each task's to-do that was erased although it was done."""
        self.has_erased_imports = False
        """Whether imported to-dos were erased. That leaves no edits, but counts as undoing."""

    def erase(self, staying: set[int]) -> list[str]:
        """Erases the to-dos, except those of the `staying` tasks.

        Returns a sentence for each that is kept because it has been changed or has a reading.
        """
        added = self._reversal.edits(Todo, "added")
        left = []
        going: list[int] = []
        query = (
            sa.select(Todo.id, Todo.title, Todo.touched_at, Todo.task_id, Todo.scheduled_for)
            .add_columns(
                sa.case((Todo.state == "done", Todo.closed_at)), has_had_a_value(Todo.checklist)
            )
            .where(visible_to(Todo, self._user.id), among(Todo.id, added))
            .order_by(Todo.id)
        )
        rows = session.connection().execute(locked(query)).all()
        for id, title, touched_at, task_id, scheduled_for, done_at, has_reading in rows:
            if self._is_touched_since(added[id].fields, touched_at):
                left.append(_("“{title}” is kept, since it has been changed.", title=title))
                self.kept.add((task_id, scheduled_for))
            elif task_id and has_reading and "imported" not in added[id].fields:
                said = _("“{title}” is kept, with its reading as an earlier value.", title=title)
                left.append(said)
                self.with_readings.append(id)
                self.kept.add((task_id, scheduled_for))
            elif task_id in staying:
                self.kept.add((task_id, scheduled_for))
            else:
                going.append(id)
                if task_id and done_at:
                    cause = Cause(task_id, failed=False)
                    self.erased_completions.append(Completion(cause, done_at, None, id))
        # Imported to-dos were recorded without their values, so do not record their erasure either.
        imported = [id for id in going if "imported" in added[id].fields]
        self.has_erased_imports = bool(imported)
        done_ids = {each.todo_id for each in self.erased_completions if each.todo_id}
        note_taking_back(done_ids.difference(imported))
        with recording.suspended():
            store.erase(imported)
        store.erase([id for id in going if "imported" not in added[id].fields])
        return left

    def _is_touched_since(self, recorded: dict[str, Any], touched_at: datetime | None) -> bool:
        """Returns whether a person has changed a to-do since the change added it."""
        if "imported" in recorded:
            # A `touched_at` that came from the imported file is earlier than the import.
            return touched_at is not None and touched_at >= self._change.at
        touched_then = recorded.get("touched_at", [None, None])[1]
        return bool(as_recorded(touched_at) != touched_then)
