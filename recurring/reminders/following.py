"""Keeps reminders and summaries in step with whatever a transaction did, as it commits.

No verb has to remember to, so none can forget: Undo, an import and the tick all pass here.
"""

from collections.abc import Mapping
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from recurring import clock
from recurring.accounts.channel import Channel
from recurring.accounts.user import Household, Owner
from recurring.reminders import summaries, waiting
from recurring.reminders.taking_back import take_back
from recurring.reminders.waiting import Reminder
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.paging import in_pieces
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo

_WATCHED = ("zone", "summary_at", "returned_at")


def arrived(ids: list[int]) -> None:
    """These to-dos came from their tasks, perhaps late, and may be owed a reminder already."""
    session.info.setdefault("arrived", set()).update(ids)


def held_back(by_todo: Mapping[int, datetime]) -> None:
    """Each of these to-dos has held back an occurrence, at that local time."""
    session.info.setdefault("held back", {}).update(by_todo)


def start_again(now: datetime) -> None:
    """After the clock has gone back, what the wrong time made look late is still to come."""
    summaries.follow(now)
    take_back(now)
    set_later = Task.reminders_set_at > now
    session.execute(sa.update(Task).where(set_later).values(reminders_set_at=now))
    waiting.follow_all(now, Todo.user_id.in_(sa.select(Owner.id).where(waiting.MAY_BE_TOLD)))


def look_again(now: datetime) -> None:
    """After zones' rules have changed. To look at one early is harmless."""
    session.execute(sa.update(Reminder).values(at=now))
    session.execute(sa.update(Channel).where(Channel.wake_at > now).values(wake_at=now))


@sa.event.listens_for(session, "before_flush")
def _note_settings(flushing: Session, *_: object) -> None:
    owners = (each for each in flushing.dirty if isinstance(each, Owner))
    for user in (each for each in owners if each.has_channel or isinstance(each, Household)):
        for name in _WATCHED:
            if sa.inspect(user).attrs[name].history.has_changes():
                flushing.info.setdefault("settings", {}).setdefault(name, set()).add(user.id)


@sa.event.listens_for(session, "before_commit")
def _follow(committing: Session) -> None:
    if committing.in_nested_transaction():
        return
    committing.flush()
    info, written = committing.info, store.take_written()
    new, held, changed = (
        info.pop("arrived", set()),
        info.pop("held back", {}),
        info.pop("settings", {}),
    )
    now = clock.now()
    # In batches, since an import writes tens of thousands.
    for ids in in_pieces(sorted(written | held.keys()), waiting.BATCH_SIZE):
        waiting.follow(ids, now, new, held)
    if moved := changed.get("zone"):
        waiting.follow_all(now, bulk.among(Todo.user_id, moved))
    for name, user_ids in changed.items():
        summaries.follow(now, bulk.among(Channel.user_id, user_ids), afresh=name != "zone")


@sa.event.listens_for(session, "after_transaction_end")
def _forget(ended: Session, transaction: sa.orm.SessionTransaction) -> None:
    if transaction.parent is None:
        for name in ("written", "arrived", "held back", "settings"):
            ended.info.pop(name, None)
