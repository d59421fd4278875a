"""The start and the end of an automation's run, and what follows from them."""

import logging
from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.jobs import health, workers
from recurring.jobs.job import Outcome
from recurring.storage.db import locked, session
from recurring.tasks.action import target_of
from recurring.tasks.run import RUNNING, Run, drop_queued
from recurring.tasks.task import Task

GRACE = timedelta(minutes=1)
# A run is given up on once its worker has not vouched for it for this long.
LEASE = timedelta(minutes=3)
CANCELLED = Outcome("cancelled", "it was cancelled")

log = logging.getLogger(__name__)


def start(run: Run, task: Task, now: datetime) -> None:
    """Commits, so that the start is stored before the action begins."""
    run.status, run.started_at, run.alive_at = "running", now, now
    run.deadline_at = now + timedelta(seconds=task.action.get("timeout", 0))
    run.target, run.worker = target_of(task.action), workers.own_name()
    session.commit()
    late = (now - run.due_at).total_seconds()
    log.info('start run=%d task=%d target="%s" late=%.1fs', run.id, task.id, run.target, late)


def is_wanted(run_id: int) -> bool:
    """It is not once it is cancelled or written off, or its task or account has gone."""
    going = sa.select(Run.id).join(Task).join(User, User.id == Run.user_id).where(Run.id == run_id)
    wanted = (RUNNING, Run.reason.is_(None), Task.not_deleted(), User.disabled.is_(False))
    return session.scalar(going.where(*wanted)) is not None


def vouch_for(run_id: int, now: datetime) -> None:
    session.execute(sa.update(Run).where(Run.id == run_id, RUNNING).values(alive_at=now))
    session.commit()


def end(run_id: int, task_id: int, outcome: Outcome, now: datetime) -> None:
    """Commits. A run that has already been given up on keeps the end that it has."""
    task = session.scalar(locked(sa.select(Task).where(Task.id == task_id)))
    run = session.scalar(locked(sa.select(Run).where(Run.id == run_id, RUNNING)))
    if task and run:
        if outcome.reason and run.reason == CANCELLED.reason:
            outcome = CANCELLED._replace(output=outcome.output)
        run.status, run.ended_at = "failed" if outcome.reason else "succeeded", now
        run.reason, run.result, run.output = outcome
        if outcome.reason is None:
            health.went_well(task, now)
        elif outcome.reason != CANCELLED.reason and task.automation and not task.deleted_at:
            _after_failure(task, outcome, now)
    session.commit()
    if task and run:
        said = f'status={run.status} reason={run.reason or "-"} result="{run.result}"'
        took = (run.duration or timedelta()).total_seconds()
        log.info("end run=%d task=%d %s took=%.1fs", run_id, task_id, said, took)


def end_abandoned(now: datetime) -> None:
    """Commits. Fails the runs whose workers died."""
    is_overdue = Run.deadline_at <= now - GRACE
    found = sa.select(Run.id, Run.task_id, Run.worker, is_overdue).where(
        RUNNING, is_overdue | (Run.alive_at <= now - LEASE)
    )
    for run_id, task_id, worker, overdue in session.execute(found).all():
        # When the clock leaps, even a live worker has not vouched for minutes.
        if overdue or not workers.is_running_here(worker or ""):
            end(run_id, task_id, Outcome("interrupted", "its worker never reported back"), now)


def _after_failure(task: Task, outcome: Outcome, now: datetime) -> None:
    if task.stop_on_fail:
        task.halt("stopped", now, f"It is set to stop when it fails, and it did: {outcome.result}.")
        drop_queued("stopped", Run.task_id == task.id)
    health.went_wrong({task.id: health.Trouble("failed")}, now)
