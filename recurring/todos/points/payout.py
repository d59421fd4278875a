"""The model of a payout."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.members import Member
from recurring.accounts.ownership import Owned
from recurring.storage.model import FRESH_IDS
from recurring.todos.lists import TodoList


class Payout(Owned):
    """Points that a member has been paid, and so no longer has. It belongs to its list's owner."""

    __tablename__ = "payouts"
    __table_args__ = (
        sa.Index(None, "member_id"),
        sa.Index(None, "list_id"),
        sa.Index(None, "user_id"),
        FRESH_IDS,
    )
    recorded = ("member_id", "points", "note", "deleted_at")
    # The activity says whose payout was taken back, and how much it was.
    recorded_together = frozenset(("member_id", "points", "deleted_at"))
    shareable = True

    list_id: Mapped[int] = mapped_column(sa.ForeignKey(TodoList.id, ondelete="CASCADE"))
    member_id: Mapped[int] = mapped_column(sa.ForeignKey(Member.id, ondelete="CASCADE"))
    # In hundredths. It is below zero only where an import has carried over what was earned by
    # deleted to-dos, which an export leaves out.
    points: Mapped[int]
    note: Mapped[str]
    paid_by: Mapped[str]
    created_at: Mapped[datetime]
    deleted_at: Mapped[datetime | None]

    @classmethod
    def not_deleted(cls) -> sa.ColumnElement[bool]:
        return cls.deleted_at.is_(None)
