"""Handles a batch of due tasks in one transaction, with no query per task.

To "claim" tasks is to lock and read their rows. A task "rests" while its owner is inactive: it
makes no to-dos, or only those of rare occurrences (see `resting.py`).
"""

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
from recurring.engine.followers.lost_leaders import check_links
from recurring.engine.next_run import NextRuns
from recurring.engine.planning.plan import plan
from recurring.engine.quotas.recounting import recount_by_id
from recurring.engine.resting import next_rare
from recurring.engine.resuming import follow_pause
from recurring.engine.writes import Writes
from recurring.jobs.health import keep_notices_current
from recurring.occurrences.series import Due
from recurring.schedule import ScheduleError, stored
from recurring.storage.db import session
from recurring.storage.expressions import if_short
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.task import Task
from recurring.wording import Phrase

BATCH_SIZE = 1000
# `claim` reads long notes and checklists as NULL. `_with_text` loads them a few tasks at a time.
_CLAIMED = claimed_with(*if_short(Task.notes, Task.checklist))
_LONG_AT_ONCE = 25

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    """The result of handling a batch."""

    added: int
    """How many to-dos were added."""
    faults: dict[int, Exception]
    """Errors by task id. Nothing was written for these tasks, and they are still due."""
    reached: int
    """How many of the tasks were looked at before the budget ran out."""
    spender: int | None
    """The id of the owner whose task used up the budget (probably a costly owner), or None."""


def claim(
    *which: sa.ColumnElement[bool], skip_locked: bool, excluding: Collection[int] = ()
) -> list[Claimed]:
    """Locks and returns a batch of the tasks that meet the conditions, longest waiting first."""
    query = sa.select(*_CLAIMED).where(*which)
    if excluding:
        query = query.where(~among(Task.id, excluding))
    query = query.order_by(Task.wake_at, Task.id).limit(BATCH_SIZE)
    session.flush()
    rows = session.connection().execute(locked(query, skip=skip_locked)).all()
    return list(map(Claimed._make, rows))


def handle(
    tasks: Sequence[Claimed],
    now: datetime,
    outage_ended: datetime | None,
    *,
    even_if_inactive: bool = False,
) -> Outcome:
    """Writes the claimed tasks' to-dos, runs and next runs, until the batch's budget runs out.

    The tasks of an inactive owner rest instead, unless `even_if_inactive` is set.
    """
    owners = _owners(tasks, now)
    outstanding = Outstanding(tasks)
    writes = Writes(now, outage_ended)
    budget = Budget(now)
    # Many tasks share a schedule, a zone and a pending occurrence, and so share a plan.
    plan_for = cache(partial(plan, now=now))

    quota_ids = []

    def add_plan(task: Claimed, calendar: Calendar, due: Due) -> None:
        affordable = budget.take(task, due, plan_for(due))
        writes.add_plan(calendar, task, due, affordable)
        if affordable.following is None and stored(task.schedule).is_quota:
            quota_ids.append(task.id)

    def handle_one(task: Claimed) -> None:
        calendar, (is_inactive, is_told) = owners[task.user_id]
        if task.state == "paused":
            _handle_paused(task, calendar, now)
            if stored(task.schedule).is_quota:
                quota_ids.append(task.id)
            return
        rests = is_inactive and rests_with_its_owner(task) and not even_if_inactive
        if rests and not is_told:
            writes.resting.append({"id": task.id, "dormant": True, "wake_at": task.wake_at})
            return
        due = due_of(task, calendar, outstanding, outage_ended)
        if not rests:
            add_plan(task, calendar, due)
            return
        # The owner is inactive but has a channel or a syncing app, so rare occurrences still
        # arrive.
        rare_at = next_rare(due, now)
        if rare_at > now:
            writes.resting.append({"id": task.id, "dormant": False, "wake_at": rare_at})
        else:
            add_plan(task, calendar, due._replace(absence_ended=rare_at))

    faults: dict[int, Exception] = {}
    reached = 0
    spender = None
    for task in _with_text(tasks):
        try:
            handle_one(task)
        except DBAPIError:
            # The transaction is lost, so the other tasks cannot be saved either.
            raise
        except ScheduleError:
            log.error("task=%s stopped: its schedule cannot be worked out", task.id)
            why = Phrase("stop.unworkable", schedule=task.schedule)
            _load(task).halt("stopped", now, why)
            writes.log_unworkable(task)
        except Exception as error:
            faults[task.id] = error
        reached += 1
        if budget.is_spent:
            spender = task.user_id
            break
    _log_faults(faults)
    added = writes.save()
    recount_by_id(quota_ids, now)
    return Outcome(added, faults, reached, spender)


def _handle_paused(task: Claimed, calendar: Calendar, now: datetime) -> None:
    """Resumes a task whose pause has ended, in a savepoint so an error leaves no partial write."""
    with session.begin_nested():
        paused = _load(task)
        follow_pause(NextRuns([paused], calendar, now), paused)
        keep_notices_current([paused], now)
        if paused.after_task_id is not None:
            check_links([paused.id], now)


def _with_text(tasks: Sequence[Claimed]) -> Iterator[Claimed]:
    """Yields the tasks, with the long text that the claim left out read in as it is needed."""
    ids_without_text = (task.id for task in tasks if task.notes is None)
    texts: dict[int, tuple[str, str]] = {}
    for task in tasks:
        if task.notes is not None:
            yield task
            continue
        if task.id not in texts:
            next_ids = list(islice(ids_without_text, _LONG_AT_ONCE))
            query = sa.select(Task.id, Task.notes, Task.checklist).where(Task.id.in_(next_ids))
            texts = {id: (notes, checklist) for id, notes, checklist in session.execute(query)}
        notes, checklist = texts[task.id]
        yield task._replace(notes=notes, checklist=checklist)


def _log_faults(faults: dict[int, Exception]) -> None:
    if not faults:
        return
    id, error = next(iter(faults.items()))
    # The error's message is left out, because it could quote a task's text.
    where = "".join(traceback.format_tb(error.__traceback__))
    kind = type(error).__name__
    log.error("%d tasks are left due, among them task=%d: %s\n%s", len(faults), id, kind, where)


def _load(task: Claimed) -> Task:
    """Returns the claimed task as a model, read afresh."""
    return session.get_one(Task, task.id, populate_existing=True)


def _owners(tasks: Sequence[Claimed], now: datetime) -> dict[int, tuple[Calendar, Presence]]:
    """Returns the calendar and the presence of each task's owner, by the owner's id."""
    # Owners are read after the tasks are locked, so a concurrent change of zone has either
    # committed or is waiting for this transaction.
    calendar_columns = [getattr(Owner, name) for name in Calendar._fields]
    query = sa.select(Owner.id, Owner.kind, *PRESENCE, *calendar_columns)
    query = query.where(among(Owner.id, {task.user_id for task in tasks}))
    rows = session.connection().execute(query).all()
    households = presence_in([row.id for row in rows if row.kind == "household"], now)
    owners = {}
    for id, _, seen_at, has_channel, synced_at, *calendar_values in rows:
        calendar = Calendar._make(calendar_values)
        presence = households.get(id)
        if presence is None:
            presence = Presence.of(seen_at, has_channel, synced_at, calendar, now)
        owners[id] = calendar, presence
    return owners
