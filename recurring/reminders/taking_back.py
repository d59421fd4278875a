"""Putting the outbox right after the clock has gone back."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.db import session
from recurring.reminders.delivery import PENDING, Delivery
from recurring.reminders.waiting import TOO_LATE
from recurring.todos.todo import Todo


def take_back(now: datetime) -> None:
    """Erases what only the wrong time caused, so that it can be posted at the right one.

    All else stays. So does one that has been tried: it may have arrived, and must keep its id.
    """
    alone = Delivery.part_of.is_(None)
    untried = (Delivery.created_at > now, Delivery.attempts == 0, alone)
    session.execute(sa.delete(Delivery).where(*untried, _is_too_soon(now)))
    in_time = (Delivery.reason == "too_late", Delivery.expires_at >= now, alone)
    session.execute(sa.update(Delivery).where(*in_time).values(status="pending", reason=None))
    session.execute(sa.update(Delivery).where(PENDING).values(due_at=now))


def _is_too_soon(now: datetime) -> sa.ColumnElement[bool]:
    next_summary = sa.select(sa.literal("summary ") + sa.cast(Channel.summary_day, sa.Text))
    next_summary = next_summary.where(Channel.id == Delivery.channel_id)
    has_no_notice = ~sa.exists().where(Todo.id == Delivery.todo_id, Todo.kept())
    return sa.or_(
        (Delivery.type == "reminder") & (Delivery.expires_at > now + TOO_LATE),
        (Delivery.type == "summary") & (Delivery.occasion >= next_summary.scalar_subquery()),
        (Delivery.type == "alert") & has_no_notice,
    )
