"""Ends a task's pause or stop."""

from datetime import datetime

from recurring.engine.claimed import pause_end
from recurring.engine.followers.triggered import Triggers
from recurring.engine.next_run import NextRuns
from recurring.storage.db import session
from recurring.tasks.pauses import Pause
from recurring.tasks.task import Task


def follow_pause(next_runs: NextRuns, task: Task) -> None:
    """Resumes a paused task if its pause has ended, or else sets it to wake when it does."""
    ends = pause_end(task, next_runs.calendar)
    if ends and ends <= next_runs.now:
        # Resume as of the pause's end rather than now, so that later occurrences are caught up.
        resume(next_runs, task, ends)
    else:
        next_runs.start_from(task, next_runs.now)


def resume(next_runs: NextRuns, task: Task, ended: datetime) -> None:
    """Ends a pause or a stop at `ended`, and logs it.

    Occurrences during the pause are not caught up, except that of a one-time to-do task.
    """
    pause = Pause(task_id=task.id, state=task.state, ended_at=ended)
    pause.started_at = task.halted_at or ended
    task.state = "active"
    task.stopped_because = None
    task.paused_until = None
    task.halted_at = None
    task.reminders_set_at = ended
    if task.grace:
        task.counts_from = ended
    if task.triggers:
        _, place = next_runs.schedule_of(task)
        triggers = Triggers.of(task, next_runs.records, place, next_runs.now)
        triggers._replace(waiting=triggers.after_a_pause(task, ended, place)).store_in(task)
    next_runs.start_from(task, ended, inclusive=True)
    session.add(pause)
