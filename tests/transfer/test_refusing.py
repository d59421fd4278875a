"""Files that are not whole, or not of a kind that is read."""

import io
import json

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.transfer import EXPORTS, FILES, zipped

pytestmark = on_sqlite

TICKTICK = "List Name,Title,Is Check list,Status,Due Date\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *((blank, "is empty") for blank in ("", " \r\n", "\ufeff", "[]", "{}", zipped())),
        ("title,schedule,due\nBins,weekly,\nRent,every 1", "row 3 stops after 2 of its 3"),
        ("TYPE,CONTENT,DATE\ntask,Bins,\nta", "cut short"),
        ('title,notes\nBins,"Green and', "cut short"),
        ('title,notes\nBins,"The "green" one"\n', "Row 2 is not valid CSV: text follows"),
        ('[{"uuid": "a",\n "status" "pending"}]', "line 2, column 11"),
        ("[" + '{"a":[' * 100_000, "nested too deeply"),
        ("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMM", "cut short"),
        ("BEGIN:VCALENDAR\nloose words\nEND:VCALENDAR\n", "line 2, “loose words”"),
        ("@daily /opt/a\n30 2 * *", "Line 2 is not a job"),
        ("CRON_TZ=Mars\n@daily /opt/a\n", "Line 1: “Mars” is not a time zone"),
        (f"{TICKTICK}Flat,Bins,N,open,\n", "Row 2: its Status"),
        (f"{TICKTICK}Flat,Bins,N,0,3/4/2026\n", "Row 2: its Due Date"),
        ('{"version": 1, "data": {"tasks": [{"task": {"dueDate": "x"}}]}}', "To-do 1: its “dueD"),
        ('{"version": 1, "data": {"tasks": [{"task": {"dueDate": 1773158400}}]}}', "milliseconds"),
        (f"{TICKTICK}Flat,Bins,N,0,\n,,,1,\n", "Row 3 has no Title"),
        (zipped(**{"data.json": "[" + "{}," * 2_000_000}), "2,500,000 values"),
        ("title,notes\nGood,\n,orphan\n", "Row 3 has no title"),
        ("title,notes\nGood,\nA,b,c\n", "Row 3 has more cells"),
        ('title,notes\nGood,\n"Open,\nNext,\n', "Row 3 is not valid CSV"),
        (f"title,list\nGood,Home\n{'x' * 501},\n", "Row 3: The title can be 500"),
        ("TYPE,CONTENT\ntask,Good\nchore,Bad\n", "Row 3: its TYPE"),
        (
            '[{"description":"A","due":"20260309T073000Z"},{"description":"B","due":"soon"}]',
            "Entry 2: its due",
        ),
        ('[{"description": "Good"', "not valid JSON"),
        ("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:Good\nEND:VTODO\n", "cut short"),
        ('{"format": "recurring", "version": 99}', "version 99"),
        (zipped(**{"xl/workbook.xml": "<a/>"}), "workbook is damaged"),
        (zipped(**{"a.csv": "TYPE,CONTENT\n"})[:-30], "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as .xlsx"),
    ],
    ids=lambda each: repr(each[:24]) if isinstance(each, str) else "bytes",
)
def test_the_cause_is_named(ada, content, cause):
    answer = ada.upload(content)
    assert answer.status_code == 422 and cause in answer.json["message"]
    assert ada.todos() == ada.every("/tasks") == ada.every("/lists") == []


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([{"uuid": "1", "description": "A board", "status": "open"}]),
        json.dumps([{"title": "Home", "tasks": [{"title": "Sweep"}]}]),
        json.dumps({"version": 2, "data": {"tasks": [{"title": "Sweep"}]}}),
        "Sweep the stairs\n2 eggs and 3 red onions\n",
        zipped(**{"word/document.xml": "<a/>"}),
    ],
    ids=range(5),
)
def test_any_other_file_is_told_what_is_read(ada, content):
    assert "Recurring reads Todoist, TickTick" in ada.upload(content).json["message"]


@pytest.mark.parametrize("name", ["ticktick.csv", "vikunja.json", "tasks-org.json", "tasks.ics"])
@pytest.mark.parametrize("lacking", [5, 12, 40, 90])
def test_an_export_that_lacks_its_end_is_called_cut_short(ada, name, lacking):
    assert "cut short" in ada.upload((FILES / name).read_bytes()[:-lacking]).json["message"]


@pytest.mark.parametrize(
    "rows", ["A,,\nB,,", "A\nB", "A,,\nB\n", "A,,\nB,,\n ", "A,,\r\nB,,\r\n,"], ids=repr
)
def test_a_whole_file_is_not_taken_for_one_that_is_cut(ada, rows):
    ada.imports(f"title,schedule,due\n{rows}")
    assert sorted(ada.titles()) == ["A", "B"]


@pytest.mark.parametrize(("size", "cause"), [(0, "is empty"), (21 * 2**20, "20 MB at most")])
def test_the_page_names_the_cause_too(visitor, size, cause):
    answer = visitor.post("/import", once="key", file=(io.BytesIO(b"x" * size), "big.csv"))
    assert answer.status_code in (413, 422) and cause in text_of(answer)


@pytest.mark.parametrize("name", ["plain.csv", "vikunja.json", "tasks.ics"])
def test_a_code_block_around_a_file_is_no_part_of_it(ada, name):
    clean = (FILES / name).read_text()
    fenced = ada.imports(f"```text\n{clean}```\n", dry_run=True)
    assert fenced == ada.imports(f"\n{clean}", dry_run=True)


def test_a_fault_in_our_own_export_is_said_in_words(ada):
    export = json.loads((EXPORTS / "version-2.json").read_text())
    export["tasks"][0]["runs"][0]["status"] = "fine"
    said = ada.upload(json.dumps(export)).json["message"]
    assert "Schedule 1 is not valid: see runs 1 status. Must be one of" in said


def test_limits(ada):
    assert "20 MB" in ada.upload(b"x" * (21 * 2**20)).json["message"]
    assert "100 MB" in ada.upload(zipped(**{"a.csv": b"\0" * (101 * 2**20)})).json["message"]
    assert "50,000 items" in ada.upload("title\n" + "a\n" * 50_001).json["message"]
    assert (
        "50,000 items" in ada.upload("BEGIN:VCALENDAR\n" + "BEGIN:VTODO\n" * 50_001).json["message"]
    )
    assert (
        "Row 2002: An account can have 2,000"
        in ada.upload("title,schedule\n" + "a,@daily\n" * 2001).json["message"]
    )


@pytest.mark.parametrize(
    "content",
    [
        "TYPE,PRIORITY\ntask,1\n",
        "TYPE,DESCRIPTION,PRIORITY,INDENT\nsection,,,\ntask,,1,1\ntask,Glass,4,1\n",
        "PRIORITY;TYPE;TEXT\n1;task;Bins\n",
    ],
)
def test_a_todoist_file_with_no_content_column_is_refused(ada, content):
    assert "no CONTENT column" in ada.upload(content).json["message"]


def test_a_sheet_can_have_a_type_above_or_beside_its_titles(ada):
    ada.imports("Type,Chores\nTask,Notes\nBins,Glass\n")
    ada.imports("Type,Title\ntask,Rent\n")
    assert sorted(ada.titles()) == ["Bins", "Rent"]
