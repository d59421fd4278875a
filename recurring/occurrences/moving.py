"""Occurrences that were handled ahead of their time: taken, skipped, or added early.

When their task's schedule or calendar changes, each moves to the occurrence that is now its
counterpart, so that it stays handled.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.changes import recording
from recurring.occurrences.making import Text, following_text, todo_values
from recurring.occurrences.series import Handled
from recurring.schedule import JUST, Occurrence, Place, Schedule, start_of, stored
from recurring.schedule.clock_changes import DAY
from recurring.schedule.moved_ends import same_workday
from recurring.storage import bulk
from recurring.storage.db import locked, session
from recurring.tasks.due_within import due_day
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.fields import shown_by_its_reminders
from recurring.todos.todo import Todo

# The same local time is never further apart than this in two zones.
ZONES_APART = timedelta(days=2)


class Logged(NamedTuple):
    run_id: int
    occurrence: Occurrence
    whole_day: bool | None
    seen: datetime
    ahead: bool
    skipped: bool
    created_at: datetime

    def to(self, occurrence: Occurrence | None, whole_day: bool | None) -> "Logged | None":
        return occurrence and self._replace(occurrence=occurrence, whole_day=whole_day)


Move = Callable[[Logged], Logged | None]


def logged_since(task_ids: Collection[int], since: datetime) -> dict[int, list[Logged]]:
    columns = (
        Run.task_id,
        Run.id,
        Run.due_at,
        Run.wall,
        Run.whole_day,
        Run.seen,
        Run.ahead,
        Run.reason,
        Run.created_at,
    )
    query = sa.select(*columns).where(bulk.among(Run.task_id, task_ids), Run.scheduled_for >= since)
    found = defaultdict[int, list[Logged]](list)
    for task_id, id, at, wall, whole_day, seen, ahead, reason, created_at in (
        session.execute(query) if task_ids else ()
    ):
        each = Occurrence(at, wall or at.replace(tzinfo=None))
        found[task_id].append(
            Logged(id, each, whole_day, seen or each.wall, ahead, reason == "by_owner", created_at)
        )
    return found


class Counterparts:
    """Pairs one schedule's occurrences with another's: those of the same day, or within `reach`.

    With no `old`, all that is known of an occurrence is its time, and it goes to the nearest.
    """

    def __init__(
        self, old: tuple[Schedule, Place] | None, new: tuple[Schedule, Place], reach: timedelta
    ) -> None:
        self._old, self._new, self._reach = old, new, reach
        self._near = cache(self._by_wall)

    def was_named(self, each: Occurrence) -> bool:
        assert self._old
        return self._old[0].waits_for_done or each.wall in self._around(self._old, each)

    def logged(self, each: Logged) -> Logged | None:
        return each.to(self.of(each.occurrence), self._new[0].rule.whole_day)

    def of(self, each: Occurrence) -> Occurrence | None:
        old = self._around(self._old, each) if self._old else {}
        new = self._around(self._new, each)
        if self._old and self._reach and each.wall in old:
            day = same_workday(self._old[0], each.wall.date(), self._old[1], self._new[1])
            if day and (found := new.get(datetime.combine(day, each.wall.time()))):
                return found
        if each.wall in new:
            return new[each.wall]
        if self._new[0].rule.whole_day and not self._reach:
            return next(iter(new.values()), None)
        # What both schedules name is itself, and stands for no other.
        gone, come = sorted({*old, each.wall} - new.keys()), sorted(new.keys() - old.keys())
        if len(gone) == len(come):
            return new[come[gone.index(each.wall)]]
        nearest = min(come, key=lambda wall: abs(wall - each.wall), default=None)
        is_mutual = nearest and min(gone, key=lambda wall: abs(wall - nearest)) == each.wall
        return new[nearest] if nearest and is_mutual else None

    def _around(
        self, which: tuple[Schedule, Place], each: Occurrence
    ) -> dict[datetime, Occurrence]:
        return self._near(*which, each.wall.replace(hour=0, minute=0))

    def _by_wall(
        self, schedule: Schedule, place: Place, day: datetime
    ) -> dict[datetime, Occurrence]:
        start = start_of((day - self._reach).date(), schedule.where(place))
        end = day + self._reach + DAY
        found = takewhile(lambda each: each.wall < end, schedule.after(start - JUST, place))
        return {each.wall: each for each in found}


class Moves:
    def __init__(self, calendar: Calendar, now: datetime) -> None:
        self._calendar, self._now, self._is_together = calendar, now, False
        self._unsaved: dict[int, tuple[Task, Logged, Logged]] = {}

    @contextmanager
    def together(self) -> Iterator[None]:
        """Writes them at the end, and not task by task."""
        self._is_together = True
        yield
        self._is_together = False
        self._save()

    def make(self, task: Task, log: Sequence[Logged], to: Move, old: Schedule) -> list[Logged]:
        """Gives the log as it then is. One that `to` gives nothing for stays where it is."""

        def filled_in(each: Logged) -> Logged:
            return each._replace(whole_day=old.rule.whole_day) if each.whole_day is None else each

        staying, wanted = list[Logged](), dict[Logged, Logged]()
        for each in log:
            if new := each.ahead and to(was := filled_in(each)):
                new = new._replace(seen=self._calendar.seen(new.occurrence, bool(new.whole_day)))
            if new and new != was:
                wanted[was] = new
            else:
                staying.append(each)
        held, moves = Handled(stored(task.schedule), (each.occurrence for each in staying)), {}
        for was, new in wanted.items():
            moves[was] = new._replace(occurrence=held.apart(new.occurrence))
            held.instants.add(moves[was].occurrence.at)
        for was, new in moves.items() if task in session else ():
            stored_as = self._unsaved[was.run_id][1] if was.run_id in self._unsaved else was
            self._unsaved[was.run_id] = task, stored_as, new
        # These two kinds read their to-dos to find their next run.
        if moves and (old.waits_for_done or task.if_open == "wait" or not self._is_together):
            self._save()
        return [*staying, *moves.values()]

    def _save(self) -> None:
        """Moves runs and their to-dos.

        Only the runs' moves are recorded: when Undo moves them back, their to-dos follow again.
        """
        unsaved, self._unsaved = self._unsaved, {}
        if not unsaved:
            return
        theirs = sa.select(Run.id, Todo).where(bulk.among(Run.id, unsaved))
        theirs = theirs.where(Todo.task_id == Run.task_id, Todo.scheduled_for == Run.due_at)
        todos = []
        for id, todo in session.execute(locked(theirs)):
            task, old, new = unsaved[id]
            todos.append(_moved(todo, task, self._calendar, old, new, self._now))
        runs = []
        for _, _, (id, (at, wall), whole_day, seen, *_) in unsaved.values():
            times = {"scheduled_for": at, "due_at": at, "wall": wall, "whole_day": whole_day}
            runs.append({"id": id, "seen": None if seen == wall else seen, "ahead": True} | times)
        recording.watch(Run, unsaved)
        with recording.suspended():
            # One may move to the instant that another is leaving, and an instant is held only once.
            bulk.update(Run, [{"id": row["id"], "scheduled_for": None} for row in runs])
            bulk.update(Run, runs)
            store.change_each([{"id": row["id"], "scheduled_for": None} for row in todos])
            store.change_each(todos)


def _moved(
    todo: Todo,
    task: Task,
    calendar: Calendar,
    old: Logged,
    new: Logged,
    now: datetime,
) -> dict[str, Any]:
    """What a person changed on the to-do stays as it is."""
    to, was = new.occurrence, todo.filled_for
    made = todo_values(calendar, task, to, bool(new.whole_day), now)
    values = {"id": todo.id, "scheduled_for": to.at, "filled_for": made["filled_for"]}
    dates = {name: getattr(todo, name) for name in ("due_date", "due_time", "shows_on")}
    if was is None:
        return values | dates | Text.of(todo)._asdict()
    was_due = due_day(was.date(), task.due_within, calendar.place())
    if (todo.due_date, todo.due_time) == (was_due, None if old.whole_day else was.time()):
        dates |= {"due_date": made["due_date"], "due_time": made["due_time"]}
        # Left where it was, the day that it shows on could hide it, or its reminder.
        if todo.shows_on and calendar.today(now) < todo.shows_on <= was_due:
            dates["shows_on"] = todo.shows_on + (made["due_date"] - was_due)
        dates |= shown_by_its_reminders(calendar, todo, dates)
    text = {name: made[name] for name in Text._fields}
    return values | dates | following_text(todo, Text.of(task), text, calendar.date_format)
