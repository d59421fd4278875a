"""Renews a running automation's lease, and detects when the run must be stopped."""

import threading
import time
from datetime import datetime, timedelta

from flask import Flask

from recurring import clock
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.steps import try_step
from recurring.jobs import run_log
from recurring.jobs.job import Outcome
from recurring.wording import Phrase

_ASK_EVERY = 1.0
_RENEW_EVERY = timedelta(seconds=20)
# A run is stopped after this many seconds without a renewal. That is well inside the lease, so
# the action has ended before another process marks its run as abandoned.
_STOP_UNRENEWED_AFTER = run_log.LEASE.total_seconds() - 60


class Watch:
    """A context manager that watches one run.

    It polls the database from a separate thread, so a hung database cannot prevent stopping a run.
    """

    def __init__(self, app: Flask, run_id: int, deadline: datetime, shutdown: Shutdown) -> None:
        self._app = app
        self._run_id = run_id
        self._deadline = deadline
        self._shutdown = shutdown
        # The last renewal is noted by both clocks, since the wall clock can jump.
        self._renewed_at = clock.now()
        self._renewed_at_monotonic = time.monotonic()
        self._is_wanted = True
        self._is_polling = False
        self._over = threading.Event()

    def __enter__(self) -> "Watch":
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

    def why_it_must_end(self) -> Outcome | None:
        """Returns the outcome to stop the run with, or None if it may go on. Ask it often."""
        # Most runs end before the first poll, and so need no thread.
        if not self._is_polling and time.monotonic() - self._renewed_at_monotonic >= _ASK_EVERY:
            self._is_polling = True
            threading.Thread(target=self._poll, daemon=True).start()
        # Past the deadline plus the grace period, as after a clock jump, a tick marks this run as
        # failed and lets the task's next run start. So this run must stop.
        if self._shutdown.cut_off() or clock.now() >= self._deadline + run_log.GRACE:
            return Outcome("interrupted", Phrase("run.given_up"))
        if time.monotonic() - self._renewed_at_monotonic >= _STOP_UNRENEWED_AFTER:
            return Outcome("interrupted", Phrase("run.lost_database"))
        if not self._is_wanted:
            return run_log.CANCELLED
        return None

    def _poll(self) -> None:
        while not self._over.is_set():
            try_step(self._app, self._watch_run)
            self._over.wait(_ASK_EVERY)

    def _watch_run(self) -> None:
        now_monotonic = time.monotonic()
        now = clock.now()
        if not run_log.is_wanted(self._run_id):
            self._is_wanted = False
        if abs(now - self._renewed_at) >= _RENEW_EVERY:
            run_log.renew_lease(self._run_id, now)
            self._renewed_at = now
            self._renewed_at_monotonic = now_monotonic
