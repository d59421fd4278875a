"""The model of a payout."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.members import Member
from recurring.accounts.ownership import Owned
from recurring.accounts.reach import Reach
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
    # In hundredths. It is below zero only in what `carried_over` makes.
    points: Mapped[int]
    note: Mapped[str]
    paid_by: Mapped[str]
    created_at: Mapped[datetime]
    deleted_at: Mapped[datetime | None]

    @classmethod
    def not_deleted(cls) -> sa.ColumnElement[bool]:
        return cls.deleted_at.is_(None)

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        if reach.task_id is not None:
            return sa.false()
        condition = reach.has_list(row.list_id)
        if reach.member_id is not None:
            condition &= row.member_id == reach.member_id
        return condition


def carried_over(earned: int, now: datetime) -> dict[str, Any]:
    """Returns the columns that keep in a balance what was earned by to-dos that its list lacks.

    Deleted to-dos are left out of an export, and out of a list when it is first shared. If
    `earned` is below zero, it stands for payouts that an imported file lacks.
    """
    return {"points": -earned, "note": "", "paid_by": "", "created_at": now}
