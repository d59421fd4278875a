"""Executes queued automation runs in a pool of threads, the "runners". Used by every driver."""

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import timedelta

from flask import Flask

from recurring import clock
from recurring.accounts.user import User
from recurring.config import settings
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.steps import try_step
from recurring.drivers.watch import Watch
from recurring.engine.followers import run_ends
from recurring.jobs import queue, run_log
from recurring.jobs.job import Job, Outcome
from recurring.jobs.request import send_request
from recurring.jobs.script import run_script
from recurring.schedule import stored
from recurring.storage.db import session
from recurring.tasks.action import script_names
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.wording import Phrase

# Spare runners serve only accounts that have no run going, so a busy account cannot block the rest.
_SPARES = 2
# From cron, a retry comes due just after a later tick looks, and would wait a minute more.
_WORTH_WAITING = timedelta(seconds=3)
# Without this lock, runners that choose at the same moment would all find the same account idle.
_choosing = threading.Lock()


@dataclass
class _Group:
    """The ordinary runners, or the spare ones."""

    size: int
    is_spare: bool
    busy: list[Future[bool]] = field(default_factory=list)


class Runners:
    """The threads that carry out this process's runs."""

    def __init__(self, app: Flask, shutdown: Shutdown) -> None:
        self._app = app
        self._shutdown = shutdown
        concurrency = app.config["SETTINGS"].concurrency
        self._groups = [_Group(concurrency, is_spare=False), _Group(_SPARES, is_spare=True)]
        self._pool = ThreadPoolExecutor(concurrency + _SPARES, thread_name_prefix="runner")

    def wake(self) -> None:
        """Gives each run that can start a free runner, or a spare one if all are busy."""
        for group in self._groups:
            group.busy = [runner for runner in group.busy if not runner.done()]
        for group in self._groups:
            free = group.size - len(group.busy)
            if not free:
                continue
            for _ in range(queue.startable(clock.now(), free, group.is_spare)):
                group.busy.append(self._pool.submit(self._take_runs, group.is_spare))
            return

    def drain(self) -> None:
        """Executes runs until none is in progress in this process and no more can start."""
        has_more = True

        def start_runs() -> None:
            nonlocal has_more
            now = clock.now()
            self.wake()
            if not any(group.busy for group in self._groups):
                retry_at = queue.next_retry_at(now)
                has_more = retry_at is not None and retry_at < now + _WORTH_WAITING

        while not self._shutdown.requested() and try_step(self._app, start_runs) and has_more:
            time.sleep(0.1)
        self.wait()

    def wait(self) -> None:
        """Waits for the runs in progress. No more can be started afterwards."""
        self._pool.shutdown()

    def _take_runs(self, spare: bool) -> bool:
        def run_automations() -> None:
            take_runs(self._app, self._shutdown, spare)

        return try_step(self._app, run_automations)


def take_runs(app: Flask, shutdown: Shutdown, spare: bool = False) -> None:
    """Carries out runs one after another, until none can start."""
    while not shutdown.requested() and _take_one(app, shutdown, spare):
        pass


def _take_one(app: Flask, shutdown: Shutdown, spare: bool) -> bool:
    """Executes the next queued run and stores its outcome. Returns False if there was none."""
    with app.app_context():
        with _choosing:
            run = queue.next_to_start(clock.now(), spare)
            if run is None:
                session.rollback()
                return False
            task = session.get_one(Task, run.task_id)
            user = session.get_one(User, run.user_id)
            run_log.start(run, task, clock.now())
        assert run.deadline_at
        try:
            with Watch(app, run.id, run.deadline_at, shutdown) as watch:
                outcome = _carry_out(user, task, run, watch)
        except Exception as error:
            # Only the error's type is stored, because its message could quote a header or a URL.
            outcome = Outcome("error", Phrase("run.fault", error=type(error).__name__))
    ended_at = clock.now()

    def store_end() -> None:
        run_ends.end(run.id, task.id, outcome, ended_at, len(run.earlier_attempts))

    # The action has already run, so keep trying to store the outcome through a database restart.
    deadline = time.monotonic() + run_log.GRACE.total_seconds()
    while not try_step(app, store_end):
        if shutdown.cut_off() or time.monotonic() > deadline:
            break
        time.sleep(1)
    return True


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
        formats=user.calendar.formats(for_automation=True),
        text_for=run.text_for,
        cut_off=watch.why_it_must_end,
    )
    if action["type"] == "http":
        return send_request(job, configured.allowed_networks)
    if configured.scripts_dir and action["name"] in script_names():
        return run_script(job, configured.scripts_dir)
    return Outcome("error", Phrase("run.no_script"))
