"""Reading CSV as people save it: any delimiter, any case, and other rows above the header."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from recurring.transfer.items import refusal

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50
_LINE_LIMIT = 2_000_000


class Table(NamedTuple):
    columns: list[str]
    """In lower case, with single spaces."""
    rows: Iterator[tuple[str, dict[str, str]]]
    """Where each is, and its cells that are not empty."""


def table_in(text: str, one_of: Collection[str]) -> Table | None:
    """The table under the first line that has one of these headings, or the widest such line."""
    if max(text.count("\n"), text.count("\r")) > _LINE_LIMIT:
        raise refusal(f"A file can have {_LINE_LIMIT:,} lines at most.")
    lines = io.StringIO(text, newline="")
    top = list(islice(lines, _HEADER_WITHIN))
    cells = [
        {_heading(cell) for cell in re.split(f"[{_DELIMITERS}]", line[:5000])} - {""}
        for line in top
    ]
    found = [number for number, each in enumerate(cells) if each & set(one_of)]
    if not found:
        return None
    # A caption of one word, such as "Task", is not the header if a wider one follows it at once.
    number = found[0]
    if len(cells[number]) == 1 and len(found) > 1 and not any(cells[number + 1 : found[1]]):
        number = found[1] if len(cells[found[1]]) > 1 else number
    header = top[number][:5000]
    try:
        has_columns = any(mark in header for mark in _DELIMITERS)
        delimiter = (
            csv.Sniffer().sniff(header.strip("\r\n"), _DELIMITERS).delimiter if has_columns else ","
        )
    except csv.Error:
        raise refusal(f"Row {number + 1}: cannot tell what separates the columns.") from None
    lines.seek(sum(map(len, top[:number])))
    records = _records(
        csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), number
    )
    columns = [_heading(cell) for cell in next(records)[1]]
    named = [column for column in columns if column]
    if len(set(named)) < len(named):
        raise refusal(f"Row {number + 1}: two columns have the same heading.")
    return Table(columns, _rows(records, columns))


def _heading(cell: str) -> str:
    return " ".join(cell.replace("_", " ").strip().strip('"\ufeff').lower().split())


def _records(reader: Iterator[list[str]], skipped: int) -> Iterator[tuple[int, list[str]]]:
    number = skipped
    try:
        for number, record in enumerate(reader, skipped + 1):
            yield number, record
    except csv.Error as error:
        raise refusal(f"Row {number + 1} is not valid CSV: {error}. Check its quotes.") from None


def _rows(
    records: Iterator[tuple[int, list[str]]], columns: list[str]
) -> Iterator[tuple[str, dict[str, str]]]:
    for number, record in records:
        if not any(record) or (
            _heading(record[0]) == columns[0] and list(map(_heading, record)) == columns
        ):
            continue
        cells = [cell.strip() for cell in record]
        if any(cells[len(columns) :]):
            raise refusal(
                f"Row {number} has more cells than the header. Put quotes around text with commas."
            )
        row = {
            name or f"column {n}": cell
            for n, (name, cell) in enumerate(zip(columns, cells, strict=False), 1)
            if cell
        }
        if row:
            yield f"Row {number}", row
