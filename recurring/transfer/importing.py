"""Importing a file: telling its format, and saving it. The caller commits."""

from datetime import datetime
from pathlib import Path

from recurring.accounts.user import User
from recurring.transfer.formats.account_entries import is_our_export
from recurring.transfer.formats.account_in import restore_account
from recurring.transfer.from_items import FromItems
from recurring.transfer.items import SIZE_LIMIT, Choices, Source, refusal
from recurring.transfer.recognising import read_file
from recurring.transfer.report import Report

TOO_LARGE = f"An import can be {SIZE_LIMIT // 2**20} MB at most."
_AS_IT_IS = Choices()


def import_file(
    user: User,
    name: str,
    data: bytes,
    now: datetime,
    any_size: bool = False,
    choices: Choices = _AS_IT_IS,
) -> Report:
    """With `any_size`, our own export has no limits. A caller that keeps no hold of `data`
    lets its memory be used again."""
    if len(data) > SIZE_LIMIT and not any_size:
        raise refusal(TOO_LARGE)
    source = Source(name, user.calendar.place(), now, data)
    del data
    kind = read_file(source)
    if isinstance(kind, dict):
        return restore_account(user, kind, now, not any_size, choices)
    report = Report(kind)
    FromItems(user, source, report, choices).save()
    return report


def read_within_limit(file: Path) -> bytes:
    with file.open("rb") as opened:
        data = opened.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT and not is_our_export(data[:200].decode(errors="ignore")):
            raise refusal(TOO_LARGE)
        return data + opened.read()
