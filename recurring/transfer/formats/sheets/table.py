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
    """In lower case, with single spaces."""
    rows: Iterator[tuple[str, dict[str, str]]]
    """Where each is, and its cells that are not empty."""


def table_in(content: bytes, one_of: Collection[str]) -> Table | None:
    """The table under the first line that has one of these headings, or the widest such line."""
    if max(content.count(b"\n"), content.count(b"\r")) > _LINE_LIMIT:
        raise refusal(f"A file can have {_LINE_LIMIT:,} lines at most.")
    lines = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="")
    top = list(islice(lines, _HEADER_WITHIN))
    cut = (re.split(f"[{_DELIMITERS}]", line[:5000]) for line in top)
    if (number := _header_among(cut, one_of)) is None:
        return None
    header = top[number][:5000]
    try:
        has_columns = any(mark in header for mark in _DELIMITERS)
        delimiter = (
            csv.Sniffer().sniff(header.strip("\r\n"), _DELIMITERS).delimiter if has_columns else ","
        )
    except csv.Error:
        raise refusal(f"Row {number + 1}: cannot tell what separates the columns.") from None
    from_header = chain(top[number:], lines)
    reader = csv.reader(from_header, delimiter=delimiter, skipinitialspace=True, strict=True)
    return _table(_records(reader, number, is_ended=content.endswith((b"\n", b"\r"))))


def table_of(
    rows: Sequence[tuple[int, list[str]]], one_of: Collection[str], of: str
) -> Table | None:
    """The same, from numbered rows of cells. `of` follows a row's number in what is said of it."""
    if (at := _header_among((cells for _, cells in rows[:_HEADER_WITHIN]), one_of)) is None:
        return None
    (number, header), *below = rows[at:]
    # Here a cell to the right of the headings is no sign of a stray comma.
    header = header + [""] * (max(len(cells) for _, cells in rows[at:]) - len(header))
    return _table((f"Row {n}{of}", cells) for n, cells in [(number, header), *below])


def _header_among(rows: Iterable[list[str]], one_of: Collection[str]) -> int | None:
    """Returns the index of the header: the first row with one of the headings `one_of`."""
    top = list(rows)
    headings = [set(map(_heading, row)) - {""} for row in top]
    candidates = [index for index, each in enumerate(headings) if each & set(one_of)]
    if not candidates:
        return None
    first = candidates[0]
    # In Todoist's TYPE column, "task" is a value, though it is also a heading for titles.
    for index in range(first):
        for above, cell in zip(top[index], top[first], strict=False):
            if _heading(above) == "type" and cell.strip('" \r\n') == "task":
                return index
    # A caption of one word, such as "Task", is not the header if a wider one follows it at once.
    if len(headings[first]) == 1 and len(candidates) > 1:
        second = candidates[1]
        if len(headings[second]) > 1 and not any(headings[first + 1 : second]):
            return second
    return first


def _table(records: Iterator[tuple[str, list[str]]]) -> Table:
    where, header = next(records)
    columns = [_heading(cell) for cell in header]
    named = [column for column in columns if column]
    if len(set(named)) < len(named):
        raise refusal(f"{where}: two columns have the same heading.")
    return Table(columns, _rows(records, columns))


def _heading(cell: str) -> str:
    return " ".join(cell.replace("_", " ").strip().strip('"\ufeff').lower().split())


def _records(
    reader: Iterator[list[str]], skipped: int, is_ended: bool
) -> Iterator[tuple[str, list[str]]]:
    number, widths = skipped, list[int]()
    # A row is held back until the next is read, so that one that is cut off is called that.
    held: list[tuple[str, list[str]]] = []
    try:
        for number, record in enumerate(reader, skipped + 1):
            yield from held
            held = [(f"Row {number}", record)]
            widths += [len(record)] if "".join(record).strip() else []
    except csv.Error as error:
        yield from held
        cause = next((said for sign, said in _FAULTS.items() if sign in str(error)), _STRAY_QUOTE)
        raise refusal(f"Row {number + 1} is not valid CSV: {cause}.") from None
    # People who type a file leave off empty cells too, but seldom in its last row alone.
    is_short = len(widths) > 1 and widths[-1] < min(widths[:-1])
    if is_short and not is_ended and "".join(held[0][1]).strip():
        raise refusal(
            f"The file is cut short: row {number} stops after {widths[-1]} of its {widths[0]} "
            "cells. Export it again or, if it is whole, end it with a line break."
        )
    yield from held


def _rows(
    records: Iterator[tuple[str, list[str]]], columns: list[str]
) -> Iterator[tuple[str, dict[str, str]]]:
    for where, record in records:
        if not any(record) or (
            _heading(record[0]) == columns[0] and list(map(_heading, record)) == columns
        ):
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
