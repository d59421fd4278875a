"""The notice that tells each admin that the daily backup is failing."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import lock_accounts
from recurring.accounts.user import User
from recurring.notices.alerts import Alert, alert
from recurring.notices.notice import close, lock_if_open, new_notice, site_url
from recurring.storage.db import count, session
from recurring.storage.locks import locked
from recurring.storage.model import Base
from recurring.storage.phrases import Worded
from recurring.todos import store
from recurring.todos.todo import Todo
from recurring.wording import Phrase

# If an admin closes the notice, wait this long before opening another.
_TOLD_AGAIN_AFTER = timedelta(days=1)


class BackupFailure(Base):
    """Records a failing backup. Each admin has a row from the first failure to the next success."""

    __tablename__ = "backup_notices"

    user_id: Mapped[int] = mapped_column(
        sa.ForeignKey(User.id, ondelete="CASCADE"), primary_key=True
    )
    todo_id: Mapped[int]
    failed_at: Mapped[datetime]
    # A `Phrase`, or an error message from the operating system or SQLite.
    cause: Mapped[Worded]


def latest_failure() -> BackupFailure | None:
    latest_first = sa.select(BackupFailure).order_by(BackupFailure.failed_at.desc())
    return session.scalar(latest_first.limit(1))


def failed(cause: str, now: datetime) -> None:
    """Notes the failure for each admin, and opens a notice for those who have none."""
    admins = session.scalars(sa.select(User).where(User.admin, ~User.disabled)).all()
    lock_accounts(*admins)
    for admin in admins:
        failure = session.get(BackupFailure, admin.id) or BackupFailure(user_id=admin.id)
        if _needs_a_notice(failure, now):
            failure.todo_id = _open(admin, now)
        failure.cause = cause
        failure.failed_at = now
        session.add(failure)


def recovered(now: datetime) -> None:
    """Closes each admin's notice, and tells them."""
    # Check without locking first, since usually nothing has failed.
    if not count(BackupFailure):
        return
    title = Phrase("notice.backup_working")
    for failure in session.scalars(locked(sa.select(BackupFailure))).all():
        if notice := lock_if_open(failure.todo_id):
            close(notice, now, title)
            alert([Alert(failure.user_id, notice.id, title)], now)
        session.delete(failure)


def release(user: User, now: datetime) -> None:
    """Closes the notice of someone who is no longer an admin, and so cannot act on it."""
    failure = session.get(BackupFailure, user.id)
    if failure is None:
        return
    if notice := lock_if_open(failure.todo_id):
        close(notice, now)
    session.delete(failure)


def _needs_a_notice(failure: BackupFailure, now: datetime) -> bool:
    notice = session.get(Todo, failure.todo_id) if failure.todo_id else None
    if notice is None:
        return True
    dismissed_at = notice.touched_at or notice.created_at
    return notice.is_gone and now - dismissed_at >= _TOLD_AGAIN_AFTER


def _open(admin: User, now: datetime) -> int:
    title = Phrase("notice.backup_failing")
    notes = Phrase("notice.backup_notes", site=site_url())
    today = admin.calendar.today(now)
    notice = store.add(new_notice("backup", admin.id, title, notes, today, now))
    alert([Alert(admin.id, notice.id, title)], now)
    return notice.id
