"""The commands that restore a backup, and repair a restored database."""

import sqlite3
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import click
import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from recurring import clock
from recurring.backups.copies import draft_of, into_one_file, is_sound, put_in_place
from recurring.cli.database_files import SUFFIXES, database_file, require_other_than
from recurring.config import Settings, load_settings, parse_database_url
from recurring.config.sqlite import missing_sqlite_file
from recurring.drivers.heartbeat import ClockProcess
from recurring.restoring.access import Access, read_access
from recurring.restoring.repair import repair
from recurring.storage.db import create_app, db, session
from recurring.storage.schema_version import at_any_version


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    settings = load_settings()
    live = database_file(settings)
    require_other_than(live, file)
    if not is_sound(file):
        raise click.ClickException(f"{file} is not a sound backup of Recurring.")
    replaced = None
    if live.exists():
        _require_stopped(settings)
        # Carry on if the live database is unreadable, since that is when a restore is most needed.
        with suppress(DBAPIError, sqlite3.DatabaseError):
            replaced = _access_in(settings.database_url)
    with draft_of(file, live.parent) as draft:
        url = settings.database_url.set(database=str(draft))
        report = _repair(replace(settings, database_url=url), replaced)
        into_one_file(draft)
        set_aside = live.with_name(f"{live.name}.before-{clock.now():%Y%m%d-%H%M%S-%f}")
        for suffix in SUFFIXES:
            with suppress(FileNotFoundError):
                Path(f"{live}{suffix}").rename(f"{set_aside}{suffix}")
        put_in_place(draft, live)
    if set_aside.exists():
        click.echo(f"The database that was there is now {set_aside}.")
    click.echo("\n".join(["Restored.", *report]))


@click.command()
@click.option(
    "--replaces",
    metavar="URL",
    help="The database that was in use until now. Access that had ended there stays ended.",
)
def after_restore(replaces: str | None) -> None:
    settings = load_settings()
    replaced = None
    if replaces:
        replaced = _access_in_replaced(replaces, settings)
    restored = None
    if not missing_sqlite_file(settings.database_url):
        restored = _access_in(settings.database_url)
    if restored is None or not restored.accounts:
        raise click.ClickException(
            "The database has no accounts. Restore the backup into it first."
        )
    if replaced and not replaced.is_of_same_site(restored):
        raise click.ClickException("--replaces: that is not a database of the same site.")
    report = _repair(settings, replaced)
    click.echo("\n".join(["The database is ready.", *report]))


def _access_in_replaced(address: str, settings: Settings) -> Access:
    """Reads who had access in the `--replaces` database, or raises ClickException."""
    try:
        url = parse_database_url(address)
    except ValueError as error:
        raise click.ClickException(f"--replaces: {error}") from None
    if url == settings.database_url:
        raise click.ClickException(
            "--replaces: that is DATABASE_URL, which must name the restored database."
        )
    if file := missing_sqlite_file(url):
        raise click.ClickException(f"--replaces: there is no database at {file}.")
    try:
        return _access_in(url)
    except DBAPIError as error:
        raise click.ClickException(
            f"--replaces: it cannot be read. If it is lost, leave the option out. ({error.orig})"
        ) from None


def _access_in(url: sa.URL) -> Access:
    with sa.create_engine(url, poolclass=sa.NullPool).connect() as connection:
        return read_access(connection)


def _repair(settings: Settings, replaced: Access | None) -> list[str]:
    """Repairs the restored database, closes it, and returns what to tell the operator."""
    # Importing the site registers every model, so that ids jump ahead in all tables.
    import_module("recurring.site")
    with create_app(settings).app_context():
        report = repair(replaced, clock.now())
        session.close()
        db.engine.dispose()
    return report


def _require_stopped(settings: Settings) -> None:
    """Raises ClickException if a server is using the database. An unreadable database passes."""
    running = False
    with create_app(settings).app_context():
        with at_any_version(session), suppress(DBAPIError, sqlite3.DatabaseError):
            processes = session.scalars(sa.select(ClockProcess)).all()
            running = any(
                each.is_alive(clock.now()) and not each.was_killed() for each in processes
            )
        session.close()
        db.engine.dispose()
    if running:
        raise click.ClickException("The server is running. Stop it first.")
