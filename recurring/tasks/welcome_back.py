"""The note that greets an owner who is back from an absence or a vacation."""

from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import owned
from recurring.accounts.user import User
from recurring.db import session
from recurring.tasks.run import Run
from recurring.todos.todo import Todo

_NOTE_LASTS = timedelta(days=7)


class WelcomeBack(NamedTuple):
    added: int
    titles: list[str]
    """Of the first few that were added."""
    tasks_skipped: int


def welcome_back(user: User, now: datetime) -> WelcomeBack | None:
    """Asks the database nothing, unless the owner is just back and has not dismissed the note."""
    vacation = user.vacation()
    returns = [user.returned_at, vacation.end if vacation else None]
    back = max((each for each in returns if each and each <= now), default=None)
    if back is None or back < max(user.welcomed_at or user.created_at, now - _NOTE_LASTS):
        return None
    late = (Run.user_id == user.id, Run.created_at >= back, Run.due_at < back)
    added = owned(Todo, user).where(
        Todo.is_open(), Todo.created_at >= back, Todo.scheduled_for < back
    )
    titles = list(session.scalars(added.with_only_columns(Todo.title).order_by(Todo.id)))
    away = (Run.status == "skipped", Run.reason.in_(("absence", "vacation")))
    skipped = session.scalar(sa.select(sa.func.count(Run.task_id.distinct())).where(*late, *away))
    return WelcomeBack(len(titles), titles[:3], skipped or 0) if titles or skipped else None
