"""The outbox, which is also the log of what became of each message."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned, visible
from recurring.accounts.user import User
from recurring.storage import bulk
from recurring.storage.db import FRESH_IDS, partial_index, session

KEPT_FOR = timedelta(days=30)
ENDINGS = ("sent", "failed", "dropped")
REASONS = {
    "closed": "The to-do was closed or deleted by then.",
    "moved": "The to-do was moved or snoozed by then.",
    "reassigned": "The to-do was given to someone else by then.",
    "superseded": "A later message about the same to-do took its place.",
    "too_late": "It was held up until it was of no use.",
    "removed": "Its channel was removed.",
    "suspended": "Its channel was on hold, or its account was disabled.",
    "gone": "The push service no longer knows that browser.",
    "timeout": "No answer came in time.",
    "private_address": "The URL leads to a private address.",
    "refused": "The receiver refused it.",
    "error": "It could not be delivered.",
}


class Delivery(Owned):
    """A message on one channel. Its text is written as it is sent, from how things stand then."""

    __tablename__ = "deliveries"
    __table_args__ = (
        # Nothing is told twice, whatever workers, travel or the clock do.
        sa.UniqueConstraint("channel_id", "occasion"),
        sa.Index(None, "user_id"),
        partial_index("ix_deliveries_due", "due_at", where="status = 'pending'"),
        partial_index("ix_deliveries_pending", "channel_id", where="status = 'pending'"),
        FRESH_IDS,
    )

    # No foreign keys: the log outlasts both. An invitation and a password reset have no channel.
    channel_id: Mapped[int | None]
    todo_id: Mapped[int | None]
    type: Mapped[str]
    occasion: Mapped[str | None]
    # What cannot be looked up later: an alert's words, or an invited address.
    said: Mapped[str | None]
    # With the status "merged", the delivery that carries it among others.
    part_of: Mapped[int | None]

    status: Mapped[str]
    reason: Mapped[str | None]
    # A few words on the last attempt, which hold nothing secret.
    result: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(server_default="0")
    created_at: Mapped[datetime]
    due_at: Mapped[datetime]
    expires_at: Mapped[datetime | None]
    # A sender has it until then. If that one dies, another sends it again.
    sending_until: Mapped[datetime | None]
    tried_at: Mapped[datetime | None]

    @property
    def why(self) -> str | None:
        return self.reason and in_words(self.reason, self.result)


def in_words(reason: str, result: str | None) -> str:
    return f"{REASONS[reason][:-1]} ({result})." if result else REASONS[reason]


# A literal, so that the planner can see that the partial indexes apply.
PENDING = Delivery.status == sa.literal_column("'pending'")


def new_delivery(
    type: str, user_id: int, channel_id: int | None, now: datetime, **more: Any
) -> dict[str, Any]:
    return {
        "user_id": user_id,
        "channel_id": channel_id,
        "type": type,
        "todo_id": None,
        "occasion": None,
        "said": None,
        "status": "pending",
        "reason": None,
        "created_at": now,
        "due_at": now,
        "expires_at": None,
        **more,
    }


def post(rows: Sequence[dict[str, Any]]) -> list[int]:
    """Within the caller's transaction. It passes over an occasion that has been told."""
    return [id for (id,) in bulk.insert_new(Delivery, rows, Delivery.id)]


def deliveries_to(user: User) -> sa.Select[Delivery]:
    whole = (Delivery.part_of.is_(None), Delivery.channel_id.is_not(None))
    return visible(Delivery, user).where(*whole).order_by(Delivery.id.desc())


def reminders_of(user: User, todo_id: int) -> list[Delivery]:
    """Oldest first. One that was merged is given as the delivery that carried it."""
    its = (Delivery.user_id == user.id, Delivery.todo_id == todo_id, Delivery.type == "reminder")
    carriers = sa.select(
        sa.case((Delivery.status == "merged", Delivery.part_of), else_=Delivery.id)
    )
    found = sa.select(Delivery).where(Delivery.id.in_(carriers.where(*its)))
    return list(session.scalars(found.order_by(Delivery.id)))


def forget_old_deliveries(now: datetime) -> None:
    is_old = (Delivery.created_at < now - KEPT_FOR, Delivery.status != "pending")
    session.execute(sa.delete(Delivery).where(*is_old))
