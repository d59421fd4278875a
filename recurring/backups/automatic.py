"""Automatic backups: one each day, and one before each migration."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from recurring import clock
from recurring.accounts.user import Owner
from recurring.backups.copies import draft_of, is_sound, put_in_place
from recurring.backups.folder import DAILY, Backup, Folder
from recurring.config import settings
from recurring.notices import backups as notices
from recurring.storage.db import db, on_sqlite, session
from recurring.wording import Phrase

log = logging.getLogger(__name__)


class BackupFailed(Exception):
    """No backup could be made. The message gives the cause."""


class Status(NamedTuple):
    folder: Path
    last: Backup | None
    failure: notices.BackupFailure | None


def back_up_if_due() -> bool:
    """Makes today's backup if it does not exist yet. Returns False if the backup failed.

    Notifies the admins of a failure or a recovery, and commits.
    """
    now = clock.now()
    if not _is_wanted():
        return True
    folder = _folder()
    # The transaction is ended first, so that none stays open while the copy is made.
    session.rollback()
    try:
        with _raising_backup_failed():
            _make_daily(folder, now)
    except BackupFailed as error:
        log.error("The backup to %s failed: %s", folder.path, error)
        notices.failed(error.args[0], now)
        session.commit()
        return False
    notices.recovered(now)
    session.commit()
    return True


def back_up_before_migration(version: str) -> None:
    """Copies the database, which is at `version`, or raises BackupFailed to stop the migration.

    The caller has locked the database, so no write comes between the copy and the migration.
    """
    if not _is_wanted():
        return
    folder = _folder()
    try:
        with _raising_backup_failed(), folder.locked():
            _make(folder, f"version-{version}", clock.now())
    except BackupFailed as error:
        raise BackupFailed(
            f"The database was not migrated, because its backup to {folder.path} failed: {error}. "
            "Put that right, or set RECURRING_BACKUP_DIR to another folder."
        ) from None


def status(now: datetime) -> Status | None:
    """Returns what the admin's overview shows, or None on PostgreSQL."""
    if not on_sqlite():
        return None
    folder = _folder()
    last = max(folder.backups(now), default=None)
    return Status(folder.path, last, notices.latest_failure())


def _is_wanted() -> bool:
    """Returns whether the database is SQLite, and has an account worth backing up."""
    return on_sqlite() and session.scalar(sa.select(Owner.id).limit(1)) is not None


def _folder() -> Folder:
    site = "0"
    # A 0.1.0 database has no `installation` table, so its backups use the site name "0".
    if sa.inspect(session.connection()).has_table("installation"):
        site = session.scalars(sa.text("SELECT name FROM installation")).one()[:6]
    return Folder(settings().backup_dir, site)


def _make_daily(folder: Folder, now: datetime) -> None:
    if folder.has_daily(now):
        return
    with folder.locked():
        # Another process may have made it during the wait.
        if not folder.has_daily(now):
            _make(folder, DAILY, now)


def _make(folder: Folder, kind: str, now: datetime) -> None:
    """Makes one backup and deletes those that are too old. The caller has locked the folder."""
    with draft_of(Path(str(db.engine.url.database)), folder.path) as draft:
        if not is_sound(draft):
            raise BackupFailed(Phrase("backup.damaged"))
        put_in_place(draft, folder.file_for(kind, now))
    folder.prune(now)


@contextmanager
def _raising_backup_failed() -> Iterator[None]:
    """Turns the errors of the file system and of SQLite into BackupFailed."""
    try:
        yield
    except OSError as error:
        raise BackupFailed(error.strerror or str(error)) from None
    except sqlite3.Error as error:
        raise BackupFailed(str(error)) from None
