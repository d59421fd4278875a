"""Collects the rows that a batch's plans call for, and writes them in bulk."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.changes import recording
from recurring.engine.claimed import Claimed
from recurring.engine.covering import Passing, pass_open_todos, passing_in_a_tick
from recurring.engine.followers.triggering import Completion, after_runs
from recurring.engine.lapsing import Reached, lapsing, may_lapse, reached_by
from recurring.engine.planning.passed import Stretch
from recurring.engine.planning.plan import Plan
from recurring.engine.replacing import mark_missed, replace_reached
from recurring.engine.taken_turns import OwedTo, reassign_taken, whose_turns_are_owed
from recurring.jobs.health import Trouble, occurrences_in, went_wrong, will_be_missed
from recurring.jobs.silences import lengthen_silences
from recurring.occurrences.cache import Cached, read_cache, write_cache
from recurring.occurrences.making import Template, todo_values
from recurring.occurrences.record import note_turns_used, run_values
from recurring.occurrences.series import Due
from recurring.occurrences.triggers import Cause, read_triggers, trigger_of, write_triggers
from recurring.reminders import following
from recurring.reminders.assigned import tell_of_followers
from recurring.reminders.events.runs import note_logged
from recurring.schedule import Occurrence, Place, stored
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.history import HeldDay
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.reminding import due_at
from recurring.todos.todo import Todo

Row = dict[str, Any]


@dataclass
class Writes:
    """Gathers tasks' plans as rows, for `save` to write. Each dict is keyed by a task's id."""

    now: datetime
    outage_ended: datetime | None
    runs: list[Row] = field(default_factory=list)
    todos: list[Row] = field(default_factory=list)
    troubles: dict[int, Trouble] = field(default_factory=dict)
    schedules: dict[int, tuple[str, Place]] = field(default_factory=dict)
    """The schedule of each automation in `troubles`, and the place that it is worked out in."""
    held_days: list[Row] = field(default_factory=list)
    moved: list[Row] = field(default_factory=list)
    """The new columns of each task that was planned."""
    resting: list[Row] = field(default_factory=list)
    """The new columns of each task that rests because its owner is inactive."""
    triggers: list[Row] = field(default_factory=list)
    """The new `triggers` of each follower that has spent some."""
    follower_ids: set[int] = field(default_factory=set)
    """The followers that add to-dos, whose assignees are told."""
    held_back: dict[int, datetime] = field(default_factory=dict)
    """For each task, the local time of the last occurrence that an open to-do held back."""
    turns_used: dict[int, set[datetime]] = field(default_factory=dict)
    """For each task, the local times of taken occurrences that have now used their turn."""
    turns_shifted: dict[int, OwedTo] = field(default_factory=dict)
    """For each task that skips occurrences, whose turns its taken occurrences now use."""
    replacing_since: dict[int, datetime] = field(default_factory=dict)
    """For each task with `if_open: replace`, the `since` time to pass to `replace_reached`."""
    reached: dict[int, Reached] = field(default_factory=dict)
    """For each task whose to-dos may lapse, how far its series has come."""
    passings: dict[int, Passing] = field(default_factory=dict)
    """For each task whose open to-do may pass to its cover or back, what decides that."""

    def add_plan(self, calendar: Calendar, task: Claimed, due: Due, plan: Plan) -> None:
        """Gathers the rows that carry out a task's plan, which was made from `due`."""
        now = self.now
        whole_day = plan.whole_day
        status = "queued" if task.automation else "succeeded"
        # Build all of the task's runs and to-dos before keeping any, so that an error leaves no
        # partial rows.
        runs = [stretch_values(calendar, task, each, whole_day, now) for each in plan.skipped]
        runs += [run_values(calendar, task, each, whole_day, status, now) for each in plan.run]
        if plan.skipped and due.turns and due.turns.owed:
            self.turns_shifted[task.id] = whose_turns_are_owed(due.turns, plan.run, plan.leaves)
        if task.automation:
            trouble = self._trouble(calendar, task, plan)
            if trouble:
                self.troubles[task.id] = trouble
                self.schedules[task.id] = task.schedule, calendar.place(task.zone)
        else:
            todos = [todo_values(calendar, task, each, whole_day, now) for each in plan.run]
            for todo, member_id in zip(todos, plan.assignees, strict=True):
                todo["assignee_id"] = member_id
            self.todos += todos
        if due.triggered:
            self._add_for_follower(task, plan, runs)
        self.runs += runs

        self.held_days += [{"task_id": task.id, "day": day} for day in plan.held_days]
        for stretch in plan.skipped:
            if stretch.reason == "still_open":
                seen = calendar.seen(stretch.last, whole_day)
                hour = None if whole_day else seen.time()
                self.held_back[task.id] = due_at(seen.date(), hour)
        if task.if_open == "replace":
            times = [task.wake_at or now, *(each.at for each in plan.run)]
            self.replacing_since[task.id] = min(times)
        elif may_lapse(task) and (reached := reached_by(task, calendar, due, plan, now)):
            self.reached[task.id] = reached
        if task.cover_id and (passing := passing_in_a_tick(task, calendar, plan.leaves.turns, now)):
            self.passings[task.id] = passing
        self.moved.append(self._task_after(task, plan))

    def _add_for_follower(self, task: Claimed, plan: Plan, runs: list[Row]) -> None:
        """Fills a follower's runs from their triggers, and drops those that are spent."""
        self.follower_ids.add(task.id)
        for run in runs:
            occurrence = Occurrence(run["due_at"], run["wall"])
            trigger = trigger_of(occurrence, task.triggers, task.schedule)
            run["text_for"] = trigger and trigger.text_for
        # A longer stretch has one run, so its later triggers would seem to be waiting still.
        spent = [
            (first, last) for first, last, _ in plan.skipped if task.automation or first != last
        ]
        if task.automation:
            # Undo erases no such run, and once the run is pruned it must not be started again.
            spent += [(each, each) for each in plan.run]
        if not spent:
            return
        left = [
            each
            for each in read_triggers(task.triggers)
            if not any(first <= each.occurrence <= last for first, last in spent)
        ]
        self.triggers.append({"id": task.id, "triggers": write_triggers(left)})

    def _task_after(self, task: Claimed, plan: Plan) -> Row:
        """Returns the task's columns as the plan leaves them."""
        at, wall = plan.following or (None, None)
        cache = task.handled
        if cache:
            cache = self._cache_after(task, plan)
        turn_progress = None
        if plan.leaves.turns:
            turn_progress = plan.leaves.turns.progress
        return {
            "id": task.id,
            "state": "finished" if plan.finished else "active",
            "wake_at": plan.wake_at,
            "next_run_at": at,
            "next_run_wall": wall,
            "next_run_owed": plan.leaves.owed,
            "handled": cache,
            "turn_progress": turn_progress,
            "dormant": False,
        }

    def _cache_after(self, task: Claimed, plan: Plan) -> str | None:
        """Returns the task's new `handled` text, and notes the owed turns that the plan used."""
        old = read_cache(task.handled)
        new = Cached(plan.leaves.handled, plan.leaves.turns.owed if plan.leaves.turns else ())
        if used := set(old.owed_turns) - set(new.owed_turns):
            self.turns_used[task.id] = used
        return task.handled if new == old else write_cache(new)

    def log_unworkable(self, task: Claimed) -> None:
        """Gathers a failed run for a task whose schedule cannot be worked out."""
        at = task.next_run_at or self.now
        wall = task.next_run_wall or at.replace(tzinfo=None)
        each = Occurrence(at, wall)
        row = run_values(Calendar("UTC"), task, each, whole_day=True, status="failed", now=self.now)
        self.runs.append(row | {"reason": "unworkable"})

    def save(self) -> int:
        """Writes all that was gathered. Returns how many to-dos that added, notices included."""
        self.runs = lengthen_silences(self.runs, self.schedules, self.now)
        logged = bulk.insert_new(
            Run, self.runs, Run.id, Run.task_id, Run.scheduled_for, conflicts_are_rare=True
        )
        recording.added(Run, [row[0] for row in logged])
        if self.troubles:
            # A monitor's silence is a run that has ended.
            note_logged(id for id, task_id, _ in logged if task_id in self.troubles)
        todos = self.todos
        if len(logged) < len(self.runs):
            # An occurrence that already has a run was handled or skipped before.
            new = {tuple(row[1:]) for row in logged}
            todos = [todo for todo in todos if (todo["task_id"], todo["scheduled_for"]) in new]
        added = [id for (id,) in store.add_new(todos)]
        following.arrived(added)
        tell_of_followers(added, self.follower_ids, self.now)
        # This finds its to-dos by their owed turns, so it must come before those are used up.
        reassign_taken(self.turns_shifted)
        note_turns_used(self.turns_used)
        self._pass_open_todos()
        self._remind_of_what_holds_back()
        replace_reached(self.replacing_since, self.now)
        mark_missed(lapsing(self.reached, self.now), self.now)
        held = bulk.insert_new(HeldDay, self.held_days, HeldDay.id)
        recording.added(HeldDay, [id for (id,) in held])
        written_columns = next(iter(self.moved), ())
        recording.watch(Task, [row["id"] for row in self.moved], written_columns)
        bulk.update(Task, self.moved)
        bulk.update(Task, self.resting)
        bulk.update(Task, self.triggers)
        notices_added = went_wrong(self.troubles, self.now)
        if self.troubles:
            after_runs(self._silences(), self.now)
        return len(added) + notices_added

    def _pass_open_todos(self) -> None:
        """Passes to-dos to their covers and back, and notes the turns that this uses."""
        if moved_on := pass_open_todos(self.passings):
            for row in self.moved:
                if row["id"] in moved_on:
                    row["turn_progress"] = moved_on[row["id"]].progress

    def _silences(self) -> list[Completion]:
        """Returns a failure for each monitor that has just gone silent. A longer silence is one."""
        return [
            Completion(Cause(run["task_id"], failed=True), self.now, run["wall"])
            for run in self.runs
            if run["reason"] == "silent"
        ]

    def _remind_of_what_holds_back(self) -> None:
        """Reminds again about a task's oldest open to-do if it has just blocked an occurrence."""
        if not self.held_back:
            return
        oldest = sa.select(Todo.task_id, sa.func.min(Todo.id)).group_by(Todo.task_id)
        oldest = oldest.where(among(Todo.task_id, self.held_back), Todo.is_open())
        by_todo = {}
        for task_id, todo_id in session.execute(oldest):
            assert task_id is not None
            by_todo[todo_id] = self.held_back[task_id]
        following.held_back(by_todo)

    def _trouble(self, calendar: Calendar, task: Claimed, plan: Plan) -> Trouble | None:
        """Returns the problem to report for an automation's or monitor's skipped stretches, if any.

        Only missed pings and runs lost to an outage are reported. With several, the last is
        returned.
        """
        coming = plan.run[0] if plan.run else plan.following
        coming_at = coming.at if coming else None
        trouble = None
        for first, last, reason in plan.skipped:
            is_missed = reason == "outage" and will_be_missed(first.at, last.at, coming_at)
            if not is_missed and reason != "silent":
                continue
            times = occurrences_in(task.schedule, calendar.place(task.zone), first.at, last.at)
            since = first.at - (stored(task.schedule).rule.ping_interval or timedelta())
            if reason == "silent" and self.outage_ended and self.outage_ended > since:
                # The ping may have been sent while the server was down.
                trouble = Trouble("unheard", times)
            else:
                trouble = Trouble(reason, times)
        return trouble


def stretch_values(
    calendar: Calendar, task: Template, stretch: Stretch, whole_day: bool, now: datetime
) -> Row:
    """Returns the columns of the one run that logs a stretch of occurrences that did not run."""
    first, last, reason = stretch
    status = "failed" if reason == "silent" else "skipped"
    row = run_values(calendar, task, first, whole_day, status, now) | {"reason": reason}
    if last != first:
        row |= {"through": last.at, "seen_through": calendar.seen(last, whole_day)}
    return row
