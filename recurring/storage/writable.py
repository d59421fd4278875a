"""Whether the database can be written, and why not."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa
from flask import current_app
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from recurring import clock
from recurring.config.sqlite import sqlite_file
from recurring.i18n import N_
from recurring.storage.db import db, give_up, is_writing, session
from recurring.storage.session_state import state_of

EXPLANATIONS = {
    "full": N_("The database’s disk is full."),
    "read-only": N_("The database is read-only."),
    "write-error": N_("The database’s disk refused a write. It may be over a quota, or failing."),
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_IOERR_WRITE: "write-error",
    sqlite3.SQLITE_IOERR_FSYNC: "write-error",
    sqlite3.SQLITE_IOERR_TRUNCATE: "write-error",
    sqlite3.SQLITE_IOERR_SHMSIZE: "full",
}
_BY_SQLSTATE = {"53100": "full", "25006": "read-only"}
# With less than this, an ordinary change may not fit.
_LEAST_FREE_BYTES = 128 * 1024
_REFUSAL_REMEMBERED = timedelta(minutes=1)


class _Refusal(NamedTuple):
    cause: str
    at: datetime


def note_refusal(error: BaseException) -> str | None:
    """Records a refused write, which the health check then reports until a write succeeds.

    Returns the cause as a key of `EXPLANATIONS`, or None if the error is not a refused write.
    """
    cause = _cause_of(error)
    if cause:
        current_app.extensions["refused_write"] = _Refusal(cause, clock.now())
    return cause


@contextmanager
def if_writable() -> Iterator[None]:
    """Runs a block that writes and commits, rolling back quietly if the database is unwritable.

    Use it for bookkeeping during a read, so that reads still work on a full disk.
    """
    try:
        yield
    except DBAPIError as error:
        if not note_refusal(error):
            raise
        give_up(session.rollback)


def why_unwritable() -> str | None:
    """Returns a key of `EXPLANATIONS`, or None if all is well. It writes nothing to find out."""
    if file := sqlite_file(db.engine.url):
        cause = _fault_of_disk(file)
        if cause:
            return cause
    elif session.scalar(sa.text("SHOW transaction_read_only")) == "on":
        return "read-only"
    refusal: _Refusal | None = current_app.extensions.get("refused_write")
    if refusal and abs(clock.now() - refusal.at) < _REFUSAL_REMEMBERED:
        return refusal.cause
    return None


def _fault_of_disk(file: Path) -> str | None:
    if not os.access(file, os.W_OK):
        return "read-only"
    if shutil.disk_usage(file).free < _LEAST_FREE_BYTES:
        return "full"
    return None


def _cause_of(error: BaseException) -> str | None:
    """Returns the key of `EXPLANATIONS` that fits a database error, or None."""
    original = getattr(error, "orig", error)
    code = getattr(original, "sqlite_errorcode", None)
    if code is None:
        return _BY_SQLSTATE.get(getattr(original, "sqlstate", ""))
    # The low byte of an extended result code is the primary code.
    return _BY_SQLITE_CODE.get(code) or _BY_SQLITE_CODE.get(code & 0xFF)


@sa.event.listens_for(session, "after_begin")
def _count_changed_rows(_session: Session, _transaction: object, connection: sa.Connection) -> None:
    driver = connection.connection.dbapi_connection
    if isinstance(driver, sqlite3.Connection):
        connection.info["changes_at_begin"] = driver.total_changes


def _has_changed_rows() -> bool:
    """Returns False for a SQLite transaction that only took the lock, which a full disk allows."""
    connection = session.connection()
    driver = connection.connection.dbapi_connection
    if isinstance(driver, sqlite3.Connection):
        return bool(driver.total_changes > connection.info.get("changes_at_begin", 0))
    return True


@sa.event.listens_for(session, "before_commit")
def _note_a_write(committing: Session) -> None:
    state_of(committing).is_committing_a_write = is_writing() and _has_changed_rows()


@sa.event.listens_for(session, "after_commit")
def _forget_refusal(committed: Session) -> None:
    """Clears the noted refusal once a write has succeeded."""
    state = state_of(committed)
    if state.is_committing_a_write:
        state.is_committing_a_write = False
        current_app.extensions.pop("refused_write", None)
