"""Sharing SQLite's one lock between writers.

Left to itself, a writer that has waited a while looks only ten times a second, and so can miss
every gap between another's transactions. These look often, and leave a gap after a long one.
"""

import sqlite3
import time
from collections.abc import Callable
from typing import Any, Self

PATIENCE = 30
"""Seconds, as are the rest."""
LOOK_FOR = 0.008
"""SQLite's own timeout, within which it tries after 1, 3 and 8 ms."""
_LONG, _GAP = 0.05, 0.01


class Connection(sqlite3.Connection):
    locked_at = 0.0

    def cursor(self) -> sqlite3.Cursor:  # type: ignore[override]
        return super().cursor(_Cursor)

    def commit(self) -> None:
        was_long = self.in_transaction and time.monotonic() - self.locked_at > _LONG
        super().commit()
        if was_long:
            time.sleep(_GAP)


class _Cursor(sqlite3.Cursor):
    connection: Connection

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        return self._patiently(super().execute, sql, parameters)

    def executemany(self, sql: str, parameters: Any, /) -> Self:
        return self._patiently(super().executemany, sql, parameters)

    def _patiently(self, run: Callable[[str, Any], Self], sql: str, parameters: Any) -> Self:
        """A transaction takes the lock as it begins, so one that is refused has done nothing."""
        if self.connection.in_transaction:
            return run(sql, parameters)
        began = self.connection.locked_at = time.monotonic()
        while True:
            try:
                return run(sql, parameters)
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                self.connection.locked_at = time.monotonic()
                if not is_busy or self.connection.locked_at - began > PATIENCE:
                    raise
