"""Backing up and restoring SQLite, by its own backup interface, which is safe while it runs."""

import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import click
import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from recurring import clock, migrations
from recurring.config import Settings, load_settings
from recurring.db import create_app, db, session
from recurring.drivers.heartbeat import ClockProcess


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database, consistently, even while it runs."""
    live = _database_file(load_settings())
    if not live.exists():
        raise click.ClickException(f"There is no database at {live}.")
    if file.exists() and file.samefile(live):
        raise click.ClickException("That is the database itself.")
    # Renamed into place whole, so that a failure leaves any earlier backup as it was.
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / "draft"
        draft.touch(mode=0o600)
        _copy(live, draft)
        with closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = DELETE")
        draft.replace(file)
    click.echo(f"Backed up to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Replace the SQLite database with a backup. Stop the server first."""
    settings = load_settings()
    live = _database_file(settings)
    _require_backup(file)
    if live.exists():
        _require_stopped(settings)
        kept = f"{live.name}.before-{clock.now():%Y%m%d-%H%M%S}"
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                live.with_name(live.name + suffix).rename(live.with_name(kept + suffix))
        click.echo(f"The database that was there is now {live.with_name(kept)}.")
    app = create_app(settings)
    _copy(file, live)
    with app.app_context():
        migrations.migrate()
        session.execute(sa.delete(ClockProcess))
        session.commit()
    click.echo("Restored.")


def _database_file(settings: Settings) -> Path:
    if settings.database_url.get_backend_name() != "sqlite":
        raise click.ClickException(
            "This is for SQLite. For PostgreSQL, use pg_dump and pg_restore."
        )
    return Path(str(settings.database_url.database))


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        one.backup(other)


def _require_backup(file: Path) -> None:
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(file)) as backup:
        backup.execute("SELECT version_num FROM alembic_version, pulse")
        if backup.execute("PRAGMA integrity_check").fetchall() == [("ok",)]:
            return
    raise click.ClickException(f"{file} is not a sound backup of Recurring.")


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
