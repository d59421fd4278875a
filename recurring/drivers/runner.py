"""Taking queued runs and carrying them out. Every driver's workers call `take_runs`."""

import time

from flask import Flask

from recurring import clock
from recurring.accounts.user import User
from recurring.actions.job import Job, Outcome
from recurring.actions.request import send_request
from recurring.actions.script import run_script
from recurring.config import settings
from recurring.db import session
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.steps import try_step
from recurring.engine import queue, run_log
from recurring.schedule import stored
from recurring.tasks.action import script_names
from recurring.tasks.run import Run
from recurring.tasks.task import Task


def take_runs(app: Flask, shutdown: Shutdown) -> None:
    """One after another, until none can start."""
    while not shutdown.requested() and _take_one(app, shutdown):
        pass


def _take_one(app: Flask, shutdown: Shutdown) -> bool:
    with app.app_context():
        run = queue.next_to_start(clock.now())
        if run is None:
            return False
        task, user = session.get_one(Task, run.task_id), session.get_one(User, run.user_id)
        run_log.start(run, task, clock.now())
        try:
            outcome = _carry_out(user, task, run, shutdown)
        except Exception as error:
            # Only its kind: the message could quote a header or a URL.
            outcome = Outcome("error", f"Recurring could not run it ({type(error).__name__})")
    ended_at = clock.now()

    def store_end() -> None:
        run_log.end(run.id, task.id, outcome, ended_at)

    # The work is done, so it is worth waiting out a restart of the database to say so.
    give_up = time.monotonic() + run_log.GRACE.total_seconds()
    while not (try_step(app, store_end) or shutdown.cut_off() or time.monotonic() > give_up):
        time.sleep(1)
    return True


def _carry_out(user: User, task: Task, run: Run, shutdown: Shutdown) -> Outcome:
    action, configured = task.action, settings()
    if user.disabled or (action["type"] == "script" and not user.admin):
        return Outcome("not_allowed", "its owner may not run it")

    def cut_off() -> bool:
        # If the clock jumps this far, a tick fails the run and lets the task's next one start.
        written_off = run.deadline_at and clock.now() >= run.deadline_at + run_log.GRACE
        return shutdown.cut_off() or bool(written_off)

    job = Job(
        run_id=run.id,
        task_id=task.id,
        title=task.title,
        action=action,
        signing_secret=task.signing_secret or "",
        occurrence=run.due_at.astimezone(
            stored(task.schedule).where(user.calendar.place(task.zone)).zone
        ),
        date_format=user.date_format,
        cut_off=cut_off,
    )
    if action["type"] == "http":
        return send_request(job, configured.allowed_networks)
    if configured.scripts_dir and action["name"] in script_names():
        return run_script(job, configured.scripts_dir)
    return Outcome("error", "the script is not in this worker’s scripts folder")
