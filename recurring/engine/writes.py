"""The rows that a batch of due tasks leads to, gathered and then written in bulk."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from recurring import bulk
from recurring.accounts.calendar import Calendar
from recurring.changes import recording
from recurring.engine.plan import Plan, Stretch
from recurring.engine.replacing import replace_reached
from recurring.engine.standing import Claimed
from recurring.schedule import Occurrence
from recurring.tasks.history import HeldDay
from recurring.tasks.notices import notice, will_be_missed
from recurring.tasks.occurrence_todo import Template, seen_as, todo_values
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos import store

Row = dict[str, Any]


@dataclass
class Writes:
    now: datetime
    runs: list[Row] = field(default_factory=list)
    todos: list[Row] = field(default_factory=list)
    notices: list[Row] = field(default_factory=list)
    held_days: list[Row] = field(default_factory=list)
    moved: list[Row] = field(default_factory=list)
    dormant: list[Row] = field(default_factory=list)
    replacing_since: dict[int, datetime] = field(default_factory=dict)

    def follow(self, calendar: Calendar, task: Claimed, plan: Plan) -> None:
        """Builds every row before it keeps any, so that a fault leaves nothing of this task."""
        now, whole_day = self.now, plan.whole_day
        status = "queued" if task.automation else "succeeded"
        runs = [self._skipped(calendar, task, each, whole_day) for each in plan.skipped]
        runs += [run_values(calendar, task, each, whole_day, status, now) for each in plan.run]
        if task.automation:
            self.notices += self._outage_notices(calendar, task, plan)
        else:
            self.todos += [todo_values(calendar, task, each, whole_day, now) for each in plan.run]
        self.runs += runs
        self.held_days += [{"task_id": task.id, "day": day} for day in plan.held_days]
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
                "handled": task.handled if plan.leaves.handled else None,
                "dormant": False,
            }
        )

    def log_unworkable(self, task: Claimed) -> None:
        at = task.next_run_at or self.now
        each = Occurrence(at, task.next_run_wall or at.replace(tzinfo=None))
        row = run_values(Calendar("UTC"), task, each, True, "failed", self.now)
        self.runs.append(row | {"reason": "unworkable"})

    def save(self) -> int:
        """Counts the to-dos added."""
        logged = bulk.insert_new(Run, self.runs, Run.id, Run.task_id, Run.scheduled_for)
        recording.added(Run, [row[0] for row in logged])
        todos = self.todos
        if len(logged) < len(self.runs):
            # An occurrence that already has a run was handled or skipped before.
            new = {tuple(row[1:]) for row in logged}
            todos = [todo for todo in todos if (todo["task_id"], todo["scheduled_for"]) in new]
        added = len(store.add_new(todos)) + len(store.add_new(self.notices))
        replace_reached(self.replacing_since, self.now)
        held = bulk.insert_new(HeldDay, self.held_days, HeldDay.id)
        recording.added(HeldDay, [id for (id,) in held])
        recording.watch(Task, [row["id"] for row in self.moved])
        bulk.update(Task, self.moved)
        bulk.update(Task, self.dormant)
        return added

    def _skipped(self, calendar: Calendar, task: Claimed, stretch: Stretch, whole_day: bool) -> Row:
        first, last, reason = stretch
        row = run_values(calendar, task, first, whole_day, "skipped", self.now) | {"reason": reason}
        if last != first:
            row |= {"through": last.at, "seen_through": seen_as(calendar, last, whole_day)}
        return row

    def _outage_notices(self, calendar: Calendar, task: Claimed, plan: Plan) -> list[Row]:
        following = plan.run[0] if plan.run else plan.following
        return [
            notice(calendar, task, "did not run", self.now)
            for stretch in plan.skipped
            if stretch.reason == "outage"
            and will_be_missed(stretch.last.at, following.at if following else None)
        ]


def run_values(
    calendar: Calendar,
    task: Template,
    each: Occurrence,
    whole_day: bool,
    status: str,
    now: datetime,
) -> Row:
    seen, ran = seen_as(calendar, each, whole_day), now if status == "succeeded" else None
    return {
        "task_id": task.id,
        "user_id": task.user_id,
        "scheduled_for": each.at,
        "due_at": each.at,
        "wall": each.wall,
        "seen": None if seen == each.wall else seen,
        "through": None,
        "seen_through": None,
        "ahead": each.at > now,
        "status": status,
        "reason": None,
        "created_at": now,
        "started_at": ran,
        "ended_at": ran,
    }
