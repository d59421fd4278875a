"""Repairs the outbox after the system clock has jumped back."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.channel import Channel
from recurring.reminders.delivery import PENDING, Delivery
from recurring.reminders.waiting import TOO_LATE
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.todos.todo import Todo


def repair_outbox(now: datetime) -> None:
    """Deletes deliveries queued only because the clock was ahead, so they can be queued on time.

    Other deliveries are kept. So is any that was already attempted, since it may have arrived and a
    retry must use the same id.
    """
    untried = (Delivery.created_at > now, Delivery.attempts == 0, Delivery.part_of.is_(None))
    session.execute(sa.delete(Delivery).where(*untried, _is_too_soon(now)))
    _revive(now)
    session.execute(sa.update(Delivery).where(PENDING, Delivery.due_at > now).values(due_at=now))


def _revive(now: datetime) -> None:
    """Requeues deliveries that were dropped as "too_late" only because the clock was ahead."""
    too_late = Delivery.reason == "too_late"
    in_time = (too_late, Delivery.expires_at >= now)
    revived = sa.update(Delivery).values(reason=None)
    # A merged reminder rejoins its combined delivery, if that has not been sent.
    carrier_ids = session.scalars(sa.select(Delivery.part_of).where(*in_time).distinct()).all()
    is_carrier = among(Delivery.id, filter(None, carrier_ids))
    session.execute(revived.where(is_carrier, too_late).values(status="pending"))
    unsent = session.scalars(sa.select(Delivery.id).where(is_carrier, PENDING)).all()
    can_rejoin = among(Delivery.part_of, unsent)
    session.execute(revived.where(*in_time, can_rejoin).values(status="merged"))
    # The remaining deliveries are sent individually.
    session.execute(revived.where(*in_time).values(status="pending", part_of=None))


def _is_too_soon(now: datetime) -> sa.ColumnElement[bool]:
    """Returns a condition for deliveries whose trigger is still in the future at `now`."""
    next_summary = sa.select(sa.literal("summary ") + sa.cast(Channel.summary_day, sa.Text))
    next_summary = next_summary.where(Channel.id == Delivery.channel_id)
    has_no_notice = ~sa.exists().where(Todo.id == Delivery.todo_id, Todo.not_deleted())
    is_about_a_way_in = Delivery.todo_id.is_(None) & Delivery.said.is_not(None)
    return sa.or_(
        (Delivery.type == "reminder") & (Delivery.expires_at > now + TOO_LATE),
        (Delivery.type == "summary") & (Delivery.occasion >= next_summary.scalar_subquery()),
        (Delivery.type == "alert") & has_no_notice & ~is_about_a_way_in,
    )
