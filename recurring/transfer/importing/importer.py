"""The entry point for imports: detects a file's format and imports it. The caller commits."""

from datetime import datetime

from recurring.accounts.access import require
from recurring.accounts.ownership import calendar_of, find
from recurring.accounts.user import User
from recurring.i18n import _
from recurring.i18n.messages import quoted
from recurring.invalid import Invalid
from recurring.todos.lists import TodoList
from recurring.transfer.choices import Choices
from recurring.transfer.formats.account.entries import is_our_export
from recurring.transfer.formats.account.reading import restore_account
from recurring.transfer.formats.archive import Archive, is_archive
from recurring.transfer.formats.names import Format
from recurring.transfer.importing.from_items import FromItems
from recurring.transfer.importing.memory import release_unused_memory
from recurring.transfer.importing.recognising import read_file
from recurring.transfer.importing.report import Report
from recurring.transfer.items import Source
from recurring.transfer.limits import USUAL, TooLarge, limits_for

_AS_IT_IS = Choices()
_LARGE = 2**20


def import_file(
    user: User,
    name: str,
    data: bytes,
    now: datetime,
    any_size: bool = False,
    choices: Choices = _AS_IT_IS,
) -> Report:
    """Imports a file of any format that can be read, and returns the report.

    With `any_size`, our own export has no limits. The memory of `data` is freed early if the caller
    holds no reference to it. Raises Invalid, with the cause, if the file is refused.
    """
    data = _out_of_its_zip(data)
    limits = limits_for(data, any_size)
    if len(data) > limits.size:
        raise TooLarge
    if len(data) > _LARGE:
        release_unused_memory()
    into = find(TodoList, user, choices.into_id) if choices.into_id else None
    if into:
        require(user, "write", into)
    place = (calendar_of(into) if into else user.calendar).place()
    source = Source(name, place, now, data, item_limit=limits.items, choices=choices)
    source.language = user.language
    del data
    kind = read_file(source)
    if choices.list_name and (isinstance(kind, dict) or not kind.has_monitors):
        raise Invalid(
            "list",
            _(
                "A list can be chosen only for a crontab or for Healthchecks’ checks. "
                "Any other file names its own lists."
            ),
        )
    is_plain_sheet = kind is Format.SPREADSHEET and not any(
        item.is_our_export for item in source.items
    )
    if into and not is_plain_sheet:
        raise Invalid("into", _("This file names its own lists."))
    if isinstance(kind, dict):
        return restore_account(user, kind, now, limits.items, choices)
    _require_chosen_columns(source)
    report = Report(kind, columns=list(source.columns.values()))
    report.without_secrets = source.without_secrets
    report.has_events = any(item.is_event for item in source.items)
    report.may_choose_list = is_plain_sheet
    FromItems(user, source, report, choices, into).save()
    return report


def _require_chosen_columns(source: Source) -> None:
    """Raises Invalid if a role was chosen for a column that the file does not have."""
    for name in source.choices.columns:
        if name in source.columns:
            continue
        if not source.columns:
            raise Invalid(
                "column",
                _("The file has no column “{name}”. It has none to choose.", name=name[:60]),
            )
        columns = ", ".join(quoted(each) for each in source.columns)
        raise Invalid(
            "column",
            _(
                "The file has no column “{name}”. It has {columns}.",
                name=name[:60],
                columns=columns,
            ),
        )


def _out_of_its_zip(data: bytes) -> bytes:
    """Unzips a ZIP file that holds only our JSON export. Returns any other file unchanged."""
    if not is_archive(data) or len(data) > USUAL.size:
        return data
    archive = Archive(data)
    if len(archive.names) != 1:
        return data
    start = archive.read_start(archive.names[0], 200)
    if not is_our_export(start.decode(errors="ignore")):
        return data
    return archive.read(archive.names[0])
