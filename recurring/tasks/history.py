"""A task's history and streaks, computed from its to-dos and held days, which are never pruned."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import calendar_of, visible_to
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.storage.model import Id
from recurring.tasks.handovers import unseen_by
from recurring.tasks.task import OfTask, Task
from recurring.todos.todo import SHOWS_ON, Todo

# A day with several to-dos shows whichever of their states comes first here.
_WORST_FIRST = ("missed", "open", "done", "skipped")


class HeldDay(OfTask):
    """A day on which `if_open: wait` added nothing. It counts as missed."""

    __tablename__ = "held_days"
    __table_args__ = (sa.UniqueConstraint("task_id", "day"),)

    id: Mapped[Id]
    task_id: Mapped[int] = mapped_column(sa.ForeignKey(Task.id, ondelete="CASCADE"))
    day: Mapped[date]


@dataclass
class History:
    """A task's state on each day, its totals by state, and its streaks."""

    days: dict[date, str] = field(default_factory=dict)
    totals: Counter[str] = field(default_factory=Counter)
    streak: int = 0
    best_streak: int = 0
    so_far: Counter[str] = field(default_factory=Counter)
    """Like `totals`, but only for days up to and including today."""

    @property
    def completion(self) -> float | None:
        """The fraction done / (done + missed) so far. Skipped to-dos are not counted."""
        settled = self.so_far["done"] + self.so_far["missed"]
        return self.so_far["done"] / settled if settled else None


def history_of(user: User, task: Task, today: date) -> History:
    """Returns a task's history, as far as the user may see it.

    Only a missed day breaks a streak. A pause, a skip or a vacation makes no missed day.
    """
    # A flexible to-do is never overdue, and stands on the day that it was really done.
    due_on = sa.case((~Todo.flexible, Todo.due_date))
    really_done_at = sa.case((Todo.flexible & (Todo.state == "done"), Todo.closed_at))
    made = sa.select(Todo.filled_for, Todo.state, due_on, SHOWS_ON, really_done_at).where(
        Todo.task_id == task.id,
        Todo.notice_about.is_(None),
        Todo.not_deleted(),
        visible_to(Todo, user.id),
    )
    found = session.execute(made.order_by(Todo.filled_for, Todo.id))
    calendar = calendar_of(task)
    rows = []
    for wall, state, due, shows_on, done_at in found:
        if wall:
            day = calendar.today(done_at) if done_at else wall.date()
            rows.append((day, state, due, shows_on))
    unseen = unseen_by(user, Task.id == task.id)[task.id]
    days = session.scalars(sa.select(HeldDay.day).where(HeldDay.task_id == task.id))
    rows += [(day, "missed", None, day) for day in days if not unseen.hides(day)]
    rows.sort(key=lambda row: row[0])
    latest_day = max((day for day, *_ in rows if day <= today), default=today)
    history = History()
    for day, state, due, shows_on in rows:
        # An overdue to-do counts as missed once the next occurrence has come. Completing it late
        # repairs the streak.
        if state == "open" and day < latest_day and due and max(due, shows_on) < today:
            state = "missed"
        history.totals[state] += 1
        if day <= today:
            history.so_far[state] += 1
        history.days[day] = min(state, history.days.get(day, state), key=_WORST_FIRST.index)
        if state == "missed":
            history.streak = 0
        elif state == "done":
            history.streak += 1
        history.best_streak = max(history.best_streak, history.streak)
    return history
