"""Reading CSV as people save it: any delimiter, any case, and other rows above the header."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from recurring.transfer.items import refusal

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
_LINE_LIMIT = 2_000_000
_FAULTS = {
    "end of data": "the file is cut short, or a quote in that row is never closed",
    "field limit": "a cell is far too long, or a quote is never closed",
}
_STRAY_QUOTE = "text follows a closing quote. Inside quotes, a quote is written twice"


class Table(NamedTuple):
    columns: list[str]
    """The headings, in lower case and with single spaces."""
    rows: Iterator[tuple[str, dict[str, str]]]
    """Each row's label ("Row 3"), and its non-empty cells by heading."""


def table_in(content: bytes, one_of: Collection[str]) -> Table | None:
    """Returns a CSV file's table, or None if no line near its top has one of these headings."""
    if max(content.count(b"\n"), content.count(b"\r")) > _LINE_LIMIT:
        raise refusal(f"A file can have {_LINE_LIMIT:,} lines at most.")
    lines = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="")
    top = list(islice(lines, _HEADER_WITHIN))
    # The delimiter is detected from the header, so find the header by splitting on all of them.
    roughly_split = (re.split(f"[{_DELIMITERS}]", line[:5000]) for line in top)
    index = _header_among(roughly_split, one_of)
    if index is None:
        return None
    try:
        delimiter = _delimiter_of(top[index][:5000])
    except csv.Error:
        raise refusal(f"Row {index + 1}: cannot tell what separates the columns.") from None
    from_header = chain(top[index:], lines)
    reader = csv.reader(from_header, delimiter=delimiter, skipinitialspace=True, strict=True)
    return _table(_records(reader, index, ends_with_newline=content.endswith((b"\n", b"\r"))))


def _delimiter_of(header: str) -> str:
    if not any(mark in header for mark in _DELIMITERS):
        return ","
    return csv.Sniffer().sniff(header.strip("\r\n"), _DELIMITERS).delimiter


def table_of(
    rows: Sequence[tuple[int, list[str]]], one_of: Collection[str], suffix: str
) -> Table | None:
    """Returns the table in a sheet's numbered rows. `suffix` follows "Row 3" in messages."""
    index = _header_among((cells for _, cells in rows[:_HEADER_WITHIN]), one_of)
    if index is None:
        return None
    number, header = rows[index]
    # Pad the header. Cells beyond it suggest a stray comma in CSV, but are harmless in a workbook.
    width = max(len(cells) for _, cells in rows[index:])
    header = header + [""] * (width - len(header))
    from_header = [(number, header), *rows[index + 1 :]]
    return _table((f"Row {number}{suffix}", cells) for number, cells in from_header)


def _header_among(rows: Iterable[list[str]], one_of: Collection[str]) -> int | None:
    """Returns the index of the header: the first row with one of the headings `one_of`."""
    top = list(rows)
    headings = [set(map(_heading, row)) - {""} for row in top]
    candidates = [index for index, each in enumerate(headings) if each & set(one_of)]
    if not candidates:
        return None
    first = candidates[0]
    # "task" is a title heading, but also a value in Todoist's TYPE column. If the match is such a
    # value, the header is the earlier row with TYPE.
    for index in range(first):
        for above, cell in zip(top[index], top[first], strict=False):
            if _heading(above) == "type" and cell.strip('" \r\n') == "task":
                return index
    # Skip a one-cell caption such as "Task" if the next non-blank row is a wider header.
    if len(headings[first]) == 1 and len(candidates) > 1:
        second = candidates[1]
        if len(headings[second]) > 1 and not any(headings[first + 1 : second]):
            return second
    return first


def _table(records: Iterator[tuple[str, list[str]]]) -> Table:
    """Returns the table whose header is the first of these records."""
    where, header = next(records)
    columns = [_heading(cell) for cell in header]
    named = [column for column in columns if column]
    if len(set(named)) < len(named):
        raise refusal(f"{where}: two columns have the same heading.")
    return Table(columns, _rows(records, columns))


def _heading(cell: str) -> str:
    return " ".join(cell.replace("_", " ").strip().strip('"\ufeff').lower().split())


def _records(
    reader: Iterator[list[str]], skipped: int, *, ends_with_newline: bool
) -> Iterator[tuple[str, list[str]]]:
    """Yields each record's label and cells. Raises Invalid if the CSV is malformed or truncated."""
    number = skipped
    widths: list[int] = []
    # Yield each record one step late, so that a truncated last record is reported as truncation
    # before the caller can reject it for a missing cell.
    waiting: list[tuple[str, list[str]]] = []
    try:
        for number, record in enumerate(reader, skipped + 1):
            yield from waiting
            waiting = [(f"Row {number}", record)]
            if "".join(record).strip():
                widths.append(len(record))
    except csv.Error as error:
        yield from waiting
        raise refusal(f"Row {number + 1} is not valid CSV: {_cause_of(error)}.") from None
    # Hand-typed files often omit trailing cells, so suspect truncation only if the last row is
    # shorter than every other.
    last_is_short = len(widths) > 1 and widths[-1] < min(widths[:-1])
    if last_is_short and not ends_with_newline and "".join(waiting[0][1]).strip():
        raise refusal(
            f"The file is cut short: row {number} stops after {widths[-1]} of its {widths[0]} "
            "cells. Export it again or, if it is whole, end it with a line break."
        )
    yield from waiting


def _cause_of(error: csv.Error) -> str:
    for sign, cause in _FAULTS.items():
        if sign in str(error):
            return cause
    return _STRAY_QUOTE


def _rows(
    records: Iterator[tuple[str, list[str]]], columns: list[str]
) -> Iterator[tuple[str, dict[str, str]]]:
    """Yields each row's label and its cells by heading. Skips blank rows and repeated headers."""
    for where, record in records:
        if not any(record):
            continue
        # The first cell is compared by itself, which spares most rows the full comparison.
        if _heading(record[0]) == columns[0] and list(map(_heading, record)) == columns:
            continue
        cells = [cell.strip() for cell in record]
        if any(cells[len(columns) :]):
            raise refusal(
                f"{where} has more cells than the header. Put quotes around text with commas."
            )
        row = {
            name or f"column {n}": cell
            for n, (name, cell) in enumerate(zip(columns, cells, strict=False), 1)
            if cell
        }
        if row:
            yield where, row
