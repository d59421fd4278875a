"""The driver that needs no Redis: the clock is a thread, and automations run in a pool of them."""

import threading
from collections.abc import Callable
from datetime import datetime

import sqlalchemy as sa
from flask import Flask

from recurring import clock
from recurring.drivers.daily_backup import DailyBackup
from recurring.drivers.heartbeat import Heartbeat
from recurring.drivers.runner import Runners
from recurring.drivers.sender import Sender
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.steps import try_step
from recurring.drivers.waiting_work import ASK_EVERY, WaitingWork
from recurring.engine.tick import tick
from recurring.engine.upkeep import upkeep
from recurring.storage.db import session

# The time is read often, rather than slept through, so that a jump of the clock is noticed.
_POLL_SECONDS = 0.25
_SECONDS_AFTER_FAILURE = 5.0


class EmbeddedClock:
    """All the background threads of `recurring serve`."""

    def __init__(self, app: Flask, shutdown: Shutdown) -> None:
        self._app = app
        self._shutdown = shutdown
        self._heartbeat = Heartbeat("serve")
        self._runners = Runners(app, shutdown)
        self._sender = Sender(app, shutdown)
        self._ticked_minute: datetime | None = None
        self._stopping = threading.Event()
        self._has_committed = threading.Event()
        self._threads = [
            threading.Thread(target=loop, name=loop.__name__, daemon=True)
            for loop in (self._tick_each_minute, self._keep_beating, self._start_runs)
        ]

    def start(self) -> None:
        with self._app.app_context():
            self._heartbeat.start()
        sa.event.listen(session, "after_commit", self._note_commit)
        for thread in self._threads:
            thread.start()
        self._sender.start()
        DailyBackup(self._app, self._shutdown).start()

    def stop(self) -> None:
        """Requests a shutdown, and waits for the runs and messages that are under way."""
        self._shutdown.request()
        self._stopping.set()
        self._has_committed.set()
        for thread in self._threads:
            thread.join()
        self._runners.wait()
        self._sender.finish()
        try_step(self._app, self._heartbeat.stop)

    def _tick_each_minute(self) -> None:
        while not self._shutdown.requested():
            if clock.minute_of(clock.now()) != self._ticked_minute:
                self._try(self._keep_time)
            self._stopping.wait(_POLL_SECONDS)

    def _keep_time(self) -> None:
        """Ticks. The first tick in each hour also does the upkeep."""
        minute = clock.minute_of(clock.now())
        previous = self._ticked_minute
        if previous and clock.hour_of(previous) == clock.hour_of(minute):
            tick(self._shutdown.requested)
        else:
            upkeep(self._shutdown.requested)
        self._ticked_minute = minute

    def _keep_beating(self) -> None:
        while not self._shutdown.requested():
            if self._heartbeat.is_due():
                self._try(self._heartbeat.beat)
            self._stopping.wait(ASK_EVERY)

    def _start_runs(self) -> None:
        """Wakes runners at once for a run that this process queues, and soon for another's."""
        work = WaitingWork(self._app)
        while not self._shutdown.requested():
            self._has_committed.clear()
            if work.has_queued_runs():
                self._try(self._runners.wake)
                self._stopping.wait(_POLL_SECONDS)
                continue
            # The first wait keeps a busy site from asking after each of its commits.
            self._stopping.wait(_POLL_SECONDS)
            self._has_committed.wait(ASK_EVERY - _POLL_SECONDS)

    def _note_commit(self, _session: object) -> None:
        self._has_committed.set()

    def _try(self, step: Callable[[], None]) -> None:
        """Calls `step`, and pauses if it fails."""
        if not try_step(self._app, step):
            self._stopping.wait(_SECONDS_AFTER_FAILURE)
