"""Stops a process from using a database whose schema version differs from the code's.

A transaction is checked as it begins and again before it commits, since it may have waited for a
migration's lock in between.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import InvalidatePoolError
from sqlalchemy.orm import Session, SessionTransaction, scoped_session
from sqlalchemy.pool import ConnectionPoolEntry

from recurring.storage.session_state import state_of

# The newest migration that this code has. It is read as the process starts, because an upgrade
# replaces the files under a running process.
OWN = max(each.name[:4] for each in Path(__file__).parent.glob("migrations/versions/[0-9]*.py"))

_QUERY = "SELECT version_num FROM alembic_version"
# Every write runs this as it commits, so it also asks what would otherwise cost each a statement.
_LAST_LOOK = (
    "SELECT version_num, EXISTS (SELECT 1 FROM channels WHERE wants_events) FROM alembic_version"
)


class WrongVersion(Exception):
    """The database is at another migration than this code."""

    def __init__(self, stored: str | None) -> None:
        self.is_newer = is_newer(stored)

        if self.is_newer:
            message = (
                f"The database (version {stored}) is from a newer Recurring. "
                "Restart this process with that release."
            )
        else:
            message = "The database is not up to date. Run `recurring migrate`."
        super().__init__(message)


def is_newer(stored: str | None) -> bool:
    return stored is not None and stored > OWN


def stored_version(connection: sa.Connection) -> str | None:
    """Returns the database's migration, or None if it has had none."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql(_QUERY).scalar()


@contextmanager
def at_any_version(session: scoped_session[Any]) -> Iterator[None]:
    """Turns the check off, for the code that migrates."""
    state = state_of(session)
    was_off = state.accepts_any_schema
    state.accepts_any_schema = True
    try:
        yield
    finally:
        state.accepts_any_schema = was_off


def watch_engine(engine: sa.Engine) -> None:
    """Makes the engine read the version whenever a connection leaves the pool.

    The read doubles as the pool's ping, which finds connections that have died.
    """

    def read_version(connection: Any, entry: ConnectionPoolEntry, _proxy: object) -> None:
        entry.info["version"] = None
        try:
            with _outside_a_transaction(connection):
                entry.info["version"] = _read(connection)
        except engine.dialect.loaded_dbapi.Error as error:
            if engine.dialect.is_disconnect(error, connection, None):
                raise InvalidatePoolError from error

    sa.event.listen(engine, "checkout", read_version)


@contextmanager
def _outside_a_transaction(connection: Any) -> Iterator[None]:
    """Runs the block's statements on a driver's connection without beginning a transaction."""
    if isinstance(connection, sqlite3.Connection):
        # SQLite begins no transaction for a read.
        yield
        return
    connection.autocommit = True
    try:
        yield
    finally:
        if not connection.closed:
            connection.autocommit = False


def _read(connection: Any) -> str | None:
    options = {} if isinstance(connection, sqlite3.Connection) else {"prepare": True}
    with closing(connection.cursor()) as cursor:
        rows = cursor.execute(_QUERY, **options).fetchall()
    return rows[0][0] if rows else None


def is_own(connection: sa.Connection) -> bool:
    """Returns whether the database was at this code's migration as the connection left the pool."""
    return connection.info.get("version") == OWN


def check_at_begin(
    session: Session, _transaction: SessionTransaction, connection: sa.Connection
) -> None:
    """Raises WrongVersion if a transaction begins on a database at another migration."""
    if state_of(session).accepts_any_schema or is_own(connection):
        return
    # The read at checkout hides errors. Reading again raises the real one, so that a database
    # that is down is not reported as out of date.
    _require_own(stored_version(connection))


def check_before_commit(session: Session) -> None:
    """Raises WrongVersion if the database was migrated while this transaction waited for a lock."""
    state = state_of(session)
    if state.accepts_any_schema:
        return
    stored, wants_events = session.connection().exec_driver_sql(_LAST_LOOK).one()
    _require_own(stored)
    state.uncommitted.events_may_be_wanted = bool(wants_events)


def _require_own(stored: str | None) -> None:
    if stored != OWN:
        raise WrongVersion(stored)
