"""While a run goes, its worker vouches for it, and asks whether it is still wanted."""

import threading
import time
from datetime import datetime, timedelta

from flask import Flask

from recurring import clock
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.steps import try_step
from recurring.jobs import run_log
from recurring.jobs.job import Outcome

_ASK_EVERY = 1.0
_VOUCH_EVERY = timedelta(seconds=20)
# Well inside the lease, so that the action has ended before anyone writes its run off.
_UNHEARD_FOR = run_log.LEASE.total_seconds() - 60


class Watch:
    """It asks in a thread, since a database that hangs must not keep a run going."""

    def __init__(self, app: Flask, run_id: int, deadline: datetime, shutdown: Shutdown) -> None:
        self._app, self._run_id, self._deadline, self._shutdown = app, run_id, deadline, shutdown
        self._vouched_at, self._heard = clock.now(), time.monotonic()
        self._is_wanted, self._over = True, threading.Event()

    def __enter__(self) -> "Watch":
        threading.Thread(target=self._keep, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

    def why_it_must_end(self) -> Outcome | None:
        # If the clock jumps this far, a tick fails the run and lets the task's next one start.
        if self._shutdown.cut_off() or clock.now() >= self._deadline + run_log.GRACE:
            return Outcome("interrupted", "its worker had to give it up")
        if time.monotonic() - self._heard >= _UNHEARD_FOR:
            return Outcome("interrupted", "its worker lost touch with the database")
        return None if self._is_wanted else run_log.CANCELLED

    def _keep(self) -> None:
        while not self._over.wait(_ASK_EVERY):
            try_step(self._app, self._watch_run)

    def _watch_run(self) -> None:
        asked, now = time.monotonic(), clock.now()
        self._is_wanted &= run_log.is_wanted(self._run_id)
        if abs(now - self._vouched_at) >= _VOUCH_EVERY:
            run_log.vouch_for(self._run_id, now)
            self._vouched_at, self._heard = now, asked
