"""Locking that works alike on both databases."""

import zlib
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

import sqlalchemy as sa

from recurring.storage.db import is_writing, on_sqlite, session
from recurring.storage.session_state import state_of

Query = TypeVar("Query", bound=sa.Select[*tuple[Any, ...]])
# A query that is built once keeps its locking forms, which SQLAlchemy then need not analyse again.
_locking = WeakKeyDictionary[sa.Executable, dict[bool, sa.Executable]]()


def locked(query: Query, *, skip: bool = False) -> Query:
    """Returns the query, changed to read its rows afresh and lock them until the commit.

    With `skip` it passes over rows that others have locked. SQLite has one lock for all rows,
    which this call takes.
    """
    begin_writing()
    made = _locking.setdefault(query, {})
    if skip not in made:
        locking = query.with_for_update(skip_locked=skip, key_share=True)
        made[skip] = locking.execution_options(populate_existing=True)
    return cast(Query, made[skip])


def advisory_lock(subject: str) -> None:
    """Locks a name until the commit. It is for things that have no row to lock."""
    begin_writing()
    if not on_sqlite():
        session.execute(sa.select(sa.func.pg_advisory_xact_lock(zlib.crc32(subject.encode()))))


def begin_writing() -> None:
    """Readies the transaction to take a lock."""
    # Rows that were read earlier could change during the wait for the lock.
    state_of(session).uncommitted.rows_read.clear()
    if is_writing():
        return
    connection = session.connection()
    if on_sqlite():
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        state_of(session).locking_transaction = connection.get_transaction()
        # A frozen process must not hold its locks for ever. The timeout is set per transaction,
        # because a session-level setting would not survive PgBouncer's pooling.
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
