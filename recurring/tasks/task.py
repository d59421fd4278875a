from datetime import date, datetime, timedelta, tzinfo

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned
from recurring.db import FRESH_IDS, Wall, partial_index
from recurring.schedule import Occurrence, Place, resolve, stored
from recurring.tasks.action import TODO, Action
from recurring.todos.checklist import texts_in
from recurring.todos.lists import TodoList

MISSED = ("latest", "all", "skip")
IF_OPEN = ("add", "replace", "wait")
# Spelled as in the partial index, which SQLite uses only on an exact match.
AWAKE: sa.ColumnElement[bool] = sa.literal_column("NOT dormant")


class Task(Owned):
    __tablename__ = "tasks"
    __table_args__ = (
        partial_index("ix_tasks_due", "wake_at", "id", where="wake_at IS NOT NULL AND NOT dormant"),
        partial_index("ix_tasks_list", "list_id", where="list_id IS NOT NULL"),
        sa.Index(None, "user_id"),
        FRESH_IDS,
    )

    title: Mapped[str]
    notes: Mapped[str] = mapped_column(default="")
    checklist: Mapped[str] = mapped_column(default="")
    list_id: Mapped[int | None] = mapped_column(sa.ForeignKey(TodoList.id, ondelete="SET NULL"))
    schedule: Mapped[str]
    schedule_set_at: Mapped[datetime]
    # One line each; empty if cron cannot say the schedule.
    cron: Mapped[str]
    # None follows the account.
    zone: Mapped[str | None]
    missed: Mapped[str] = mapped_column(default="latest")
    if_open: Mapped[str] = mapped_column(default="add")
    days_early: Mapped[int] = mapped_column(default=0)
    essential: Mapped[bool] = mapped_column(default=False)
    # Repeats the action's type, so that queries need not look inside JSON.
    automation: Mapped[bool] = mapped_column(default=False)
    action: Mapped[Action] = mapped_column(sa.JSON, default=TODO)
    signing_secret: Mapped[str | None]
    stop_on_fail: Mapped[bool] = mapped_column(default=False)
    state: Mapped[str] = mapped_column(default="active")
    stopped_because: Mapped[str | None]
    # When it was paused or stopped.
    halted_at: Mapped[datetime | None]
    paused_until: Mapped[date | None]

    # When a tick must next look at it: its next run, less any days early, or the end of a pause
    # or a vacation. None keeps it out of the ticks' way.
    wake_at: Mapped[datetime | None]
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

    @property
    def checklist_texts(self) -> list[str]:
        return texts_in(self.checklist)

    @property
    def carries_on(self) -> bool:
        """Through an absence or a vacation."""
        return self.essential or self.automation

    @property
    def pending(self) -> Occurrence | None:
        if self.next_run_at is None or self.next_run_wall is None:
            return None
        return Occurrence(self.next_run_at, self.next_run_wall)

    def set_next_run(self, occurrence: Occurrence | None, place: Place, owed: bool = False) -> None:
        self.clear_next_run()
        if occurrence:
            self.next_run_at, self.next_run_wall = occurrence
            self.next_run_owed = owed
            self.wake_at = appears_at(
                occurrence, self.days_early, stored(self.schedule).where(place).zone
            )

    def clear_next_run(self) -> None:
        self.next_run_at = self.next_run_wall = self.wake_at = None
        self.next_run_owed = self.dormant = False

    def halt(self, state: str, now: datetime, because: str | None = None) -> None:
        self.state, self.stopped_because = state, because
        self.halted_at, self.paused_until = self.halted_at or now, None
        # The local time stays, so that a short pause changes nothing about what comes next.
        wall = self.next_run_wall
        self.clear_next_run()
        self.next_run_wall = wall


def appears_at(occurrence: Occurrence, days_early: int, zone: tzinfo) -> datetime:
    return resolve(occurrence.wall - timedelta(days_early), zone) if days_early else occurrence.at
