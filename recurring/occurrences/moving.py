"""Moves occurrences that were taken, skipped or added early. No other code does.

When a task's schedule or calendar changes, each such occurrence's record (its run) and to-do move
to the equivalent occurrence under the new settings, so that it does not arrive again.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.judging import already_judged
from recurring.changes import recording
from recurring.occurrences.keys import Handled
from recurring.occurrences.making import Text, following_text, todo_values
from recurring.occurrences.record import ZONES_APART, Record, records_since
from recurring.occurrences.redating import dates_after_move
from recurring.schedule import Schedule, stored
from recurring.schedule.clock_changes import DAY
from recurring.schedule.kinds.rule import LONGEST_SHIFT
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo

Destination = Callable[[Record], Record | None]
"""A function that returns a record at its new time, or None if the record should not move."""


class Move(NamedTuple):
    task: Task
    old: Record
    new: Record


class Records:
    """Loads and moves the records of a group of tasks that share a calendar.

    The records are read once, when first needed. A task that is not in the session is a draft, and
    its moves are not saved. A task that has no id yet uses `drafted` as its records.
    """

    def __init__(
        self,
        tasks: Sequence[Task],
        calendar: Calendar,
        now: datetime,
        drafted: Sequence[Record] = (),
    ) -> None:
        self._tasks = tasks
        self._calendar = calendar
        self._now = now
        self._drafted = list(drafted)
        self._is_batching = False
        self._unsaved: dict[int, Move] = {}
        self._pinned: set[int] = set()
        self._read_from = now - DAY
        self.moved = set[Task]()
        """The tasks of which a record has been moved."""

    def of(self, task: Task, since: datetime | None = None) -> list[Record]:
        """Returns the task's records from about now on, or from `since` if that is earlier."""
        if task.id is None:
            return self._drafted
        records = self._by_task[task.id]
        if since and since < self._read_from:
            _add_missing(records, records_since([task.id], since - ZONES_APART)[task.id])
        return records

    def read_back_to(self, since: datetime) -> None:
        """Reads all the tasks' records from `since` on, where `of` would read each task's."""
        if since < self._read_from:
            ids = [task.id for task in self._tasks if task.id]
            for id, older in records_since(ids, since - ZONES_APART).items():
                _add_missing(self._by_task[id], older)
            self._read_from = since

    def within_a_shift(self, task: Task) -> list[Record]:
        """Returns the task's records, from as far back as a holiday can move an occurrence."""
        if task.id not in self._within_a_shift:
            return self.of(task, since=self._now - LONGEST_SHIFT)
        records = self.of(task)
        _add_missing(records, self._within_a_shift[task.id])
        return records

    @contextmanager
    def batching(self) -> Iterator[None]:
        """Defers saving the moves made in the block, and saves them together at its end."""
        self._is_batching = True
        yield
        self._is_batching = False
        self._save()

    def move(self, task: Task, destination: Destination, old_schedule: Schedule) -> None:
        """Moves each record that was made ahead of time to its `destination`, with its to-do."""
        records = self.of(task)
        staying = []
        wanted = []
        for record in records:
            move = self._wanted(task, record, destination, old_schedule)
            if move:
                wanted.append(move)
            else:
                staying.append(record)
        in_use = Handled(stored(task.schedule), (each.occurrence for each in staying))
        records[:] = staying
        for _, old, new in wanted:
            new = new._replace(occurrence=in_use.at_a_free_instant(new.occurrence))
            in_use.instants.add(new.occurrence.at)
            records.append(new)
            self.moved.add(task)
            if task in session:
                # If the record is moved twice before saving, keep the first `old`, which is what
                # the database has.
                first = self._unsaved.get(old.run_id)
                self._unsaved[old.run_id] = Move(task, first.old if first else old, new)
        # After-completion and `if_open: wait` tasks read their to-dos to find their next run, so
        # save their moves now, even when batching.
        is_needed_now = old_schedule.waits_for_done or task.if_open == "wait"
        if wanted and (is_needed_now or not self._is_batching):
            self._save()

    def move_and_pin(
        self, task: Task, made_by: datetime, destination: Destination, old_schedule: Schedule
    ) -> None:
        """Moves the records created by the time `made_by`, and excludes them from later moves."""
        ids = {each.run_id for each in self.of(task) if each.created_at <= made_by}

        def if_made_by_then(record: Record) -> Record | None:
            return destination(record) if record.run_id in ids else None

        self.move(task, if_made_by_then, old_schedule)
        self._pinned |= ids

    def _wanted(
        self, task: Task, record: Record, destination: Destination, old_schedule: Schedule
    ) -> Move | None:
        """Returns the move that a record needs, or None if it stays where it is."""
        if not record.ahead or record.run_id in self._pinned:
            return None
        if record.whole_day is None:
            record = record._replace(whole_day=old_schedule.rule.whole_day)
        new = destination(record)
        if new is None:
            return None
        new = new._replace(seen=self._calendar.seen(new.occurrence, bool(new.whole_day)))
        if new == record:
            return None
        return Move(task, record, new)

    def _save(self) -> None:
        """Writes the unsaved moves of runs, and moves their to-dos with them."""
        moves = self._unsaved
        self._unsaved = {}
        if not moves:
            return
        is_its_todo = (Todo.task_id == Run.task_id) & (Todo.scheduled_for == Run.due_at)
        theirs = sa.select(Run.id, Todo).where(among(Run.id, moves), is_its_todo)
        todos = [
            {"id": todo.id} | todo_after_move(todo, moves[run_id], self._calendar, self._now)
            for run_id, todo in session.execute(locked(theirs))
        ]
        runs = [{"id": id} | run_after_move(move.new) for id, move in moves.items()]
        # Only the runs' moves are recorded. When Undo moves them back, their to-dos follow again.
        recording.watch(Run, moves)
        with recording.suspended():
            # Clear `scheduled_for` first. It is unique within a task, and one row may be moving to
            # the instant that another is leaving.
            bulk.update(Run, [{"id": row["id"], "scheduled_for": None} for row in runs])
            bulk.update(Run, runs)
            # A to-do follows its task, even into a list in which the task's owner may only tick.
            with already_judged():
                store.change_each([{"id": row["id"], "scheduled_for": None} for row in todos])
                store.change_each(todos)

    @cached_property
    def _by_task(self) -> dict[int, list[Record]]:
        ids = [task.id for task in self._tasks if task.id]
        with_turns = [task.id for task in self._tasks if task.id and task.turns]
        return records_since(ids, self._now - DAY - ZONES_APART, with_turns)

    @cached_property
    def _within_a_shift(self) -> dict[int, list[Record]]:
        """The older records of all the tasks that holidays move, read in one query."""
        ids = []
        for task in self._tasks:
            schedule = workable(task)
            if task.id and schedule and schedule.moves_for_holidays:
                ids.append(task.id)
        found = records_since(ids, self._now - LONGEST_SHIFT - ZONES_APART)
        return {id: found[id] for id in ids}


def _add_missing(records: list[Record], others: list[Record]) -> None:
    """Adds the `others` whose run is not in `records`. Existing entries may hold unsaved moves."""
    known = {each.run_id for each in records}
    records.extend(each for each in others if each.run_id not in known)


def run_after_move(new: Record) -> dict[str, Any]:
    """Returns the columns of a run that change when its record moves."""
    at, wall = new.occurrence
    return {
        "scheduled_for": at,
        "due_at": at,
        "wall": wall,
        "seen": None if new.seen == wall else new.seen,
        "whole_day": new.whole_day,
        "ahead": True,
    }


def todo_after_move(todo: Todo, move: Move, calendar: Calendar, now: datetime) -> dict[str, Any]:
    """Returns a to-do's new columns after its record has moved. A person's own edits are kept."""
    task, old, new = move
    made = todo_values(calendar, task, new.occurrence, bool(new.whole_day), now)
    values = {
        "scheduled_for": new.occurrence.at,
        "filled_for": made["filled_for"],
        "due_date": todo.due_date,
        "due_time": todo.due_time,
        "shows_on": todo.shows_on,
    }
    if todo.filled_for is None:
        return values | Text.of(todo)._asdict()
    values |= dates_after_move(todo, task, made, bool(old.whole_day), calendar, now)
    text = {name: made[name] for name in Text._fields}
    return values | following_text(todo, Text.of(task), text, calendar.formats())
