"""A task's history and streaks, computed from its to-dos and held days, which are never pruned."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime
from operator import itemgetter
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import calendar_of, visible_to
from recurring.accounts.user import User
from recurring.storage import db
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

    def count(self, states: list[str], come_count: int) -> None:
        """Sets the totals and streaks. The first `come_count` states are of days up to today."""
        self.totals = Counter(states)
        self.so_far = Counter(states[:come_count])
        # Skipped and open ones neither lengthen a streak nor break it.
        settled = [state for state in states if state in ("done", "missed")]
        self.streak = 0
        self.best_streak = 0
        for state in settled:
            self.streak = self.streak + 1 if state == "done" else 0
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
    schedule = workable(task)
    if schedule and schedule.is_quota:
        return _by_period(user, task, now)
    calendar = calendar_of(task)
    today = calendar.today(now)
    # A flexible to-do is never overdue, and stands on the day that it was really done.
    is_late = ~Todo.flexible & (Todo.due_date < today) & (today > SHOWS_ON)
    state_today = sa.case((Todo.is_open() & is_late, "overdue"), else_=Todo.state)
    really_done_at = sa.case((Todo.flexible & (Todo.state == "done"), Todo.closed_at))
    made = sa.select(Todo.filled_for, state_today, really_done_at).where(*_counted(user, task))
    session.flush()
    found = session.connection().execute(made.order_by(Todo.filled_for, Todo.id)).all()
    rows = [
        (calendar.today(done_at) if done_at else wall.date(), state)
        for wall, state, done_at in found
        if wall
    ]
    unseen = unseen_by(user, Task.id == task.id)[task.id]
    days = session.scalars(sa.select(HeldDay.day).where(HeldDay.task_id == task.id))
    rows += [(day, "missed") for day in days if not unseen.hides(day)]
    rows.sort(key=itemgetter(0))
    return _by_day(rows, today)


def times_done(user: User, task: Task) -> int:
    """Returns the total of done to-dos that `history_of` gives, without reading each."""
    return db.count(Todo, *_counted(user, task), Todo.state == "done")


def _counted(user: User, task: Task) -> tuple[sa.ColumnElement[bool], ...]:
    """Returns the conditions for the to-dos that make up a task's history."""
    is_a_repeat = (
        Todo.task_id == task.id,
        Todo.notice_about.is_(None),
        Todo.filled_for.is_not(None),
    )
    return *is_a_repeat, Todo.not_deleted(), visible_to(Todo, user.id)


def _by_day(rows: list[tuple[date, str]], today: date) -> History:
    """Returns the history of these days and states, which are in order."""
    history = History()
    come_count = bisect_right(rows, today, key=itemgetter(0))
    latest_day = rows[come_count - 1][0] if come_count else today
    states = []
    for day, state in rows:
        if state == "overdue":
            # It counts as missed once the next occurrence has come. Completing it late repairs
            # the streak.
            state = "open"
            if day < latest_day:
                state = "missed"
                history.overdue.append(day)
        states.append(state)
        if history.days.setdefault(day, state) != state:
            history.days[day] = min(state, history.days[day], key=_WORST_FIRST.index)
    history.count(states, come_count)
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
    history.count([each.state for each in history.periods], len(history.periods))
    return history
