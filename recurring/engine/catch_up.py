"""Handling an account's due tasks within its own requests, so that no worker is needed."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any

import sqlalchemy as sa

from recurring.accounts.judging import already_judged, for_the_whole_account
from recurring.accounts.members import households_of, presence_in
from recurring.accounts.ownership import lock, owned_by, visible_to
from recurring.accounts.user import Household, Owner, User
from recurring.engine import batch
from recurring.engine.claimed import Claimed
from recurring.outages import read_clock_state
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.storage.session_state import state_of
from recurring.storage.writable import if_writable
from recurring.tasks.task import AWAKE, OF_KIND, Task

# A visit or a sync this soon after the previous one is not recorded, so most requests need no
# write.
_SEEN_PRECISION = timedelta(seconds=10)
_SYNCED_PRECISION = timedelta(minutes=10)
_BUDGETS_IN_A_CHANGE = 2


def _todos_due(user_id: Any, now: Any) -> sa.ColumnElement[bool]:
    return sa.and_(visible_to(Task, user_id), Task.wake_at <= now, OF_KIND["todo"])


_ANY_DUE = sa.select(sa.exists().where(_todos_due(sa.bindparam("user"), sa.bindparam("now"))))


def record_visit(user: User, now: datetime) -> None:
    """Updates `last_seen_at`, and commits. An inactive account is also woken and caught up."""
    if abs(now - user.last_seen_at) >= _SEEN_PRECISION:
        _write_visit(user, now)


@if_writable()
@for_the_whole_account()
def _write_visit(user: User, now: datetime) -> None:
    lock(user)
    returning = user.is_inactive(now)
    if returning:
        wake_households(households_of(user), now)
        _wake(user, now)
    user.last_seen_at = now
    session.commit()
    if returning:
        catch_up_account(user, now)


@if_writable()
def record_visit_to(user: User, owner: Owner, now: datetime) -> None:
    """Records a visit to one list's owner, by way of a link that `user` made, and commits."""
    if not isinstance(owner, Household):
        # A private list is active only while its account is.
        record_visit(user, now)
    elif abs(now - owner.last_seen_at) >= _SEEN_PRECISION:
        lock(user)
        wake_households([owner], now)
        owner.last_seen_at = now
        session.commit()


@if_writable()
@for_the_whole_account()
def record_sync(user: User, now: datetime) -> None:
    """Notes that an app has synced the account, and commits."""
    if user.synced_at and abs(now - user.synced_at) < _SYNCED_PRECISION:
        return
    lock(user)
    if user.is_inactive(now):
        # An inactive account that an app syncs still gets its rare occurrences, so the tick must
        # look at its dormant tasks again.
        set_aside = sa.update(Task).where(visible_to(Task, user.id), Task.dormant)
        session.execute(set_aside.values(dormant=False))
    user.synced_at = now
    session.commit()


def wake_households(households: Sequence[Household], now: datetime) -> None:
    """Wakes the inactive households. Call it before a member is marked active, or joins."""
    presence = presence_in([each.id for each in households], now)
    for household in households:
        if presence[household.id].is_inactive:
            _wake(household, now)


def _wake(owner: Owner, now: datetime) -> None:
    """Records that an inactive owner is back, and makes the owner's resting tasks due again."""
    owner.left_at = owner.last_seen_at
    owner.returned_at = now
    # The tasks are woken in the same commit, so that ticks finish the job if this process dies.
    theirs = sa.update(Task).where(owned_by(Task, owner))
    session.execute(theirs.where(Task.dormant).values(dormant=False))
    put_off = (Task.next_run_at < Task.wake_at, Task.wake_at > now, Task.automation.is_(False))
    session.execute(theirs.where(*put_off).values(wake_at=now))


@if_writable()
@for_the_whole_account()
def catch_up_account(user: User, now: datetime) -> None:
    """Adds the to-dos that an account has due, even with every worker down. Commits."""
    is_inactive, is_told = user.presence(now)
    if is_inactive and not is_told:
        return
    # Usually nothing is due, so check before taking a lock.
    if not session.connection().scalar(_ANY_DUE, {"user": user.id, "now": now}):
        return
    _catch_up(user, _todos_due(user.id, now), now)


@if_writable()
def catch_up_list(user: User, owner: Owner, now: datetime) -> None:
    """Adds the to-dos that the owner of one of an account's lists has due. Commits.

    Unlike `catch_up_account`, it works for a shared list that is in use while the account is not.
    """
    due = sa.and_(_todos_due(user.id, now), owned_by(Task, owner), AWAKE)
    if session.scalar(sa.select(sa.exists().where(due))):
        _catch_up(user, due, now)


def _catch_up(user: User, due: sa.ColumnElement[bool], now: datetime) -> None:
    faulty: set[int] = set()
    while True:
        lock(user)
        tasks = batch.claim(due, skip_locked=False, excluding=faulty)
        if not tasks:
            break
        outcome = batch.handle(tasks, now, read_clock_state().outage_end(now))
        faulty.update(outcome.faults)
        session.commit()
    session.commit()


class FarBehind(Exception):
    """Raised when tasks have a longer backlog than one transaction should write."""

    def __init__(self, ids: Collection[int], now: datetime) -> None:
        self._ids = ids
        self._now = now

    @already_judged()
    def catch_up(self) -> None:
        """Catches the tasks up, committing each batch. It skips those that a tick has locked."""
        while tasks := batch.claim(*_due_among(self._ids, self._now), skip_locked=True):
            _handle(tasks, self._now)
            session.commit()
        session.commit()


@contextmanager
def raising_if_far_behind() -> Iterator[None]:
    """Makes `settle` raise FarBehind within the block, rather than write a long backlog.

    It is for a caller that can roll back, call `FarBehind.catch_up`, and begin again.
    """
    state = state_of(session)
    state.raises_if_far_behind = True
    try:
        yield
    finally:
        state.raises_if_far_behind = False


def settle(ids: Collection[int], now: datetime) -> None:
    """Handles all past occurrences of these tasks, so that a coming change cannot affect them.

    Raises FarBehind for a long backlog, if called inside `raising_if_far_behind`.
    """
    while not handle_due(ids, now):
        if state_of(session).raises_if_far_behind:
            raise FarBehind(ids, now)
    # Also log the chores that a current vacation has dropped so far. Their tasks are not due, so
    # the tick would log them only when the vacation ends.
    dropped = (among(Task.id, ids), Task.state == "active", Task.next_run_at <= now)
    done: set[int] = set()
    while tasks := batch.claim(*dropped, skip_locked=False, excluding=done):
        outcome = _handle(tasks, now)
        done.update(task.id for task in tasks[: outcome.reached])


def handle_due(ids: Collection[int], now: datetime, *, after_outage: bool = False) -> bool:
    """Handles whichever of these tasks are due, within the caller's transaction.

    Returns False if it stopped at `_BUDGETS_IN_A_CHANGE` full batches with tasks still due. With
    `after_outage`, the tasks catch up as if an outage had just ended.
    """
    spent = 0
    while tasks := batch.claim(*_due_among(ids, now), skip_locked=False):
        if spent == _BUDGETS_IN_A_CHANGE:
            return False
        # The to-dos of tasks that were added together then stand in the order of those.
        tasks.sort(key=attrgetter("id"))
        outcome = _handle(tasks, now, after_outage=after_outage)
        if outcome.spender is not None:
            spent += 1
    return True


def _due_among(ids: Collection[int], now: datetime) -> tuple[sa.ColumnElement[bool], ...]:
    return among(Task.id, ids), Task.wake_at <= now


def _handle(tasks: list[Claimed], now: datetime, *, after_outage: bool = False) -> batch.Outcome:
    """Handles a batch, whether or not its owners are active, and raises its first fault."""
    outage_ended = now if after_outage else read_clock_state().outage_end(now)
    outcome = batch.handle(tasks, now, outage_ended, even_if_inactive=True)
    for fault in outcome.faults.values():
        raise fault
    return outcome
