"""Handling a batch of due tasks in one transaction, with no query per task."""

import logging
from collections.abc import Sequence
from datetime import datetime
from functools import cache, lru_cache, partial

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from recurring import bulk
from recurring.accounts.user import INACTIVE_AFTER, User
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
_SETTINGS = ("zone", "holidays", "date_format", "away_from", "away_until", "returned_at")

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
    return list(
        map(Claimed._make, session.connection().execute(locked(query, skip=skip_held)).all())
    )


def handle(
    tasks: Sequence[Claimed],
    now: datetime,
    outage_ended: datetime | None,
    vacation_ends: datetime | None = None,
) -> int:
    """Writes what the claimed tasks are due, moves them on, and counts the to-dos added.

    `vacation_ends` cuts their owner's vacation short.
    """
    owners = _owners(tasks, now)
    waiting = _with_open_todos([task.id for task in tasks if _holds_back(task) == "still_open"])
    waiting |= _with_queued_runs([task.id for task in tasks if task.automation])
    # Many tasks share a schedule, a zone and a pending occurrence.
    plan_for = cache(partial(plan, now=now))
    writes = Writes(now)
    for task in tasks:
        if len(writes.todos) >= TODO_BUDGET:
            break
        user, is_inactive = owners[task.user_id]
        rests = not (task.essential or task.automation)
        try:
            if task.state == "paused":
                end_pause(user, _whole(task), now)
            elif rests and is_inactive:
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
    query = sa.select(Run.task_id).where(bulk.among(Run.task_id, task_ids), QUEUED)
    return set(session.scalars(query)) if task_ids else set()


def _owners(tasks: Sequence[Claimed], now: datetime) -> dict[int, tuple[User, bool]]:
    """Each owner's settings, and whether they are inactive.

    Read after the claim: a change of zone has then either committed or is waiting for us.
    """
    settings = [getattr(User, name) for name in _SETTINGS]
    theirs = bulk.among(User.id, {task.user_id for task in tasks})
    query = sa.select(User.id, User.last_seen_at < now - INACTIVE_AFTER, *settings).where(theirs)
    found = session.connection().execute(query).all()
    return {row[0]: (_stand_in(row[2:]), row[1]) for row in found}


@lru_cache(maxsize=4096)
def _stand_in(settings: tuple[object, ...]) -> User:
    """Accounts mostly share their settings, and loading each one whole would double a tick."""
    return User(**dict(zip(_SETTINGS, settings, strict=True)))


def _with_open_todos(task_ids: list[int]) -> set[int | None]:
    query = sa.select(Todo.task_id).where(bulk.among(Todo.task_id, task_ids), Todo.is_open())
    return set(session.scalars(query.distinct())) if task_ids else set()
