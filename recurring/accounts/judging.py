"""Holds a request to its access: narrows what it reads, and judges each thing that it writes.

Any write needs `write`, whichever verb made it, so a new verb or table is closed with no code. The
exceptions are the blocks under `already_judged`, and the tables that say `needs_no_access`.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from sqlalchemy.orm import Session

from recurring.accounts.access import Grant, beyond, out_of_its_lists, tick_only
from recurring.accounts.ownership import Owned
from recurring.accounts.reach import narrowing_for
from recurring.storage.db import session
from recurring.storage.model import Base
from recurring.storage.narrowing import narrow
from recurring.storage.session_state import state_of


def act_with(grant: Grant) -> None:
    """Holds the rest of the request to this grant, and to its account's access as a member."""
    is_narrowed = grant.member_id is not None or grant.task_id is not None
    assert grant.list_ids is not None or not is_narrowed
    state = state_of(session)
    state.grant = grant
    state.judge = _judge
    narrow(narrowing_for(grant))


def note_actor(user_id: int) -> None:
    """Holds this transaction to the account's access as a member, even with no grant."""
    state = state_of(session)
    state.uncommitted.actor_id = user_id
    state.judge = _judge


@contextmanager
def already_judged() -> Iterator[None]:
    """Allows the block's writes: its caller has judged them, or they only follow from others.

    A tick also makes a task's next to-do, for one, and a vacation is copied to the member's lists.
    """
    state = state_of(session)
    if state.is_judged:
        yield
        return
    _flush_if_limited()
    state.is_judged = True
    try:
        yield
        _flush_if_limited()
    finally:
        state.is_judged = False


@contextmanager
def for_the_whole_account() -> Iterator[None]:
    """Lifts the grant for work that is not the request's own, such as catching up."""
    narrowing = state_of(session).narrowing
    with already_judged():
        narrow(None)
        try:
            yield
        finally:
            narrow(narrowing)


def owe_ticks(todos: Iterable[Owned]) -> None:
    """Notes to-dos that were made early. With less than `write`, the commit needs each ticked."""
    grant = _grant()
    if grant is None:
        return
    for todo in todos:
        if grant.access != "write" or todo.user_id in tick_only(grant.user_id).household_ids:
            state_of(session).uncommitted.owed_ticks.add(todo.id)


def pay_a_tick(todo_id: int) -> None:
    state_of(session).uncommitted.owed_ticks.discard(todo_id)


def _grant() -> Grant | None:
    state = state_of(session)
    actor_id = state.uncommitted.actor_id
    return state.grant or (Grant(actor_id) if actor_id else None)


def _flush_if_limited() -> None:
    """Writes what is pending, so that it is judged on the side of the block on which it arose."""
    grant = _grant()
    if grant is None or not (session.dirty or session.new or session.deleted):
        return
    if grant.is_limited or tick_only(grant.user_id).list_ids:
        session.flush()


def _judge(
    model: type[Base] | None, owner_ids: Collection[int | None], list_ids: Collection[int | None]
) -> None:
    """Raises Forbidden unless the request may write rows of these owners, into these lists."""
    state = state_of(session)
    grant = _grant()
    if grant is None or state.is_judged or state.uncommitted.is_committing:
        return
    if model and model.needs_no_access:
        return
    if grant.access != "write":
        raise beyond(grant.access)
    if grant.list_ids is not None:
        is_in_no_list = model and not model.shareable and not list_ids
        is_the_accounts = is_in_no_list and grant.user_id in owner_ids
        if is_the_accounts or not grant.list_ids.issuperset(list_ids):
            raise out_of_its_lists()
    # A row that can be shared has its list's owner, so a private one needs no query.
    if model and model.shareable:
        list_ids = ()
    if {*owner_ids} <= {None, grant.user_id} and not any(list_ids):
        return
    limits = tick_only(grant.user_id)
    if limits.household_ids.intersection(owner_ids) or limits.list_ids.intersection(list_ids):
        raise beyond("tick")


@sa.event.listens_for(session, "before_commit", insert=True)
def _finish(committing: Session) -> None:
    """Judges what is left. The other listeners write only what follows from it."""
    grant = _grant() if state_of(committing).judge else None
    if grant is None or committing.in_nested_transaction():
        return
    committing.flush()
    uncommitted = state_of(committing).uncommitted
    if uncommitted.owed_ticks:
        raise beyond("read" if grant.access == "read" else "tick")
    uncommitted.is_committing = True
