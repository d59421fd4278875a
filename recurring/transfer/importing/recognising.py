"""Detecting a file's format from its content, and passing it to the right reader."""

import re
from typing import Any

from recurring.i18n import N_, _, ngettext
from recurring.transfer.columns import TitleNeeded
from recurring.transfer.formats.account.entries import is_our_export, packed
from recurring.transfer.formats.apps.donetick.reading import is_donetick, read_donetick
from recurring.transfer.formats.apps.entries import json_in, unpacked_json
from recurring.transfer.formats.apps.google_tasks.reading import (
    is_google_tasks,
    read_google_tasks,
    tasks_file_in,
)
from recurring.transfer.formats.apps.tasks_org import is_tasks_org, read_tasks_org
from recurring.transfer.formats.apps.taskwarrior.reading import is_taskwarrior, read_taskwarrior
from recurring.transfer.formats.apps.ticktick import is_ticktick, read_ticktick
from recurring.transfer.formats.apps.todoist import is_todoist, read_todoist
from recurring.transfer.formats.apps.vikunja import is_vikunja, read_vikunja
from recurring.transfer.formats.archive import Archive, is_archive
from recurring.transfer.formats.crontab.reading import is_crontab, read_crontab
from recurring.transfer.formats.healthchecks.reading import is_healthchecks, read_healthchecks
from recurring.transfer.formats.ical.events import read_events
from recurring.transfer.formats.ical.pieces import in_pieces
from recurring.transfer.formats.ical.reading import read_ical
from recurring.transfer.formats.names import Format
from recurring.transfer.formats.sheets.reading import read_spreadsheet
from recurring.transfer.formats.sheets.table import Table, table_in
from recurring.transfer.formats.sheets.workbook import is_workbook, tables_in
from recurring.transfer.formats.text import as_utf8
from recurring.transfer.items import Source, fingerprint, refusal

_EMPTY = N_("That file is empty.")
_WHAT_IS_READ = N_(
    "Recurring reads Todoist, TickTick, Tasks.org, Vikunja, Google Tasks, Donetick, Taskwarrior "
    "and iCalendar files, a crontab, Healthchecks’ checks, its own export, and sheets saved as "
    "CSV or .xlsx."
)

_NO_CONTENT = N_(
    "That looks like Todoist’s CSV, but it has no CONTENT column, which holds the titles. "
    "Export it again, or give that column the heading CONTENT."
)
_VALUES_FOR_AN_ITEM = 30
# How many bytes at the start of a file are used to detect its format.
_START = 2**20
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_file(source: Source) -> Format | dict[str, Any]:
    """Reads the file's items into `source`, and returns its format.

    Our own JSON export is not read into items, so for that it returns the parsed export.
    Each `del` here frees a copy of the file before the next is made.
    """
    data = source.take_content()
    if is_archive(data):
        return _read_archive(Archive(data), source)
    if data.startswith(_OLD_OFFICE):
        raise refusal(
            _(
                "That is an old Office file, or one with a password. "
                "If it is a workbook, save it as .xlsx with no password."
            )
        )
    content = _unfenced(as_utf8(data, source))
    del data
    start = content.lstrip()[:_START].decode(errors="ignore").lstrip()
    if not start:
        raise refusal(_(_EMPTY))
    if re.match(r'\[\s*([{\]]|$)|\{\s*(["}]|$)', start):
        text = content.decode()
        del content
        if is_our_export(start):
            return _read_json(_our_json(text, source), source)
        return _read_json(json_in(text), source)
    if start[:15].upper() == "BEGIN:VCALENDAR":
        pieces = in_pieces(content.lstrip(), source.item_limit)
        del content
        if pieces.has_todos:
            read_ical(pieces, source)
        else:
            read_events(pieces, source)
        return Format.ICALENDAR
    if is_crontab(start):
        read_crontab(content.decode(), source)
        return Format.CRONTAB
    table = table_in(content, source.choices.columns, source.language)
    del content
    if table is None:
        raise refusal(
            _(
                "That is not a kind of file that can be imported. {formats}",
                formats=_(_WHAT_IS_READ),
            )
        )
    try:
        return _read_table(table, source)
    except TitleNeeded as error:
        if table.has_usual_headings:
            raise
        message = _(
            "{formats} If this is a sheet: {cause}", formats=_(_WHAT_IS_READ), cause=error.message
        )
        raise TitleNeeded(message, error.columns) from None


def _our_json(text: str, source: Source) -> list[Any]:
    # Estimate the number of values first: megabytes of empty values would parse into gigabytes.
    if sum(map(text.count, ",{[")) > _VALUES_FOR_AN_ITEM * source.item_limit:
        raise refusal(
            ngettext(
                "An import can have {count} item at most, with their logs.",
                "An import can have {count} items at most, with their logs.",
                source.item_limit,
            )
        )
    return json_in(text, packed)


def _unfenced(content: bytes) -> bytes:
    """Returns the file without the Markdown code fence that a chat or a wiki put round it."""
    opening = re.match(rb"\s*```\w*(?=[\r\n])", content)
    if opening is None:
        return content
    return content[opening.end() :].rstrip().removesuffix(b"```")


def _read_json(values: list[Any], source: Source) -> Format | dict[str, Any]:
    match values:
        case [] | [{}] if not any(values):
            raise refusal(_(_EMPTY))
        case [{"format": "recurring"} as export]:
            return dict(export)
        case [backup] if is_tasks_org(backup):
            read_tasks_org(backup, source)
            return Format.TASKS_ORG
        case [takeout] if is_google_tasks(takeout):
            read_google_tasks(takeout, source)
            return Format.GOOGLE_TASKS
        case _ if is_healthchecks(values):
            read_healthchecks(values, source)
            return Format.HEALTHCHECKS
        case _ if is_donetick(values):
            read_donetick(values, source)
            return Format.DONETICK
        case _ if is_vikunja(values):
            read_vikunja(values, source)
            return Format.VIKUNJA
        case _ if is_taskwarrior(values):
            read_taskwarrior(values, source)
            return Format.TASKWARRIOR
    raise refusal(
        _("That JSON is not from an app that can be imported. {formats}", formats=_(_WHAT_IS_READ))
    )


def _read_table(table: Table, source: Source) -> Format:
    """Reads a table's items and returns its format. Raises TitleNeeded if it has no titles."""
    if is_ticktick(table):
        read_ticktick(table, source)
        return Format.TICKTICK
    if is_todoist(table):
        read_todoist(table, source, source.name)
        return Format.TODOIST
    try:
        read_spreadsheet(table, source)
    except TitleNeeded as error:
        types = (each.values for each in error.columns if each.name == "type")
        if "task" in next(types, ()):
            raise TitleNeeded(_(_NO_CONTENT), error.columns) from None
        raise
    return Format.SPREADSHEET


def _read_archive(archive: Archive, source: Source) -> Format:
    """Reads a ZIP file: a workbook, a Google Takeout, a Vikunja export or a Todoist backup."""
    if not archive.names:
        raise refusal(_(_EMPTY))
    if is_workbook(archive):
        return _read_workbook(archive, source)
    if name := tasks_file_in(archive):
        remark = _("Only the Google Tasks part of this Takeout is imported.")
        source.remarks[remark] = int(len(archive.names) > 1)
        kind = _read_json(unpacked_json(archive, name, source), source)
        if isinstance(kind, Format):
            return kind
    for name in archive.names:
        if name.rpartition("/")[2] == "data.json":
            if is_vikunja(projects := unpacked_json(archive, name, source)):
                read_vikunja(projects, source)
                return Format.VIKUNJA
            break
    projects = [name for name in archive.names if name.lower().endswith(".csv")]
    if not projects:
        raise refusal(
            _(
                "That ZIP file is not a Todoist backup, a Vikunja export, a Takeout with Tasks in "
                "it or an .xlsx. {formats}",
                formats=_(_WHAT_IS_READ),
            )
        )
    source.remarks[_("Files that are not CSV are left out.")] += len(archive.names) - len(projects)
    for name in projects:
        table = table_in(as_utf8(archive.read(name), source))
        if not (table and is_todoist(table)):
            raise refusal(
                _(
                    "{name} is not a Todoist project: it needs TYPE and CONTENT. "
                    "Unzip any other CSV file, and import it by itself.",
                    name=name,
                )
            )
        read_todoist(table, source, name)
    return Format.TODOIST_BACKUP


def _read_workbook(archive: Archive, source: Source) -> Format:
    """Reads each sheet that has a table, and returns the format of the first."""
    tables = dict(tables_in(archive, source))
    # Beside a sheet with the usual headings, one without them is more likely sums or a key.
    only_usual = any(table and table.has_usual_headings for table in tables.values())
    kinds = []
    sheets = {}
    refusals = []
    for name, table in tables.items():
        before = len(source.items)
        try:
            if table and (table.has_usual_headings or not only_usual):
                kinds.append(_read_table(table, source))
                sheets[name] = source.items[before:]
        except TitleNeeded as error:
            refusals.append(error)
        if name not in sheets:
            remark = _("The sheet “{name}” has no column of titles, and is left out.", name=name)
            source.remarks[remark] += 1
    if not kinds:
        raise next(iter(refusals), refusal(_("No visible sheet of that workbook has a table.")))
    if len(sheets) > 1:
        # With several sheets, a row that names no list goes in a list named after its sheet.
        for name, items in sheets.items():
            for item in items:
                if item.keys and not item.list_name:
                    item.keys = fingerprint(item.keys, name)
                item.list_name = item.list_name or name
    return kinds[0]
