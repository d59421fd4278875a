"""Putting the outbox right after the clock has gone back."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.reminders.delivery import PENDING, Delivery
from recurring.reminders.waiting import TOO_LATE
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.todos.todo import Todo


def take_back(now: datetime) -> None:
    """Erases what only the wrong time caused, so that it can be posted at the right one.

    All else stays. So does one that has been tried: it may have arrived, and must keep its id.
    """
    untried = (Delivery.created_at > now, Delivery.attempts == 0, Delivery.part_of.is_(None))
    session.execute(sa.delete(Delivery).where(*untried, _is_too_soon(now)))
    _revive(now)
    session.execute(sa.update(Delivery).where(PENDING, Delivery.due_at > now).values(due_at=now))


def _revive(now: datetime) -> None:
    """Those that were dropped as too late, and are not. Each rejoins its message, if it can."""
    too_late, revived = Delivery.reason == "too_late", sa.update(Delivery).values(reason=None)
    in_time = (too_late, Delivery.expires_at >= now)
    carriers = session.scalars(sa.select(Delivery.part_of).where(*in_time).distinct()).all()
    carries = bulk.among(Delivery.id, filter(None, carriers))
    session.execute(revived.where(carries, too_late).values(status="pending"))
    waiting = session.scalars(sa.select(Delivery.id).where(carries, PENDING)).all()
    session.execute(
        revived.where(*in_time, bulk.among(Delivery.part_of, waiting)).values(status="merged")
    )
    session.execute(revived.where(*in_time).values(status="pending", part_of=None))


def _is_too_soon(now: datetime) -> sa.ColumnElement[bool]:
    next_summary = sa.select(sa.literal("summary ") + sa.cast(Channel.summary_day, sa.Text))
    next_summary = next_summary.where(Channel.id == Delivery.channel_id)
    has_no_notice = ~sa.exists().where(Todo.id == Delivery.todo_id, Todo.not_deleted())
    return sa.or_(
        (Delivery.type == "reminder") & (Delivery.expires_at > now + TOO_LATE),
        (Delivery.type == "summary") & (Delivery.occasion >= next_summary.scalar_subquery()),
        (Delivery.type == "alert") & has_no_notice,
    )
