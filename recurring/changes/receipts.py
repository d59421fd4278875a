"""Remembers which of a browser's queued actions have arrived, so that each acts once."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.storage.model import Base

KEPT_FOR = timedelta(days=30)


class Receipt(Base):
    __tablename__ = "receipts"
    needs_no_access = True
    # No page shows receipts, so storing one does not raise the owner's revision.
    owner_columns = ()

    user_id: Mapped[int] = mapped_column(
        sa.ForeignKey(User.id, ondelete="CASCADE"), primary_key=True
    )
    key: Mapped[str] = mapped_column(primary_key=True)
    created_at: Mapped[datetime] = mapped_column(index=True)
    # What the action changed, for Undo. None if it changed nothing, or was taken back on its way.
    change_id: Mapped[int | None]
    # The to-do that it added, which later actions in the queue know only by this key.
    todo_id: Mapped[int | None]


def receipt_for(user: User, key: str) -> Receipt | None:
    """Returns an action's receipt. Lock the account first, or a copy of it may be on its way."""
    return session.get(Receipt, (user.id, key))


def forget_old_receipts(now: datetime) -> None:
    session.execute(sa.delete(Receipt).where(Receipt.created_at < now - KEPT_FOR))
