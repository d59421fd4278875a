"""Creating and upgrading the database."""

from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from recurring.storage.db import db, on_sqlite, session
from recurring.storage.locks import advisory_lock
from recurring.storage.schema_version import (
    OWN,
    WrongVersion,
    at_any_version,
    is_newer,
    stored_version,
)


def migrate(before_upgrade: Callable[[str], None] = lambda version: None) -> None:
    """Brings the database up to date: all or nothing, and safely in several processes at once.

    `before_upgrade` is given the version of an existing database that is about to change.
    """
    with at_any_version(session):
        # Check without the lock first, so that an up-to-date server can start on a full disk.
        if _usable_version() == OWN:
            session.rollback()
            return
        connection = session.connection()
        if on_sqlite():
            # Altering a table rebuilds it, and dropping the old one would cascade to its children.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            # The connection must not go back to the pool with its foreign keys off.
            connection.detach()
        advisory_lock("migrations")
        # Another process may have migrated during the wait for the lock.
        version = _usable_version()
        if version and version != OWN:
            before_upgrade(version)
        _upgrade(connection)
        session.commit()


def refuse_newer() -> None:
    """Raises WrongVersion if the database is from a newer release.

    It leaves no connection open, so a server can call it before it forks. A database that is down
    is no error here, since the health check reports that.
    """
    with at_any_version(session), suppress(OperationalError):
        _usable_version()
    session.close()
    db.engine.dispose()


def _usable_version() -> str | None:
    """Returns the database's migration, if it has had one. Raises WrongVersion for a newer one."""
    version = stored_version(session.connection())
    if is_newer(version):
        raise WrongVersion(version)
    return version


def _upgrade(connection: Connection) -> None:
    # Imported here, because Alembic is slow to load and nearly every start has nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", "recurring.storage:migrations")
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
