"""The notice that tells each admin that the daily backup is failing."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from recurring.accounts.ownership import lock_accounts
from recurring.accounts.user import User
from recurring.config import settings
from recurring.reminders.alerts import Alert, alert
from recurring.storage.db import Base, count, locked, session
from recurring.todos import store
from recurring.todos.todo import Todo

_FAILING = "The daily backup failed"
_WORKING = "The daily backup is working again"
# An admin who closes the notice is left in peace for this long.
_TOLD_AGAIN_AFTER = timedelta(days=1)


class BackupNotice(Base):
    """Each admin has one from the first failure until the next success."""

    __tablename__ = "backup_notices"

    user_id: Mapped[int] = mapped_column(
        sa.ForeignKey(User.id, ondelete="CASCADE"), primary_key=True
    )
    todo_id: Mapped[int]
    failed_at: Mapped[datetime]
    # In the words of the system or of SQLite.
    cause: Mapped[str]


def latest_failure() -> BackupNotice | None:
    return session.scalar(sa.select(BackupNotice).order_by(BackupNotice.failed_at.desc()).limit(1))


def report_failure(cause: str, now: datetime) -> None:
    admins = session.scalars(sa.select(User).where(User.admin, ~User.disabled)).all()
    lock_accounts(*admins)
    for admin in admins:
        notice = session.get(BackupNotice, admin.id) or BackupNotice(user_id=admin.id)
        if _must_be_told(notice, now):
            notice.todo_id = _open(admin, now)
        notice.cause = cause
        notice.failed_at = now
        session.add(notice)


def report_success(now: datetime) -> None:
    # Looks before it locks, since nearly always nothing has failed.
    if not count(BackupNotice):
        return
    for notice in session.scalars(locked(sa.select(BackupNotice))).all():
        todo = session.get(Todo, notice.todo_id)
        if todo and not todo.is_gone:
            store.close_notice(todo, todo.title if todo.edited else _WORKING, now)
            alert([Alert(notice.user_id, todo.id, _WORKING)], now)
        session.delete(notice)


def _must_be_told(notice: BackupNotice, now: datetime) -> bool:
    todo = session.get(Todo, notice.todo_id) if notice.todo_id else None
    if todo is None:
        return True
    return todo.is_gone and now - (todo.touched_at or todo.created_at) >= _TOLD_AGAIN_AFTER


def _open(admin: User, now: datetime) -> int:
    todo = store.add(
        {
            "user_id": admin.id,
            "notice": True,
            "title": _FAILING,
            "notes": f"[See why]({settings().base_url or ''}/admin/#backups)",
            "due_date": admin.calendar.today(now),
            "created_at": now,
        }
    )
    alert([Alert(admin.id, todo.id, _FAILING)], now)
    return todo.id
