"""Recovering when the server's clock is put back."""

import logging
from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.user import Owner
from recurring.clock import minute_of
from recurring.db import locked, session
from recurring.engine.every_task import in_batches
from recurring.engine.health import recount
from recurring.engine.outages import ClockState
from recurring.reminders import following
from recurring.tasks.run import RUNNING, Run
from recurring.tasks.task import Task

TOLERANCE = timedelta(minutes=5)

log = logging.getLogger(__name__)


def went_back(state: ClockState, now: datetime) -> bool:
    return state.last_tick_at is not None and state.last_tick_at - now > TOLERANCE


def start_again(state: ClockState, now: datetime) -> None:
    """Recomputes next runs from now. What was really handled keeps its run, and is passed over."""
    log.warning("The clock went back from %s; recomputing next runs.", state.last_tick_at)
    this_minute = minute_of(now)
    # These were only skipped because the wrong time made them look missed.
    never_missed = Run.reason.in_(("outage", "absence", "late", "silent"))
    erased = sa.delete(Run).where(Run.scheduled_for >= this_minute, never_missed)
    shortened = sa.update(Run).where(Run.through >= this_minute, Run.reason == "silent")
    shortened = shortened.values(through=None, seen_through=None)
    tasks_of = session.connection().scalars
    recount(
        {*tasks_of(erased.returning(Run.task_id)), *tasks_of(shortened.returning(Run.task_id))}, now
    )
    session.execute(sa.update(Owner).where(Owner.returned_at > now).values(returned_at=None))
    # Or a run whose worker has died would hold up its task until the wrong time came round.
    for run in session.scalars(locked(sa.select(Run).where(RUNNING, Run.started_at > now))):
        if run.started_at and run.deadline_at:
            run.deadline_at = now + (run.deadline_at - run.started_at)
            run.started_at = run.alive_at = now
    if state.outage_ended_at:
        state.outage_ended_at = min(state.outage_ended_at, now)
    state.last_tick_at = now
    for tasks in in_batches((Task.next_run_at > now) | (Task.state == "finished"), now):
        for next_runs, task in tasks:
            next_runs.start_from(task, now)
    following.start_again(now)
