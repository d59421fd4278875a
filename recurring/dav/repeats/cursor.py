"""Tracks which occurrence of a task a client's recurring file shows, and changes occurrences."""

from datetime import datetime, timedelta

from recurring.accounts.ownership import calendar_of, visible
from recurring.accounts.user import User
from recurring.forecast.forecast import Expected, Forecast
from recurring.forecast.shown import Shown, Untaken, named_after, named_at
from recurring.schedule import resolve
from recurring.storage.db import session
from recurring.tasks.due_within import due_day
from recurring.tasks.fields import workable
from recurring.tasks.task import Task
from recurring.todos.fields import TodoFields
from recurring.todos.todo import Todo
from recurring.transfer.formats.ical.values import When
from recurring.verbs import late


class Cursor:
    """A position among a task's occurrences, each named by its local time (`Todo.filled_for`).

    `first` is the to-do that the file was saved as. `task` is None if there is no task, or no
    longer one, and the only occurrence is then the first.
    """

    def __init__(self, user: User, first: Todo, task: Task | None, now: datetime) -> None:
        self.user = user
        self.first = first
        self.task = task
        self.now = now
        self.moved_to: datetime | None = None
        """The occurrence that the file shows, unless that is the first."""
        self._zone = calendar_of(first).place().zone

    @property
    def at(self) -> datetime | None:
        return self.moved_to or self.first.filled_for

    @property
    def lag(self) -> timedelta:
        """How long after an occurrence its to-do falls due."""
        if self.task is None or self.at is None:
            return timedelta()
        day = self.at.date()
        return due_day(day, self.task.due_within, calendar_of(self.task).place()) - day

    def move_to(self, occurrence: datetime | None) -> None:
        """Moves to an occurrence. None means the first."""
        self.moved_to = None if occurrence == self.first.filled_for else occurrence

    def move_on(self, due: When) -> None:
        """Moves to the later occurrence that is due then, or else to the next that is open."""
        target = self.occurrence_due(due)
        if not (target and self.at and target > self.at):
            target = self._next_open()
        self.move_to(target or self.at)

    def move_back(self, due: When) -> None:
        """Moves to the earlier occurrence that is due then, or else to the last that was done."""
        target = self.occurrence_due(due)
        if not (target and self.at and target < self.at):
            target = self._last_done()
        self.move_to(target)

    def follow_a_new_schedule(self) -> None:
        """Moves to the next open occurrence, if the task no longer has the current one."""
        if self.task and not self._find(self.at):
            self.move_to(self._next_open())

    def occurrence_due(self, due: When | None) -> datetime | None:
        """Returns the occurrence whose to-do would be due at `due`, or None."""
        if due is None:
            return None
        first = self.first.filled_for
        if first and due in (first, first.date()):
            return first
        named = self._named(due - self.lag)
        return named.seen if named else None

    def following(self) -> datetime | None:
        """Returns the occurrence that the schedule names after the current one."""
        if self.task is None or self.at is None:
            return None
        named = next(named_after(self.task, resolve(self.at, self._zone)), None)
        return named.seen if named else None

    def todo_at(self, occurrence: datetime | None) -> Todo | None:
        if occurrence is None or occurrence == self.first.filled_for:
            return self.first
        if self.task is None:
            return None
        its = (Todo.task_id == self.task.id, Todo.filled_for == occurrence)
        return session.scalar(visible(Todo, self.user).where(*its).limit(1))

    def is_done(self, occurrence: datetime | None) -> bool:
        todo = self.todo_at(occurrence)
        return todo is not None and todo.state == "done"

    def change(self, fields: TodoFields) -> Todo | None:
        """Changes the current occurrence's to-do, which is made if need be, and returns it."""
        return self.change_at(self.at, fields)

    def change_at(self, occurrence: datetime | None, fields: TodoFields) -> Todo | None:
        shown = self._find(occurrence)
        if shown is None:
            return None
        return late.act(self.user, shown, fields, self.now, is_its_own=True, can_ask=False)

    def _next_open(self) -> datetime | None:
        """Returns the task's next occurrence that is still to be done, whatever its schedule."""
        if self.task is None:
            return None
        later = visible(Todo, self.user).where(Todo.task_id == self.task.id, Todo.is_open())
        if self.at:
            later = later.where(Todo.filled_for > self.at)
        made = session.scalar(later.order_by(Todo.filled_for).limit(1))
        found = [each.seen for each in self._coming() if each.seen != self.at]
        if made and made.filled_for:
            found.append(made.filled_for)
        return min(found, default=None)

    def _last_done(self) -> datetime | None:
        done = visible(Todo, self.user).where(
            Todo.task_id == self.first.task_id, Todo.state == "done", Todo.filled_for <= self.at
        )
        todo = session.scalar(done.order_by(Todo.filled_for.desc()).limit(1))
        return todo.filled_for if todo else None

    def _coming(self) -> list[Expected]:
        """Returns the first two occurrences in the task's forecast."""
        if self.task is None or not workable(self.task):
            return []
        return Forecast.if_kept_up(self.task, self.now).first(2)

    def _named(self, when: When) -> Expected | None:
        """Returns the occurrence that the task's schedule has at `when`, or None."""
        if self.task is None or not 1970 < when.year < 2199:
            return None
        if isinstance(when, datetime):
            when = resolve(when, self._zone)
        return named_at(self.task, when)

    def _find(self, occurrence: datetime | None) -> Shown | None:
        """Returns the occurrence's to-do, or an `Untaken` if it has no to-do yet, or None."""
        if todo := self.todo_at(occurrence):
            return todo
        if self.task is None or occurrence is None:
            return None
        # If the task repeats after completion, only the forecast has its next occurrence.
        named = next((each for each in self._coming()[:1] if each.seen == occurrence), None)
        named = named or self._named(occurrence)
        return Untaken(self.task, named) if named else None
