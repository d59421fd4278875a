"""What an account has already imported, so that the same file again adds nothing."""

from collections.abc import Mapping

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned, owned_by
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.storage import bulk
from recurring.storage.db import FRESH_IDS, session


class Imported(Owned):
    """The key of something that an import brought."""

    __tablename__ = "imported"
    __table_args__ = (sa.UniqueConstraint("user_id", "fingerprint"),)
    recorded = ("fingerprint",)

    fingerprint: Mapped[str]
    # The task that it became. A to-do holds its own key, unless release 0.1.0 imported it.
    task_id: Mapped[int | None]


class ImportedRow(Owned):
    """What the row that a task or a to-do came from said. The latest counts.

    A change adds another, so that Undo has only to delete it.
    """

    __tablename__ = "imported_rows"
    __table_args__ = (sa.Index(None, "user_id"), FRESH_IDS)
    recorded = ("key",)

    task_id: Mapped[int | None] = mapped_column(
        sa.ForeignKey("tasks.id", ondelete="CASCADE"), index=True
    )
    todo_id: Mapped[int | None] = mapped_column(
        sa.ForeignKey("todos.id", ondelete="CASCADE"), index=True
    )
    # What the row is known by since it changed.
    key: Mapped[str | None]
    digests: Mapped[str]


def remember_changes(user: User, rows: bulk.Rows) -> None:
    """Stores what these rows of a file now say, in a way that Undo can take back."""
    theirs = [{**row, "user_id": user.id} for row in rows]
    added = bulk.insert_new(ImportedRow, theirs, ImportedRow.id)
    recording.added(ImportedRow, [id for (id,) in added])


def imported_by(user: User) -> dict[str, int | None]:
    """Returns each key that the account has imported, with the id of the task that it became."""
    theirs = sa.select(Imported.fingerprint, Imported.task_id).where(owned_by(Imported, user))
    return dict(session.execute(theirs).all())


def remember(user: User, task_ids: Mapping[str, int]) -> None:
    """Stores the keys of imported tasks. A key that a deleted task had passes to the new one."""
    theirs = sa.select(Imported.id, Imported.fingerprint).where(
        owned_by(Imported, user), Imported.task_id.is_not(None)
    )
    bulk.delete(Imported, [id for id, key in session.execute(theirs) if key in task_ids])
    rows = [{"user_id": user.id, "fingerprint": key, "task_id": id} for key, id in task_ids.items()]
    added = bulk.insert_new(Imported, rows, Imported.id)
    recording.added(Imported, [id for (id,) in added])
