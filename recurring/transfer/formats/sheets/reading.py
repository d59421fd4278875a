"""Reading a spreadsheet, whether a person made it or our own export did."""

import marshal
from collections import defaultdict
from dataclasses import replace

from recurring.i18n import N_, _
from recurring.transfer.columns import (
    DATE_ROLES,
    Column,
    Role,
    TitleNeeded,
)
from recurring.transfer.dates import date_order_of
from recurring.transfer.formats.sheets import identity
from recurring.transfer.formats.sheets.guessing import Guesser
from recurring.transfer.formats.sheets.headings import usual_role
from recurring.transfer.formats.sheets.identity import OUR_ID
from recurring.transfer.formats.sheets.rows import RowReader
from recurring.transfer.formats.sheets.table import Table
from recurring.transfer.formats.sheets.translating import Translator
from recurring.transfer.items import Source, require_within_limit

# How many of a column's cells its role is guessed from.
_SAMPLE = 60
_NO_TITLE = N_("Choose the column that holds the titles, or give it the heading “title”.")


def read_spreadsheet(table: Table, source: Source) -> None:
    """Adds the items of each row to `source`.

    Raises ColumnsNeeded if no column is known to hold the titles, or if a row has none.
    """
    # Collect all rows first, because the columns are guessed from their cells, and any one date can
    # settle whether the day or the month comes first. The rows are marshalled meanwhile, which
    # takes a third of the memory.
    packed_rows: list[bytes] = []
    samples = defaultdict[str, list[str]](list)
    dates = defaultdict[str, set[str]](set)
    for where, cells in table.rows:
        require_within_limit(len(packed_rows) + 1, source.item_limit)
        packed_rows.append(marshal.dumps((where, cells)))
        for name, cell in cells.items():
            if len(samples[name]) < _SAMPLE:
                samples[name].append(cell)
            if cell[0].isdigit():
                dates[name].add(cell[:6])

    translator = _translator_of(table)
    columns = _columns_of(table, samples, translator, source)
    dated = [cell for column in columns if column.role in DATE_ROLES for cell in dates[column.name]]
    if date_order := date_order_of(dated) or translator.date_order_of(dated):
        source.place = source.place._replace(date_order=date_order)
    if table.has_rows_above:
        source.remarks[_("The rows above the headings are left out.")] = 1

    reader = RowReader(columns, translator, source)
    # Rows are taken from the end of the list, so that each is freed once it is read.
    packed_rows.reverse()
    while packed_rows:
        reader.read_row(*marshal.loads(packed_rows.pop()))


def _translator_of(table: Table) -> Translator:
    if OUR_ID in table.columns:
        return Translator()
    translator = table.translator
    # A heading that is English too, such as "Date" or "Tag", shows nothing.
    unusual = (each for each in table.headings if usual_role(each) is None)
    is_sure = any(usual_role(translator.heading(each)) for each in unusual)
    return replace(translator, is_sure=is_sure)


def _columns_of(
    table: Table, samples: dict[str, list[str]], translator: Translator, source: Source
) -> list[Column]:
    """Returns the table's columns with their roles, and adds them to those that can be chosen."""
    columns = []
    for name, heading in zip(table.names, table.headings, strict=True):
        if heading or samples[name]:
            cells = list(map(translator.any_cell, samples[name]))
            meaning = translator.column_heading(heading, cells)
            columns.append(Column(name, heading, meaning, cells, keeps_case=translator.is_sure))
    if OUR_ID in table.columns:
        roles = {name: role for role, name in identity.plain_columns(table.columns).items()}
        for column in columns:
            column.role = roles.get(column.name, Role.OTHER)
        return columns

    Guesser(columns, source).guess()
    if not any(column.role in (Role.TITLE, Role.GRID) for column in columns):
        raise TitleNeeded(_(_NO_TITLE), columns)
    for column in columns:
        source.columns.setdefault(column.name, column)
    return columns
