import csv
import io
from datetime import date, datetime

import openpyxl
import pytest

from tests.support.fixtures import on_sqlite
from tests.support.transfer import FILES, workbook

pytestmark = on_sqlite


@pytest.mark.parametrize("name", ["plain.csv", "Home.csv", "ticktick.csv"])
def test_a_sheet_reads_as_its_csv_does(ada, name):
    text = (FILES / name).read_text(encoding="utf-8-sig")
    rows = csv.reader(io.StringIO(text, newline=""))
    saved, clean = (ada.imports(each, dry_run=True) for each in (workbook(A=rows, B=[]), text))
    for report in (saved, clean):
        report["unread"] = [each["rule"] for each in report["unread"]]
    assert saved == clean


def test_cells_keep_their_kinds(ada):
    rows = [
        ["Things to do"],
        [],
        [None, "Task", "Due\ndate", "Done", "Cost"],
        [None, "Day", date(2026, 4, 3), False, 0.1 + 0.2],
        [None, 1099, datetime(2026, 4, 3, 9, 29, 59, 999000), None, None, "aside"],
        [None, "Over", None, True],
    ]
    ada.imports(workbook(Sheet=rows))
    assert {todo["title"]: (todo["due"], todo["notes"]) for todo in ada.todos()} == {
        "Day": ("2026-04-03", "Cost: 0.3"),
        "1099": ("2026-04-03T09:30", "Column 6: aside"),
    }
    assert ada.titles("done") == ["Over"] and ada.every("/lists") == []


def test_several_sheets_are_lists_and_those_left_out_are_named(ada):
    one = [["Title"], ["Sweep"]]
    report = ada.imports(workbook(Flat=one, Sums=[["Total"], [4]], Shed=one, Hidden=one))
    assert sorted(each["name"] for each in ada.every("/lists")) == ["Flat", "Shed"]
    assert ["“Hidden”" in report["remarks"][0], "“Sums”" in report["remarks"][1]] == [True, True]


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        ({"A": []}, "empty"),
        ({"A": [["Cost"], [4]]}, "column that holds the titles"),
        ({"A": [["Title", "Due"], ["Rent", "=TODAY()"]]}, "Row 2 of “A” has a formula"),
        ({"A": [["Title"], ["a"]], "B": [["Title", "Notes"], [None, "b"]]}, "Row 2 of “B” has no"),
        ({"A": [["Title"], *[["x" * 30_000]] * 800]}, "20 MB of text"),
    ],
)
def test_a_bad_workbook_names_the_cause(ada, sheets, cause):
    assert cause in ada.upload(workbook(**sheets)).json["message"] and ada.todos() == []


def test_a_link_that_is_not_kept_is_named(ada):
    book, file = openpyxl.load_workbook(io.BytesIO(workbook(A=[["Title"], ["Pay"]]))), io.BytesIO()
    book["A"]["A2"].hyperlink = "https://example.com/"
    book.save(file)
    assert "links, are not kept" in ada.imports(file.getvalue())["remarks"][0]
