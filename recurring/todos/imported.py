"""What an account has already imported, so that the same file again adds nothing."""

from collections.abc import Iterable

import sqlalchemy as sa
from sqlalchemy.orm import Mapped

from recurring import bulk
from recurring.accounts.ownership import Owned, owned_by
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.db import session


class Imported(Owned):
    __tablename__ = "imported"
    __table_args__ = (sa.UniqueConstraint("user_id", "fingerprint"),)
    recorded = ("fingerprint",)

    fingerprint: Mapped[str]
    # What it became, if that is a task. No foreign key: the entry outlives the task.
    task_id: Mapped[int | None]


def imported_by(user: User) -> dict[str, int | None]:
    theirs = sa.select(Imported.fingerprint, Imported.task_id).where(owned_by(Imported, user))
    return dict(session.execute(theirs).all())


def remember(user: User, entries: Iterable[tuple[str, int | None]]) -> None:
    rows = [
        {"user_id": user.id, "fingerprint": key, "task_id": task_id} for key, task_id in entries
    ]
    recording.added(Imported, [id for (id,) in bulk.insert_new(Imported, rows, Imported.id)])
