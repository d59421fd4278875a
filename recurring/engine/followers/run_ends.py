"""Ends an automation's run, and sets off its followers in the same transaction."""

from datetime import datetime

from recurring.engine.catch_up import handle_due
from recurring.engine.followers.triggering import Completion, after_runs, lock_owner_if_followed
from recurring.engine.waiting_runs import end_overtaken
from recurring.jobs import run_log
from recurring.jobs.job import Outcome
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.run import Run


def end(run_id: int, task_id: int, outcome: Outcome, now: datetime, retried: int = 0) -> None:
    """Stores how an attempt went, and commits. A run already marked abandoned is left unchanged."""
    run = store(run_id, task_id, outcome, now, retried)
    session.commit()
    if run:
        run_log.log_end(run)


def store(run_id: int, task_id: int, outcome: Outcome, now: datetime, retried: int) -> Run | None:
    """Like `end`, but it leaves the commit and the server's log to its caller. Returns the run."""
    is_followed = lock_owner_if_followed(task_id)
    run = run_log.store_end(run_id, task_id, outcome, now, retried)
    if run and run.has_ended and is_followed and run.reason != run_log.CANCELLED.reason:
        start_followers(run, now)
    return run


def end_abandoned(now: datetime) -> None:
    """Fails the runs whose workers died, and commits each."""
    for run_id, task_id, retried in run_log.abandoned(now):
        end(run_id, task_id, run_log.ABANDONED, now, retried)


def start_followers(run: Run, now: datetime) -> None:
    """Triggers the followers of a run that has ended, and queues the automations that are due.

    They would otherwise wait for the next minute's tick. To-dos do not, since reading adds them.
    """
    followers = after_runs([Completion.of_run(run, now)], now)
    automation_ids = [task.id for task in followers if task.automation]
    if automation_ids:
        end_overtaken(now, among(Run.task_id, automation_ids))
        handle_due(automation_ids, now)
