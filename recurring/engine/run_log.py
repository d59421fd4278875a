"""The start and the end of an automation's run, and what follows from a failure."""

import logging
import os
import socket
from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of
from recurring.actions.job import Outcome
from recurring.db import locked, session
from recurring.tasks.action import target_of
from recurring.tasks.notices import notice
from recurring.tasks.run import RUNNING, Run, drop_queued
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo

GRACE = timedelta(minutes=1)

log = logging.getLogger(__name__)


def start(run: Run, task: Task, now: datetime) -> None:
    """Commits, so that the start is stored before the action begins."""
    run.status, run.started_at = "running", now
    run.deadline_at = now + timedelta(seconds=task.action.get("timeout", 0))
    run.target, run.worker = target_of(task.action), f"{socket.gethostname()}:{os.getpid()}"
    session.commit()
    late = (now - run.due_at).total_seconds()
    log.info('start run=%d task=%d target="%s" late=%.1fs', run.id, task.id, run.target, late)


def end(run_id: int, task_id: int, outcome: Outcome, now: datetime) -> None:
    """Commits. A run that has already been given up on keeps the end that it has."""
    task = session.scalar(locked(sa.select(Task).where(Task.id == task_id)))
    run = session.scalar(locked(sa.select(Run).where(Run.id == run_id, RUNNING)))
    if task and run:
        run.status, run.ended_at = "failed" if outcome.reason else "succeeded", now
        run.reason, run.result, run.output = outcome
        if outcome.reason and not task.deleted_at:
            _after_failure(task, outcome, now)
    session.commit()
    if task and run:
        said = f'status={run.status} reason={run.reason or "-"} result="{run.result}"'
        took = (run.duration or timedelta()).total_seconds()
        log.info("end run=%d task=%d %s took=%.1fs", run_id, task_id, said, took)


def end_abandoned(now: datetime) -> None:
    """Commits. Fails the runs whose workers died."""
    abandoned = sa.select(Run.id, Run.task_id).where(RUNNING, Run.deadline_at <= now - GRACE)
    for run_id, task_id in session.execute(abandoned).all():
        end(run_id, task_id, Outcome("interrupted", "its worker never reported back"), now)


def _after_failure(task: Task, outcome: Outcome, now: datetime) -> None:
    what = "failed"
    if task.stop_on_fail:
        what = "failed, and is stopped"
        task.halt("stopped", now, f"It is set to stop when it fails, and it did: {outcome.result}.")
        drop_queued("stopped", Run.task_id == task.id)
    told = notice(calendar_of(task), task, what, now)
    if not store.add_new([told]):
        # A person may have given it a title of their own.
        as_we_wrote_it = (Todo.notice.is_(True), Todo.title.startswith("“"))
        store.change_all({"title": told["title"]}, Todo.task_id == task.id, *as_we_wrote_it)
