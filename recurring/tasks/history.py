"""A task's history and streaks, computed from its to-dos and held days, which are never pruned."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import calendar_of, visible_to
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.storage.model import Id
from recurring.tasks.fields import workable
from recurring.tasks.handovers import unseen_by
from recurring.tasks.tally import tally_of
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


class PeriodState(NamedTuple):
    """One week or month of a quota."""

    first: date
    last: date
    done: int
    of: int
    state: str
    """One of "done" (met), "missed" (ended short), "skipped" (not counted) and "open"."""


@dataclass
class History:
    """A task's state on each day, its totals by state, and its streaks."""

    days: dict[date, str] = field(default_factory=dict)
    totals: Counter[str] = field(default_factory=Counter)
    streak: int = 0
    best_streak: int = 0
    so_far: Counter[str] = field(default_factory=Counter)
    """Like `totals`, but only for days up to and including today."""
    overdue: list[date] = field(default_factory=list)
    """The day of each to-do that counts as missed, although it is still open."""
    periods: list[PeriodState] = field(default_factory=list)
    """For a quota, its periods, oldest first. Its totals and streaks count these."""
    unit: str | None = None
    """For a quota, "week" or "month"."""

    def add(self, state: str, has_come: bool) -> None:
        """Counts the next to-do or period. `has_come` is false if its day is after today."""
        self.totals[state] += 1
        if has_come:
            self.so_far[state] += 1
        if state == "missed":
            self.streak = 0
        elif state == "done":
            self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)

    @property
    def completion(self) -> float | None:
        """The fraction done / (done + missed) so far. Skipped to-dos are not counted."""
        settled = self.so_far["done"] + self.so_far["missed"]
        return self.so_far["done"] / settled if settled else None


def history_of(user: User, task: Task, now: datetime) -> History:
    """Returns a task's history, as far as the user may see it.

    Only a missed day breaks a streak. A pause, a skip or a vacation makes no missed day.
    """
    # A flexible to-do is never overdue, and stands on the day that it was really done.
    due_on = sa.case((~Todo.flexible, Todo.due_date))
    really_done_at = sa.case((Todo.flexible & (Todo.state == "done"), Todo.closed_at))
    schedule = workable(task)
    if schedule and schedule.is_quota:
        return _by_period(user, task, now)
    calendar = calendar_of(task)
    today = calendar.today(now)
    made = sa.select(Todo.filled_for, Todo.state, due_on, SHOWS_ON, really_done_at).where(
        Todo.task_id == task.id,
        Todo.notice_about.is_(None),
        Todo.not_deleted(),
        visible_to(Todo, user.id),
    )
    found = session.execute(made.order_by(Todo.filled_for, Todo.id))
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
            history.overdue.append(day)
        history.add(state, has_come=day <= today)
        history.days[day] = min(state, history.days.get(day, state), key=_WORST_FIRST.index)
    return history


def _by_period(user: User, task: Task, now: datetime) -> History:
    calendar = calendar_of(task)
    tally = tally_of(task, calendar, now, since=calendar.today(task.created_at))
    unseen = unseen_by(user, Task.id == task.id)[task.id]
    history = History(unit=tally.rule.unit)
    history.days = {day: "done" for day in sorted(tally.visits) if not unseen.hides(day)}
    counts = [*tally.ended, *tally.newly_ended()]
    present = tally.count_on(tally.today)
    if present.wanted:
        counts.append(present)
    for count in counts:
        if count is not present and unseen.hides(count.last):
            continue
        if not count.wanted:
            state = "skipped"
        elif not count.owed:
            state = "done"
        elif count is present:
            state = "open"
        else:
            state = "missed"
        history.periods.append(PeriodState(*count, state))
        history.add(state, has_come=True)
    return history
