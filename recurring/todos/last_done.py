"""Finds the to-do of a task that was done last."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.todos.todo import Todo

# Only so many of the latest occurrences are compared, so that an old task costs no more.
_COMPARED = 20


class Closing(NamedTuple):
    """When a to-do was closed, who closed it, and the member whom it counts for."""

    at: datetime
    by: str | None
    credited_id: int | None


def done_last(user: User, task_id: int) -> Closing | None:
    done = sa.select(Todo.closed_at, Todo.closed_by, Todo.credited_id).where(
        Todo.task_id == task_id,
        Todo.state == "done",
        Todo.closed_at.is_not(None),
        Todo.not_deleted(),
        visible_to(Todo, user.id),
    )
    scheduled = done.where(Todo.scheduled_for.is_not(None)).order_by(Todo.scheduled_for.desc())
    extras = done.where(Todo.scheduled_for.is_(None)).order_by(Todo.id.desc())
    found = [row for each in (scheduled, extras) for row in session.execute(each.limit(_COMPARED))]
    return max(map(Closing._make, found), key=lambda each: each.at, default=None)
