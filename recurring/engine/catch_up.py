"""What an account's own requests do: they keep it active, and catch up its to-do tasks."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.ownership import hold
from recurring.accounts.user import User
from recurring.db import session
from recurring.engine import batch
from recurring.engine.outages import read_clock_state
from recurring.tasks.task import Task

# Spares most requests a write.
_SEEN_PRECISION = timedelta(seconds=10)
_ADDS_TODOS = Task.automation.is_(False)
_ANY_DUE = sa.select(
    sa.exists().where(
        Task.user_id == sa.bindparam("user"), Task.wake_at <= sa.bindparam("now"), _ADDS_TODOS
    )
)


def record_visit(user: User, now: datetime) -> None:
    """Commits. An inactive account wakes, and is caught up."""
    if abs(now - user.last_seen_at) < _SEEN_PRECISION:
        return
    hold(user)
    returning = user.is_inactive(now)
    user.last_seen_at = now
    if returning:
        user.returned_at = now
        # In the same commit, so that ticks finish the job if this process dies.
        session.execute(
            sa.update(Task).where(Task.user_id == user.id, Task.dormant).values(dormant=False)
        )
    session.commit()
    if returning:
        catch_up_account(user, now)


def catch_up_account(user: User, now: datetime) -> None:
    """Commits. Makes the account's list right even with every worker down."""
    if user.is_inactive(now):
        return
    # Looks before it locks, since nearly always nothing is due.
    while session.connection().scalar(_ANY_DUE, {"user": user.id, "now": now}):
        handle_due(user, now, _ADDS_TODOS)
        session.commit()


def handle_all_due(user: User, now: datetime, vacation_ends: datetime | None = None) -> None:
    """Within the caller's transaction, ahead of a change that must not reach back in time."""
    while not user.is_inactive(now) and handle_due(user, now, _ADDS_TODOS, vacation_ends):
        pass


def handle_due(
    user: User, now: datetime, which: sa.ColumnElement[bool], vacation_ends: datetime | None = None
) -> bool:
    """Handles a batch of the account's due tasks, waiting for any that a tick holds."""
    hold(user)
    tasks = batch.claim(now, Task.user_id == user.id, which, skip_held=False)
    if tasks:
        batch.handle(tasks, now, read_clock_state().outage_end(now), vacation_ends)
    return bool(tasks)
