"""The driver that needs no Redis: the clock is a thread, and automations run in a pool of them."""

import threading
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial

from flask import Flask

from recurring import clock
from recurring.drivers.daily_backup import DailyBackup
from recurring.drivers.heartbeat import Heartbeat
from recurring.drivers.runner import Runners
from recurring.drivers.sender import Sender
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.steps import try_step
from recurring.engine.tick import tick
from recurring.engine.upkeep import upkeep

# Poll often rather than sleeping until the next minute, so that clock jumps are noticed.
_POLL_SECONDS = 0.25
_POLLS_SKIPPED_AFTER_FAILURE = 20


class EmbeddedClock:
    """All the background threads of `recurring serve`."""

    def __init__(self, app: Flask, shutdown: Shutdown) -> None:
        self._app = app
        self._shutdown = shutdown
        self._heartbeat = Heartbeat("serve")
        self._runners = Runners(app, shutdown)
        self._sender = Sender(app, shutdown)
        self._ticked_minute: datetime | None = None
        self._threads = [
            threading.Thread(target=partial(self._repeat, step), name=step.__name__, daemon=True)
            for step in (self._keep_time, self._runners.wake, self._heartbeat.beat)
        ]

    def start(self) -> None:
        with self._app.app_context():
            self._heartbeat.start()
        for thread in self._threads:
            thread.start()
        self._sender.start()
        DailyBackup(self._app, self._shutdown).start()

    def stop(self) -> None:
        """Requests a shutdown, and waits for the runs and messages that are under way."""
        self._shutdown.request()
        for thread in self._threads:
            thread.join()
        self._runners.wait()
        self._sender.finish()
        try_step(self._app, self._heartbeat.stop)

    def _keep_time(self) -> None:
        """Ticks once in each minute. The first tick in each hour also does the upkeep."""
        minute = clock.minute_of(clock.now())
        previous = self._ticked_minute
        if minute == previous:
            return
        if previous and previous.replace(minute=0) == minute.replace(minute=0):
            tick(self._shutdown.requested)
        else:
            upkeep(self._shutdown.requested)
        self._ticked_minute = minute

    def _repeat(self, step: Callable[[], None]) -> None:
        """Calls `step` at every poll until shutdown, with a pause after each failure."""
        polls_to_skip = 0
        while not self._shutdown.requested():
            if polls_to_skip:
                polls_to_skip -= 1
            elif not try_step(self._app, step):
                polls_to_skip = _POLLS_SKIPPED_AFTER_FAILURE
            time.sleep(_POLL_SECONDS)
