"""The schedules that a task has had, as the record of changes shows them."""

from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from recurring.accounts.user import User
from recurring.changes.record import edits_of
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
