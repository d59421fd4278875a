"""Recovering when the server's clock is put back."""

import logging
from collections.abc import Iterable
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
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.fields import workable
from recurring.tasks.run import RETRYING, RUNNING, Run
from recurring.tasks.task import Task

TOLERANCE = timedelta(minutes=5)

log = logging.getLogger(__name__)


def went_back(state: ClockState, now: datetime) -> bool:
    """Says whether the last tick ran at a time that is now well in the future."""
    return state.last_tick_at is not None and state.last_tick_at - now > TOLERANCE


def start_again(state: ClockState, now: datetime) -> None:
    """Recomputes next runs from `now`, and erases the failures that the wrong time caused.

    Occurrences that really were handled keep their runs, and are not handled twice.
    """
    log.warning("The clock went back from %s; recomputing next runs.", state.last_tick_at)
    awaited = _take_back_silences(now)
    _take_back_misses(now, awaited)
    session.execute(sa.update(Owner).where(Owner.returned_at > now).values(returned_at=None))
    _restart_deadlines(now)
    if state.outage_ended_at:
        state.outage_ended_at = min(state.outage_ended_at, now)
    state.last_tick_at = now
    is_ahead = (Task.next_run_at > now) | (Task.state == "finished") | among(Task.id, awaited)
    for tasks in in_batches(is_ahead, now):
        for next_runs, task in tasks:
            next_runs.start_from(task, now, awaited=awaited.get(task.id))
    following.start_again(now)


def _take_back_misses(now: datetime, monitor_ids: Iterable[int]) -> None:
    """Erases the runs that log an occurrence as missed only because the clock was ahead.

    Then recounts the failures of those runs' tasks, and of the monitors in `monitor_ids`.
    """
    was_missed = Run.reason.in_(("outage", "absence", "late"))
    erasing = sa.delete(Run).where(Run.scheduled_for >= minute_of(now), was_missed)
    task_ids = session.connection().scalars(erasing.returning(Run.task_id))
    recount({*task_ids, *monitor_ids}, now)
    ends_in_the_future = sa.select(Run).where(Run.through > now, was_missed)
    for run in session.scalars(ends_in_the_future).all():
        task = session.get_one(Task, run.task_id)
        if workable(task):
            _cut_short(task, run, now)


def _restart_deadlines(now: datetime) -> None:
    """Treats the attempts that started or failed in the future as having done so now."""
    # Otherwise a run whose worker has died would hold up its task until the wrong time came round.
    started_later = sa.select(Run).where(RUNNING, Run.started_at > now)
    for run in session.scalars(locked(started_later)):
        if run.started_at and run.deadline_at:
            run.deadline_at = now + (run.deadline_at - run.started_at)
            run.started_at = now
            run.alive_at = now
    for run in session.scalars(locked(sa.select(Run).where(RETRYING))):
        if run.retry_at:
            wait = run.retry_at - run.earlier_attempts[-1].ended_at
            run.retry_at = min(run.retry_at, now + wait)


def _take_back_silences(now: datetime) -> dict[int, Occurrence]:
    """Erases monitors' "no ping" runs for occurrences whose grace period has not really ended.

    Returns, by monitor id, the first occurrence for which a ping is expected again.
    """
    awaited: dict[int, Occurrence] = {}
    is_unheard = (Run.reason == "silent") | ((Run.reason == "merged") & (Run.created_at > now))
    last_at = sa.func.coalesce(Run.through, Run.due_at)
    for tasks in in_batches(Task.grace.is_not(None), now):
        for _, task in tasks:
            _forget_pings_to_come(task, now)
            cutoff = now - timedelta(seconds=task.grace or 0)
            too_soon = sa.select(Run).where(Run.task_id == task.id, is_unheard, last_at > cutoff)
            for run in session.scalars(too_soon.order_by(Run.due_at)).all():
                first = _cut_short(task, run, cutoff)
                if first:
                    awaited.setdefault(task.id, first)
    session.flush()
    return awaited


def _forget_pings_to_come(task: Task, now: datetime) -> None:
    """Keeps a ping that came under the wrong time from putting off a monitor's next alarm."""
    if task.counts_from and task.counts_from > now:
        task.counts_from = now
    if task.grace_from and task.grace_from > now:
        task.grace_from = None


def _cut_short(task: Task, run: Run, end: datetime) -> Occurrence | None:
    """Shortens a run that covers a range of occurrences, so that it covers none after `end`.

    Deletes the run if it starts after `end`. Returns the first occurrence that is no longer
    covered.
    """
    schedule = stored(task.schedule).in_step_with(run.due_at)
    calendar = calendar_of(task)
    series = partial(schedule.after, place=calendar.place(task.zone))
    if run.due_at > end:
        session.delete(run)
    else:
        run.through = None
        run.seen_through = None
        for last in latest(series, 1, run.due_at, end):
            run.through = last.at
            run.seen_through = calendar.seen(last, schedule.rule.whole_day)
    return next(series(max(end, run.due_at - JUST)), None)
