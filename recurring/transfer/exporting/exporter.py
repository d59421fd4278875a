"""The export formats, and writing an export to a temporary file."""

import tempfile
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import IO, NamedTuple

from recurring.accounts.user import User
from recurring.engine.catch_up import catch_up_account
from recurring.i18n import Reader, reading_as
from recurring.transfer.formats.account.writing import write_account
from recurring.transfer.formats.ical.writing import write_ical
from recurring.transfer.formats.sheets.writing import write_spreadsheet


class Export(NamedTuple):
    media_type: str
    write: Callable[[User, datetime], Iterator[str]]


EXPORTS = {
    "json": Export("application/json", write_account),
    "csv": Export("text/csv", write_spreadsheet),
    "ics": Export("text/calendar", write_ical),
}


def export_file(user: User, kind: str, now: datetime) -> IO[bytes]:
    """Catches up the account's due tasks, then returns its export. `kind` is an `EXPORTS` key."""
    catch_up_account(user, now)
    return as_file(EXPORTS[kind].write(user, now))


def as_file(pieces: Iterator[str]) -> IO[bytes]:
    """Writes the text to a temporary file, so that a slow download keeps no transaction open."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    # An export is the same whoever asks for it.
    with reading_as(Reader()):
        file.writelines(piece.encode() for piece in pieces)
    file.seek(0)
    return file
