"""The hourly upkeep: a tick, and then the housekeeping, which makes way for ticks."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import chain

import sqlalchemy as sa

from recurring import clock
from recurring.accounts.logins import forget_expired_logins
from recurring.accounts.uploads import forget_old_uploads
from recurring.clock import minute_of
from recurring.db import session
from recurring.engine.every_task import in_batches
from recurring.engine.outages import hold_clock_state, read_clock_state
from recurring.engine.pruning import prune_runs
from recurring.engine.tick import tick
from recurring.schedule import ZONE_RULES, ScheduleError
from recurring.tasks.next_run import keep_local_time
from recurring.tasks.task import Task

DELETED_TASKS_KEPT = timedelta(days=1)


def upkeep(
    stopping: Callable[[], bool] = lambda: False, on_backlog: Callable[[], None] = lambda: None
) -> None:
    tick(stopping, on_backlog)
    now = clock.now()
    forget_expired_logins(now)
    forget_old_uploads(now)
    session.execute(sa.delete(Task).where(Task.deleted_at < now - DELETED_TASKS_KEPT))
    session.commit()
    ticked = minute_of(now)
    for _ in chain(_follow_zone_rules(now), prune_runs(now)):
        if stopping():
            return
        if (minute := minute_of(clock.now())) != ticked:
            ticked = minute
            tick(stopping, on_backlog)
    hold_clock_state().last_catch_up_at = now
    session.commit()


def _follow_zone_rules(now: datetime) -> Iterator[None]:
    if read_clock_state().zone_rules == ZONE_RULES:
        return
    for tasks in in_batches(Task.next_run_at > now):
        for user, task in tasks:
            # The tick stops a task whose zone is gone, with its reason, when it comes due.
            with suppress(ScheduleError):
                keep_local_time(user, task, now)
        session.commit()
        yield
    hold_clock_state().zone_rules = ZONE_RULES
    session.commit()
