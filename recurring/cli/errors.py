"""The errors that an operator can put right, and so is told of in one line."""

import sqlite3

from sqlalchemy.exc import DBAPIError

from recurring.backups.making import BackupFailed
from recurring.config import SettingError
from recurring.invalid import Invalid
from recurring.storage.schema_version import WrongVersion

_EXPECTED = (sqlite3.Error, BackupFailed, Invalid, SettingError, WrongVersion, OSError)


def message_for(error: Exception) -> str | None:
    """Returns what to tell the operator, or None if the error is a fault of the program."""
    if isinstance(error, DBAPIError):
        return f"The database said: {error.orig}"
    if isinstance(error, _EXPECTED):
        return str(error)
    return None
