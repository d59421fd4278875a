"""TickTick, Tasks.org and Vikunja."""

import json

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.transfer import FILES, bring, by_title, zipped

pytestmark = on_sqlite


@pytest.fixture
def ada(site):
    return site.account(zone="America/New_York")


def times(report):
    return {task["title"]: [each[:16] for each in task["times"]] for task in report["tasks"]}


def lists(account):
    return sorted(each["name"] for each in account.every("/lists"))


def steps(todo):
    return [(each["text"], each["done"]) for each in todo["checklist"]]


def test_ticktick(ada):
    report = bring(ada, "ticktick.csv")
    assert report["format"] == "TickTick"
    assert times(report) == {
        "Read the meter": ["2026-03-31T00:00", "2026-04-30T00:00", "2026-05-31T00:00"],
        # At 9 in Berlin, whose clocks change later than New York's.
        "Call Zoë": ["2026-03-05T03:00", "2026-03-19T04:00", "2026-04-02T03:00"],
    }
    todos = by_title(ada.todos())
    assert {title: (todo["due"], todo["notes"]) for title, todo in todos.items()} == {
        "Pack for the café trip": ("2026-04-12", "Travel light\n\nStarts: 2026-04-10"),
        "Book the train": ("2026-04-01T09:30", "Part of: Pack for the café trip"),
        "Mooncakes": ("2026-09-25", "Repeats: LUNAR:FREQ=YEARLY;BYMONTH=8;BYMONTHDAY=15"),
    }
    pack = todos["Pack for the café trip"]
    assert pack["flagged"] and steps(pack) == [("Towel", False), ("Tickets", True)]
    [done] = ada.todos("done")
    assert (done["due"], done["closed_at"]) == ("2026-02-28", "2026-02-28T10:00:00+00:00")
    assert lists(ada) == ["Life / Flat", "Work"]
    assert {
        "Subtasks arrive as to-dos of their own.",
        "To-dos marked “Won’t do” are left out.",
    } <= {*report["remarks"]}


def test_a_later_ticktick_backup_numbers_its_rows_afresh(ada):
    header = "List Name,Title,Is Check list,Created Time,taskId\n"
    old, new = "Flat,Old,N,2026-01-05T09:00:00+0000", "Flat,New,N,2026-02-05T09:00:00+0000"
    ada.imports(f"{header}{old},1\n")
    ada.imports(f"{header}{new},1\n{old},2\n")
    assert sorted(ada.titles()) == ["New", "Old"]


@pytest.mark.parametrize(
    ("rule", "first", "early"),
    [("FREQ=MONTHLY", "2026-04-01", 3), ("FREQ=MONTHLY;BYMONTHDAY=29", "2026-03-29", 0)],
)
def test_a_ticktick_repeat_that_lasts_for_days(ada, rule, first, early):
    report = ada.imports(
        "List Name,Title,Is Check list,Start Date,Due Date,Is All Day,Repeat\n"
        f"Flat,Close,N,2026-03-29T04:00:00+0000,2026-04-02T04:00:00+0000,true,{rule}\n"
    )
    assert times(report)["Close"][0][:10] == first
    [task] = ada.every("/tasks")
    assert (task["days_early"], task["due_within"]) == (early, None if early else "3 days")


def test_tasks_org(site, ada):
    report = bring(ada, "tasks-org.json")
    assert report["format"] == "Tasks.org" and lists(ada) == ["Flat"]
    assert times(report)["Pay the rent"][:2] == ["2026-04-01T00:00", "2026-05-01T00:00"]
    assert times(report)["Descale"][0] == "2026-03-20T09:30"
    tasks = by_title(ada.every("/tasks"))
    assert tasks["Pay the rent"]["days_early"] == 3
    assert tasks["Descale"]["schedule"].startswith("6 weeks after done")
    [sign], [ladder] = ada.todos(), ada.todos("done")
    assert (sign["due"], sign["flagged"]) == ("2026-03-10T12:00", True)
    assert sign["notes"] == "Two screws\n\nNeeds a ladder"
    assert sign["tags"] == ["outside"]
    assert ladder["notes"] == "Part of: Fix the café sign"


@pytest.mark.parametrize(
    ("repeat", "days", "after_done"),
    [
        ({"recurrence": "RRULE:FREQ=DAILY;INTERVAL=3;FROM=COMPLETION"}, ["03-10"], True),
        ({"recurrence": "FREQ=WEEKLY;BYDAY=TU,FR", "repeatFrom": 1}, ["03-10"], True),
        ({"recurrence": "FREQ=DAILY", "repeatFrom": "1", "priority": 3.0}, ["03-10"], True),
        ({"recurrence": "FREQ=WEEKLY;BYDAY=;COUNT=2"}, ["03-10", "03-17"], False),
        ({"recurrence": "FREQ=DAILY;COUNT=-1;UNTIL=20260312T035959Z"}, ["03-10", "03-11"], False),
        ({"recurrence": "FREQ=DAILY", "repeatUntil": 1773244800000}, ["03-10", "03-11"], False),
        ({"recurrence": "FREQ=MONTHLY;BYDAY=2TU"}, ["03-10", "04-14", "05-12"], False),
    ],
)
def test_the_repeats_of_tasks_org(ada, repeat, days, after_done):
    task = {"title": "Chore", "dueDate": 1773158400000, **repeat}
    report = ada.imports(json.dumps({"version": 1, "data": {"tasks": [{"task": task}]}}))
    assert [each[5:10] for each in times(report)["Chore"]] == days
    assert ("done" in report["tasks"][0]["schedule"]) == after_done


def test_vikunja(ada):
    export = zipped(**{"data.json": (FILES / "vikunja.json").read_bytes(), "VERSION": "v1"})
    report = ada.imports(export)
    assert report["format"] == "Vikunja" and lists(ada) == ["Flat", "Flat / Bills"]
    assert times(report) == {
        "Bins": ["2026-03-05T07:00", "2026-03-19T07:00", "2026-04-02T07:00"],
        "Rent": ["2026-03-31T09:00", "2026-04-30T09:00", "2026-05-31T09:00"],
        "Filter": ["2026-03-20T09:00"],
    }
    [plan], [done] = ada.todos(), ada.todos("done")
    assert (plan["due"], plan["flagged"], done["due"]) == ("2026-03-10T12:00", True, None)
    assert plan["notes"] == "Cakes & tea (https://example.com/tea)\n\nAsk Bo"
    assert plan["tags"] == ["fun"]
    assert steps(plan) == [("Tent", True), ("Chairs", False)]
    assert bring(ada, "vikunja.json")["already_imported"] == 5


def test_an_old_vikunja_export_has_namespaces(ada):
    task = {"title": "Pills", "repeat_after": 8 * 3600, "due_date": "2026-03-05T12:00:00Z"}
    projects = [{"title": "Health", "is_archived": True, "tasks": [task]}]
    [task] = ada.imports(json.dumps([{"title": "Ada", "hex_color": "", "lists": projects}]))[
        "tasks"
    ]
    assert task["schedule"].startswith("every 8 hours") and task["state"] == "paused"
    assert lists(ada) == ["Health"]


@pytest.mark.parametrize(
    ("name", "title", "due"),
    [
        ("ticktick.csv", "Call Zoë", "2026-03-05T03:00"),
        ("tasks-org.json", "Descale", "2026-03-20T09:30"),
        ("vikunja.json", "Bins", "2026-03-05T07:00"),
    ],
)
def test_an_overdue_repeat_brings_its_one_open_todo(site, ada, name, title, due):
    site.at("2026-03-25T12:00Z")
    bring(ada, name)
    assert [todo["due"] for todo in ada.todos() if todo["title"] == title] == [due]
