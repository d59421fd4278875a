"""Executes queued automation runs in a pool of threads, the "runners". Used by every driver."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import timedelta

from flask import Flask

from recurring import clock
from recurring.drivers.attempts import take_runs
from recurring.drivers.shutdown import Shutdown
from recurring.drivers.steps import try_step
from recurring.jobs import queue

# Spare runners serve only accounts that have no run going, so a busy account cannot block the rest.
_SPARES = 2
# From cron, a retry comes due just after a later tick looks, and would wait a minute more.
_WORTH_WAITING = timedelta(seconds=3)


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
