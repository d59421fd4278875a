"""Updates reminders and summaries to match what a transaction changed, and posts its events.

This runs from session hooks, so no verb has to remember to call it. Undo, imports and the tick are
all covered.
"""

from collections.abc import Mapping
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from recurring import clock
from recurring.accounts.channel import Channel
from recurring.accounts.user import Household, Owner
from recurring.reminders import summaries, waiting
from recurring.reminders.clock_jumps import repair_outbox
from recurring.reminders.events.posting import post_noted
from recurring.reminders.waiting import Reminder
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.storage.paging import in_pieces
from recurring.storage.session_state import state_of
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

_WATCHED = ("zone", "summary_at", "returned_at")


def arrived(ids: list[int]) -> None:
    """Marks to-dos as just created by their tasks. A late to-do may have a reminder due already."""
    state_of(session).uncommitted.arrived_ids.update(ids)


def held_back(by_todo: Mapping[int, datetime]) -> None:
    """Records that open to-dos blocked new occurrences of their tasks (`if_open="wait"`).

    `by_todo` maps each to-do's id to the local time of the occurrence that it blocked.
    """
    state_of(session).uncommitted.held_back.update(by_todo)


def start_again(now: datetime) -> None:
    """Recomputes summaries, the outbox and reminders after the clock has jumped back to `now`."""
    summaries.update(now)
    repair_outbox(now)
    set_later = Task.reminders_set_at > now
    session.execute(sa.update(Task).where(set_later).values(reminders_set_at=now))
    may_be_told = sa.select(Owner.id).where(waiting.MAY_BE_TOLD)
    waiting.follow_all(now, Todo.user_id.in_(may_be_told))


def look_again(now: datetime) -> None:
    """Makes the next tick recheck every reminder and summary, after a time zone data update."""
    # Checking a reminder early is harmless: it is only rescheduled.
    session.execute(sa.update(Reminder).values(at=now))
    session.execute(sa.update(Channel).where(Channel.wake_at > now).values(wake_at=now))


@sa.event.listens_for(session, "before_flush")
def _note_settings(flushing: Session, *_: object) -> None:
    for owner in flushing.dirty:
        if not isinstance(owner, Owner):
            continue
        if not (owner.has_channel or isinstance(owner, Household)):
            continue
        for name in _WATCHED:
            if sa.inspect(owner).attrs[name].history.has_changes():
                changed_settings = state_of(flushing).uncommitted.changed_settings
                changed_settings.setdefault(name, set()).add(owner.id)


@sa.event.listens_for(session, "before_commit")
def _follow(committing: Session) -> None:
    if committing.in_nested_transaction():
        return
    committing.flush()
    uncommitted = state_of(committing).uncommitted
    now = clock.now()
    post_noted(uncommitted, now)
    written = sorted(uncommitted.todo_ids | uncommitted.held_back.keys())
    # In batches, since an import writes tens of thousands.
    for ids in in_pieces(written, waiting.BATCH_SIZE):
        waiting.follow(ids, now, uncommitted.arrived_ids, uncommitted.held_back)
    if travellers := uncommitted.changed_settings.get("zone"):
        waiting.follow_all(now, among(Todo.user_id, travellers))
    for name, user_ids in uncommitted.changed_settings.items():
        summaries.update(now, among(Channel.user_id, user_ids), afresh=name != "zone")
