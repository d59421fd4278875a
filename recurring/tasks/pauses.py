"""Pausing and resuming, and the record of it that explains a gap in a task's history."""

from datetime import date, datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.user import User
from recurring.db import Base, Id, session
from recurring.invalid import Invalid
from recurring.schedule import start_of
from recurring.tasks.next_run import resume_from
from recurring.tasks.task import Task


class Pause(Base):
    __tablename__ = "pauses"

    id: Mapped[Id]
    task_id: Mapped[int] = mapped_column(sa.ForeignKey(Task.id, ondelete="CASCADE"), index=True)
    # "paused" or "stopped".
    state: Mapped[str]
    started_at: Mapped[datetime]
    ended_at: Mapped[datetime]


def start_pause(user: User, task: Task, now: datetime, until: date | None) -> None:
    """`until` is the day on which it carries on by itself."""
    if until and not user.today(now) < until < date(2200, 1, 1):
        raise Invalid("until", "The day to carry on must be after today.")
    if task.state == "active":
        task.halt("paused", now)
    if task.state == "paused":
        task.paused_until = until
        task.wake_at = start_of(until, user.place()) if until else None


def end_pause(user: User, task: Task, now: datetime) -> None:
    # Found late, a pause still ended on its day, and what came after it is caught up.
    ended = min(now, start_of(task.paused_until, user.place())) if task.paused_until else now
    pause = Pause(
        task_id=task.id, state=task.state, started_at=task.halted_at or ended, ended_at=ended
    )
    resume_from(user, task, ended)
    session.add(pause)
    task.stopped_because = task.paused_until = task.halted_at = None
