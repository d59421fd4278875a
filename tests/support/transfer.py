"""Files to import, and ways of importing them."""

import io
import zipfile
from pathlib import Path

import openpyxl

FILES = Path(__file__).parents[1] / "transfer/files"
EXPORTS = FILES.parent / "exports"
KINDS = ["json", "csv", "ics"]


def bring(account, name):
    return account.imports((FILES / name).read_bytes(), name=name)


def by_title(things):
    return {each["title"]: each for each in things}


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def preview_of(visitor, file, name="Home.csv"):
    return visitor.post("/import", file=(io.BytesIO(file.encode()), name))


def import_by_page(visitor, file, name="Home.csv"):
    return visitor.post(visitor.form(preview_of(visitor, file, name), button="Import").action)
