from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned
from recurring.db import FRESH_IDS, Wall, partial_index
from recurring.schedule import Occurrence
from recurring.tasks.action import TODO, Action

MISSED = ("latest", "all", "skip")
IF_OPEN = ("add", "replace", "wait")
# Spelled as in the partial index, which SQLite uses only on an exact match.
AWAKE: sa.ColumnElement[bool] = sa.literal_column("NOT dormant")


class Task(Owned):
    __tablename__ = "tasks"
    __table_args__ = (
        # Paused, stopped, finished and deleted tasks have no next run, so ticks never meet them.
        partial_index(
            "ix_tasks_due", "next_run_at", "id", where="next_run_at IS NOT NULL AND NOT dormant"
        ),
        sa.Index(None, "user_id"),
        FRESH_IDS,
    )

    title: Mapped[str]
    notes: Mapped[str] = mapped_column(default="")
    schedule: Mapped[str]
    schedule_set_at: Mapped[datetime]
    # One line each; empty if cron cannot say the schedule.
    cron: Mapped[str]
    # None follows the account.
    zone: Mapped[str | None]
    missed: Mapped[str] = mapped_column(default="latest")
    if_open: Mapped[str] = mapped_column(default="add")
    essential: Mapped[bool] = mapped_column(default=False)
    # Repeats the action's type, so that queries need not look inside JSON.
    automation: Mapped[bool] = mapped_column(default=False)
    action: Mapped[Action] = mapped_column(sa.JSON, default=TODO)
    signing_secret: Mapped[str | None]
    stop_on_fail: Mapped[bool] = mapped_column(default=False)
    state: Mapped[str] = mapped_column(default="active")
    stopped_because: Mapped[str | None]

    next_run_at: Mapped[datetime | None]
    # Kept beside the instant, so that a change of zone only has to resolve it again.
    next_run_wall: Mapped[Wall | None]
    # The pending occurrence runs however late it is, whatever `missed` says.
    next_run_owed: Mapped[bool] = mapped_column(default=False)
    last_run_wall: Mapped[Wall | None]
    # Overdue, and set aside until its inactive owner returns.
    dormant: Mapped[bool] = mapped_column(default=False)

    created_at: Mapped[datetime]
    deleted_at: Mapped[datetime | None]

    @classmethod
    def kept(cls) -> sa.ColumnElement[bool]:
        return cls.deleted_at.is_(None)

    @property
    def cron_lines(self) -> list[str]:
        return self.cron.splitlines()

    def set_next_run(self, occurrence: Occurrence | None, owed: bool = False) -> None:
        self.next_run_at, self.next_run_wall = occurrence or (None, None)
        self.next_run_owed = owed
        self.dormant = False

    def stop(self, because: str) -> None:
        self.state, self.stopped_because = "stopped", because
        self.set_next_run(None)
