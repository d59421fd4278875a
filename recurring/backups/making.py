"""Making one automatic backup, such as the one before each migration."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from recurring import clock
from recurring.accounts.user import Owner
from recurring.backups.copies import draft_of, is_sound, put_in_place
from recurring.backups.folder import Folder
from recurring.config import settings
from recurring.storage.db import db, on_sqlite, session
from recurring.wording import Phrase


class BackupFailed(Exception):
    """No backup could be made. The message gives the cause."""


def back_up_before_migration(version: str) -> None:
    """Copies the database, which is at `version`, or raises BackupFailed to stop the migration.

    The caller has locked the database, so no write comes between the copy and the migration.
    """
    if not is_wanted():
        return
    folder = site_folder()
    try:
        with raising_backup_failed(), folder.locked():
            make_backup(folder, f"version-{version}", clock.now())
    except BackupFailed as error:
        raise BackupFailed(
            f"The database was not migrated, because its backup to {folder.path} failed: {error}. "
            "Put that right, or set RECURRING_BACKUP_DIR to another folder."
        ) from None


def is_wanted() -> bool:
    """Returns whether the database is SQLite, and has an account worth backing up."""
    return on_sqlite() and session.scalar(sa.select(Owner.id).limit(1)) is not None


def site_folder() -> Folder:
    site = "0"
    # A 0.1.0 database has no `installation` table, so its backups use the site name "0".
    if sa.inspect(session.connection()).has_table("installation"):
        site = session.scalars(sa.text("SELECT name FROM installation")).one()[:6]
    return Folder(settings().backup_dir, site)


def make_backup(folder: Folder, kind: str, now: datetime) -> None:
    """Makes one backup and deletes those that are too old. The caller has locked the folder."""
    with draft_of(Path(str(db.engine.url.database)), folder.path) as draft:
        if not is_sound(draft):
            raise BackupFailed(Phrase("backup.damaged"))
        put_in_place(draft, folder.file_for(kind, now))
    folder.prune(now)


@contextmanager
def raising_backup_failed() -> Iterator[None]:
    """Turns the errors of the file system and of SQLite into BackupFailed."""
    try:
        yield
    except OSError as error:
        raise BackupFailed(error.strerror or str(error)) from None
    except sqlite3.Error as error:
        raise BackupFailed(str(error)) from None
