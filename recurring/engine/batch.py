"""Handling a batch of due tasks in one transaction, with no query per task."""

import logging
from collections.abc import Sequence
from datetime import datetime
from functools import cache, partial

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from recurring.accounts.user import User
from recurring.db import locked, session
from recurring.engine.plan import Due, plan
from recurring.engine.writes import Claimed, Writes
from recurring.schedule import Occurrence
from recurring.tasks.pauses import end_pause
from recurring.tasks.run import QUEUED, Run
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

BATCH_SIZE = 1000
# A batch closes early at this many to-dos, since one task can catch up hundreds.
TODO_BUDGET = 2000

log = logging.getLogger(__name__)


def claim(now: datetime, *which: sa.ColumnElement[bool], skip_held: bool) -> list[Claimed]:
    """Locks the due tasks that have waited longest."""
    query = (
        sa.select(*(getattr(Task, name) for name in Claimed._fields))
        .where(Task.wake_at <= now, *which)
        .order_by(Task.wake_at, Task.id)
        .limit(BATCH_SIZE)
    )
    session.flush()
    return [Claimed(*row) for row in session.connection().execute(locked(query, skip=skip_held))]


def handle(
    tasks: Sequence[Claimed],
    now: datetime,
    outage_ended: datetime | None,
    vacation_ends: datetime | None = None,
) -> int:
    """Writes what the claimed tasks are due, moves them on, and counts the to-dos added.

    `vacation_ends` cuts their owner's vacation short.
    """
    owners = _owners(tasks)
    waiting = _with_open_todos([task.id for task in tasks if _holds_back(task) == "still_open"])
    waiting |= _with_queued_runs([task.id for task in tasks if task.automation])
    # Many tasks share a schedule, a zone and a pending occurrence.
    plan_for = cache(partial(plan, now=now))
    writes = Writes(now)
    for task in tasks:
        if len(writes.todos) >= TODO_BUDGET:
            break
        user = owners[task.user_id]
        rests = not (task.essential or task.automation)
        try:
            if task.state == "paused":
                end_pause(user, _whole(task), now)
            elif rests and user.is_inactive(now):
                writes.dormant.append({"id": task.id, "dormant": True})
            else:
                vacation = user.vacation() if rests else None
                if vacation and vacation_ends:
                    vacation = vacation._replace(end=vacation_ends)
                due = Due(
                    schedule=task.schedule,
                    place=user.place(task.zone),
                    pending=Occurrence(task.next_run_at, task.next_run_wall),
                    owed=task.next_run_owed,
                    missed=task.missed,
                    days_early=task.days_early,
                    outage_ended=outage_ended,
                    absence_ended=user.returned_at if rests else None,
                    vacation=vacation,
                    held_back_as=_holds_back(task),
                    outstanding=task.id in waiting,
                )
                writes.follow(user, task, plan_for(due))
        except DBAPIError:
            raise
        except Exception as error:
            log.error(
                "task=%s stopped: it cannot be worked out (%s)", task.id, type(error).__name__
            )
            _whole(task).halt("stopped", now, f"Its schedule could not be worked out: {error}")
            writes.log_failure(task)
    return writes.save()


def _whole(task: Claimed) -> Task:
    return session.get_one(Task, task.id, populate_existing=True)


def _holds_back(task: Claimed) -> str | None:
    return "merged" if task.automation else "still_open" if task.if_open == "wait" else None


def _with_queued_runs(task_ids: list[int]) -> set[int]:
    query = sa.select(Run.task_id).where(Run.task_id.in_(task_ids), QUEUED)
    return set(session.scalars(query)) if task_ids else set()


def _owners(tasks: Sequence[Claimed]) -> dict[int, User]:
    # Read after the claim: a change of zone has then either committed or is waiting for us.
    query = sa.select(User).where(User.id.in_({task.user_id for task in tasks}))
    fresh = query.execution_options(populate_existing=True)
    return {user.id: user for user in session.scalars(fresh)}


def _with_open_todos(task_ids: list[int]) -> set[int | None]:
    query = sa.select(Todo.task_id).where(Todo.task_id.in_(task_ids), Todo.is_open())
    return set(session.scalars(query.distinct())) if task_ids else set()
