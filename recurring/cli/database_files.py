"""The files of the live SQLite database, for the commands that copy and replace them."""

from pathlib import Path

import click

from recurring.config import Settings
from recurring.config.sqlite import sqlite_file

# An SQLite database is up to three files, whose names differ by these endings.
SUFFIXES = ("", "-wal", "-shm")


def database_file(settings: Settings) -> Path:
    file = sqlite_file(settings.database_url)
    if file is None:
        raise click.ClickException(
            "This is for SQLite. For PostgreSQL, use pg_dump, or pg_restore and then "
            "`recurring after-restore`."
        )
    return file


def require_other_than(live: Path, file: Path) -> None:
    """Rejects `file` if it is, or links to, a file of the live database or the secret key."""
    own = [Path(f"{live}{suffix}") for suffix in SUFFIXES] + [live.with_name("secret_key")]
    for each in own:
        is_linked = file.exists() and each.exists() and file.samefile(each)
        if is_linked or file.resolve() == each.resolve():
            raise click.ClickException("That is the database itself, or a file that it needs.")
