"""The daily backup, and the notice that says when it has failed."""

import logging
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from recurring import clock
from recurring.backups.folder import DAILY, Backup, Folder
from recurring.backups.making import (
    BackupFailed,
    is_wanted,
    make_backup,
    raising_backup_failed,
    site_folder,
)
from recurring.notices import backups as notices
from recurring.storage.db import on_sqlite, session

log = logging.getLogger(__name__)


class Status(NamedTuple):
    folder: Path
    last: Backup | None
    failure: notices.BackupFailure | None


def back_up_if_due() -> bool:
    """Makes today's backup if it does not exist yet. Returns False if the backup failed.

    Notifies the admins of a failure or a recovery, and commits.
    """
    now = clock.now()
    if not is_wanted():
        return True
    folder = site_folder()
    # The transaction is ended first, so that none stays open while the copy is made.
    session.rollback()
    try:
        with raising_backup_failed():
            _make_daily(folder, now)
    except BackupFailed as error:
        log.error("The backup to %s failed: %s", folder.path, error)
        notices.failed(error.args[0], now)
        session.commit()
        return False
    notices.recovered(now)
    session.commit()
    return True


def status(now: datetime) -> Status | None:
    """Returns what the admin's overview shows, or None on PostgreSQL."""
    if not on_sqlite():
        return None
    folder = site_folder()
    last = max(folder.backups(now), default=None)
    return Status(folder.path, last, notices.latest_failure())


def _make_daily(folder: Folder, now: datetime) -> None:
    if folder.has_daily(now):
        return
    with folder.locked():
        # Another process may have made it during the wait.
        if not folder.has_daily(now):
            make_backup(folder, DAILY, now)
