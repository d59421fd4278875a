"""Handling an account's due tasks within its own requests, so that no worker is needed."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from recurring import bulk
from recurring.accounts.members import households_of, presence_in
from recurring.accounts.ownership import hold, owned_by, visible_to
from recurring.accounts.user import Household, Owner, User
from recurring.db import session
from recurring.engine import batch
from recurring.engine.outages import read_clock_state
from recurring.engine.standing import Claimed
from recurring.tasks.task import Task

# Spares most requests a write.
_SEEN_PRECISION = timedelta(seconds=10)
_SYNCED_PRECISION = timedelta(minutes=10)


def _todos_due(user_id: Any, now: Any) -> sa.ColumnElement[bool]:
    return sa.and_(visible_to(Task, user_id), Task.wake_at <= now, Task.automation.is_(False))


_ANY_DUE = sa.select(sa.exists().where(_todos_due(sa.bindparam("user"), sa.bindparam("now"))))


def record_visit(user: User, now: datetime) -> None:
    """Commits. An inactive account wakes, and is caught up."""
    if abs(now - user.last_seen_at) < _SEEN_PRECISION:
        return
    hold(user)
    if returning := user.is_inactive(now):
        wake_households(households_of(user), now)
        _wake(user, now)
    user.last_seen_at = now
    session.commit()
    if returning:
        catch_up_account(user, now)


def record_sync(user: User, now: datetime) -> None:
    """Commits. Tasks that had been set aside are looked at again, since fewer now rest."""
    if user.synced_at and abs(now - user.synced_at) < _SYNCED_PRECISION:
        return
    hold(user)
    if user.is_inactive(now):
        set_aside = sa.update(Task).where(visible_to(Task, user.id), Task.dormant)
        session.execute(set_aside.values(dormant=False))
    user.synced_at = now
    session.commit()


def wake_households(households: Sequence[Household], now: datetime) -> None:
    """Those that were inactive, before someone who is active comes back or joins."""
    presence = presence_in([each.id for each in households], now)
    for household in households:
        if presence[household.id].is_inactive:
            _wake(household, now)


def _wake(owner: Owner, now: datetime) -> None:
    """In the same commit, so that ticks finish the job if this process dies."""
    owner.left_at, owner.returned_at = owner.last_seen_at, now
    theirs = sa.update(Task).where(owned_by(Task, owner))
    session.execute(theirs.where(Task.dormant).values(dormant=False))
    put_off = (Task.next_run_at < Task.wake_at, Task.wake_at > now, Task.automation.is_(False))
    session.execute(theirs.where(*put_off).values(wake_at=now))


def catch_up_account(user: User, now: datetime) -> None:
    """Commits. Makes the account's list right even with every worker down."""
    values = {"user": user.id, "now": now}
    is_inactive, is_told = user.presence(now)
    # Looks before it locks, since nearly always nothing is due.
    if (is_inactive and not is_told) or not session.connection().scalar(_ANY_DUE, values):
        return
    due, faulty = _todos_due(user.id, now), set[int]()
    while True:
        hold(user)
        tasks = batch.claim(due, skip_held=False, but=faulty)
        if tasks:
            faulty.update(batch.handle(tasks, now, read_clock_state().outage_end(now)).faults)
        session.commit()
        if not tasks:
            return


def settle(ids: Collection[int], now: datetime) -> None:
    """Handles all that these tasks have had due, ahead of a change that must not reach back."""
    handle_due(ids, now)
    # Chores that a vacation has dropped so far are otherwise logged only when it ends.
    dropped = (bulk.among(Task.id, ids), Task.state == "active", Task.next_run_at <= now)
    done: set[int] = set()
    while tasks := batch.claim(*dropped, skip_held=False, but=done):
        _handle(tasks, now)
        done.update(task.id for task in tasks)


def handle_due(ids: Collection[int], now: datetime) -> None:
    """Within the caller's transaction."""
    while tasks := batch.claim(bulk.among(Task.id, ids), Task.wake_at <= now, skip_held=False):
        _handle(tasks, now)


def _handle(tasks: list[Claimed], now: datetime) -> None:
    outcome = batch.handle(tasks, now, read_clock_state().outage_end(now), wake=True)
    for fault in outcome.faults.values():
        raise fault
