"""The schedules that a task has had, as the record of changes shows them."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from recurring.accounts.user import User
from recurring.changes.record import changed_one_of, edits_of
from recurring.schedule import Schedule, ScheduleError, stored
from recurring.storage.db import session
from recurring.tasks.task import Task


class PastSchedule(NamedTuple):
    schedule: Schedule
    set_at: datetime


def past_schedules(user: User, task: Task) -> list[PastSchedule]:
    """Returns the task's earlier schedules that the user may know of, oldest first."""
    found = []
    set_at = task.created_at
    for edit in reversed(session.scalars(edits_of(user, task)).all()):
        replaced, _ = edit.fields.get("schedule", (None, None))
        if not replaced:
            continue
        # A schedule may have been replaced because it could not be worked out.
        with suppress(ScheduleError):
            found.append(PastSchedule(stored(replaced), set_at))
        set_at = edit.at
    return found


def schedules_in_force(user: User, task: Task) -> list[PastSchedule]:
    """Returns the present schedule and then those before it, less any that was undone.

    They stop short of the task's beginning if it was imported, if the user may not know of a
    change, or if a schedule cannot be worked out.
    """
    edits = edits_of(user, task).where(changed_one_of("schedule_set_at"))
    text = task.schedule
    set_at = task.schedule_set_at
    found = []
    with suppress(ScheduleError):
        found.append(PastSchedule(stored(text), set_at))
        for edit in session.scalars(edits).all():
            before, after = edit.fields.get("schedule_set_at", (None, None))
            if not (before and after) or datetime.fromisoformat(after) != set_at:
                continue
            # Undo puts the earlier time back, which leads past the change that it undid.
            if datetime.fromisoformat(before) > set_at:
                continue
            text = edit.fields.get("schedule", [text])[0]
            set_at = datetime.fromisoformat(before)
            found.append(PastSchedule(stored(text), set_at))
    return found
