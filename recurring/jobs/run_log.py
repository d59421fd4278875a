"""Records the start and end of an automation's run, and updates its task's health."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import load_only

from recurring.accounts.user import User
from recurring.jobs import health, workers
from recurring.jobs.job import Outcome
from recurring.storage import written_owners
from recurring.storage.db import count, session
from recurring.storage.locks import locked
from recurring.tasks.action import target_of
from recurring.tasks.attempts import RETRIED, Attempt, read_attempts, write_attempts
from recurring.tasks.run import QUEUED, RUNNING, Run, drop_queued
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.wording import Phrase

GRACE = timedelta(minutes=1)
# A run counts as abandoned once its worker has not renewed its lease for this long.
LEASE = timedelta(minutes=3)
FIRST_RETRY_AFTER = timedelta(minutes=1)
CANCELLED = Outcome("cancelled", Phrase("run.cancelled"))
ABANDONED = Outcome("interrupted", Phrase("run.abandoned"))

# Every run needs these. Building a statement costs more than running it, and so does each column
# that it reads. Any that is left out is loaded if it is asked for.
_WRITE_RUN = sa.update(Run).where(Run.id == sa.bindparam("run"))
_TASK = sa.select(Task).where(Task.id == sa.bindparam("task"))
_ITS_HEALTH = _TASK.options(load_only(Task.user_id, Task.list_id, *health.COLUMNS))
_HAS_A_NOTICE = sa.exists().where(Todo.task_id == Run.task_id, Todo.notice)
_GOING = sa.select(Run, _HAS_A_NOTICE).where(Run.id == sa.bindparam("run"), RUNNING)
_GOING = _GOING.options(
    load_only(Run.user_id, Run.task_id, Run.reason, Run.started_at, Run.retry_at, Run.attempts)
)

log = logging.getLogger(__name__)


def start(run: Run, task: Task, now: datetime) -> datetime:
    """Stores that an attempt has started, and returns its deadline. It leaves `run` as it was.

    The caller must commit before the action begins.
    """
    deadline = now + timedelta(seconds=task.action.get("timeout", 0))
    values = {
        "status": "running",
        "retry_at": None,
        "attempts": write_attempts([each.shortened() for each in run.earlier_attempts]),
        "started_at": now,
        "alive_at": now,
        "deadline_at": deadline,
        "target": target_of(task.action),
        "worker": workers.own_name(),
    }
    session.connection().execute(_WRITE_RUN, values | {"run": run.id})
    written_owners.note([run.user_id])
    return deadline


def is_wanted(run_id: int) -> bool:
    """Returns whether a run should continue.

    It should not if it was cancelled or marked abandoned, its task was deleted, or its account was
    disabled or deleted.
    """
    going = sa.select(Run.id).join(Task).join(User, User.id == Run.user_id).where(Run.id == run_id)
    wanted = (RUNNING, Run.reason.is_(None), Task.not_deleted(), User.disabled.is_(False))
    return session.scalar(going.where(*wanted)) is not None


def renew_lease(run_id: int, now: datetime) -> None:
    """Records that the run's worker is alive, and commits."""
    session.execute(sa.update(Run).where(Run.id == run_id, RUNNING).values(alive_at=now))
    session.commit()


def store_end(
    run_id: int, task_id: int, outcome: Outcome, now: datetime, retried: int
) -> Run | None:
    """Stores how an attempt went, and returns its run, which has ended or waits to retry.

    `retried` counts the attempts before it. Returns None if its end was stored already.
    """
    task = session.scalar(locked(_TASK if outcome.reason else _ITS_HEALTH), {"task": task_id})
    run, has_a_notice = session.execute(locked(_GOING), {"run": run_id}).first() or (None, False)
    if task is None or run is None or len(run.earlier_attempts) != retried:
        return None
    if outcome.reason and run.reason == CANCELLED.reason:
        outcome = CANCELLED._replace(output=outcome.output)
    run.ended_at = now
    run.reason, run.result, run.output = outcome
    if retry_at := _next_attempt_at(run, task, now):
        _wait_to_retry(run, retry_at)
    else:
        _end_for_good(run, task, now, has_a_notice)
    return run


def give_up(run: Run, task: Task, now: datetime, is_cancelled: bool) -> None:
    """Ends a run that waits to retry, as its last attempt did. The caller has locked both rows."""
    *earlier, last = run.earlier_attempts
    run.attempts = write_attempts(earlier)
    run.retry_at = None
    run.started_at, run.ended_at, run.reason, run.result, run.output = last
    if is_cancelled:
        run.reason = CANCELLED.reason
    _end_for_good(run, task, now)
    log_end(run)


def has_counted(run: Run, task: Task) -> bool:
    """Returns whether the end of a run bears on its task's health and followers."""
    is_an_automation = task.kind == "automation" and not task.deleted_at
    return is_an_automation and run.reason != CANCELLED.reason


def _next_attempt_at(run: Run, task: Task, now: datetime) -> datetime | None:
    """Returns when a run whose attempt has just ended is tried again, or None if it is not."""
    retried = len(run.earlier_attempts)
    if run.reason not in RETRIED or retried >= task.action.get("retries", 0):
        return None
    retry_at: datetime = now + FIRST_RETRY_AFTER * 2**retried
    if task.deleted_at or task.is_halted or (task.wake_at and task.wake_at <= retry_at):
        return None
    # The next occurrence, or a run by hand, came during the attempt.
    if count(Run, Run.task_id == task.id, QUEUED):
        return None
    return retry_at


def _wait_to_retry(run: Run, retry_at: datetime) -> None:
    failed = Attempt._make(getattr(run, name) for name in Attempt._fields)
    run.attempts = write_attempts([*run.earlier_attempts, failed])
    for name in Attempt._fields:
        setattr(run, name, None)
    run.status = "queued"
    run.retry_at = retry_at


def _end_for_good(run: Run, task: Task, now: datetime, may_have_a_notice: bool = True) -> None:
    """Ends a run whose columns tell of its last attempt. Every run that started ends here."""
    run.status = "failed" if run.reason else "succeeded"
    if run.reason is None:
        health.went_well(task, now, may_have_a_notice)
    elif has_counted(run, task):
        _after_failure(task, run, now)


def abandoned(now: datetime) -> Iterator[tuple[int, int, int]]:
    """Yields the id, the task's id and the retries so far of each run whose worker has died."""
    is_overdue = Run.deadline_at <= now - GRACE
    has_lost_its_lease = Run.alive_at <= now - LEASE
    columns = sa.select(Run.id, Run.task_id, Run.attempts, Run.worker, is_overdue)
    found = session.execute(columns.where(RUNNING, is_overdue | has_lost_its_lease)).all()
    for run_id, task_id, attempts, worker, overdue in found:
        # After the clock jumps forward, even a live worker's heartbeat looks minutes old, so check
        # whether its process is still running.
        if overdue or not workers.is_running_here(worker or ""):
            yield run_id, task_id, len(read_attempts(attempts))


def _after_failure(task: Task, run: Run, now: datetime) -> None:
    if task.stop_on_fail:
        task.halt("stopped", now, Phrase("stop.failed", result=run.result))
        drop_queued("stopped", Run.task_id == task.id)
    health.went_wrong({task.id: health.Trouble("failed", run=run)}, now)


def log_start(run: Run, task: Task, now: datetime) -> None:
    """Writes the server log's line for the start of an attempt."""
    late = (now - (run.retry_at or run.due_at)).total_seconds()
    target = target_of(task.action)
    log.info('start run=%d task=%d target="%s" late=%.1fs', run.id, task.id, target, late)


def log_end(run: Run) -> None:
    """Writes the server log's line for the end of an attempt."""
    if run.retry_at:
        result = run.earlier_attempts[-1].result
        at = run.retry_at.isoformat(timespec="seconds")
        log.info('retry run=%d task=%d result="%s" at=%s', run.id, run.task_id, result, at)
        return
    outcome = f'status={run.status} reason={run.reason or "-"} result="{run.result}"'
    took = (run.duration or timedelta()).total_seconds()
    log.info("end run=%d task=%d %s took=%.1fs", run.id, run.task_id, outcome, took)
