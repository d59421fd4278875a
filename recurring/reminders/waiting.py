"""Stores each open to-do's next reminder, and queues deliveries when reminders come due.

`follow` does both. It runs in the same transaction as every write to a to-do, and from the tick.
The "awaited" reminder is the one currently stored in the `reminders` table. See `moments.py` for
moments, keys and held occurrences.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.calendar import Calendar
from recurring.accounts.user import Owner
from recurring.accounts.whereabouts import is_absent, is_stood_in_for
from recurring.reminders.delivery import new_delivery, post
from recurring.reminders.listeners import Audience
from recurring.reminders.moments import Moment, Timing, held_in, moments
from recurring.schedule import zone_named
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among, for_ids
from recurring.storage.model import Base
from recurring.storage.paging import in_pieces
from recurring.tasks.task import Task
from recurring.todos.todo import Todo

TOO_LATE = timedelta(days=1)
BATCH_SIZE = 2000
MAY_BE_TOLD = Owner.has_channel | (Owner.kind == "household")
TIMING = [getattr(Todo, name) for name in Timing._fields]


class Reminder(Base):
    """The next reminder of an open to-do, if its owner is a household or has a channel."""

    __tablename__ = "reminders"
    needs_no_access = True

    id: Mapped[int] = mapped_column(
        sa.ForeignKey(Todo.id, ondelete="CASCADE"), primary_key=True, autoincrement=False
    )
    at: Mapped[datetime] = mapped_column(index=True)
    # The `Moment.key` of this reminder. As long as the to-do still has a moment with this key, an
    # overdue reminder is queued late rather than lost.
    key: Mapped[str]
    # The local time of the latest occurrence that was held back because this to-do is open.
    held: Mapped[datetime | None] = mapped_column(sa.DateTime)


class _Next(NamedTuple):
    """The columns of a to-do's `Reminder`."""

    at: datetime | None = None
    key: str | None = None
    held: datetime | None = None


class _Todo(NamedTuple):
    id: int
    owner_id: int
    assignee_id: int | None
    set_at: datetime | None
    """When its task's reminders were last set."""
    cover_id: int | None
    timing: Timing


_NONE = _Next()
_AWAITED = sa.select(Reminder.id, Reminder.at, Reminder.key, Reminder.held).order_by(Reminder.id)
# Use subqueries rather than joins, so that to-dos are looked up by id alone. Just after a large
# insert, PostgreSQL's statistics still say that the table is small, and with a join it would scan
# the whole table for each owner.
_TO_FOLLOW = sa.select(
    Todo.is_open(),
    Todo.id,
    Todo.user_id,
    Todo.assignee_id,
    sa.select(Task.reminders_set_at).where(Task.id == Todo.task_id).scalar_subquery(),
    sa.select(Task.cover_id).where(Task.id == Todo.task_id).scalar_subquery(),
    *TIMING,
).where(sa.select(MAY_BE_TOLD).where(Owner.id == Todo.user_id).scalar_subquery())


def remind_of_due(now: datetime) -> int:
    """Processes a batch of due reminders, and returns how many there were."""
    due = sa.select(Reminder.id).where(Reminder.at <= now).order_by(Reminder.at).limit(BATCH_SIZE)
    # Check without locking first, since usually nothing is due.
    if session.scalar(due.limit(1)) is None:
        return 0
    ids = session.scalars(locked(due, skip=True)).all()
    follow(ids, now)
    return len(ids)


def follow_all(now: datetime, *which: sa.ColumnElement[bool]) -> None:
    """Calls `follow` on every to-do that matches `which` and could have a reminder."""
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
    """Queues each to-do's latest due reminder, and stores its next one.

    A moment in the past counts as due only if it is no earlier than the stored (awaited) reminder.
    For a to-do that was just created by its task (`arrived`) or just held back an occurrence
    (`held`), moments count back to when the task's reminders were set or its owner last returned,
    whichever is later. Any other past moment had already passed when it was set, and is not sent.
    """
    held = held or {}
    awaited = _lock_awaited([id for id in ids if id not in arrived])
    todos = _open_with_a_channel(ids)
    owners = _owners({todo.owner_id for todo in todos})
    households = {id for id, owner in owners.items() if owner.kind == "household"}
    audience = Audience(owners.keys() - households, households)
    deliveries: list[dict[str, Any]] = []
    coming = {}
    for todo in todos:
        owner = owners[todo.owner_id]
        was = awaited.get(todo.id, _NONE)
        holds = held.get(todo.id, was.held)
        its_moments = moments(todo.timing, zone_named(owner.zone), holds)
        since = _time_of(was.key, its_moments)
        has_arrived = todo.id in arrived
        if todo.set_at and (has_arrived or todo.id in held):
            first_new = _first_new(its_moments, has_arrived) or now
            owed_from = max(todo.set_at, owner.returned_at or todo.set_at, first_new)
            since = min(since or now, owed_from)
        if since:
            owed = _latest(its_moments, since, now)
            deliveries += _deliveries(todo, owner, owed, audience, now)
        if following := next((each for each in its_moments if each.at > now), None):
            coming[todo.id] = _Next(following.at, following.key, holds)
    post(deliveries)
    _save(coming, awaited)


def _time_of(key: str | None, its_moments: Sequence[Moment]) -> datetime | None:
    if key is None:
        return None
    return next((each.at for each in its_moments if each.key == key), None)


def _first_new(its_moments: Sequence[Moment], has_arrived: bool) -> datetime | None:
    """Returns the first moment of a new to-do, or for an existing one, of its held occurrence."""
    return next((each.at for each in its_moments if has_arrived or held_in(each.key)), None)


def _latest(its_moments: Sequence[Moment], since: datetime, now: datetime) -> Iterable[Moment]:
    """Returns the latest reminder and the latest escalation from `since` until now."""
    return {each.is_escalation: each for each in its_moments if since <= each.at <= now}.values()


def _deliveries(
    todo: _Todo, owner: Any, owed: Iterable[Moment], audience: Audience, now: datetime
) -> Iterator[dict[str, Any]]:
    def is_spared(member_id: int) -> bool:
        """Says whether the member is away, and has left the to-do to its cover or to staff."""
        if owner.absences is None:
            return False
        calendar = Calendar(owner.zone, owner.holidays, absences=owner.absences)
        today = calendar.today(now)
        if todo.cover_id is not None and todo.cover_id == todo.assignee_id:
            return is_absent(calendar, member_id, today)
        return is_stood_in_for(calendar, member_id, today)

    for moment in owed:
        for listener in audience.of(
            todo.owner_id, todo.assignee_id, moment.is_escalation, is_spared
        ):
            if listener.since > moment.at:
                continue
            row = new_delivery("reminder", listener.user_id, listener.channel_id, now, todo.id)
            row["occasion"] = f"{todo.id} {moment.key}"
            row["expires_at"] = moment.at + TOO_LATE
            if row["expires_at"] < now:
                row["status"] = "dropped"
                row["reason"] = "too_late"
            yield row


def _save(coming: Mapping[int, _Next], awaited: Mapping[int, _Next]) -> None:
    """Replaces the reminders that were `awaited` with those that are `coming`."""
    moved = []
    new = []
    for id, reminder in coming.items():
        if id not in awaited:
            new.append({"id": id, **reminder._asdict()})
        elif reminder != awaited[id]:
            moved.append({"id": id, **reminder._asdict()})
    bulk.delete(Reminder, awaited.keys() - coming.keys())
    bulk.update(Reminder, moved)
    bulk.insert_new(Reminder, new, Reminder.id)


def _lock_awaited(ids: Collection[int]) -> dict[int, _Next]:
    if not ids:
        return {}
    query, values = for_ids(_AWAITED, Reminder.id, ids)
    found = session.connection().execute(locked(query), values)
    return {id: _Next(at, key, held) for id, at, key, held in found}


def _open_with_a_channel(ids: Collection[int]) -> list[_Todo]:
    rows = session.connection().execute(*for_ids(_TO_FOLLOW, Todo.id, ids)).all()
    found = []
    for is_open, id, owner_id, assignee_id, set_at, cover_id, *timing in rows:
        if is_open:
            found.append(_Todo(id, owner_id, assignee_id, set_at, cover_id, Timing._make(timing)))
    return found


def _owners(ids: Collection[int]) -> dict[int, Any]:
    if not ids:
        return {}
    columns = sa.select(Owner.id, Owner.kind, Owner.zone, Owner.returned_at)
    columns = columns.add_columns(Owner.holidays, Owner.absences)
    found = session.connection().execute(columns.where(among(Owner.id, ids)))
    return {owner.id: owner for owner in found}
