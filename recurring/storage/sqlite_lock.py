"""Shares SQLite's one write lock fairly between writers.

Left to SQLite, a writer that has waited a while tries only ten times a second, and so can miss
every gap between another writer's transactions. Our connections try every few milliseconds, and
leave a gap after a long transaction.
"""

import sqlite3
import time
from collections.abc import Callable
from typing import Any, Self

PATIENCE = 30
"""The total time that a writer waits for the lock. All times in this module are in seconds."""
LOOK_FOR = 0.008
"""SQLite's own busy timeout for each attempt, during which it retries after 1, 3 and 8 ms."""
_LONG_TRANSACTION = 0.05
_GAP = 0.01


class Connection(sqlite3.Connection):
    """A connection that retries for the write lock, and pauses after a long transaction."""

    locked_at = 0.0

    def cursor(self) -> sqlite3.Cursor:  # type: ignore[override]
        return super().cursor(_Cursor)

    def commit(self) -> None:
        was_long = self.in_transaction and time.monotonic() - self.locked_at > _LONG_TRANSACTION
        super().commit()
        if was_long:
            time.sleep(_GAP)


class _Cursor(sqlite3.Cursor):
    connection: Connection

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        return self._retry_while_busy(super().execute, sql, parameters)

    def executemany(self, sql: str, parameters: Any, /) -> Self:
        return self._retry_while_busy(super().executemany, sql, parameters)

    def _retry_while_busy(self, run: Callable[[str, Any], Self], sql: str, parameters: Any) -> Self:
        """Runs a statement, and tries again while another writer has the lock."""
        # A transaction takes the lock with its first statement. Only that statement can fail as
        # busy, and it has then written nothing, so it is safe to retry.
        if self.connection.in_transaction:
            return run(sql, parameters)
        began = time.monotonic()
        self.connection.locked_at = began
        while True:
            try:
                return run(sql, parameters)
            except sqlite3.OperationalError as error:
                now = time.monotonic()
                self.connection.locked_at = now
                # The low byte of an extended result code is the primary code.
                is_busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                if not is_busy or now - began > PATIENCE:
                    raise
