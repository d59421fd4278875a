"""The rows that a batch of due tasks leads to, gathered and then written in bulk."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.accounts.calendar import Calendar
from recurring.changes import recording
from recurring.engine.claimed import Claimed
from recurring.engine.plan import Plan, Stretch
from recurring.engine.replacing import replace_reached
from recurring.jobs.health import Trouble, occurrences_in, went_wrong, will_be_missed
from recurring.jobs.silences import lengthen_silences
from recurring.occurrences.cache import Cached, read_cache, write_cache
from recurring.occurrences.making import Template, todo_values
from recurring.occurrences.record import note_turns_used, run_values
from recurring.reminders import following
from recurring.schedule import Occurrence, Place
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.tasks.history import HeldDay
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.reminding import due_at
from recurring.todos.todo import Todo

Row = dict[str, Any]


@dataclass
class Writes:
    now: datetime
    outage_ended: datetime | None
    runs: list[Row] = field(default_factory=list)
    todos: list[Row] = field(default_factory=list)
    troubles: dict[int, Trouble] = field(default_factory=dict)
    schedules: dict[int, tuple[str, Place]] = field(default_factory=dict)
    held_days: list[Row] = field(default_factory=list)
    moved: list[Row] = field(default_factory=list)
    resting: list[Row] = field(default_factory=list)
    held_back: dict[int, datetime] = field(default_factory=dict)
    turns_used: dict[int, set[datetime]] = field(default_factory=dict)
    replacing_since: dict[int, datetime] = field(default_factory=dict)

    def follow(self, calendar: Calendar, task: Claimed, plan: Plan) -> None:
        """Builds every row before it keeps any, so that a fault leaves nothing of this task."""
        now, whole_day = self.now, plan.whole_day
        status = "queued" if task.automation else "succeeded"
        runs = [stretch_values(calendar, task, each, whole_day, now) for each in plan.skipped]
        runs += [run_values(calendar, task, each, whole_day, status, now) for each in plan.run]
        if task.automation:
            if trouble := self._trouble(calendar, task, plan):
                self.troubles[task.id] = trouble
                self.schedules[task.id] = task.schedule, calendar.place(task.zone)
        else:
            todos = [todo_values(calendar, task, each, whole_day, now) for each in plan.run]
            for todo, member_id in zip(todos, plan.assignees, strict=True):
                todo["assignee_id"] = member_id
            self.todos += todos
        self.runs += runs
        self.held_days += [{"task_id": task.id, "day": day} for day in plan.held_days]
        for held in (each.last for each in plan.skipped if each.reason == "still_open"):
            seen = calendar.seen(held, whole_day)
            self.held_back[task.id] = due_at(seen.date(), None if whole_day else seen.time())
        if task.if_open == "replace":
            times = [task.wake_at or now, *(each.at for each in plan.run)]
            self.replacing_since[task.id] = min(times)
        at, wall = plan.following or (None, None)
        self.moved.append(
            {
                "id": task.id,
                "state": "finished" if plan.finished else "active",
                "wake_at": plan.wake_at,
                "next_run_at": at,
                "next_run_wall": wall,
                "next_run_owed": plan.leaves.owed,
                "handled": task.handled and self._cache_after(task, plan),
                "turn_progress": plan.leaves.turns and plan.leaves.turns.progress,
                "dormant": False,
            }
        )

    def _cache_after(self, task: Claimed, plan: Plan) -> str | None:
        """Returns the task's new cache, and notes the turns that the plan has used."""
        old = read_cache(task.handled)
        new = Cached(plan.leaves.handled, plan.leaves.turns.owed if plan.leaves.turns else ())
        if used := set(old.owed_turns) - set(new.owed_turns):
            self.turns_used[task.id] = used
        return task.handled if new == old else write_cache(new)

    def log_unworkable(self, task: Claimed) -> None:
        at = task.next_run_at or self.now
        each = Occurrence(at, task.next_run_wall or at.replace(tzinfo=None))
        row = run_values(Calendar("UTC"), task, each, True, "failed", self.now)
        self.runs.append(row | {"reason": "unworkable"})

    def save(self) -> int:
        """Counts the to-dos added."""
        self.runs = lengthen_silences(self.runs, self.schedules, self.now)
        logged = bulk.insert_new(Run, self.runs, Run.id, Run.task_id, Run.scheduled_for)
        recording.added(Run, [row[0] for row in logged])
        todos = self.todos
        if len(logged) < len(self.runs):
            # An occurrence that already has a run was handled or skipped before.
            new = {tuple(row[1:]) for row in logged}
            todos = [todo for todo in todos if (todo["task_id"], todo["scheduled_for"]) in new]
        following.arrived(added := [id for (id,) in store.add_new(todos)])
        note_turns_used(self.turns_used)
        self._remind_of_what_holds_back()
        replace_reached(self.replacing_since, self.now)
        held = bulk.insert_new(HeldDay, self.held_days, HeldDay.id)
        recording.added(HeldDay, [id for (id,) in held])
        recording.watch(Task, [row["id"] for row in self.moved], next(iter(self.moved), ()))
        bulk.update(Task, self.moved)
        bulk.update(Task, self.resting)
        return len(added) + went_wrong(self.troubles, self.now)

    def _remind_of_what_holds_back(self) -> None:
        if self.held_back:
            oldest = sa.select(Todo.task_id, sa.func.min(Todo.id)).group_by(Todo.task_id)
            found = oldest.where(bulk.among(Todo.task_id, self.held_back), Todo.is_open())
            following.held_back({id: self.held_back[n or 0] for n, id in session.execute(found)})

    def _trouble(self, calendar: Calendar, task: Claimed, plan: Plan) -> Trouble | None:
        coming, found = plan.run[0] if plan.run else plan.following, None
        for first, last, reason in plan.skipped:
            is_missed = reason == "outage" and will_be_missed(
                first.at, last.at, coming and coming.at
            )
            if is_missed or reason == "silent":
                was_down = reason == "silent" and self.outage_ended and self.outage_ended > first.at
                times = occurrences_in(task.schedule, calendar.place(task.zone), first.at, last.at)
                found = Trouble("unheard" if was_down else reason, times)
        return found


def stretch_values(
    calendar: Calendar, task: Template, stretch: Stretch, whole_day: bool, now: datetime
) -> Row:
    first, last, reason = stretch
    status = "failed" if reason == "silent" else "skipped"
    row = run_values(calendar, task, first, whole_day, status, now) | {"reason": reason}
    if last != first:
        row |= {"through": last.at, "seen_through": calendar.seen(last, whole_day)}
    return row
