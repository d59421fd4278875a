"""Has PostgreSQL keep the plans of the reads that every page makes.

Parsing and planning one of those costs several times as much as running it. A statement asks for
this with `execution_options(prepare=True)`. Its plan is then kept until its tables are next
analysed, so the best plan must not depend on its parameters.
"""

import sys
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.pq import TransactionStatus
from sqlalchemy.engine.interfaces import ExecutionContext


class _Connection(psycopg.Connection[Any]):
    def rollback(self) -> None:
        # Every request that only reads ends here, and psycopg's own rollback drops what is
        # prepared. PostgreSQL does not need that, since only a migration changes a table.
        if self.pgconn.transaction_status == TransactionStatus.INTRANS:
            self.pgconn.exec_(b"ROLLBACK")
        # This is left with a transaction that failed, or a connection that was lost.
        super().rollback()


def watch_engine(engine: sa.Engine) -> None:
    """Makes a PostgreSQL engine prepare the statements that ask for it, unless it is pooled."""
    sa.event.listen(engine, "do_connect", _connect)
    sa.event.listen(engine, "do_execute", _execute)


def _connect(_dialect: object, _entry: object, args: Any, options: Any) -> _Connection:
    connection = _Connection.connect(*args, **options, prepare_threshold=None)
    if _is_direct(connection):
        # So that no statement is prepared just for being run often.
        connection.prepare_threshold = sys.maxsize
    return connection


def _is_direct(connection: _Connection) -> bool:
    """Says whether the connection has a server process to itself.

    PgBouncer in transaction mode would lose a prepared statement. A pooler cannot know which
    process will serve a client, so it makes up the process id that it gives as the client connects.
    """
    serving = connection.execute("SELECT pg_backend_pid()").fetchone()
    connection.rollback()
    return serving == (connection.info.backend_pid,)


def _execute(cursor: Any, statement: str, parameters: Any, context: ExecutionContext) -> bool:
    """Runs a statement that asks to be prepared. Returns False to leave it to SQLAlchemy."""
    if not (context and context.execution_options.get("prepare")):
        return False
    cursor.execute(statement, parameters, prepare=True)
    return True
