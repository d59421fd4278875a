"""Reading the sheets of an .xlsx workbook into the same `Table` type as CSV files."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time, timedelta
from typing import Any

from recurring.i18n import _, ngettext
from recurring.invalid import Invalid
from recurring.transfer.formats.archive import Archive
from recurring.transfer.formats.sheets.table import Table, table_of
from recurring.transfer.items import SIZE_LIMIT, Source, refusal

# openpyxl warns about styles and extensions, which we do not read.
warnings.filterwarnings("ignore", module="openpyxl")

_CELL_LIMIT = 2_000_000

Sheets = dict[str, list[tuple[int, list[str]]]]


def is_workbook(archive: Archive) -> bool:
    return "xl/workbook.xml" in archive.names


def tables_in(archive: Archive, source: Source) -> Iterator[tuple[str, Table | None]]:
    """Yields the name and the table of each sheet that is visible and not blank."""
    try:
        reader = _Reader(archive.data)
        sheets = reader.sheets(results=False)
        if reader.formulas:
            sheets.clear()
            sheets = reader.sheets(results=True)
    except Invalid:
        raise
    except Exception:
        # openpyxl raises many different exception types for damaged files.
        raise refusal(_("That workbook is damaged. Save it again, as .xlsx or as CSV.")) from None
    source.remarks.update(
        _("The hidden sheet “{name}” is left out.", name=name) for name in reader.hidden
    )
    if _has_comments_or_links(archive):
        source.remarks[_("Cells’ comments, and the addresses of their links, are not kept.")] = 1
    filled = {name: rows for name, rows in sheets.items() if rows}
    if not (filled or reader.hidden):
        raise refusal(_("That workbook is empty."))
    for name, rows in filled.items():
        sheet = name if len(filled) > 1 else None
        yield name, table_of(rows, source.choices.columns, sheet, source.language)


def _has_comments_or_links(archive: Archive) -> bool:
    names = (name for name in archive.names if name.startswith("xl/worksheets/_rels/"))
    return any(re.search(rb'/(comments|hyperlink)"', archive.read(name)) for name in names)


class _Reader:
    """Reads a workbook's cells as text, and notes its hidden sheets and its formulas."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._cells = 0
        self._characters = 0
        self.hidden: set[str] = set()
        self.formulas: set[tuple[str, int, int]] = set()

    def sheets(self, *, results: bool) -> Sheets:
        """Returns the rows of each visible sheet.

        The library gives either the formulas or, with `results`, their saved values. So a workbook
        that has formulas is read twice.
        """
        # The library is imported here, since it is slow to load and few imports need it.
        import openpyxl

        self._cells = 0
        self._characters = 0
        file = io.BytesIO(self._data)
        sheets = Sheets()
        with closing(
            openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)
        ) as book:
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheets[sheet.title] = list(self._rows(sheet))
                else:
                    self.hidden.add(sheet.title)
        return sheets

    def _rows(self, sheet: Any) -> Iterator[tuple[int, list[str]]]:
        """Yields the number and the texts of each row that is not blank."""
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        for number, row in enumerate(sheet.iter_rows(), 1):
            texts = [_text(cell.value) for cell in row]
            self._cells += len(row) or 1
            self._characters += sum(map(len, texts))
            if self._cells > _CELL_LIMIT or self._characters > SIZE_LIMIT:
                raise refusal(
                    ngettext(
                        "A workbook can have {count} cell and {megabytes} MB of text at most.",
                        "A workbook can have {count} cells and {megabytes} MB of text at most.",
                        _CELL_LIMIT,
                        megabytes=SIZE_LIMIT // 2**20,
                    )
                )
            for column, cell in enumerate(row):
                at = sheet.title, number, column
                if cell.data_type == "f":
                    self.formulas.add(at)
                elif cell.value is None and cell.data_type == "n" and at in self.formulas:
                    raise refusal(
                        _(
                            "Row {number} of “{sheet}” has a formula with no saved result. "
                            "Open the workbook in a spreadsheet program, and save it.",
                            number=number,
                            sheet=sheet.title,
                        )
                    )
            while texts and not texts[-1].strip():
                texts.pop()
            if texts:
                yield number, texts


def _text(value: object) -> str:
    """Returns a cell's value as a CSV file would have it."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case datetime():
            # Times are stored as fractions of a day, and can fall just short of their minute.
            near = value + timedelta(seconds=0.5)
            if near.time() < time(0, 1):
                return f"{near:%Y-%m-%d}"
            return f"{near:%Y-%m-%d %H:%M}"
        case time():
            return f"{value:%H:%M}"
        case float():
            return f"{value:.15g}"
    return str(value)
