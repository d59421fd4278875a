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
from recurring.storage.phrases import Worded
from recurring.wording import Phrase

KEPT_FOR = timedelta(days=30)
ENDINGS = ("sent", "failed", "dropped")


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
    # What cannot be looked up later: an alert's title, who gave a to-do, or an invited address.
    said: Mapped[Worded | None]
    # With the status "merged", the delivery that carries it among others.
    part_of: Mapped[int | None]

    status: Mapped[str]
    # Why it was not sent. Each has an `undelivered` phrase.
    reason: Mapped[str | None]
    # A few words on the last attempt, which hold nothing secret.
    result: Mapped[Worded | None]
    attempts: Mapped[int] = mapped_column(server_default="0")
    created_at: Mapped[datetime]
    due_at: Mapped[datetime]
    expires_at: Mapped[datetime | None]
    # A sender has it until then. If that one dies, another sends it again.
    sending_until: Mapped[datetime | None]
    tried_at: Mapped[datetime | None]

    @property
    def why(self) -> str | None:
        return self.reason and why_undelivered(self.reason, self.result)


def why_undelivered(reason: str, result: str | None) -> Phrase:
    in_words = Phrase(f"undelivered.{reason}")
    if result:
        return Phrase("delivery.why_with_result", reason=in_words, result=result)
    return Phrase("delivery.why", reason=in_words)


# A literal, so that the planner can see that the partial indexes apply.
PENDING = Delivery.status == sa.literal_column("'pending'")


def new_delivery(
    type: str,
    user_id: int,
    channel_id: int | None,
    now: datetime,
    todo_id: int | None = None,
    **more: Any,
) -> dict[str, Any]:
    """Returns the columns of a pending delivery, for `post`."""
    return {
        "user_id": user_id,
        "channel_id": channel_id,
        "type": type,
        "todo_id": todo_id,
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
    """Adds deliveries in the caller's transaction, and returns their ids.

    It leaves out any whose occasion its channel has been told of already.
    """
    return [id for (id,) in bulk.insert_new(Delivery, rows, Delivery.id)]


def deliveries_to(user: User) -> sa.Select[Delivery]:
    whole = (Delivery.part_of.is_(None), Delivery.channel_id.is_not(None))
    return visible(Delivery, user).where(*whole).order_by(Delivery.id.desc())


def reminders_of(user: User, todo_id: int) -> list[Delivery]:
    """Returns a to-do's reminders, oldest first. For a merged one, it gives what carried it."""
    its = (Delivery.user_id == user.id, Delivery.todo_id == todo_id, Delivery.type == "reminder")
    carrier = sa.case((Delivery.status == "merged", Delivery.part_of), else_=Delivery.id)
    found = sa.select(Delivery).where(Delivery.id.in_(sa.select(carrier).where(*its)))
    return list(session.scalars(found.order_by(Delivery.id)))


def forget_old_deliveries(now: datetime) -> None:
    is_old = (Delivery.created_at < now - KEPT_FOR, Delivery.status != "pending")
    session.execute(sa.delete(Delivery).where(*is_old))
