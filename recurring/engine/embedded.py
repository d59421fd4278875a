"""The driver for `recurring serve`: the clock as a thread, with no Redis."""

import threading
from collections.abc import Callable
from datetime import datetime

from flask import Flask

from recurring import clock
from recurring.engine.attempt import attempt
from recurring.engine.heartbeat import Heartbeat
from recurring.engine.tick import tick
from recurring.engine.upkeep import catch_up

# Looking at the time often, rather than sleeping to the minute, follows a clock that jumps.
_GLANCE = 0.2


class EmbeddedClock:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._stopping = threading.Event()
        self._heartbeat = Heartbeat("serve")
        self._ticked: datetime | None = None
        self._threads = [self._repeat(self._keep_time), self._repeat(self._heartbeat.beat)]

    def start(self) -> None:
        with self._app.app_context():
            self._heartbeat.start()
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join()
        attempt(self._app, self._heartbeat.stop)

    def _keep_time(self) -> None:
        minute = clock.minute_of(clock.now())
        if minute != self._ticked:
            same_hour = self._ticked and self._ticked.replace(minute=0) == minute.replace(minute=0)
            (tick if same_hour else catch_up)(self._stopping.is_set)
            self._ticked = minute

    def _repeat(self, step: Callable[[], None]) -> threading.Thread:
        def loop() -> None:
            pause = 0.0
            while not self._stopping.wait(pause):
                pause = _GLANCE if attempt(self._app, step) else 5

        return threading.Thread(target=loop, name=step.__name__, daemon=True)
