"""The note that greets an owner who is back from an absence or a vacation."""

from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Vacation
from recurring.accounts.members import Member
from recurring.accounts.ownership import owned_by, visible_to
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.storage.expressions import one_of
from recurring.tasks.run import Run
from recurring.todos.todo import Todo

_NOTE_LASTS = timedelta(days=7)


class WelcomeBack(NamedTuple):
    added: int
    titles: list[str]
    """The titles of the to-dos that were added, each once."""
    tasks_skipped: int
    shown_until: datetime | None = None


def welcome_back(user: User, now: datetime) -> WelcomeBack | None:
    """Returns the note for a user who has just returned, or else None without running a query."""
    away = _time_away(user, now)
    if away is None:
        return None
    titles = _titles_of_arrivals(user, away)
    late = (owned_by(Run, user), Run.created_at >= away.start, Run.due_at < away.end)
    let_go = (Run.status == "skipped", Run.reason.in_(("absence", "vacation")))
    tasks = sa.select(sa.func.count(Run.task_id.distinct()))
    skipped = session.scalar(tasks.where(*late, *let_go)) or 0
    if not (titles or skipped):
        return None
    return WelcomeBack(len(titles), list(dict.fromkeys(titles)), skipped, away.end + _NOTE_LASTS)


def _time_away(user: User, now: datetime) -> Vacation | None:
    """Returns the period that the note covers, or None if no note is due.

    This is the latest time away, extended back over each earlier one whose note was still showing
    when the next began.
    """
    if user.calendar.vacation_at(now):
        return None
    times = list(user.calendar.times_away())
    if user.returned_at:
        times.append(Vacation(user.left_at or user.returned_at, user.returned_at))
    dismissed_at = user.welcomed_at or user.created_at
    over = [each for each in times if dismissed_at <= each.end <= now]
    over.sort(key=lambda each: each.end, reverse=True)
    if not over or over[0].end < now - _NOTE_LASTS:
        return None
    start = over[0].start
    for earlier in over[1:]:
        if earlier.end >= start - _NOTE_LASTS:
            start = min(start, earlier.start)
    return Vacation(start, over[0].end)


def _titles_of_arrivals(user: User, away: Vacation) -> list[str]:
    """Returns the titles of repeats that came due during `away` and were still open at its end."""
    came_due = (Todo.created_at >= away.start) | (Todo.scheduled_for >= away.start)
    theirs = sa.select(Todo.id).where(visible_to(Todo, user.id), Todo.not_deleted()).correlate(None)
    closed_since = (Todo.state.in_(("done", "skipped")), Todo.closed_at > away.end)
    # Each half of the union has an index. With OR, the whole history would be read.
    waiting = sa.union_all(theirs.where(Todo.is_open()), theirs.where(*closed_since))
    is_anothers = sa.exists().where(Member.id == Todo.assignee_id, Member.user_id != user.id)
    titles = sa.select(Todo.title).where(
        one_of(Todo.id, waiting.scalar_subquery()),
        came_due,
        Todo.scheduled_for < away.end,
        ~is_anothers,
        ~Todo.flexible,
    )
    return list(session.scalars(titles.order_by(Todo.id)))
