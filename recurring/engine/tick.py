"""The pass that handles every task whose next run is not in the future."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime, timedelta

from flask import current_app

from recurring import clock
from recurring.accounts.user import Owner
from recurring.engine import batch
from recurring.engine.backlog import Backlog
from recurring.engine.clock_jump import start_again, went_back
from recurring.engine.new_holidays import follow_new_holidays
from recurring.jobs import queue
from recurring.jobs.run_log import end_abandoned
from recurring.outages import end_outage, lock_clock_state
from recurring.reminders.summaries import summarise_due
from recurring.reminders.waiting import remind_of_due
from recurring.storage import bulk
from recurring.storage.db import on_sqlite, session
from recurring.tasks.allowance import answers_for, owners_under
from recurring.tasks.task import AWAKE, Task

# Shown often enough during a long backlog that it is not taken for an outage.
_RECORD_EVERY = timedelta(seconds=10)

log = logging.getLogger(__name__)


def tick(
    stopping: Callable[[], bool] = lambda: False, on_backlog: Callable[[], None] = lambda: None
) -> int:
    """Commits a batch at a time, and counts the to-dos added. Any number may run at once."""
    follow_new_holidays(clock.now())
    state = record_tick()
    end_abandoned(state[0])
    backlog, failed, second = Backlog(), threading.Event(), list[Future[int]]()
    context = current_app.app_context()

    def work_alongside() -> int:
        with context:
            return _work(state, backlog, lambda: failed.is_set() or stopping(), lambda: None)

    def share_backlog() -> None:
        on_backlog()
        # With two batches in hand, one is worked out while the database writes the other.
        if not (second or on_sqlite()):
            second.append(pool.submit(work_alongside))

    with ThreadPoolExecutor(1) as pool:
        try:
            added = _work(state, backlog, stopping, share_backlog)
        except BaseException:
            failed.set()
            raise
    # The second goes on to its own end: the first passed over the tasks that it held.
    added += sum(each.result() for each in second)
    queue.trim(clock.now())
    session.commit()
    _tell(stopping)
    if added:
        log.info("tick added=%d", added)
    return added


def _work(
    state: tuple[datetime, datetime | None],
    backlog: Backlog,
    stopping: Callable[[], bool],
    on_backlog: Callable[[], None],
) -> int:
    """An account that uses up a batch's budget waits until nobody else has anything due."""
    waiting = set[int]()
    added, faulty, (recorded_at, outage_ended) = 0, set[int](), state
    while not stopping():
        now = clock.now()
        if abs(now - recorded_at) > _RECORD_EVERY:
            recorded_at, outage_ended = record_tick()
            # A long backlog must not hold up the reminders of to-dos that are there already.
            _tell(stopping)
        which = [~bulk.among(Task.user_id, waiting)] if waiting else []
        if ids := backlog.next_batch(now):
            which.append(bulk.among(Task.id, ids))
        tasks = batch.claim(Task.wake_at <= now, AWAKE, *which, skip_held=True, but=faulty)
        if ids and not tasks:
            continue
        if not tasks:
            if not waiting:
                break
            waiting.clear()
            continue
        if len(tasks) == batch.BATCH_SIZE:
            on_backlog()
        outcome = batch.handle(tasks, now, outage_ended)
        if outcome.spender:
            waiting.update(owners_under(answers_for(session.get_one(Owner, outcome.spender))))
        session.commit()
        added += outcome.added
        faulty.update(outcome.faults)
    return added


def _tell(stopping: Callable[[], bool]) -> None:
    for take_batch in (remind_of_due, summarise_due):
        while not stopping() and take_batch(clock.now()):
            session.commit()
    session.commit()


def record_tick(restart: bool = False) -> tuple[datetime, datetime | None]:
    """Records that the clock runs. Gives the time, and when the last outage ended."""
    state = lock_clock_state()
    # Read under the lock, so that a slow process cannot make time seem to go back.
    now = clock.now()
    if went_back(state, now):
        start_again(state, now)
    if restart or state.in_outage(now):
        end_outage(state, now, restart)
        queue.clear_after_outage(now, restart)
    state.last_tick_at = now
    session.commit()
    return now, state.outage_ended_at
