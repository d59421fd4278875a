"""The export formats, and writing an export to a temporary file."""

import pkgutil
import tempfile
from collections.abc import Iterator
from datetime import datetime
from typing import IO, NamedTuple

from recurring.accounts.user import User
from recurring.engine.catch_up import catch_up_account
from recurring.i18n import Reader, reading_as


class Export(NamedTuple):
    media_type: str
    writer: str
    """Its function in `formats`, as `module:name`. The command loads only the one that it uses."""


EXPORTS = {
    "json": Export("application/json", "account.writing:write_account"),
    "csv": Export("text/csv", "sheets.writing:write_spreadsheet"),
    "ics": Export("text/calendar", "ical.writing:write_ical"),
}


def export_file(user: User, kind: str, now: datetime, decimal_mark: str = ".") -> IO[bytes]:
    """Catches up the account's due tasks, then returns its export. `kind` is an `EXPORTS` key.

    `decimal_mark` is that of the spreadsheet program which is to open a CSV file.
    """
    catch_up_account(user, now)
    write = pkgutil.resolve_name(f"recurring.transfer.formats.{EXPORTS[kind].writer}")
    if kind == "csv":
        return as_file(write(user, now, decimal_mark))
    return as_file(write(user, now))


def as_file(pieces: Iterator[str], reader: Reader | None = None) -> IO[bytes]:
    """Writes the text to a temporary file, so that a slow download keeps no transaction open.

    Unless it is for one `reader`, it is the same whoever asks for it.
    """
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with reading_as(reader or Reader()):
        file.writelines(piece.encode() for piece in pieces)
    file.seek(0)
    return file
