"""Recovering when the server's clock is put back."""

import logging
from datetime import datetime, timedelta
from functools import partial

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.accounts.user import Owner
from recurring.clock import minute_of
from recurring.engine.every_task import in_batches
from recurring.jobs.health import recount
from recurring.outages import ClockState
from recurring.reminders import following
from recurring.schedule import JUST, Occurrence, latest, stored
from recurring.storage import bulk
from recurring.storage.db import locked, session
from recurring.tasks.fields import workable
from recurring.tasks.run import RUNNING, Run
from recurring.tasks.task import Task

TOLERANCE = timedelta(minutes=5)

log = logging.getLogger(__name__)


def went_back(state: ClockState, now: datetime) -> bool:
    return state.last_tick_at is not None and state.last_tick_at - now > TOLERANCE


def start_again(state: ClockState, now: datetime) -> None:
    """Recomputes next runs from now. What was really handled keeps its run, and is passed over."""
    log.warning("The clock went back from %s; recomputing next runs.", state.last_tick_at)
    awaited = _take_back_silences(now)
    # These were only skipped because the wrong time made them look missed.
    never_missed = Run.reason.in_(("outage", "absence", "late"))
    erased = sa.delete(Run).where(Run.scheduled_for >= minute_of(now), never_missed)
    recount({*session.connection().scalars(erased.returning(Run.task_id)), *awaited}, now)
    for run in session.scalars(sa.select(Run).where(Run.through > now, never_missed)).all():
        if workable(task := session.get_one(Task, run.task_id)):
            _cut_short(task, run, now)
    session.execute(sa.update(Owner).where(Owner.returned_at > now).values(returned_at=None))
    # Or a run whose worker has died would hold up its task until the wrong time came round.
    for run in session.scalars(locked(sa.select(Run).where(RUNNING, Run.started_at > now))):
        if run.started_at and run.deadline_at:
            run.deadline_at = now + (run.deadline_at - run.started_at)
            run.started_at = run.alive_at = now
    if state.outage_ended_at:
        state.outage_ended_at = min(state.outage_ended_at, now)
    state.last_tick_at = now
    is_ahead = (Task.next_run_at > now) | (Task.state == "finished") | bulk.among(Task.id, awaited)
    for tasks in in_batches(is_ahead, now):
        for next_runs, task in tasks:
            next_runs.start_from(task, now, awaited=awaited.get(task.id))
    following.start_again(now)


def _take_back_silences(now: datetime) -> dict[int, Occurrence]:
    """A monitor waits again for those whose grace has not really ended. Gives each one's first."""
    awaited = dict[int, Occurrence]()
    for tasks in in_batches(Task.grace.is_not(None), now):
        for _, task in tasks:
            over = now - timedelta(seconds=task.grace or 0)
            unheard = (Run.reason == "silent") | ((Run.reason == "merged") & (Run.created_at > now))
            reaches = sa.func.coalesce(Run.through, Run.due_at) > over
            its = sa.select(Run).where(Run.task_id == task.id, unheard, reaches)
            for run in session.scalars(its.order_by(Run.due_at)).all():
                if first := _cut_short(task, run, over):
                    awaited.setdefault(task.id, first)
    session.flush()
    return awaited


def _cut_short(task: Task, run: Run, end: datetime) -> Occurrence | None:
    """Leaves a stretch with its occurrences up to `end`, and gives the first that it loses."""
    schedule, calendar = stored(task.schedule), calendar_of(task)
    series = partial(schedule.after, place=calendar.place(task.zone))
    if run.due_at > end:
        session.delete(run)
    else:
        run.through = run.seen_through = None
        for last in latest(series, 1, run.due_at, end):
            run.through, run.seen_through = last.at, calendar.seen(last, schedule.rule.whole_day)
    return next(series(max(end, run.due_at - JUST)), None)
