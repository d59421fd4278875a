"""Records the start and end of an automation's run, and updates its task's health."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.jobs import health, workers
from recurring.jobs.job import Outcome
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.tasks.action import target_of
from recurring.tasks.run import RUNNING, Run, drop_queued
from recurring.tasks.task import Task
from recurring.wording import Phrase

GRACE = timedelta(minutes=1)
# A run counts as abandoned once its worker has sent no heartbeat (`vouch_for`) for this long.
LEASE = timedelta(minutes=3)
CANCELLED = Outcome("cancelled", Phrase("run.cancelled"))
ABANDONED = Outcome("interrupted", Phrase("run.abandoned"))

log = logging.getLogger(__name__)


def start(run: Run, task: Task, now: datetime) -> None:
    """Marks the run as started. It commits, so that this is stored before the action begins."""
    run.status = "running"
    run.started_at = now
    run.alive_at = now
    run.deadline_at = now + timedelta(seconds=task.action.get("timeout", 0))
    run.target = target_of(task.action)
    run.worker = workers.own_name()
    session.commit()
    late = (now - run.due_at).total_seconds()
    log.info('start run=%d task=%d target="%s" late=%.1fs', run.id, task.id, run.target, late)


def is_wanted(run_id: int) -> bool:
    """Returns whether a run should continue.

    It should not if it was cancelled or marked abandoned, its task was deleted, or its account was
    disabled or deleted.
    """
    going = sa.select(Run.id).join(Task).join(User, User.id == Run.user_id).where(Run.id == run_id)
    wanted = (RUNNING, Run.reason.is_(None), Task.not_deleted(), User.disabled.is_(False))
    return session.scalar(going.where(*wanted)) is not None


def vouch_for(run_id: int, now: datetime) -> None:
    """Records a heartbeat from the run's worker, and commits."""
    session.execute(sa.update(Run).where(Run.id == run_id, RUNNING).values(alive_at=now))
    session.commit()


def store_end(run_id: int, task_id: int, outcome: Outcome, now: datetime) -> Run | None:
    """Stores how a run ended, and returns the run. Returns None if it had ended already."""
    task = session.scalar(locked(sa.select(Task).where(Task.id == task_id)))
    run = session.scalar(locked(sa.select(Run).where(Run.id == run_id, RUNNING)))
    if task is None or run is None:
        return None
    if outcome.reason and run.reason == CANCELLED.reason:
        outcome = CANCELLED._replace(output=outcome.output)
    run.status = "failed" if outcome.reason else "succeeded"
    run.ended_at = now
    run.reason = outcome.reason
    run.result = outcome.result
    run.output = outcome.output
    if outcome.reason is None:
        health.went_well(task, now)
    elif outcome.reason != CANCELLED.reason and task.automation and not task.deleted_at:
        _after_failure(task, outcome, now)
    return run


def abandoned(now: datetime) -> Iterator[tuple[int, int]]:
    """Yields the id and the task's id of each run whose worker has died."""
    is_overdue = Run.deadline_at <= now - GRACE
    is_unvouched = Run.alive_at <= now - LEASE
    columns = sa.select(Run.id, Run.task_id, Run.worker, is_overdue)
    found = session.execute(columns.where(RUNNING, is_overdue | is_unvouched)).all()
    for run_id, task_id, worker, overdue in found:
        # After the clock jumps forward, even a live worker's heartbeat looks minutes old, so check
        # whether its process is still running.
        if overdue or not workers.is_running_here(worker or ""):
            yield run_id, task_id


def _after_failure(task: Task, outcome: Outcome, now: datetime) -> None:
    if task.stop_on_fail:
        task.halt("stopped", now, Phrase("stop.failed", result=outcome.result))
        drop_queued("stopped", Run.task_id == task.id)
    health.went_wrong({task.id: health.Trouble("failed")}, now)


def log_end(run: Run) -> None:
    outcome = f'status={run.status} reason={run.reason or "-"} result="{run.result}"'
    took = (run.duration or timedelta()).total_seconds()
    log.info("end run=%d task=%d %s took=%.1fs", run.id, run.task_id, outcome, took)
