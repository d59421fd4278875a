"""What one runner does: it starts an attempt, carries it out, stores its end, and goes on."""

import time
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa
from flask import Flask
from sqlalchemy.orm import load_only

from recurring import clock
from recurring.accounts.calendar import Calendar
from recurring.accounts.date_formats import Formats
from recurring.accounts.user import User
from recurring.config import settings
from recurring.drivers.choosing import next_run
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.steps import try_step
from recurring.drivers.watch import Watch
from recurring.engine.followers import run_ends
from recurring.jobs import run_log
from recurring.jobs.job import Job, Outcome
from recurring.jobs.request import send_request
from recurring.jobs.script import run_script
from recurring.schedule import stored
from recurring.storage.db import session
from recurring.tasks.action import script_names
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.wording import Phrase

# All that `_carry_out` reads. Each column more would slow every run.
_TASK_AND_OWNER = (
    sa.select(Task, User)
    .join(User, User.id == Task.user_id)
    .where(Task.id == sa.bindparam("task"))
    .options(
        load_only(
            Task.title, Task.action, Task.schedule, Task.zone, Task.signing_secret, Task.date_format
        ),
        load_only(User.disabled, User.admin, *(getattr(User, name) for name in Calendar._fields)),
    )
)


class _Started(NamedTuple):
    run: Run
    task: Task
    user: User
    deadline: datetime


class _Ended(NamedTuple):
    """The arguments of `run_ends.end`."""

    run_id: int
    task_id: int
    outcome: Outcome
    at: datetime
    retried: int


def take_runs(app: Flask, shutdown: Shutdown, spare: bool = False) -> None:
    """Carries out runs one after another, until none can start."""
    started: _Started | None = None
    ended: _Ended | None = None

    def start_next_run() -> None:
        nonlocal started
        started = _start_next(spare, ended)

    while not shutdown.requested():
        if ended is None:
            with app.app_context():
                start_next_run()
        elif not try_step(app, start_next_run):
            _store_with_retries(app, shutdown, ended)
            ended = None
            continue
        if started is None:
            return
        ended = _attempt(app, shutdown, started)
    if ended:
        _store_with_retries(app, shutdown, ended)


def _start_next(spare: bool, ended: _Ended | None) -> _Started | None:
    """Starts the next run, if any can start, and commits.

    The end of the last attempt is stored in the same transaction, which saves a third of the work.
    """
    last = run_ends.store(*ended) if ended else None
    session.flush()
    started = None
    with next_run(spare) as run:
        if run:
            task, user = session.execute(_TASK_AND_OWNER, {"task": run.task_id}).one()
            started = _Started(run, task, user, run_log.start(run, task, clock.now()))
        session.commit()
    if last:
        run_log.log_end(last)
    return started


def _attempt(app: Flask, shutdown: Shutdown, started: _Started) -> _Ended:
    run, task, user, deadline = started
    run_log.log_start(run, task, clock.now())
    try:
        with app.app_context(), Watch(app, run.id, deadline, shutdown) as watch:
            outcome = _carry_out(user, task, run, watch)
    except Exception as error:
        # Only the error's type is stored, because its message could quote a header or a URL.
        outcome = Outcome("error", Phrase("run.fault", error=type(error).__name__))
    return _Ended(run.id, task.id, outcome, clock.now(), len(run.earlier_attempts))


def _store_with_retries(app: Flask, shutdown: Shutdown, ended: _Ended) -> None:
    """Keeps trying to store an end through a database restart, since the action has been done."""

    def store_end() -> None:
        run_ends.end(*ended)

    deadline = time.monotonic() + run_log.GRACE.total_seconds()
    while not try_step(app, store_end):
        if shutdown.cut_off() or time.monotonic() > deadline:
            break
        time.sleep(1)


def _carry_out(user: User, task: Task, run: Run, watch: Watch) -> Outcome:
    """Sends the task's request or runs its script, and returns how that went."""
    action = task.action
    configured = settings()
    if user.disabled or (action["type"] == "script" and not user.admin):
        return Outcome("not_allowed", Phrase("run.not_allowed"))
    place = stored(task.schedule).where(user.calendar.place(task.zone))
    job = Job(
        run_id=run.id,
        run_created_at=run.created_at,
        task_id=task.id,
        title=task.title,
        action=action,
        signing_secret=task.signing_secret or "",
        occurrence=run.due_at.astimezone(place.zone),
        formats=Formats(task.date_format or user.date_format),
        text_for=run.text_for,
        cut_off=watch.why_it_must_end,
    )
    if action["type"] == "http":
        return send_request(job, configured.allowed_networks)
    if configured.scripts_dir and action["name"] in script_names():
        return run_script(job, configured.scripts_dir)
    return Outcome("error", Phrase("run.no_script"))
