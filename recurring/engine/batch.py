"""Handling a batch of due tasks in one transaction, with no query per task."""

import logging
import traceback
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from recurring.accounts.calendar import Calendar
from recurring.accounts.members import presence_in
from recurring.accounts.user import PRESENCE, Owner, Presence
from recurring.engine.budget import Budget
from recurring.engine.claimed import (
    Claimed,
    Outstanding,
    claimed_with,
    due_of,
    rests_with_its_owner,
)
from recurring.engine.next_run import NextRuns
from recurring.engine.plan import plan
from recurring.engine.resting import next_rare
from recurring.engine.writes import Writes
from recurring.jobs.health import keep_notices_current
from recurring.schedule import ScheduleError
from recurring.storage import bulk
from recurring.storage.db import if_short, locked, session
from recurring.tasks.task import Task
from recurring.wording import Phrase

BATCH_SIZE = 1000
# A claim leaves out long text, which is then read for a few tasks at a time.
_CLAIMED, _LONG_AT_ONCE = claimed_with(*if_short(Task.notes, Task.checklist)), 25

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    added: int
    faults: dict[int, Exception]
    """By task. Nothing was written for these, and they are still due."""
    reached: int
    """How many of the tasks it came to."""
    spender: int | None
    """If the budget ran out, the owner whose task it ran out on: most likely a costly one."""


def claim(
    *which: sa.ColumnElement[bool], skip_held: bool, but: Collection[int] = ()
) -> list[Claimed]:
    """Locks those of the tasks that have waited longest, for `handle`."""
    query = (
        sa.select(*_CLAIMED)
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
    """Writes what the claimed tasks are due, and moves them on, as far as its budget goes.

    With `wake`, it does so even if their owner is inactive.
    """
    owners, outstanding = _owners(tasks, now), Outstanding(tasks)
    # Many tasks share a schedule, a zone and a pending occurrence.
    plan_for = cache(partial(plan, now=now))
    writes, faults = Writes(now, outage_ended), dict[int, Exception]()
    budget, reached, spender = Budget(now), 0, None
    for task in _with_text(tasks):
        calendar, (is_away, is_told) = owners[task.user_id]
        try:
            if task.state == "paused":
                with session.begin_nested():
                    paused = _whole(task)
                    NextRuns([paused], calendar, now).follow_pause(paused)
                    keep_notices_current([paused], now)
            elif not (is_away and rests_with_its_owner(task)) or wake:
                due = due_of(task, calendar, outstanding, outage_ended)
                writes.follow(calendar, task, budget.take(task, due, plan_for(due)))
            elif not is_told:
                writes.resting.append({"id": task.id, "dormant": True, "wake_at": task.wake_at})
            elif (
                rare_at := next_rare(due := due_of(task, calendar, outstanding, outage_ended), now)
            ) > now:
                writes.resting.append({"id": task.id, "dormant": False, "wake_at": rare_at})
            else:
                due = due._replace(absence_ended=rare_at)
                writes.follow(calendar, task, budget.take(task, due, plan_for(due)))
        except DBAPIError:
            raise
        except ScheduleError:
            log.error("task=%s stopped: its schedule cannot be worked out", task.id)
            _whole(task).halt("stopped", now, Phrase("stop.unworkable", schedule=task.schedule))
            writes.log_unworkable(task)
        except Exception as error:
            faults[task.id] = error
        reached += 1
        if budget.is_spent:
            spender = task.user_id
            break
    _report(faults)
    return Outcome(writes.save(), faults, reached, spender)


def _with_text(tasks: Sequence[Claimed]) -> Iterator[Claimed]:
    long = (task.id for task in tasks if task.notes is None)
    texts: dict[int, tuple[str, str]] = {}
    for task in tasks:
        if task.notes is not None:
            yield task
            continue
        if task.id not in texts:
            query = sa.select(Task.id, Task.notes, Task.checklist)
            found = session.execute(query.where(Task.id.in_(list(islice(long, _LONG_AT_ONCE)))))
            texts = {id: (notes, checklist) for id, notes, checklist in found}
        yield task._replace(notes=texts[task.id][0], checklist=texts[task.id][1])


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
    owners = {}
    for id, _, seen_at, has_channel, synced_at, *rest in found:
        its = Calendar._make(rest)
        owners[id] = its, shared.get(id) or Presence.of(seen_at, has_channel, synced_at, its, now)
    return owners
