import io
import json
import zipfile
from pathlib import Path

import pytest

from tests.support.fixtures import on_sqlite

FILES = Path(__file__).parent / "files"


@pytest.fixture
def ada(site):
    return site.account(zone="America/New_York")


def bring(account, name):
    return account.imports((FILES / name).read_bytes(), name=name)


def schedules(account):
    return {task["title"]: (task["schedule"], task["zone"]) for task in account.every("/tasks")}


def by_title(things):
    return {each["title"]: each for each in things}


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def test_todoist(ada):
    report = bring(ada, "Home.csv")
    assert schedules(ada) == {
        "Mow the lawn": ("every Saturday at 10:00", None),
        "Descale for $$date": ("3 months after done starting 2026-03-02", None),
    }
    mow, todos = ada.every("/tasks")[0], by_title(ada.todos())
    assert mow["checklist"] == ["Empty the box", "Oil the blade"]
    assert mow["notes"] == "Front and back\n\nOil the blade: Use the thin oil"
    petrol = todos["Buy petrol"]
    assert (petrol["due"], petrol["flagged"]) == ("2026-02-20", True)
    assert petrol["notes"] == "Part of: Mow the lawn\n\nFive litres"
    assert todos["Regar"]["notes"] == "Repeats: cada mar" and "Descale for $date" in todos
    assert [(each["where"], each["rule"]) for each in report["unread"]] == [("Row 11", "cada mar")]
    assert [each["name"] for each in ada.every("/lists")] == ["Home", "Home / Crème de la crème"]
    assert "DURATION is not kept." in report["remarks"]


def test_a_todoist_backup_is_a_list_for_each_project(ada):
    project = "TYPE,CONTENT\ntask,Milk\n"
    ada.imports(zipped(**{"Shop [22].csv": project, "Inbox [1].csv": project}))
    assert [each["name"] for each in ada.every("/lists")] == ["Shop"]
    assert [bool(todo["list_id"]) for todo in ada.todos()] == [False, True]


def test_icalendar(ada):
    report = bring(ada, "tasks.ics")
    assert schedules(ada) == {
        "Swim": ("every Tuesday at 07:00 except on 2026-03-10 and 2026-03-17", "Europe/Berlin"),
        "Midnight snack, crème brûlée": ("every month on the last Friday at 00:00", None),
    }
    assert report["tasks"][0]["times"][:2] == [
        "2026-03-03T01:00:00-05:00",
        "2026-03-24T02:00:00-04:00",
    ]
    assert {todo["title"]: todo["due"] for todo in ada.todos()} == {
        "Swim (moved)": "2026-03-11T02:00",
        "Odd": "2026-04-01",
    }
    assert (
        by_title(ada.todos())["Odd"]["notes"] == "Tags: one, two\n\nRepeats: RRULE:FREQ=FORTNIGHTLY"
    )
    assert ada.get("/tasks/1/history")["days"]["2026-02-24"] == "done"


@pytest.mark.parametrize("order", [1, -1], ids=["children first", "series first"])
def test_taskwarrior(ada, order):
    ada.imports(json.dumps(json.loads((FILES / "taskwarrior.json").read_text())[::order]))
    [task] = ada.every("/tasks")
    assert task["next_run_at"] == "2026-03-31T13:00:00+00:00"
    todos = by_title(ada.todos())
    assert (len(todos), todos["Read the meter"]["due"]) == (2, "2026-02-28T09:00")
    waiting = todos["Café order"]
    assert (waiting["shows_on"], waiting["notes"]) == ("2026-03-10", "Two bags\n\nTags: out")
    assert ada.titles("done") == ["Read the meter"]


@pytest.mark.parametrize("name", sorted(file.name for file in FILES.iterdir()))
def test_a_preview_changes_nothing_and_the_same_file_again_adds_nothing(site, ada, name):
    preview = ada.imports((FILES / name).read_bytes(), name=name, dry_run=True)
    assert ada.every("/tasks") == ada.todos("all") == ada.every("/lists") == []
    assert bring(ada, name) == preview
    again = bring(ada, name)
    assert (again["tasks"], again["todos"]) == ([], []) and again["already_imported"]


def with_semicolons(text):
    return text.replace(",", ";").replace("4471; by", "4471, by")


@on_sqlite
@pytest.mark.parametrize(
    "save",
    [
        lambda text: with_semicolons(text).encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: with_semicolons(text).replace(";", "\t").encode("utf-16"),
        lambda text: text.replace("title,schedule", " TITLE ,Schedule").encode(),
        lambda text: f"My chores,,,,\n\n{text}".replace("\nBuy", "\n,,,,\n\nBuy").encode(),
        lambda text: f"sep=;\n{with_semicolons(text)}".encode(),
        lambda text: (
            text.replace("2026-03-10", "10/03/2026").replace("2026-04-15", "15/04/2026").encode()
        ),
    ],
    ids=[
        "Excel in Europe",
        "BOM",
        "old Mac",
        "Unicode text",
        "case",
        "caption",
        "sep",
        "day first",
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(ada, save):
    clean = (FILES / "plain.csv").read_text()
    expected = ada.imports(clean.encode(), dry_run=True)
    assert [task["schedule"] for task in expected["tasks"]][2].endswith("starting 2026-03-10")
    assert ada.imports(save(clean)) == expected


@on_sqlite
def test_an_ambiguous_date_is_reported_and_not_guessed(ada):
    report = ada.imports("title,schedule,due\nA,,3/4/2026\nB,every 2 weeks,3/4/2026\n")
    assert report["tasks"] == []
    assert ["could be 3 April or 4 March" in each["cause"] for each in report["unread"]] == [
        True
    ] * 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "not a Todoist"),
        ("title,notes\nGood,\n,orphan\n", "Row 3 has no title"),
        ("title,notes\nGood,\nA,b,c\n", "Row 3 has more cells"),
        ('title,notes\nGood,\n"Open,\nNext,\n', "Row 3 is not valid CSV"),
        (f"title,list\nGood,Home\n{'x' * 501},\n", "Row 3: The title can be 500"),
        ("TYPE,CONTENT\ntask,Good\nchore,Bad\n", "Row 3: its TYPE"),
        ('[{"description": "Good"}, {"description": "Bad", "due": "soon"}]', "Entry 2: its due"),
        ('[{"description": "Good"', "not valid JSON"),
        ("BEGIN:VCALENDAR\nBEGIN:VTODO\nSUMMARY:Good\nEND:VTODO\n", "cut short"),
        ('{"format": "recurring", "version": 2}', "version 2"),
        (zipped(**{"xl/workbook.xml": "<a/>"}), "save it as CSV"),
        (zipped(**{"a.csv": "TYPE,CONTENT\n"})[:-30], "damaged"),
    ],
    ids=range(12),
)
def test_a_bad_file_names_the_cause_and_adds_nothing(ada, content, cause):
    answer = ada.upload(content)
    assert answer.status_code == 422 and cause in answer.json["message"]
    assert ada.todos() == ada.every("/lists") == []


@on_sqlite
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


def test_an_import_of_many_todos_takes_few_statements(site, ada):
    with site.statements() as statements:
        report = ada.imports("title,list\n" + "Same,Home\n" * 3000)
    assert report["todo_counts"] == {"open": 3000} and len(statements) < 30


@on_sqlite
def test_a_todoist_start_with_no_year_is_the_nearest(ada):
    rows = "task,A,every 2 weeks starting Dec 1\ntask,B,every 2 weeks starting Apr 1\n"
    report = ada.imports(f"TYPE,CONTENT,DATE\n{rows}")
    assert [task["times"][0][:10] for task in report["tasks"]] == ["2026-03-09", "2026-04-01"]
    assert "has no year" in report["remarks"][0]


@on_sqlite
def test_rows_that_differ_only_in_their_notes_are_two(ada):
    for notes in ("Birthday", "Insurance"):
        ada.imports(f"title,notes\nCall,{notes}\n")
    assert ada.titles() == ["Call", "Call"]


@on_sqlite
def test_what_people_put_in_spreadsheets(ada):
    report = ada.imports(
        "title,repeat,due,done,closed\n"
        "Excel,Never,25-Mar-26,FALSE,\n"
        "Vague,,TBD,,\n"
        "Both,tomorrow,2026-05-05,,\n"
        "Over,,,TRUE,2026-02-01T23:00:00-08:00\n"
        "Rent,monthly,2026-03-01,,\n"
    )
    assert [(todo["due"], todo["notes"]) for todo in ada.todos()] == [
        ("2026-03-25", ""),
        (None, "Due: TBD"),
        ("2026-03-03", "Due: 2026-05-05"),
    ]
    assert ada.todos("done")[0]["closed_at"] == "2026-02-02T07:00:00+00:00"
    assert report["remarks"] == ["“Rent” was due on 2026-03-01, and no to-do is made for the past."]


@on_sqlite
def test_taskwarrior_occurrences_to_come_keep_what_was_done_to_them(ada):
    series = {"uuid": "s", "description": "Pay", "recur": "daily", "due": "20260303T140000Z"}
    child = series | {"parent": "s", "status": "pending"}
    entries = [
        series | {"status": "recurring"},
        child | {"uuid": "a", "annotations": [{"description": "New account"}]},
        child | {"uuid": "b", "due": "20260304T140000Z", "status": "deleted"},
    ]
    [task] = ada.imports(json.dumps(entries))["tasks"]
    assert task["times"][0].startswith("2026-03-05")
    assert [todo["notes"] for todo in ada.todos()] == ["New account"]


@on_sqlite
@pytest.mark.parametrize(
    ("row", "encoding"),
    [
        ("Café für Müller;£5 – ok", "cp1252"),
        ("Zapłać;rachunek", "cp1250"),
        ("Купить;хлеб", "cp1251"),
    ],
)
def test_windows_encodings(ada, row, encoding):
    ada.imports(f"Title;Notes\n{row}\n".encode(encoding))
    assert [f"{todo['title']};{todo['notes']}" for todo in ada.todos()] == [row]
