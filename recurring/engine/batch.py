"""Handling a batch of due tasks in one transaction, with no query per task."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, partial
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring import bulk
from recurring.accounts.user import User
from recurring.db import locked, session
from recurring.engine.plan import Due, Plan, plan
from recurring.schedule import Occurrence
from recurring.tasks.occurrence_todo import replace_older, todo_values
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

BATCH_SIZE = 1000
# A batch closes early at this many to-dos, since one task can catch up hundreds.
TODO_BUDGET = 2000

log = logging.getLogger(__name__)


class Claimed(NamedTuple):
    id: int
    user_id: int
    title: str
    notes: str
    schedule: str
    zone: str | None
    missed: str
    if_open: str
    essential: bool
    next_run_at: datetime
    next_run_wall: datetime
    next_run_owed: bool
    last_run_wall: datetime | None


def claim(now: datetime, *which: sa.ColumnElement[bool], skip_held: bool) -> list[Claimed]:
    """Locks the due tasks that have waited longest."""
    query = (
        sa.select(*(getattr(Task, name) for name in Claimed._fields))
        .where(Task.next_run_at <= now, *which)
        .order_by(Task.next_run_at, Task.id)
        .limit(BATCH_SIZE)
    )
    session.flush()
    return [Claimed(*row) for row in session.connection().execute(locked(query, skip=skip_held))]


def handle(tasks: Sequence[Claimed], now: datetime, outage_ended: datetime | None) -> int:
    """Writes what the claimed tasks are due, moves them on, and counts the to-dos added."""
    owners = _owners(tasks)
    waiting = _with_open_todos([task.id for task in tasks if task.if_open == "wait"])
    # Many tasks share a schedule, a zone and a pending occurrence.
    plan_for = cache(partial(plan, now=now))
    writes = _Writes(now)
    for task in tasks:
        if len(writes.todos) >= TODO_BUDGET:
            break
        user = owners[task.user_id]
        if not task.essential and user.is_inactive(now):
            writes.dormant.append({"id": task.id, "dormant": True})
            continue
        try:
            due = Due(
                schedule=task.schedule,
                place=user.place(task.zone),
                pending=Occurrence(task.next_run_at, task.next_run_wall),
                owed=task.next_run_owed,
                missed=task.missed,
                outage_ended=outage_ended,
                absence_ended=None if task.essential else user.returned_at,
                one_at_a_time=task.if_open == "wait",
                outstanding=task.id in waiting,
            )
            writes.follow(user, task, plan_for(due))
        except Exception as error:
            log.error(
                "task=%s stopped: it cannot be worked out (%s)", task.id, type(error).__name__
            )
            writes.stop(task, error)
    return writes.save()


def _owners(tasks: Sequence[Claimed]) -> dict[int, User]:
    # Read after the claim: a change of zone has then either committed or is waiting for us.
    query = sa.select(User).where(User.id.in_({task.user_id for task in tasks}))
    fresh = query.execution_options(populate_existing=True)
    return {user.id: user for user in session.scalars(fresh)}


def _with_open_todos(task_ids: list[int]) -> set[int | None]:
    query = sa.select(Todo.task_id).where(Todo.task_id.in_(task_ids), Todo.is_open())
    return set(session.scalars(query.distinct())) if task_ids else set()


@dataclass
class _Writes:
    now: datetime
    runs: list[dict[str, Any]] = field(default_factory=list)
    todos: list[dict[str, Any]] = field(default_factory=list)
    moved: list[dict[str, Any]] = field(default_factory=list)
    dormant: list[dict[str, Any]] = field(default_factory=list)
    replacing: set[int] = field(default_factory=set)

    def follow(self, user: User, task: Claimed, plan: Plan) -> None:
        self.todos += [todo_values(user, task, each.at, self.now, plan.timed) for each in plan.run]
        for stretch in plan.skipped:
            last = stretch.last if stretch.last > stretch.first else None
            self._log(task, stretch.first, "skipped", stretch.reason, last)
        for each in plan.run:
            self._log(task, each.at, "succeeded")
        if task.if_open == "replace":
            self.replacing.add(task.id)
        last_wall = plan.run[-1].wall if plan.run else task.last_run_wall
        self._move(task, "finished" if plan.finished else "active", plan.following, last_wall)

    def stop(self, task: Claimed, error: Exception) -> None:
        self._log(task, task.next_run_at, "failed", "error")
        because = f"Its schedule could not be worked out: {error}"
        self._move(task, "stopped", None, task.last_run_wall, because)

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
        bulk.update(Task, self.moved)
        bulk.update(Task, self.dormant)
        return len(added)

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
                "through": through,
                "status": status,
                "reason": reason,
                "created_at": self.now,
                "started_at": ran,
                "ended_at": ran,
            }
        )

    def _move(
        self,
        task: Claimed,
        state: str,
        following: Occurrence | None,
        last_wall: datetime | None,
        stopped_because: str | None = None,
    ) -> None:
        at, wall = following or (None, None)
        self.moved.append(
            {
                "id": task.id,
                "state": state,
                "stopped_because": stopped_because,
                "next_run_at": at,
                "next_run_wall": wall,
                "next_run_owed": False,
                "last_run_wall": last_wall,
                "dormant": False,
            }
        )
