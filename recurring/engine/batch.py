"""Handling a batch of due tasks in one transaction, with no query per task."""

import logging
import traceback
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from recurring import bulk
from recurring.accounts.calendar import Calendar
from recurring.accounts.members import presence_in
from recurring.accounts.user import PRESENCE, Owner, Presence
from recurring.db import locked, session
from recurring.engine.next_run import NextRuns
from recurring.engine.plan import plan
from recurring.engine.resting import next_rare
from recurring.engine.standing import CLAIMED, Claimed, Outstanding, due_of, rests_with_its_owner
from recurring.engine.writes import Writes
from recurring.schedule import ScheduleError
from recurring.tasks.task import Task

BATCH_SIZE = 1000
# A batch closes early at this many to-dos, since one task can catch up hundreds.
TODO_BUDGET = 2000

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    added: int
    faults: dict[int, Exception]
    """By task. Nothing was written for these, and they are still due."""


def claim(
    *which: sa.ColumnElement[bool], skip_held: bool, but: Collection[int] = ()
) -> list[Claimed]:
    """Locks those of the tasks that have waited longest."""
    query = (
        sa.select(*CLAIMED)
        .where(*which, *([~bulk.among(Task.id, but)] if but else []))
        .order_by(Task.wake_at, Task.id)
        .limit(BATCH_SIZE)
    )
    session.flush()
    return list(
        map(Claimed._make, session.connection().execute(locked(query, skip=skip_held)).all())
    )


def handle(
    tasks: Sequence[Claimed], now: datetime, outage_ended: datetime | None, wake: bool = False
) -> Outcome:
    """Writes what the claimed tasks are due, and moves them on.

    With `wake`, it does so even if their owner is inactive.
    """
    owners, outstanding = _owners(tasks, now), Outstanding(tasks)
    # Many tasks share a schedule, a zone and a pending occurrence.
    plan_for = cache(partial(plan, now=now))
    writes, faults = Writes(now, outage_ended), dict[int, Exception]()
    for task in tasks:
        if len(writes.todos) >= TODO_BUDGET:
            break
        calendar, (is_away, is_told) = owners[task.user_id]
        try:
            if task.state == "paused":
                with session.begin_nested():
                    paused = _whole(task)
                    NextRuns([paused], calendar, now).follow_pause(paused)
            elif not (is_away and rests_with_its_owner(task)) or wake:
                due = due_of(task, calendar, outstanding, outage_ended)
                writes.follow(calendar, task, plan_for(due))
            elif not is_told:
                writes.resting.append({"id": task.id, "dormant": True, "wake_at": task.wake_at})
            elif (
                rare_at := next_rare(due := due_of(task, calendar, outstanding, outage_ended), now)
            ) > now:
                writes.resting.append({"id": task.id, "dormant": False, "wake_at": rare_at})
            else:
                writes.follow(calendar, task, plan_for(due._replace(absence_ended=rare_at)))
        except DBAPIError:
            raise
        except ScheduleError as error:
            log.error("task=%s stopped: its schedule cannot be worked out", task.id)
            _whole(task).halt("stopped", now, f"Its schedule could not be worked out: {error}")
            writes.log_unworkable(task)
        except Exception as error:
            faults[task.id] = error
    _report(faults)
    return Outcome(writes.save(), faults)


def _report(faults: dict[int, Exception]) -> None:
    """Gives no error's message, which could quote a task's text."""
    if faults:
        id, error = next(iter(faults.items()))
        where = "".join(traceback.format_tb(error.__traceback__))
        kind = type(error).__name__
        log.error("%d tasks are left due, among them task=%d: %s\n%s", len(faults), id, kind, where)


def _whole(task: Claimed) -> Task:
    return session.get_one(Task, task.id, populate_existing=True)


def _owners(tasks: Sequence[Claimed], now: datetime) -> dict[int, tuple[Calendar, Presence]]:
    """Read after the claim: a change of zone has then either committed or is waiting for us."""
    calendar = [getattr(Owner, name) for name in Calendar._fields]
    query = sa.select(Owner.id, Owner.kind, *PRESENCE, *calendar)
    theirs = bulk.among(Owner.id, {task.user_id for task in tasks})
    found = session.connection().execute(query.where(theirs)).all()
    shared = presence_in([row.id for row in found if row.kind == "household"], now)
    return {
        id: (
            Calendar._make(rest),
            shared.get(id) or Presence.of(seen_at, has_channel, synced_at, now),
        )
        for id, _, seen_at, has_channel, synced_at, *rest in found
    }
