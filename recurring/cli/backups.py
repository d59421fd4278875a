"""Backing up and restoring SQLite, by its own backup interface, which is safe while it runs.

Each works on a draft, and replaces nothing until that has proved sound.
"""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import click
import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from recurring import clock, migrations
from recurring.config import Settings, load_settings
from recurring.db import create_app, db, session
from recurring.drivers.heartbeat import ClockProcess

_SUFFIXES = ("", "-wal", "-shm")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database, consistently, even while it runs."""
    live = _database_file(load_settings())
    if not live.exists():
        raise click.ClickException(f"There is no database at {live}. Check RECURRING_DATA_DIR.")
    _require_other_than(live, file)
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent}.")
    if file.exists() and file.stat().st_size and not _is_ours(file):
        raise click.ClickException(f"{file} exists, and is not an earlier backup.")
    with _draft_of(live, file.parent) as draft:
        if not _accounts_in(draft):
            raise click.ClickException(
                f"{live} is damaged or has no accounts, so nothing was written. "
                "Check RECURRING_DATA_DIR."
            )
        draft.replace(file)
    click.echo(f"Backed up to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Replace the SQLite database with a backup. Stop the server first."""
    settings = load_settings()
    live = _database_file(settings)
    _require_other_than(live, file)
    if not _accounts_in(file):
        raise click.ClickException(f"{file} is not a sound backup of Recurring.")
    if live.exists():
        _require_stopped(settings)
    with _draft_of(file, live.parent) as draft:
        _bring_up_to_date(settings, draft)
        kept = live.with_name(f"{live.name}.before-{clock.now():%Y%m%d-%H%M%S-%f}")
        for suffix in _SUFFIXES:
            with suppress(FileNotFoundError):
                Path(f"{live}{suffix}").rename(f"{kept}{suffix}")
        draft.replace(live)
    if kept.exists():
        click.echo(f"The database that was there is now {kept}.")
    click.echo("Restored.")


def _database_file(settings: Settings) -> Path:
    if settings.database_url.get_backend_name() != "sqlite":
        raise click.ClickException(
            "This is for SQLite. For PostgreSQL, use pg_dump and pg_restore."
        )
    return Path(str(settings.database_url.database))


def _is_ours(file: Path) -> bool:
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(file)) as copy:
        copy.execute("SELECT version_num FROM alembic_version, pulse")
        return True
    return False


def _require_other_than(live: Path, file: Path) -> None:
    own = [Path(f"{live}{suffix}") for suffix in _SUFFIXES] + [live.with_name("secret_key")]
    for each in own:
        is_linked = file.exists() and each.exists() and file.samefile(each)
        if is_linked or file.resolve() == each.resolve():
            raise click.ClickException("That is the database itself, or a file that it needs.")


@contextmanager
def _draft_of(source: Path, beside: Path) -> Iterator[Path]:
    """A copy in one file, from where it can be renamed into place whole."""
    with tempfile.TemporaryDirectory(dir=beside) as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(draft)) as other:
            one.backup(other)
        _into_one_file(draft)
        yield draft


def _into_one_file(draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA journal_mode = DELETE")


def _bring_up_to_date(settings: Settings, draft: Path) -> None:
    url = settings.database_url.set(database=str(draft))
    with create_app(replace(settings, database_url=url)).app_context():
        migrations.migrate()
        session.execute(sa.delete(ClockProcess))
        session.commit()
        session.close()
        db.engine.dispose()
    _into_one_file(draft)


def _accounts_in(file: Path) -> int:
    """0 for a file that is not a sound database of ours."""
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(file)) as copy:
        if _is_ours(file) and copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]:
            return int(copy.execute("SELECT count(*) FROM users").fetchone()[0])
    return 0


def _require_stopped(settings: Settings) -> None:
    running = False
    with create_app(settings).app_context():
        # A database too damaged to ask is the very one that needs restoring.
        with suppress(DBAPIError, sqlite3.DatabaseError):
            processes = session.scalars(sa.select(ClockProcess)).all()
            running = any(
                each.is_alive(clock.now()) and not each.was_killed() for each in processes
            )
        session.close()
        db.engine.dispose()
    if running:
        raise click.ClickException("The server is running. Stop it first.")
