"""Sets tasks' next runs. Apart from this module, only the tick does so.

A task "waits for" its pending occurrence, stored in `next_run_at` and `next_run_wall`. `wake_at` is
when the tick must next look at the task, which can be earlier or later. A "record" is the run that
marks an occurrence as handled (see `occurrences/record.py`).
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cached_property

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.accounts.ownership import calendar_of
from recurring.engine.claimed import Outstanding, due_of, pause_end
from recurring.engine.followers.triggered import Triggers
from recurring.engine.planning.waking import wake_time, wake_time_while_open
from recurring.occurrences.after_completion import kind_of
from recurring.occurrences.after_completion.earlier import Earlier
from recurring.occurrences.after_completion.unhandled import first_unhandled
from recurring.occurrences.cache import Cached, write_cache
from recurring.occurrences.grace import grace_ends
from recurring.occurrences.moving import Records
from recurring.occurrences.record import Record, owed_turns
from recurring.occurrences.series import Due, Series
from recurring.schedule import JUST, Occurrence, Place, Schedule, stored, wall_of
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.task import Task
from recurring.tasks.turns import Turns
from recurring.todos.todo import Todo


class NextRuns:
    """Sets the next runs of a group of tasks that share a calendar.

    The tasks' records and open to-dos are read once, when first needed. Nothing is written to the
    database for a task that is not in the session. A task that has no id yet uses `drafted` as its
    records.
    """

    def __init__(
        self,
        tasks: Sequence[Task],
        calendar: Calendar,
        now: datetime,
        drafted: Sequence[Record] = (),
    ) -> None:
        self._tasks = tasks
        self.calendar = calendar
        self.now = now
        self.records = Records(tasks, calendar, now, drafted)
        self._earlier_of_all: Earlier | None = None

    @classmethod
    def of(cls, task: Task, now: datetime) -> "NextRuns":
        return cls([task], calendar_of(task), now)

    @classmethod
    def by_owner(cls, tasks: Sequence[Task], now: datetime) -> dict[int, "NextRuns"]:
        theirs = defaultdict[int, list[Task]](list)
        for task in tasks:
            theirs[task.user_id].append(task)
        return {id: cls(each, calendar_of(each[0]), now) for id, each in theirs.items()}

    @contextmanager
    def batching(self) -> Iterator[None]:
        """Makes the block take the same statements for any number of tasks.

        Nothing is flushed until its end. It must not change a schedule, or close or add a to-do.
        """
        session.flush()
        waiting = [task for task in self._tasks if (each := workable(task)) and each.waits_for_done]
        self._earlier_of_all = Earlier(waiting, self.calendar, self.now)
        with self.records.batching(), session.no_autoflush:
            yield
            bulk.flush_alike(self._tasks)
        self._earlier_of_all = None

    def schedule_of(self, task: Task) -> tuple[Schedule, Place]:
        """Returns the task's schedule, and the place in which it is worked out."""
        schedule = stored(task.schedule)
        return schedule, schedule.where(self.calendar.place(task.zone))

    def turns_of(self, task: Task) -> Turns | None:
        """Returns the task's turns as `plan` would see them, even if the task has no next run."""
        turns = due_of(task, self.calendar).turns
        if turns is None:
            return None
        return turns.with_owed(self._owed_turns(task))

    def start_from(
        self,
        task: Task,
        moment: datetime,
        *,
        awaited: Occurrence | None = None,
        inclusive: bool = False,
    ) -> None:
        """Sets the task's next run to its first unhandled occurrence after `moment`.

        With `inclusive`, an occurrence exactly at `moment` counts too.

        `awaited` is an occurrence that the task was waiting for earlier. A monitor keeps waiting
        for it while it is within the grace period. An after-completion task's next run is set no
        earlier than `awaited`.
        """
        if task.deleted_at or (task.is_halted and not task.paused_until):
            task.clear_next_run()
            return
        resumes_at = pause_end(task, self.calendar)
        if resumes_at and resumes_at > moment:
            moment = resumes_at
            inclusive = True
        schedule, place = self.schedule_of(task)
        if schedule.waits_for_done:
            self._wait_for_completion(task, moment, awaited)
            return
        if schedule.is_undated:
            self.wait_for(task, None)
            return
        if interval := schedule.rule.ping_interval:
            schedule = schedule.in_step_with((resumes_at or self._counted_from(task)) + interval)
        awaited = awaited or task.pending
        if awaited and not inclusive and _is_within_grace(task, awaited, moment):
            moment = awaited.at
            inclusive = True
        if schedule.is_once and not task.automation:
            # A one-time task still makes its to-do, however long ago its time was.
            first = next(schedule.all(place), None)
        else:
            since = schedule.still_to_come(moment, place, today_too=not task.automation)
            if inclusive:
                since = min(since, moment - JUST)
            first = next(schedule.after(since, place), None)
        self.wait_for(task, first, owed=first is not None and first.at < moment)

    def _counted_from(self, task: Task) -> datetime:
        """Returns the time from which "at least every" counts."""
        since = max(task.schedule_set_at, task.counts_from or task.schedule_set_at)
        # It is in the future if the clock has been put back.
        return min(since, self.now).replace(microsecond=0)

    def join_range(self, task: Task, typed: Schedule) -> None:
        """Makes a task that was saved inside one of its ranges of days owe that range's to-do."""
        if not typed.range or task.is_halted or task.deleted_at:
            return
        first = next(typed.upcoming(self.now, self.calendar.place(task.zone)), None)
        if first and first.at <= self.now:
            self.wait_for(task, first, owed=True)

    def wait_for(self, task: Task, first: Occurrence | None, owed: bool = False) -> None:
        """Sets the next run to `first` or, if `first` is handled, to the next unhandled occurrence.

        If `owed` is set, `first` runs however late it is, whatever the task's `missed` setting.
        A follower's next run is always its first trigger that is waiting.
        """
        task.clear_next_run()
        schedule, place = self.schedule_of(task)
        if schedule.is_undated:
            first = self._first_triggered(task, place)
        records = self.records.of(task, since=first.at if first else None)
        recorded = frozenset(each.occurrence for each in records)
        if first:
            series = Series(Due(task.schedule, place, first, owed, task.missed, handled=recorded))
            pending = next(series.unhandled(first.at - JUST), None)
            if pending:
                task.next_run_at = pending.at
                task.next_run_wall = pending.wall
                task.next_run_owed = owed and pending.wall == first.wall
        self._write_cache(task, recorded, place)
        self.prepare_next_todo(task)
        if not task.is_halted:
            task.state = "active" if task.pending or schedule.is_undated else "finished"
        self._set_wake(task)

    def wait_for_its_todo(self, task: Task) -> None:
        """Leaves an after-done task with no next run until its open to-do is closed."""
        task.clear_next_run()
        if task.is_halted:
            self._set_wake(task)
            return
        task.state = "active"
        task.wake_at = wake_time_while_open(due_of(task, self.calendar), self.now)

    def prepare_next_todo(self, task: Task) -> None:
        """Stores what a flexible task's next to-do needs to know of its earlier ones."""
        schedule = stored(task.schedule)
        task.next_todo = None
        if not schedule.is_flexible:
            return
        facts = kind_of(schedule).facts(task, self._earlier(task))
        task.next_todo = json.dumps(facts)

    def carry_on(self, task: Task) -> None:
        """Refreshes the next run and `wake_at`, starting from the current pending occurrence.

        Use it after a change that moves no occurrence, but may have taken the pending one or
        changed when the task must wake.
        """
        if task.pending:
            self.wait_for(task, task.pending, task.next_run_owed)
        elif task.triggers and stored(task.schedule).is_undated:
            self.start_from(task, self.now)
        elif task.state == "finished" and not task.deleted_at:
            was_to_wake = task.wake_at is not None
            self.wait_for(task, None)
            if was_to_wake and task.wake_at is None and task.if_open == "auto":
                # Travel can put the time at which its last to-do lapses in the past.
                task.wake_at = self.now
        elif self._sleeps_on_its_todo(task):
            self.wait_for_its_todo(task)

    def _sleeps_on_its_todo(self, task: Task) -> bool:
        """Says whether an after-done task with no next run may need a new time to wake."""
        if task.wake_at:
            may_wake = task.wake_at > self.now
        else:
            may_wake = bool(task.cover_id and task.state == "active" and not task.deleted_at)
        return may_wake and stored(task.schedule).waits_for_done

    def follow_todos(self, task: Task) -> None:
        """Updates the next run after a to-do of the task is added, closed, moved or reopened."""
        if stored(task.schedule).waits_for_done:
            self.start_from(task, task.schedule_set_at)
        elif task.if_open == "wait" and task.may_come_early:
            self.carry_on(task)

    def follow_taking(self, task: Task) -> None:
        """Moves the next run past an occurrence that has just been taken."""
        if stored(task.schedule).waits_for_done:
            self.follow_todos(task)
        else:
            self.carry_on(task)

    def _wait_for_completion(
        self, task: Task, not_before: datetime, awaited: Occurrence | None
    ) -> None:
        """Sets the next run of an after-completion task, which has none while a to-do is open."""
        if task.id in self._with_open_todos:
            self.wait_for_its_todo(task)
            return
        schedule, place = self.schedule_of(task)
        pending = kind_of(schedule).next_occurrence(task, self._earlier(task), not_before)
        if pending and awaited:
            pending = max(pending, awaited)
        records = self.records.of(task, since=pending.at if pending else None)
        self.wait_for(task, first_unhandled(pending, schedule, place, records), owed=True)

    def _earlier(self, task: Task) -> Earlier:
        # A record takes its to-do with it, so what was read before the move is out of date.
        if self._earlier_of_all is None or task in self.records.moved:
            return Earlier([task], self.calendar, self.now)
        return self._earlier_of_all

    def _first_triggered(self, task: Task, place: Place) -> Occurrence | None:
        """Brings a follower's triggers up to date, and returns the first occurrence to come."""
        triggers = Triggers.of(task, self.records, place, self.now)
        triggers.store_in(task)
        waiting = triggers.waiting
        resumes_at = pause_end(task, self.calendar)
        if resumes_at:
            waiting = triggers.after_a_pause(task, resumes_at, place)
        return waiting[0].occurrence if waiting else None

    def _write_cache(self, task: Task, recorded: frozenset[Occurrence], place: Place) -> None:
        """Stores in `Task.handled` the recorded occurrences that a tick could still reach."""
        here = Occurrence(self.now, wall_of(self.now, place.zone))
        pending = task.pending or here
        first_at = min(pending.at, here.at)
        first_wall = min(pending.wall, here.wall)
        ahead = (each for each in recorded if each.at >= first_at or each.wall >= first_wall)
        task.handled = write_cache(Cached(frozenset(ahead), self._owed_turns(task)))

    def _owed_turns(self, task: Task) -> tuple[datetime, ...]:
        return owed_turns(self.records.of(task), *self.schedule_of(task))

    def _set_wake(self, task: Task) -> None:
        # An open to-do affects `wake_at` only in this case, so other tasks skip the query.
        is_held_back = task.if_open == "wait" and task.may_come_early
        outstanding = self._outstanding if is_held_back else None
        task.wake_at = wake_time(due_of(task, self.calendar, outstanding), self.now)

    @cached_property
    def _outstanding(self) -> Outstanding:
        return Outstanding(self._tasks)

    @cached_property
    def _with_open_todos(self) -> set[int | None]:
        """The ids of the tasks that have an open to-do."""
        ids = [task.id for task in self._tasks if task.id]
        if not ids:
            return set()
        query = sa.select(Todo.task_id).where(among(Todo.task_id, ids), Todo.is_open())
        return set(session.scalars(query.distinct()))


def set_each(tasks: Sequence[Task], now: datetime, step: Callable[[NextRuns, Task], None]) -> None:
    """Calls `step` for each task, in one batch for each owner. See `NextRuns.batching`."""
    for owner_id, next_runs in NextRuns.by_owner(tasks, now).items():
        with next_runs.batching():
            for task in tasks:
                if task.user_id == owner_id:
                    step(next_runs, task)


def _is_within_grace(task: Task, awaited: Occurrence, moment: datetime) -> bool:
    if not task.grace:
        return False
    grace = timedelta(seconds=task.grace)
    return awaited.at <= moment < grace_ends(awaited.at, grace, task.grace_from)
