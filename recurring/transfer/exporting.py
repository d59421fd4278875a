from collections.abc import Callable, Iterator
from datetime import datetime
from typing import NamedTuple

from recurring.accounts.user import User
from recurring.transfer.account_out import write_account
from recurring.transfer.ical_out import write_ical
from recurring.transfer.spreadsheet import write_spreadsheet


class Export(NamedTuple):
    media_type: str
    write: Callable[[User, datetime], Iterator[str]]


EXPORTS = {
    "json": Export("application/json", write_account),
    "csv": Export("text/csv", lambda user, _: write_spreadsheet(user)),
    "ics": Export("text/calendar", write_ical),
}
