"""The tick: one pass that handles every task whose `wake_at` has passed."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime, timedelta
from typing import NamedTuple

from flask import current_app

from recurring import clock
from recurring.accounts.user import Owner
from recurring.engine import batch
from recurring.engine.backlog import Backlog
from recurring.engine.clock_jump import start_again, went_back
from recurring.engine.followers.run_ends import end_abandoned
from recurring.engine.followers.triggering import with_busy_followers
from recurring.engine.new_holidays import follow_new_holidays
from recurring.engine.waiting_runs import end_overtaken, end_retries
from recurring.jobs import queue
from recurring.outages import end_outage, lock_clock_state
from recurring.reminders.summaries import summarise_due
from recurring.reminders.waiting import remind_of_due
from recurring.storage.db import on_sqlite, session
from recurring.storage.many_ids import among
from recurring.tasks.allowance import answers_for, owners_under
from recurring.tasks.task import AWAKE, Task

# During a long backlog the tick is recorded this often, or the backlog would look like an outage.
_RECORD_EVERY = timedelta(seconds=10)

log = logging.getLogger(__name__)


class Recorded(NamedTuple):
    """When a tick was recorded, and when the last outage before it ended."""

    at: datetime
    outage_ended: datetime | None


def tick(
    stopping: Callable[[], bool] = lambda: False, on_backlog: Callable[[], None] = lambda: None
) -> int:
    """Handles all due tasks and reminders, and returns how many to-dos were added.

    It commits a batch at a time, and any number of ticks may run at once. It ends early once
    `stopping` says so, and calls `on_backlog` at each full batch.
    """
    follow_new_holidays(clock.now())
    recorded = record_tick()
    end_abandoned(recorded.at)
    added = _handle_all(recorded, stopping, on_backlog)
    queue.trim(clock.now())
    session.commit()
    _queue_messages(stopping)
    if added:
        log.info("tick added=%d", added)
    return added


def _handle_all(
    recorded: Recorded, stopping: Callable[[], bool], on_backlog: Callable[[], None]
) -> int:
    """Handles the due tasks, on a second thread too if need be. Returns the to-dos added."""
    backlog = Backlog()
    has_failed = threading.Event()
    context = current_app.app_context()
    second: Future[int] | None = None

    def work_alongside() -> int:
        with context:
            return _work(recorded, backlog, lambda: has_failed.is_set() or stopping(), lambda: None)

    def share_backlog() -> None:
        nonlocal second
        on_backlog()
        # Start a second thread, so that one batch is planned while the database writes another.
        if second is None and not on_sqlite():
            second = pool.submit(work_alongside)

    with ThreadPoolExecutor(1) as pool:
        try:
            added = _work(recorded, backlog, stopping, share_backlog)
        except BaseException:
            has_failed.set()
            raise
    # Wait for the second thread to finish, since the first skipped the tasks that the second had
    # locked.
    if second is not None:
        added += second.result()
    return added


def _work(
    recorded: Recorded,
    backlog: Backlog,
    stopping: Callable[[], bool],
    on_backlog: Callable[[], None],
) -> int:
    """Claims and handles batches until none is due, and returns how many to-dos were added."""
    added = 0
    faulty_tasks: set[int] = set()
    # Owners that used up a batch's budget. Their tasks are left until nobody else has anything due.
    waiting_owners: set[int] = set()
    while not stopping():
        now = clock.now()
        if abs(now - recorded.at) > _RECORD_EVERY:
            recorded = record_tick()
            # Do not let a long backlog delay the reminders of existing to-dos.
            _queue_messages(stopping)

        if end_overtaken(now):
            session.commit()
        conditions = [Task.wake_at <= now, AWAKE]
        if waiting_owners:
            conditions.append(~among(Task.user_id, waiting_owners))
        suggested_ids = backlog.next_batch(now)
        if suggested_ids:
            conditions.append(among(Task.id, suggested_ids))
        tasks = batch.claim(*conditions, skip_locked=True, excluding=faulty_tasks)
        if not tasks:
            if suggested_ids:
                continue
            if not waiting_owners:
                break
            waiting_owners.clear()
            continue

        if len(tasks) == batch.BATCH_SIZE:
            on_backlog()
        # A silent monitor sets off its followers. If one is locked, the next tick sees to it.
        put_off = with_busy_followers([task.id for task in tasks if task.grace])
        if put_off:
            faulty_tasks.update(put_off)
            tasks = [task for task in tasks if task.id not in put_off]
        outcome = batch.handle(tasks, now, recorded.outage_ended)
        if outcome.spender:
            spender = session.get_one(Owner, outcome.spender)
            waiting_owners.update(owners_under(answers_for(spender)))
        session.commit()
        added += outcome.added
        faulty_tasks.update(outcome.faults)
    return added


def _queue_messages(stopping: Callable[[], bool]) -> None:
    """Puts the reminders and summaries that are due in the outbox, committing each batch."""
    for take_batch in (remind_of_due, summarise_due):
        while not stopping() and take_batch(clock.now()):
            session.commit()
    session.commit()


def record_tick(*, restart: bool = False) -> Recorded:
    """Saves this tick's time, ends any outage, and recovers if the clock went back. Commits."""
    state = lock_clock_state()
    # Read under the lock, so that a slow process cannot make time seem to go back.
    now = clock.now()
    if went_back(state, now):
        start_again(state, now)
    if restart or state.in_outage(now):
        end_outage(state, now, restart)
        end_retries(now)
        queue.clear_after_outage(now, restart)
    state.last_tick_at = now
    session.commit()
    return Recorded(now, state.outage_ended_at)
