"""The pass that handles every task whose next run is not in the future."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime, timedelta

from flask import current_app

from recurring import clock
from recurring.db import on_sqlite, session
from recurring.engine import batch, queue
from recurring.engine.clock_jump import start_again, went_back
from recurring.engine.pulse import end_outage, hold_pulse
from recurring.engine.run_log import end_abandoned
from recurring.tasks.task import AWAKE

# Shown often enough during a long backlog that it is not taken for an outage.
_PULSE_EVERY = timedelta(seconds=10)
# A writer that waits for SQLite's lock tries again every 25 ms, and must find it free.
_SQLITE_BREATHER = 0.03

log = logging.getLogger(__name__)


def tick(
    stopping: Callable[[], bool] = lambda: False, on_backlog: Callable[[], None] = lambda: None
) -> int:
    """Commits a batch at a time, and counts the to-dos added. Any number may run at once."""
    pulse = show_life()
    end_abandoned(pulse[0])
    over, second = threading.Event(), list[Future[int]]()
    context = current_app.app_context()

    def work_alongside() -> int:
        with context:
            return _work(pulse, lambda: over.is_set() or stopping(), lambda: None)

    def share_backlog() -> None:
        on_backlog()
        # With two batches in hand, one is worked out while the database writes the other.
        if not (second or on_sqlite()):
            second.append(pool.submit(work_alongside))

    with ThreadPoolExecutor(1) as pool:
        try:
            added = _work(pulse, stopping, share_backlog)
        finally:
            over.set()
    added += sum(each.result() for each in second)
    queue.trim(clock.now())
    session.commit()
    if added:
        log.info("tick added=%d", added)
    return added


def _work(
    pulse: tuple[datetime, datetime | None],
    stopping: Callable[[], bool],
    on_backlog: Callable[[], None],
) -> int:
    added, (pulsed_at, outage_ended) = 0, pulse
    while not stopping():
        now = clock.now()
        if abs(now - pulsed_at) > _PULSE_EVERY:
            pulsed_at, outage_ended = show_life()
        tasks = batch.claim(now, AWAKE, skip_held=True)
        if not tasks:
            break
        if len(tasks) == batch.BATCH_SIZE:
            on_backlog()
        new = batch.handle(tasks, now, outage_ended)
        session.commit()
        added += new
        if on_sqlite() and (len(tasks) == batch.BATCH_SIZE or new >= batch.TODO_BUDGET):
            time.sleep(_SQLITE_BREATHER)
    return added


def show_life(restart: bool = False) -> tuple[datetime, datetime | None]:
    """Records that the clock runs. Gives the time, and when the last outage ended."""
    pulse = hold_pulse()
    # Read under the lock, so that a slow process cannot make time seem to go back.
    now = clock.now()
    if went_back(pulse, now):
        start_again(pulse, now)
    if restart or pulse.in_outage(now):
        end_outage(pulse, now, restart)
        queue.clear_after_outage(now, restart)
    pulse.last_tick_at = now
    session.commit()
    return now, pulse.outage_ended_at
