"""Each to-do's next reminder. It follows every write to the to-do, in the same transaction."""

from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.user import Owner
from recurring.reminders.delivery import new_delivery, post
from recurring.reminders.listeners import Audience
from recurring.reminders.moments import Moment, Timing, held_in, moments
from recurring.schedule import zone_named
from recurring.storage import bulk
from recurring.storage.db import Base, locked, session
from recurring.storage.paging import in_pieces
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

TOO_LATE = timedelta(days=1)
BATCH_SIZE = 2000
MAY_BE_TOLD = Owner.has_channel | (Owner.kind == "household")
TIMING = [getattr(Todo, name) for name in Timing._fields]


class Reminder(Base):
    """Only a to-do that is open, and may have someone to tell, has one."""

    __tablename__ = "reminders"

    id: Mapped[int] = mapped_column(
        sa.ForeignKey(Todo.id, ondelete="CASCADE"), primary_key=True, autoincrement=False
    )
    at: Mapped[datetime] = mapped_column(index=True)
    # Which of its moments that is. While the to-do still has it, it is late and never lost.
    key: Mapped[str]
    held: Mapped[datetime | None] = mapped_column(sa.DateTime)


class _Awaited(NamedTuple):
    at: datetime | None = None
    key: str | None = None
    held: datetime | None = None


_NONE = _Awaited()
# Found by id alone, with no join: just after a great many arrive, PostgreSQL takes the table to be
# as small as it was, and would search all of it for each owner.
_TO_FOLLOW = sa.select(
    Todo.is_open(),
    Todo.id,
    Todo.user_id,
    Todo.assignee_id,
    sa.select(Task.reminders_set_at).where(Task.id == Todo.task_id).scalar_subquery(),
    *TIMING,
).where(sa.select(MAY_BE_TOLD).where(Owner.id == Todo.user_id).scalar_subquery())


def remind_of_due(now: datetime) -> int:
    """Takes a batch of the reminders whose time has come, and counts them."""
    due = sa.select(Reminder.id).where(Reminder.at <= now).order_by(Reminder.at).limit(BATCH_SIZE)
    # Looks before it locks, since nearly always none is due.
    if session.scalar(due.limit(1)) is None:
        return 0
    ids = session.scalars(locked(due, skip=True)).all()
    follow(ids, now)
    return len(ids)


def follow_all(now: datetime, *which: sa.ColumnElement[bool]) -> None:
    may_remind = (Todo.is_open(), Todo.due_date.is_not(None) | Todo.snoozed_until.is_not(None))
    ids = session.scalars(sa.select(Todo.id).where(*may_remind, *which).order_by(Todo.id)).all()
    for piece in in_pieces(ids, BATCH_SIZE):
        follow(piece, now)


def follow(
    ids: Collection[int],
    now: datetime,
    arrived: Collection[int] = (),
    held: Mapping[int, datetime] | None = None,
) -> None:
    """Posts the latest reminder that each to-do is owed, and notes its next.

    What is owed goes back to the one that was awaited or, for a to-do that has just `arrived` or
    has `held` an occurrence back, to when its task was saved. Any other that is past was set so.
    """
    held, awaited = held or {}, _awaited([id for id in ids if id not in arrived])
    todos = _open_with_a_channel(ids)
    owners = _owners({each[1] for each in todos}) if todos else {}
    shared = {id for id, (kind, *_) in owners.items() if kind == "household"}
    audience = Audience(owners.keys() - shared, shared)
    rows, following = list[dict[str, Any]](), dict[int, _Awaited]()
    for id, owner_id, assignee_id, set_at, *timing in todos:
        was, (_, zone, returned_at) = awaited.get(id, _NONE), owners[owner_id]
        holds = held.get(id, was.held)
        all_of_them = moments(Timing._make(timing), zone_named(zone), holds)
        since = was.key and next((each.at for each in all_of_them if each.key == was.key), None)
        if set_at and (id in arrived or id in held):
            new = all_of_them if id in arrived else [n for n in all_of_them if held_in(n.key)]
            since = min(since or now, max(set_at, returned_at or set_at, new[0].at if new else now))
        for owed in _latest(all_of_them, since, now) if since else ():
            for user_id, channel_id, listening_since in audience.of(
                owner_id, assignee_id, owed.is_escalation
            ):
                if listening_since <= owed.at:
                    rows.append(_reminder(user_id, channel_id, id, owed, now))
        if coming := next((each for each in all_of_them if each.at > now), None):
            following[id] = _Awaited(*coming, holds)
    post(rows)
    bulk.delete(Reminder, awaited.keys() - following.keys())
    moved = [{"id": id, **n._asdict()} for id, n in following.items() if n != awaited.get(id)]
    bulk.update(Reminder, [row for row in moved if row["id"] in awaited])
    bulk.insert_new(Reminder, [row for row in moved if row["id"] not in awaited], Reminder.id)


def _reminder(
    user_id: int, channel_id: int, todo_id: int, moment: Moment, now: datetime
) -> dict[str, Any]:
    row = new_delivery("reminder", user_id, channel_id, now)
    row["todo_id"], row["occasion"] = todo_id, f"{todo_id} {moment.key}"
    row["expires_at"] = moment.at + TOO_LATE
    return row | {"status": "dropped", "reason": "too_late"} if row["expires_at"] < now else row


def _latest(found: tuple[Moment, ...], since: datetime, now: datetime) -> Iterable[Moment]:
    """For each audience."""
    return {each.is_escalation: each for each in found if since <= each.at <= now}.values()


def _awaited(ids: Collection[int]) -> dict[int, _Awaited]:
    query = sa.select(Reminder.id, Reminder.at, Reminder.key, Reminder.held)
    query = query.where(bulk.among(Reminder.id, ids)).order_by(Reminder.id)
    found = session.connection().execute(locked(query)) if ids else ()
    return {row[0]: _Awaited._make(row[1:]) for row in found}


def _open_with_a_channel(ids: Collection[int]) -> list[Any]:
    query = _TO_FOLLOW.where(bulk.among(Todo.id, ids))
    return [each[1:] for each in session.connection().execute(query).all() if each[0]]


def _owners(ids: Collection[int]) -> dict[int, Any]:
    query = sa.select(Owner.id, Owner.kind, Owner.zone, Owner.returned_at)
    found = session.connection().execute(query.where(bulk.among(Owner.id, ids))).all()
    return {row[0]: row[1:] for row in found}
