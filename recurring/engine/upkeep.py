"""The hourly upkeep: a tick followed by housekeeping, which pauses to tick once a minute."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import chain

import sqlalchemy as sa

from recurring import clock
from recurring.accounts.credentials.links import forget_old_links
from recurring.accounts.credentials.list_invitations import forget_old_invitations
from recurring.accounts.credentials.list_links import forget_expired_links
from recurring.accounts.credentials.logins import forget_expired_logins
from recurring.accounts.uploads import forget_old_uploads
from recurring.changes.answers import forget_old_answers
from recurring.changes.receipts import forget_old_receipts
from recurring.changes.record import UNDO_LASTS, Edit, forget_edits, forget_what_only_served_undo
from recurring.changes.revisions import forget_erased_owners
from recurring.clock import hour_of, minute_of
from recurring.engine.ended_tokens import erase_expired_tokens
from recurring.engine.every_task import in_batches
from recurring.engine.pruning import prune_runs
from recurring.engine.rescheduling import follow_zone, is_right_for_its_zone
from recurring.engine.tick import tick
from recurring.outages import lock_clock_state, read_clock_state
from recurring.reminders.delivery import forget_old_deliveries
from recurring.reminders.following import look_again
from recurring.schedule import ZONE_RULES
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.action import without_address
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.caldav.readings import forget_old_readings
from recurring.todos.caldav.synced import forget_old_syncs
from recurring.todos.search_indexing import update_index
from recurring.todos.todo import Todo

DELETED_TASKS_KEPT = timedelta(days=30)


def upkeep(
    stopping: Callable[[], bool] = lambda: False, on_backlog: Callable[[], None] = lambda: None
) -> None:
    """Ticks, and then drops what is no longer needed. It takes the arguments of `tick`."""
    tick(stopping, on_backlog)
    _tidy(stopping, on_backlog)


def tidy_if_due(stopping: Callable[[], bool]) -> None:
    """Does the rest of the upkeep after a tick, unless some process has done so in this hour."""
    state = lock_clock_state()
    now = clock.now()
    last = state.last_catch_up_at
    is_due = last is None or hour_of(last) != hour_of(now)
    if is_due:
        # Noted first, so that the processes of the next minutes do not join a long one.
        state.last_catch_up_at = now
    session.commit()
    if is_due:
        _tidy(stopping, lambda: None)


def _tidy(stopping: Callable[[], bool], on_backlog: Callable[[], None]) -> None:
    now = clock.now()
    erase_expired_tokens(now)
    forget_expired_logins(now)
    forget_old_uploads(now)
    forget_old_syncs(now)
    forget_old_readings(now)
    forget_old_invitations(now)
    forget_old_links(now)
    forget_expired_links(now)
    forget_old_answers(now)
    forget_old_receipts(now)
    forget_old_deliveries(now)
    forget_what_only_served_undo(now)
    forget_erased_owners()
    _forget_addresses(now)
    _erase_deleted_tasks(now)
    session.commit()
    # These jobs can be long. They yield after each piece, so that no minute's tick is missed.
    ticked = minute_of(now)
    for _ in chain(_follow_zone_rules(now), prune_runs(now), update_index()):
        if stopping():
            return
        minute = minute_of(clock.now())
        if minute != ticked:
            ticked = minute
            tick(stopping, on_backlog)
    lock_clock_state().last_catch_up_at = now
    session.commit()


def _forget_addresses(now: datetime) -> None:
    """Removes request URLs, which can hold secrets, from task edits that are too old to undo."""
    is_old = (Edit.table_name == Task.__tablename__, Edit.at < now - UNDO_LASTS)
    has_address = sa.cast(Edit.fields, sa.Text).contains('"url":')
    for edit in session.scalars(sa.select(Edit).where(*is_old, has_address)).all():
        before_and_after = edit.fields.get("action")
        if before_and_after:
            cleaned = [action and without_address(action) for action in before_and_after]
            edit.fields = edit.fields | {"action": cleaned}


def _erase_deleted_tasks(now: datetime) -> None:
    """Erases the tasks that were deleted long ago. Their to-dos stay, with no task."""
    is_old = Task.deleted_at < now - DELETED_TASKS_KEPT
    if ids := session.scalars(locked(sa.select(Task.id).where(is_old))).all():
        store.change_all({"task_id": None, "notice": False}, among(Todo.task_id, ids))
        forget_edits(Task, ids)
        bulk.delete(Task, ids)


def _follow_zone_rules(now: datetime) -> Iterator[None]:
    """Moves next runs and reminders if tzdata has changed. Commits and yields after each batch."""
    if read_clock_state().zone_rules == ZONE_RULES:
        return
    for tasks in in_batches(Task.wake_at > now, now):
        for next_runs, task in tasks:
            if not is_right_for_its_zone(next_runs, task):
                follow_zone(next_runs, task)
        session.commit()
        yield
    lock_clock_state().zone_rules = ZONE_RULES
    look_again(now)
    session.commit()
