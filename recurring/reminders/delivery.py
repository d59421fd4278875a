"""The `deliveries` table, which is both the outbox and the log of what became of each message."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned, visible
from recurring.accounts.user import User
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS, partial_index
from recurring.storage.phrases import Worded
from recurring.wording import Phrase

KEPT_FOR = timedelta(days=30)
EVENTS_KEPT = 1000
ENDINGS = ("sent", "failed", "dropped")


class Delivery(Owned):
    """One message on one channel. Except for an event's, its text is composed at send time."""

    __tablename__ = "deliveries"
    needs_no_access = True
    __table_args__ = (
        # Prevents duplicate messages, even with concurrent workers, zone changes or clock jumps.
        sa.UniqueConstraint("channel_id", "occasion"),
        sa.Index(None, "user_id"),
        partial_index("ix_deliveries_due", "due_at", where="status = 'pending'"),
        partial_index("ix_deliveries_pending", "channel_id", where="status = 'pending'"),
        FRESH_IDS,
    )

    # These are not foreign keys, because the log outlives channels and to-dos. Invitations and
    # password resets have no channel.
    channel_id: Mapped[int | None]
    todo_id: Mapped[int | None]
    type: Mapped[str]
    occasion: Mapped[str | None]
    # Text that cannot be looked up at send time: an alert's title, or the name of whoever assigned
    # the to-do.
    said: Mapped[Worded | None]
    # Only for an alert about a job: its list then, or 0 for the Inbox, how it failed, and the last
    # lines of its output.
    job_list_id: Mapped[int | None]
    how: Mapped[Worded | None]
    output: Mapped[str | None]
    # For a merged reminder or alert, the id of the combined delivery that includes it.
    part_of: Mapped[int | None]

    # Only for an event: its `Event.about`, and its `Event.facts` as JSON. It has no `todo_id`, so
    # nothing that becomes of its to-do bears on it.
    about: Mapped[str | None]
    facts: Mapped[str | None]

    status: Mapped[str]
    # Why it was not sent. Each reason has a phrase with the code `undelivered.<reason>`.
    reason: Mapped[str | None]
    # A short description of the last attempt's result. It never contains secrets.
    result: Mapped[Worded | None]
    attempts: Mapped[int] = mapped_column(server_default="0")
    created_at: Mapped[datetime]
    due_at: Mapped[datetime]
    expires_at: Mapped[datetime | None]
    # When the current sender's lease ends. If that sender dies, another retries after this time.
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
    """Inserts deliveries in the caller's transaction, and returns their ids.

    Skips any row whose channel already has a delivery with the same `occasion`, the deduplication
    key (for example "summary 2026-03-09").
    """
    return [id for (id,) in bulk.insert_new(Delivery, rows, Delivery.id)]


def deliveries_to(user: User) -> sa.Select[Delivery]:
    whole = (Delivery.part_of.is_(None), Delivery.channel_id.is_not(None))
    return visible(Delivery, user).where(*whole).order_by(Delivery.id.desc())


def reminders_of(user: User, todo_id: int) -> list[Delivery]:
    """Returns a to-do's reminders, oldest first, with the combined delivery for any merged one."""
    its = (Delivery.user_id == user.id, Delivery.todo_id == todo_id, Delivery.type == "reminder")
    carrier = sa.case((Delivery.status == "merged", Delivery.part_of), else_=Delivery.id)
    found = sa.select(Delivery).where(Delivery.id.in_(sa.select(carrier).where(*its)))
    return list(session.scalars(found.order_by(Delivery.id)))


def forget_old_deliveries(now: datetime) -> None:
    is_old = (Delivery.created_at < now - KEPT_FOR, Delivery.status != "pending")
    session.execute(sa.delete(Delivery).where(*is_old))
    # One automation can end 43,000 runs in that time.
    place = sa.func.row_number().over(partition_by=Delivery.channel_id, order_by=Delivery.id.desc())
    is_an_ended_event = (Delivery.about.is_not(None), Delivery.status != "pending")
    events = sa.select(Delivery.id, place.label("place")).where(*is_an_ended_event).subquery()
    surplus = sa.select(events.c.id).where(events.c.place > EVENTS_KEPT)
    bulk.delete(Delivery, session.scalars(surplus).all())
