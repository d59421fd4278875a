"""The folder of automatic backups: file names and retention.

Backups are not recorded in the database. The admin overview reads this folder, so it shows only
backups that really exist.
"""

import fcntl
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from recurring.backups.copies import DRAFT_PREFIX

DAILY = "daily"
DAILY_KEPT = 7
WEEKLY_KEPT = 4
MIGRATIONS_KEPT = 3
_NAME = re.compile(r"recurring-(\w+)-([0-9]{8}T[0-9]{6}Z)-(daily|version-[0-9]+)\.db")


class Backup(NamedTuple):
    made_at: datetime
    kind: str
    """`DAILY`, or the version that the database had before a migration."""
    file: Path


class Folder:
    """One site's backups. Other sites can share the folder, and their files are left alone."""

    def __init__(self, path: Path, site: str) -> None:
        self.path = path
        self._site = site

    def file_for(self, kind: str, now: datetime) -> Path:
        return self.path / f"recurring-{self._site}-{now.astimezone(UTC):%Y%m%dT%H%M%SZ}-{kind}.db"

    def backups(self, now: datetime) -> list[Backup]:
        """Returns the backups, oldest first. Ignores any dated after today by a wrong clock."""
        found = []
        for file in self.path.glob(f"recurring-{self._site}-*"):
            name = _NAME.fullmatch(file.name)
            if name is None:
                continue
            _site, stamp, kind = name.groups()
            try:
                made_at = datetime.fromisoformat(stamp)
            except ValueError:
                # Someone else's file can have a name like ours, with no real date in it.
                continue
            if made_at.date() <= now.date():
                found.append(Backup(made_at, kind, file))
        return sorted(found)

    def has_daily(self, now: datetime) -> bool:
        """Returns whether today's daily backup has been made."""
        days = [each.made_at.date() for each in self.backups(now) if each.kind == DAILY]
        return now.date() in days

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Locks the folder against other processes, and deletes drafts left by killed ones."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self.path / ".lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            for draft in self.path.glob(f"{DRAFT_PREFIX}*"):
                shutil.rmtree(draft, ignore_errors=True)
            yield

    def prune(self, now: datetime) -> None:
        """Deletes all but the latest daily backups, some weekly ones, and some from migrations."""
        backups = self.backups(now)
        daily = [each for each in backups if each.kind == DAILY]
        first_of_week: dict[tuple[int, int], Backup] = {}
        for each in daily[:-DAILY_KEPT]:
            year, week, _ = each.made_at.isocalendar()
            first_of_week.setdefault((year, week), each)
        # Keep one backup per schema version. Otherwise retries of a failing migration would push
        # out the backups of earlier versions.
        last_of_version = {each.kind: each for each in backups if each.kind != DAILY}
        to_keep = {
            *daily[-DAILY_KEPT:],
            *sorted(first_of_week.values())[-WEEKLY_KEPT:],
            *sorted(last_of_version.values())[-MIGRATIONS_KEPT:],
        }
        for each in set(backups) - to_keep:
            each.file.unlink(missing_ok=True)
