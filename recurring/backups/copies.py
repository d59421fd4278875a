"""Copies an SQLite database with SQLite's backup API, which is safe during writes.

A copy starts as a temporary file, the "draft", and is moved into place only after it is checked.
"""

import errno
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

DRAFT_PREFIX = ".recurring-draft-"
# This much is left free, so that a copy never takes the room that the database itself needs.
_SPARE_BYTES = 2**20


@contextmanager
def draft_of(source: Path, folder: Path) -> Iterator[Path]:
    """Yields a private copy of the database, which is deleted unless `put_in_place` moves it."""
    with tempfile.TemporaryDirectory(dir=folder, prefix=DRAFT_PREFIX) as drafts:
        draft = Path(drafts) / "draft"
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(draft)) as copy:
            _require_room(original, folder)
            original.backup(copy)
        into_one_file(draft)
        yield draft


def into_one_file(draft: Path) -> None:
    """Merges a database's write-ahead log into its file, so that the file can be moved alone."""
    with closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA journal_mode = DELETE")


def put_in_place(draft: Path, file: Path) -> None:
    """Renames the draft to `file`, and syncs the folder so the rename survives a power cut."""
    draft.replace(file)
    # Some network filesystems cannot sync a folder.
    with suppress(OSError):
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def is_ours(file: Path) -> bool:
    """Returns whether the file is a database of Recurring, from any release."""
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(file)) as copy:
        copy.execute("SELECT version_num FROM alembic_version, pulse")
        return True
    return False


def is_sound(file: Path) -> bool:
    """Returns whether the file is an undamaged database of ours, with an account in it."""
    if not is_ours(file):
        return False
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(file)) as copy:
        if copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]:
            return copy.execute("SELECT 1 FROM users").fetchone() is not None
    return False


def _require_room(original: sqlite3.Connection, folder: Path) -> None:
    """Raises ENOSPC if a copy would leave less than `_SPARE_BYTES` free."""
    sizes = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    [size] = original.execute(sizes).fetchone()
    if shutil.disk_usage(folder).free < size + _SPARE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(folder))
