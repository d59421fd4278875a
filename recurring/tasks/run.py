from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned
from recurring.db import FRESH_IDS, session
from recurring.tasks.task import Task

REASONS = {
    "outage": "The server was down at the time.",
    "absence": "You had not opened Recurring for over 7 days.",
    "travel": "Its time was passed over when your time zone changed.",
    "late": "A later one was already due when its turn came.",
    "still_open": "The last to-do was still open.",
    "by_owner": "You skipped it.",
    "error": "Its schedule could not be worked out.",
}


class Run(Owned):
    """What became of an occurrence, or of a stretch of them that did not run."""

    __tablename__ = "runs"
    __table_args__ = (
        sa.UniqueConstraint("task_id", "scheduled_for"),
        sa.Index(None, "user_id", "created_at"),
        FRESH_IDS,
    )

    task_id: Mapped[int] = mapped_column(sa.ForeignKey(Task.id, ondelete="CASCADE"))
    # None when the owner asked for it by hand.
    scheduled_for: Mapped[datetime | None]
    # The last occurrence of a skipped stretch.
    through: Mapped[datetime | None]
    status: Mapped[str]
    reason: Mapped[str | None]
    created_at: Mapped[datetime]
    started_at: Mapped[datetime | None]
    ended_at: Mapped[datetime | None]
    output: Mapped[str | None]

    @property
    def due_at(self) -> datetime:
        return self.scheduled_for or self.created_at

    @property
    def why(self) -> str | None:
        return REASONS[self.reason] if self.reason else None


DUE_AT = sa.func.coalesce(Run.scheduled_for, Run.created_at)


def runs_of(task: Task) -> sa.Select[Run]:
    return sa.select(Run).where(Run.task_id == task.id).order_by(DUE_AT.desc(), Run.id.desc())


def logged_since(task: Task, moment: datetime) -> set[datetime | None]:
    """The occurrences that have a run already, and so cannot be handled again."""
    if task.id is None:
        return set()
    logged = sa.select(Run.scheduled_for).where(Run.task_id == task.id, Run.scheduled_for >= moment)
    return set(session.scalars(logged))
