"""The rows that a batch of due tasks leads to, gathered and then written in bulk."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from recurring import bulk
from recurring.accounts.user import User
from recurring.engine.plan import Plan
from recurring.tasks.notices import notice, will_be_missed
from recurring.tasks.occurrence_todo import replace_older, todo_values
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.todo import Todo


class Claimed(NamedTuple):
    id: int
    user_id: int
    title: str
    notes: str
    checklist: str
    list_id: int | None
    days_early: int
    state: str
    schedule: str
    zone: str | None
    missed: str
    if_open: str
    essential: bool
    automation: bool
    next_run_at: datetime
    next_run_wall: datetime
    next_run_owed: bool
    last_run_wall: datetime | None


@dataclass
class Writes:
    now: datetime
    runs: list[dict[str, Any]] = field(default_factory=list)
    todos: list[dict[str, Any]] = field(default_factory=list)
    moved: list[dict[str, Any]] = field(default_factory=list)
    dormant: list[dict[str, Any]] = field(default_factory=list)
    notices: list[dict[str, Any]] = field(default_factory=list)
    replacing: set[int] = field(default_factory=set)

    def follow(self, user: User, task: Claimed, plan: Plan) -> None:
        for stretch in plan.skipped:
            last = stretch.last if stretch.last > stretch.first else None
            self._log(task, stretch.first, "skipped", stretch.reason, last)
        for each in plan.run:
            self._log(task, each.at, "queued" if task.automation else "succeeded")
        if task.automation:
            self._tell_of_outage(user, task, plan)
        else:
            self.todos += [
                todo_values(user, task, each.at, self.now, None if plan.timed else each.wall.date())
                for each in plan.run
            ]
        if task.if_open == "replace":
            self.replacing.add(task.id)
        passed = [each.wall for each in plan.run if each.at <= self.now]
        last_wall = passed[-1] if passed else task.last_run_wall
        at, wall = plan.following or (None, None)
        self.moved.append(
            {
                "id": task.id,
                "state": "finished" if plan.finished else "active",
                "wake_at": plan.wake_at,
                "next_run_at": at,
                "next_run_wall": wall,
                "next_run_owed": task.next_run_owed and at == task.next_run_at,
                "last_run_wall": last_wall,
                "dormant": False,
            }
        )

    def log_failure(self, task: Claimed) -> None:
        self._log(task, task.next_run_at or self.now, "failed", "unworkable")

    def save(self) -> int:
        logged = bulk.insert_new(Run, self.runs, Run.task_id, Run.scheduled_for)
        todos = self.todos
        if len(logged) < len(self.runs):
            # An occurrence that already has a run was handled or skipped before.
            new = {tuple(row) for row in logged}
            todos = [todo for todo in todos if (todo["task_id"], todo["scheduled_for"]) in new]
        added = bulk.insert_new(Todo, todos, Todo.id, Todo.task_id)
        newest = {task_id: id for id, task_id in sorted(added) if task_id in self.replacing}
        replace_older(list(newest.values()), self.now)
        told = bulk.insert_new(Todo, self.notices, Todo.id)
        bulk.update(Task, self.moved)
        bulk.update(Task, self.dormant)
        return len(added) + len(told)

    def _tell_of_outage(self, user: User, task: Claimed, plan: Plan) -> None:
        following = plan.run[0] if plan.run else plan.following
        for stretch in plan.skipped:
            dropped = stretch.reason == "outage"
            if dropped and will_be_missed(stretch.last, following.at if following else None):
                self.notices.append(notice(user, task, "did not run", self.now))

    def _log(
        self,
        task: Claimed,
        at: datetime,
        status: str,
        reason: str | None = None,
        through: datetime | None = None,
    ) -> None:
        ran = self.now if status == "succeeded" else None
        self.runs.append(
            {
                "task_id": task.id,
                "user_id": task.user_id,
                "scheduled_for": at,
                "due_at": at,
                "through": through,
                "status": status,
                "reason": reason,
                "created_at": self.now,
                "started_at": ran,
                "ended_at": ran,
            }
        )
