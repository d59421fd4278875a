"""Records what an account has imported, so that importing the same file again adds nothing."""

from collections.abc import Mapping

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import Owned, owned_by
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.model import FRESH_IDS


class Imported(Owned):
    """The key (`fingerprint`) of an imported item."""

    __tablename__ = "imported"
    __table_args__ = (sa.UniqueConstraint("user_id", "fingerprint"),)
    recorded = ("fingerprint",)

    fingerprint: Mapped[str]
    # The task that the item became. To-dos store their key in `Todo.import_key` instead, except
    # those imported by release 0.1.0.
    task_id: Mapped[int | None]


class ImportedRow(Owned):
    """Digests of the file row that a task or to-do was imported from.

    When the file's row changes, a new record is added and the newest one applies. Undo then only
    has to delete the new record.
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
    # The row's new import key, after the row changed in the file.
    key: Mapped[str | None]
    digests: Mapped[str]


def remember_changes(user: User, rows: bulk.Rows) -> None:
    """Stores the new digests of changed file rows, and records the inserts for Undo."""
    theirs = [{**row, "user_id": user.id} for row in rows]
    added = bulk.insert_new(ImportedRow, theirs, ImportedRow.id)
    recording.added(ImportedRow, [id for (id,) in added])


def imported_by(user: User) -> dict[str, int | None]:
    """Returns each key that the account has imported, with the id of the task that it became."""
    theirs = sa.select(Imported.fingerprint, Imported.task_id).where(owned_by(Imported, user))
    return dict(session.execute(theirs).all())


def remember(user: User, task_ids: Mapping[str, int]) -> None:
    """Stores the keys of imported tasks, replacing any record of a deleted task with that key."""
    theirs = sa.select(Imported.id, Imported.fingerprint).where(
        owned_by(Imported, user), Imported.task_id.is_not(None)
    )
    bulk.delete(Imported, [id for id, key in session.execute(theirs) if key in task_ids])
    rows = [{"user_id": user.id, "fingerprint": key, "task_id": id} for key, id in task_ids.items()]
    added = bulk.insert_new(Imported, rows, Imported.id)
    recording.added(Imported, [id for (id,) in added])
