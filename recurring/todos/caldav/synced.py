"""The tables of what CalDAV clients store: their names for things, and lines with no field."""

from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, aliased, mapped_column

from recurring.accounts.ownership import Owned
from recurring.storage.db import Base, Id, session
from recurring.todos.caldav.kept_lines import KeptLines
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo

_SNAPSHOT_LIFETIME = timedelta(days=60)


def _goes_with(column: Any) -> Any:
    return mapped_column(sa.ForeignKey(column, ondelete="CASCADE"), index=True)


class Resource(Base):
    """What clients have stored with a to-do, or an occurrence to come. All members share it."""

    __tablename__ = "dav_resources"

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(unique=True)
    todo_id: Mapped[int | None] = _goes_with(Todo.id)
    task_id: Mapped[int | None] = _goes_with("tasks.id")
    # The client's UID and file name, where they are not ours.
    uid: Mapped[str | None] = mapped_column(index=True)
    name: Mapped[str | None] = mapped_column(index=True)
    # The properties that we do not use, as iCalendar: the place, and those that `kept_by` sent.
    # Select `KEPT_LINES` to find what an account may be given.
    kept: Mapped[str]
    kept_by: Mapped[int | None]
    kept_for_others: Mapped[dict[str, str]] = mapped_column(sa.JSON, server_default="{}")
    # By account, the VALARMs in which its clients last wrote the to-do's reminders.
    alarms: Mapped[dict[str, str]] = mapped_column(sa.JSON, server_default="{}")
    puts: Mapped[int]
    # Each token's `LastWrite`, since a client may write again before it has read.
    sent: Mapped[dict[str, Any]] = mapped_column(sa.JSON)


_its_todo = aliased(Todo)
_ITS_OWNER = sa.select(_its_todo.user_id).where(_its_todo.id == Resource.todo_id).scalar_subquery()
# Lines whose sender is not known belong to the to-do's owner.
KEPT_BY = sa.func.coalesce(Resource.kept_by, _ITS_OWNER)
# The fields of `KeptLines`.
KEPT_LINES = (Resource.kept, KEPT_BY, Resource.kept_for_others, Resource.alarms)


def lines_of(resource: Resource) -> KeptLines:
    found = session.execute(sa.select(*KEPT_LINES).where(Resource.key == resource.key))
    return KeptLines._make(found.one())


def save_lines(resource: Resource, lines: KeptLines) -> None:
    for name, value in lines._asdict().items():
        setattr(resource, name, value)


class Hidden(Owned):
    """A to-do that one of the account's clients deleted. It shows again if it is reopened."""

    __tablename__ = "dav_hidden"
    __table_args__ = (sa.UniqueConstraint("user_id", "todo_id"),)

    todo_id: Mapped[int] = _goes_with(Todo.id)
    # When the to-do was closed or deleted. The row does not hide it after a later closing.
    closed_at: Mapped[datetime | None]
    token_id: Mapped[int]
    # The to-do was open, or still to come, when the client deleted it.
    was_open: Mapped[bool]


class CalendarChoices(Owned):
    """What an account's clients have chosen for a list or, with none, for the Inbox."""

    __tablename__ = "dav_calendars"
    __table_args__ = (sa.UniqueConstraint("user_id", "list_id"),)

    list_id: Mapped[int | None] = _goes_with(TodoList.id)
    slug: Mapped[str | None]
    properties: Mapped[dict[str, str]] = mapped_column(sa.JSON)


class Snapshot(Owned):
    """What a sync token stands for: each file's ETag, to be compared with the present ones."""

    __tablename__ = "dav_snapshots"
    __table_args__ = (sa.Index(None, "user_id", "slug"),)
    # A read stores it. If that raised a revision, no ctag would stay the same.
    owner_columns = ()

    slug: Mapped[str]
    token: Mapped[str]
    # While the calendar's ctag is the same, nothing need be compared.
    ctag: Mapped[str]
    etags: Mapped[bytes] = mapped_column(deferred=True)
    created_at: Mapped[datetime]


def forget_old_syncs(now: datetime) -> None:
    """Deletes old snapshots. A client whose sync token has gone lists the calendar again."""
    session.execute(sa.delete(Snapshot).where(Snapshot.created_at < now - _SNAPSHOT_LIFETIME))
