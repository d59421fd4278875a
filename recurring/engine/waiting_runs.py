"""Takes runs out of the queue. One that waits to retry has been tried, and so ends as failed."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.judging import already_judged
from recurring.changes import recording
from recurring.engine.followers.triggering import Completion, after_runs
from recurring.jobs import queue, run_log
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.run import RETRYING, Run, drop_queued


def drop_waiting(reason: str, now: datetime, *which: sa.ColumnElement[bool]) -> int:
    """Ends these queued runs, and returns how many. One that never started is skipped."""
    return end_retries(now, *which) + len(drop_queued(reason, *which))


def end_overtaken(now: datetime, *which: sa.ColumnElement[bool]) -> int:
    """Ends the waiting retries whose task is due again, and returns how many.

    Call it before handling due automations, or an occurrence would be merged into an older run.
    """
    return end_retries(now, queue.is_overtaken(now), *which)


def end_retries(now: datetime, *which: sa.ColumnElement[bool], is_cancelled: bool = False) -> int:
    """Ends those of these runs that wait to retry, and returns how many.

    Undo does not bring one back, since its failure has been told and has set off followers.
    """
    waiting = (RETRYING, *which)
    # The order is that of their index. Without it, PostgreSQL reads the whole of a new log.
    first = sa.select(Run.id).where(*waiting).order_by(Run.task_id).limit(1)
    if session.scalar(first) is None:
        return 0
    with recording.suspended(), already_judged():
        tasks = {task.id: task for task in queue.lock_tasks_of(*waiting)}
        theirs = sa.select(Run).where(*waiting, among(Run.task_id, tasks)).order_by(Run.id)
        runs = session.scalars(locked(theirs)).all()
        ends = []
        for run in runs:
            task = tasks[run.task_id]
            run_log.give_up(run, task, now, is_cancelled)
            if run_log.has_counted(run, task):
                ends.append(Completion.of_run(run, now))
        after_runs(ends, now)
    return len(runs)
