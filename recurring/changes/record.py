"""The change history ("the record"), which Undo and the activity pages read.

A `Change` is everything that one request did, and has an `Edit` for each row that it wrote. Users
cannot alter the history. The upkeep deletes the parts that are no longer needed.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, aliased, mapped_column

from recurring.accounts.ownership import Owned, visible
from recurring.accounts.reach import Reach
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.storage.expressions import unindexed
from recurring.storage.many_ids import among
from recurring.storage.model import FRESH_IDS, Base
from recurring.storage.phrases import PairsWithPhrases, Worded
from recurring.wording import Phrase

UNDO_LASTS = timedelta(days=1)
# The tables whose edits are shown to people. Edits of other tables are kept only for Undo.
_READ_BY_PEOPLE = ("todos", "tasks", "lists", "members", "payouts")
# The edits of an account's settings outlast Undo. They give the zones that it has left, in which
# an app that was offline may have read an occurrence's time.
_SETTINGS_EDITS_LAST = timedelta(days=60)


class Change(Owned):
    """Everything that one request did. It belongs to the account that made the request."""

    __tablename__ = "changes"
    needs_no_access = True
    __table_args__ = (sa.Index(None, "user_id", "at"), FRESH_IDS)

    at: Mapped[datetime]
    # The message that was shown with the Undo button. If None, the change cannot be undone.
    said: Mapped[Worded | None]
    undoes: Mapped[int | None] = mapped_column(unique=True)
    # The link, assistant or limited token that made it, as its grant's `presser`.
    # None is the account.
    presser: Mapped[str | None]

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        # Undo takes only those that are the grant's own.
        return sa.true()


class Edit(Owned):
    """What a change did to one row.

    An edit belongs to the row's owner, or to the actor if the change gave the row another owner.
    """

    shareable = True
    __tablename__ = "edits"
    needs_no_access = True
    __table_args__ = (
        sa.Index(None, "table_name", "row_id"),
        sa.Index(None, "change_id"),
        sa.Index(None, "user_id", "id"),
        FRESH_IDS,
    )

    change_id: Mapped[int | None] = mapped_column(sa.ForeignKey(Change.id, ondelete="SET NULL"))
    at: Mapped[datetime]
    by_name: Mapped[str]
    table_name: Mapped[str]
    row_id: Mapped[int]
    # "added", "changed" or "erased". A household's edit can also be "moved in" or "moved out".
    # "amended" is a further change to a row that the same change added, and Undo ignores it.
    kind: Mapped[str]
    # In a household's edit, the row's title at the time. The row may since have become private, so
    # its current title cannot be shown.
    title: Mapped[str | None]
    # Maps each changed column to [value before, value after].
    fields: Mapped[dict[str, list[Any]]] = mapped_column(PairsWithPhrases)

    @classmethod
    def within(cls, reach: Reach, row: Any) -> sa.ColumnElement[bool]:
        of_a_row = [
            (row.table_name == table) & reach.has_row(table, row.row_id)
            for table in ("todos", "tasks", "lists")
        ]
        # Those of the account are read only for the zones that it has been in.
        of_the_account = row.table_name == User.__tablename__
        is_of_one = sa.or_(*of_a_row, of_the_account)
        return reach.has_owner(row.user_id) & is_of_one & is_since_its_last_move(row)


def is_since_its_last_move(edit: Any) -> sa.ColumnElement[bool]:
    """Returns the condition that an edit was made in the list that its row is in now.

    An account's edits do not say which of its private lists they were made in. A household's do.
    """
    move = Edit.__table__.alias()
    has_moved_since = sa.exists().where(
        move.c.table_name == edit.table_name,
        move.c.row_id == edit.row_id,
        unindexed(move.c.id) >= edit.id,
        move.c.kind != "added",
        sa.cast(move.c.fields, sa.Text).contains('"list_id":', autoescape=True),
    )
    is_a_households: sa.ColumnElement[bool] = edit.title.is_not(None)
    return is_a_households | ~has_moved_since.correlate_except(move)


_undoing = aliased(Change)
# A change stands if it is not itself an Undo, and has not been undone.
STANDS = Change.undoes.is_(None) & ~sa.exists().where(_undoing.undoes == Change.id)


def latest_undoable(user_id: int, since: datetime, said: Phrase | None = None) -> Change | None:
    """Returns the account's latest undoable change from `since` on, or None.

    If `said` is given, only changes with that message count.
    """
    query = sa.select(Change).where(Change.user_id == user_id, Change.at >= since, STANDS)
    query = query.where(Change.presser.is_(None))
    if said:
        query = query.where(Change.said == said)
    else:
        query = query.where(Change.said.is_not(None))
    return session.scalar(query.order_by(Change.id.desc()).limit(1))


def latest_of_presser(user_id: int, presser: str, since: datetime) -> Change | None:
    """Returns the latest change that this presser made from `since` on, even if it is undone."""
    query = sa.select(Change).where(Change.user_id == user_id, Change.at >= since)
    query = query.where(Change.presser == presser, Change.undoes.is_(None))
    return session.scalar(query.order_by(Change.id.desc()).limit(1))


def edits_of(user: User, thing: Owned) -> sa.Select[Edit]:
    """Returns the query for those of a row's edits that the account may see, latest first."""
    theirs = (Edit.table_name == thing.__tablename__, Edit.row_id == thing.id)
    return visible(Edit, user).where(*theirs).order_by(Edit.id.desc())


def changed_one_of(*columns: str) -> sa.ColumnElement[bool]:
    """Returns the condition that an edit may have changed one of these columns."""
    text = sa.cast(Edit.fields, sa.Text)
    return sa.or_(*(text.contains(f'"{name}":', autoescape=True) for name in columns))


def forget_edits(model: type[Base], ids: Collection[int]) -> None:
    """Deletes these rows' edits, except a household's, which keep their own copy of the title."""
    theirs = (Edit.table_name == model.__tablename__, among(Edit.row_id, ids))
    session.execute(sa.delete(Edit).where(*theirs, Edit.title.is_(None)))


def forget_what_only_served_undo(now: datetime) -> None:
    """Deletes the edits that are too old to undo and that no page shows."""
    tables = Base.metadata.tables.keys() - {*_READ_BY_PEOPLE, User.__tablename__}
    session.execute(sa.delete(Edit).where(Edit.table_name.in_(tables), Edit.at < now - UNDO_LASTS))
    # A task's Record needs the holidays of the time, to say which days were due.
    of_settings = (Edit.table_name == User.__tablename__) & ~changed_one_of("holidays")
    session.execute(sa.delete(Edit).where(of_settings, Edit.at < now - _SETTINGS_EDITS_LAST))
