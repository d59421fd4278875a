"""The note that greets an owner who is back from an absence or a vacation."""

from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Vacation
from recurring.accounts.ownership import owned_by
from recurring.accounts.user import User
from recurring.storage.db import session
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
    since = max(user.welcomed_at or user.created_at, now - _NOTE_LASTS)
    times_away = list(user.calendar.times_away())
    if user.returned_at:
        times_away.append(Vacation(user.left_at or user.returned_at, user.returned_at))
    over = [each for each in times_away if since <= each.end <= now]
    if not over:
        return None
    left = min(each.start for each in over)
    back = max(each.end for each in over)
    late = (owned_by(Run, user), Run.created_at >= left, Run.due_at < back)
    added = sa.select(Todo).where(
        owned_by(Todo, user), Todo.is_open(), Todo.created_at >= left, Todo.scheduled_for < back
    )
    titles = list(session.scalars(added.with_only_columns(Todo.title).order_by(Todo.id)))
    away = (Run.status == "skipped", Run.reason.in_(("absence", "vacation")))
    skipped = session.scalar(sa.select(sa.func.count(Run.task_id.distinct())).where(*late, *away))
    return WelcomeBack(len(titles), titles[:3], skipped or 0) if titles or skipped else None
