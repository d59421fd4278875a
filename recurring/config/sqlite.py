"""Finds the file behind an SQLite database's URL."""

from pathlib import Path

from sqlalchemy import URL


def sqlite_file(url: URL) -> Path | None:
    """Returns the file that a database's URL names, or None if the database is PostgreSQL."""
    if url.get_backend_name() != "sqlite":
        return None
    return Path(str(url.database))


def missing_sqlite_file(url: URL) -> Path | None:
    """Returns SQLite's file if it does not exist. Check this first: connecting would create it."""
    file = sqlite_file(url)
    if file is None or file.exists():
        return None
    return file
