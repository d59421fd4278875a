import json

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.transfer import FILES, bring, by_title, zipped


@pytest.fixture
def ada(site):
    return site.account(zone="America/New_York")


def schedules(account):
    return {task["title"]: (task["schedule"], task["zone"]) for task in account.every("/tasks")}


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
    assert todos["Regar"]["notes"] == "Repeats: ogni mar" and "Descale for $date" in todos
    assert [(each["where"], each["rule"]) for each in report["unread"]] == [("Row 11", "ogni mar")]
    assert [each["name"] for each in ada.every("/lists")] == ["Home"]
    assert ["Crème de la crème"] in [each["tags"] for each in ada.todos() + ada.every("/tasks")]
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
        "Midnight snack, crème brûlée": "2026-01-01T00:00",
    }
    odd = by_title(ada.todos())["Odd"]
    assert (odd["tags"], odd["notes"]) == (["one", "two"], "Repeats: RRULE:FREQ=FORTNIGHTLY")
    assert ada.get("/tasks/1/history")["days"]["2026-02-24"] == "done"


@on_sqlite
@pytest.mark.parametrize("ending", ["\r", "\r\n", "  \n"])
def test_icalendar_reads_the_same_however_its_lines_end(ada, ending):
    clean = (FILES / "tasks.ics").read_text()
    assert ada.imports(clean.replace("\n", ending), dry_run=True) == ada.imports(clean)


@pytest.mark.parametrize("order", [1, -1], ids=["children first", "series first"])
def test_taskwarrior(ada, order):
    ada.imports(json.dumps(json.loads((FILES / "taskwarrior.json").read_text())[::order]))
    [task] = ada.every("/tasks")
    assert task["next_run_at"] == "2026-03-31T13:00:00+00:00"
    todos = by_title(ada.todos())
    assert (len(todos), todos["Read the meter"]["due"]) == (2, "2026-02-28T09:00")
    waiting = todos["Café order"]
    assert (waiting["shows_on"], waiting["notes"]) == ("2026-03-10", "Two bags")
    assert waiting["tags"] == ["out"]
    assert ada.titles("done") == ["Read the meter"]


@pytest.mark.parametrize("name", sorted(file.name for file in FILES.iterdir()))
def test_a_preview_changes_nothing_and_the_same_file_again_adds_nothing(site, ada, name):
    preview = ada.imports((FILES / name).read_bytes(), name=name, dry_run=True)
    assert ada.every("/tasks") == ada.todos("all") == ada.every("/lists") == []
    assert bring(ada, name) | {"crontab": [], "pings": []} == preview
    again = bring(ada, name)
    assert (again["tasks"], again["todos"]) == ([], []) and again["already_imported"]


def test_an_import_of_many_todos_takes_few_statements(site, ada):
    with site.statements() as statements:
        report = ada.imports("title,list\n" + "Same,Home\n" * 3000)
    assert report["todo_counts"] == {"open": 3000} and len(statements) < 55


@on_sqlite
def test_a_todoist_start_with_no_year_is_the_nearest(ada):
    rows = "task,A,every 2 weeks starting Dec 1\ntask,B,every 2 weeks starting Apr 1\n"
    report = ada.imports(f"TYPE,CONTENT,DATE\n{rows}")
    assert [task["times"][0][:10] for task in report["tasks"]] == ["2026-03-09", "2026-04-01"]
    assert "has no year" in report["remarks"][0]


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
