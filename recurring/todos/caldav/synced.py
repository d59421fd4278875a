"""Tables for CalDAV state: clients' UIDs and file names, extra iCalendar lines, and syncs."""

from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, aliased, mapped_column

from recurring.accounts.ownership import Owned
from recurring.accounts.reach import Reach
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.model import Base, Id, partial_index
from recurring.todos.caldav.kept_lines import KeptLines
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo

CLOSED_LISTED_FOR = timedelta(days=30)
# How long a client can be offline, and still have its changes read as it meant them.
LONGEST_OFFLINE = timedelta(days=2 * 366)
_SNAPSHOT_LIFETIME = timedelta(days=60)
# Spelled as in the partial index, which SQLite uses only on an exact match.
REPEATED: sa.ColumnElement[bool] = sa.literal_column("repeated")


def _goes_with(column: Any) -> Any:
    return mapped_column(sa.ForeignKey(column, ondelete="CASCADE"), index=True)


class Resource(Base):
    """What clients have stored with a to-do or a future occurrence.

    All members of a shared list use the same row.
    """

    __tablename__ = "dav_resources"
    needs_no_access = True
    __table_args__ = (partial_index("ix_dav_resources_repeated", "id", where="repeated"),)

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(unique=True)
    todo_id: Mapped[int | None] = _goes_with(Todo.id)
    task_id: Mapped[int | None] = _goes_with("tasks.id")
    # The client's UID and file name, where they are not ours.
    uid: Mapped[str | None] = mapped_column(index=True)
    name: Mapped[str | None] = mapped_column(index=True)
    # iCalendar properties that we do not use: the location, plus the lines sent by the account
    # `kept_by`. Select `KEPT_LINES` to work out which lines an account may be served.
    kept: Mapped[str]
    kept_by: Mapped[int | None]
    kept_for_others: Mapped[dict[str, str]] = mapped_column(sa.JSON, server_default="{}")
    # By account id, the VALARMs that the account's clients last sent for the to-do's reminders.
    alarms: Mapped[dict[str, str]] = mapped_column(sa.JSON, server_default="{}")
    puts: Mapped[int]
    # Each token's `LastWrite`, since a client may write again before it has read.
    sent: Mapped[dict[str, Any]] = mapped_column(sa.JSON)
    # A client has written it as part of a repeat.
    repeated: Mapped[bool] = mapped_column(server_default=sa.false())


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


def shrink_resources(rows: list[dict[str, Any]]) -> None:
    """Replaces resources with these smaller rows, which have every column."""
    if rows:
        # SQLite would not reuse the room that an UPDATE left inside their pages.
        bulk.delete(Resource, [row["id"] for row in rows])
        session.execute(sa.insert(Resource), rows)


class Hidden(Owned):
    """Hides a to-do from an account's clients after one of them deleted it.

    The to-do shows again if it is reopened.
    """

    __tablename__ = "dav_hidden"
    needs_no_access = True
    __table_args__ = (sa.UniqueConstraint("user_id", "todo_id"),)

    todo_id: Mapped[int] = _goes_with(Todo.id)
    # When the to-do was closed or deleted. This row does not apply to a later closing.
    closed_at: Mapped[datetime | None]
    token_id: Mapped[int]
    # The to-do was open, or still to come, when the client deleted it.
    was_open: Mapped[bool]


class CalendarChoices(Owned):
    """The calendar settings that an account's clients chose for a list.

    A `list_id` of None means the Inbox.
    """

    __tablename__ = "dav_calendars"
    needs_no_access = True
    __table_args__ = (sa.UniqueConstraint("user_id", "list_id"),)

    list_id: Mapped[int | None] = _goes_with(TodoList.id)
    slug: Mapped[str | None]
    properties: Mapped[dict[str, str]] = mapped_column(sa.JSON)

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        return reach.has_list(row.list_id)


class Snapshot(Owned):
    """The ETag of each file when a sync token was issued, to compare with the current ETags."""

    __tablename__ = "dav_snapshots"
    needs_no_access = True
    __table_args__ = (sa.Index(None, "user_id", "slug"),)
    # Snapshots are stored during reads. If that raised the owner's revision, every read would
    # change the ctag.
    owner_columns = ()

    slug: Mapped[str]
    token: Mapped[str]
    ctag: Mapped[str]
    etags: Mapped[bytes] = mapped_column(deferred=True)
    created_at: Mapped[datetime]
    # It is still the calendar's contents while either of these tags is current. The first stands
    # for its owners' revisions, and the second for the rows that the calendar is made from.
    checked: Mapped[str | None]
    sources: Mapped[str | None]

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        # It is read only by the slug of a calendar that the request has found.
        return sa.true()


def confirm_snapshots(checked_by_id: dict[int, str]) -> None:
    bulk.update(Snapshot, [{"id": id, "checked": tag} for id, tag in checked_by_id.items()])


def outdate_snapshot(id: int) -> None:
    """Has the calendar listed again, and given a new ctag and token, when they are next read."""
    bulk.update(Snapshot, [{"id": id, "checked": None, "sources": None}])


def forget_old_syncs(now: datetime) -> None:
    """Deletes old snapshots, and the rows that hide to-dos which no calendar would list anyway."""
    # A client whose sync token has gone lists the calendar again.
    session.execute(sa.delete(Snapshot).where(Snapshot.created_at < now - _SNAPSHOT_LIFETIME))
    # A calendar counts whole days in its own zone.
    is_unlisted = Hidden.closed_at < now - CLOSED_LISTED_FOR - timedelta(days=2)
    # The deletion of an open to-do may be the first half of a move, whose PUT is still to come.
    is_settled = ~Hidden.was_open | (Hidden.closed_at < now - LONGEST_OFFLINE)
    session.execute(sa.delete(Hidden).where(is_unlisted, is_settled))
