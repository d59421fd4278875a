"""Reading CSV as people save it: any delimiter, any case, and other rows above the header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from recurring.i18n import N_, _, ngettext
from recurring.i18n.languages import ENGLISH
from recurring.invalid import Invalid
from recurring.schedule.words import WEEKDAYS
from recurring.transfer.columns import column_name
from recurring.transfer.formats.sheets.header import (
    Week,
    first_of_table,
    header_by_headings,
    header_by_values,
)
from recurring.transfer.formats.sheets.translating import Translator
from recurring.transfer.items import refusal

Record = tuple[str, list[str]]

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
_LINE_LIMIT = 2_000_000
# Our message for each of the csv module's errors, which have no codes.
_FAULTS = {
    "end of data": N_(
        "Row {number} is not valid CSV: the file is cut short, or a quote in that row is never "
        "closed."
    ),
    "field limit": N_(
        "Row {number} is not valid CSV: a cell is far too long, or a quote is never closed."
    ),
}
_STRAY_QUOTE = N_(
    "Row {number} is not valid CSV: text follows a closing quote. "
    "Inside quotes, a quote is written twice."
)


class Table(NamedTuple):
    columns: list[str]
    """The headings, in lower case and with single spaces. One that is missing is ""."""
    rows: Iterator[tuple[str, dict[str, str]]]
    """Each row's label ("Row 3"), and its non-empty cells by the names of their columns."""
    headings: list[str]
    """The headings as they are written."""
    has_usual_headings: bool
    has_rows_above: bool
    """Whether a row with several cells stands above the header, and so is not in `rows`."""
    translator: Translator

    @property
    def names(self) -> list[str]:
        return _names(self.columns)


def table_in(content: bytes, named: Collection[str] = (), language: str = ENGLISH) -> Table | None:
    """Returns a CSV file's table, or None if the file is not made of rows and columns.

    `named` are the names of the columns that a person has chosen, and `language` is the account's.
    """
    if max(content.count(b"\n"), content.count(b"\r")) > _LINE_LIMIT:
        raise refusal(
            ngettext(
                "A file can have {count} line at most.",
                "A file can have {count} lines at most.",
                _LINE_LIMIT,
            )
        )
    lines = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="")
    top = list(islice(lines, _HEADER_WITHIN))
    is_whole = content.endswith((b"\n", b"\r"))
    # The delimiter is detected from the header, so find the header by splitting on all of them.
    roughly_split = [re.split(f"[{_DELIMITERS}]", line[:5000]) for line in top]
    translator = Translator.for_sheet(roughly_split, language)
    index = header_by_headings(translator.rows(roughly_split))
    if index is None:
        return _unusual_table_in(top, lines, named, is_whole, translator)
    try:
        delimiter = _delimiter_of(top[index][:5000])
    except csv.Error:
        raise refusal(
            _("Row {number}: cannot tell what separates the columns.", number=index + 1)
        ) from None
    reader = _reader(chain(top[index:], lines), delimiter)
    records = _records(reader, index, ends_with_newline=is_whole)
    above = [line[:5000].split(delimiter) for line in top[:index]]
    return _table(next(records), records, above, translator, has_usual_headings=True)


def _unusual_table_in(
    top: list[str],
    rest: Iterator[str],
    named: Collection[str],
    is_whole: bool,
    translator: Translator,
) -> Table | None:
    """Returns the table in lines with no usual headings, or None if they are not valid CSV."""
    delimiter = max(_DELIMITERS, key=lambda mark: _evenness(top, mark))
    records = _records(_reader(chain(top, rest), delimiter), 0, ends_with_newline=is_whole)
    try:
        first = list(islice(records, _HEADER_WITHIN))
        return _table_by_values(first, records, named, translator)
    except Invalid:
        return None


def _evenness(lines: list[str], delimiter: str) -> tuple[int, bool]:
    """Returns how many of the lines the delimiter splits into the same number of cells."""
    unquoted = (re.sub('"[^"]*"', "", line[:5000]) for line in lines)
    counts = Counter(line.count(delimiter) for line in unquoted if delimiter in line)
    # A comma can also be in every row's text, as in "Aug 1, 2026", so it loses a tie.
    return max(counts.values(), default=0), delimiter != ","


def _reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def _delimiter_of(header: str) -> str:
    if not any(mark in header for mark in _DELIMITERS):
        return ","
    return csv.Sniffer().sniff(header.strip("\r\n"), _DELIMITERS).delimiter


def table_of(
    rows: Sequence[tuple[int, list[str]]], named: Collection[str], sheet: str | None, language: str
) -> Table | None:
    """Returns the table in a sheet's numbered rows. Messages name the `sheet`, if it is given."""
    # Pad the first rows. Cells beyond the header suggest a stray comma in CSV, but are harmless in
    # a workbook.
    width = max(len(cells) for _where, cells in rows)
    records = ((_row_label(number, sheet), cells) for number, cells in rows)
    first = [
        (where, cells + [""] * (width - len(cells)))
        for where, cells in islice(records, _HEADER_WITHIN)
    ]
    top = [cells for _where, cells in first]
    translator = Translator.for_sheet(top, language)
    index = header_by_headings(translator.rows(top))
    if index is None:
        return _table_by_values(first, records, named, translator)
    below = chain(first[index + 1 :], records)
    return _table(first[index], below, top[:index], translator, has_usual_headings=True)


def _row_label(number: int, sheet: str | None = None) -> str:
    if sheet is None:
        return _("Row {number}", number=number)
    return _("Row {number} of “{sheet}”", number=number, sheet=sheet)


def _table_by_values(
    first: list[Record], rest: Iterator[Record], named: Collection[str], translator: Translator
) -> Table | None:
    """Returns the table that begins among the `first` records, with or without a header."""
    top = [[cell.strip() for cell in cells] for _where, cells in first]
    if not any(map(any, top)):
        return None
    index = header_by_values(translator.rows(top), named)
    if index is not None:
        return _table(first[index], chain(first[index + 1 :], rest), top[:index], translator)
    index = first_of_table(top)
    no_header = ("", [""] * max(map(len, top)))
    return _table(no_header, chain(first[index:], rest), top[:index], translator)


def _table(
    header: Record,
    records: Iterator[Record],
    above: list[list[str]],
    translator: Translator,
    has_usual_headings: bool = False,
) -> Table:
    where, cells = header
    written = [" ".join(cell.strip('"\ufeff').split()) for cell in cells]
    headings = _with_days_named(written, translator)
    columns = [column_name(heading) for heading in headings]
    if len(set(_names(columns))) < len(columns):
        raise refusal(_("{where}: two columns have the same heading.", where=where))
    has_rows_above = any(sum(bool(column_name(cell)) for cell in row) > 1 for row in above)
    rows = _rows(records, columns)
    return Table(columns, rows, headings, has_usual_headings, has_rows_above, translator)


def _with_days_named(headings: list[str], translator: Translator) -> list[str]:
    """Returns the headings, with a run such as "M T W T F" as the names of those days."""
    week = _english_week_in(headings) or translator.week_in(headings)
    if week is None:
        return headings
    first_day = -1 if week.from_sunday else 0
    days = [WEEKDAYS[first_day + number] for number in range(week.end - week.start)]
    return [*headings[: week.start], *days, *headings[week.end :]]


def _english_week_in(headings: list[str]) -> Week | None:
    initials = "".join(each[0].lower() if 0 < len(each) < 3 else "-" for each in headings)
    week = re.search("mtw[tr]f(ss?)?|smtw[tr]fs", initials)
    if week is None or len(initials) != len(headings):
        return None
    return Week(week.start(), week.end(), from_sunday=week[0].startswith("s"))


def _names(columns: list[str]) -> list[str]:
    return [name or f"column {number}" for number, name in enumerate(columns, 1)]


def _records(
    reader: Iterator[list[str]], skipped: int, *, ends_with_newline: bool
) -> Iterator[Record]:
    """Yields each record's label and cells. Raises Invalid if the CSV is malformed or truncated."""
    number = skipped
    widths: list[int] = []
    # Yield each record one step late, so that a truncated last record is reported as truncation
    # before the caller can reject it for a missing cell.
    waiting: list[Record] = []
    try:
        for number, record in enumerate(reader, skipped + 1):
            yield from waiting
            waiting = [(_row_label(number), record)]
            if "".join(record).strip():
                widths.append(len(record))
    except csv.Error as error:
        yield from waiting
        raise refusal(_(_message_for(error), number=number + 1)) from None
    # Hand-typed files often omit trailing cells, so suspect truncation only if the last row is
    # shorter than every other.
    last_is_short = len(widths) > 1 and widths[-1] < min(widths[:-1])
    if last_is_short and not ends_with_newline and "".join(waiting[0][1]).strip():
        raise refusal(
            ngettext(
                "The file is cut short: row {number} stops after {found} of its {count} cell. "
                "Export it again or, if it is whole, end it with a line break.",
                "The file is cut short: row {number} stops after {found} of its {count} cells. "
                "Export it again or, if it is whole, end it with a line break.",
                widths[0],
                number=number,
                found=widths[-1],
            )
        )
    yield from waiting


def _message_for(error: csv.Error) -> str:
    for sign, message in _FAULTS.items():
        if sign in str(error):
            return message
    return _STRAY_QUOTE


def _rows(records: Iterator[Record], columns: list[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Yields each row's label and its cells by heading. Skips blank rows and repeated headers."""
    names = _names(columns)
    for where, record in records:
        if not any(record):
            continue
        # The first cell is compared by itself, which spares most rows the full comparison.
        if column_name(record[0]) == columns[0] and list(map(column_name, record)) == columns:
            continue
        cells = [cell.strip() for cell in record]
        if any(cells[len(columns) :]):
            raise refusal(
                _(
                    "{where} has more cells than the header. Put quotes around text with commas.",
                    where=where,
                )
            )
        row = {name: cell for name, cell in zip(names, cells, strict=False) if cell}
        if row:
            yield where, row
