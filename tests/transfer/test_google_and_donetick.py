"""Google Takeout's tasks, and Donetick's chores. Today is Monday 2 March 2026, in New York."""

import json

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.transfer import FILES, bring, by_title, zipped

pytestmark = on_sqlite

TAKEOUT = (FILES / "google-tasks.json").read_text()


@pytest.fixture
def ada(site):
    return site.account(zone="America/New_York")


def test_google_tasks(ada):
    report = bring(ada, "google-tasks.json")
    assert {todo["title"]: (todo["due"], todo["notes"]) for todo in ada.todos()} == {
        "Paint the shed": ("2026-03-09", "Green"),
        "Water the herbs": ("2026-02-27", "Not the sage"),
    }
    done = by_title(ada.todos("done"))
    assert done["Buy brushes"]["notes"] == "Part of: Paint the shed"
    [task] = ada.every("/tasks")
    assert task["schedule"] == "every Tuesday and Friday"
    assert done["Water the herbs"]["task_id"] == task["id"] and report["format"] == "Google Tasks"
    packed = zipped(**{"Takeout/Aufgaben/Aufgaben.json": TAKEOUT, "Takeout/index.html": "<p>"})
    assert ada.imports(packed)["already_imported"] == 4


@pytest.mark.parametrize("zone", ["Pacific/Honolulu", "Pacific/Auckland"])
def test_no_zone_moves_a_google_date(site, zone):
    rewritten = TAKEOUT.replace("2026-03-09T00:00:00.000Z", "2026-03-08T20:00:00-04:00")
    account = site.account(zone=zone)
    report = account.imports(TAKEOUT, dry_run=True)
    assert account.imports(rewritten, dry_run=True) == report
    assert {"2026-03-09", "2026-02-27"} <= {todo["due"] for todo in report["todos"]}


def test_google_recurrences(ada):
    def recurrence(id, interval, **more):
        schedule = {"first_instance_date": "2026-02-05T00:00:00Z", "interval": interval, **more}
        return {"id": id, "title": id, "schedule": schedule}

    recurrences = [
        recurrence("Ticked today", {"daily": {}}),
        recurrence("Rent", {"monthly": {"day_of_month": 5}, "interval_multiplier": 2}),
        recurrence("Short", {"weekly": {}}, end_condition={"instance_number_limit": 5}),
        recurrence("Over", {"daily": {}}, end_condition={"date_boundary": "2026-02-20T00:00:00Z"}),
        recurrence("Odd", {"monthly": {"phase_of_moon": 2}}),
    ]
    ticked = {"id": "a", "title": "Ticked today", "status": "completed"}
    ticked |= {"task_recurrence_id": "Ticked today", "due": "2026-03-02T00:00:00Z"}
    lists = [{"title": "Home", "recurrences": recurrences, "items": [ticked]}]
    report = ada.imports(json.dumps({"kind": "tasks#taskLists", "items": lists}))
    assert {task["title"]: [each[5:10] for each in task["times"]] for task in report["tasks"]} == {
        "Ticked today": ["03-03", "03-04", "03-05"],
        "Rent": ["04-05", "06-05", "08-05"],
        "Short": ["03-05"],
    }
    assert [each["title"] for each in report["unread"]] == ada.titles() == ["Odd"]


def test_donetick(site, ada):
    bring(ada, "donetick.json")
    tasks = by_title(ada.every("/tasks"))
    mop = tasks["Mop the hall"]
    assert mop["schedule"] == "10 days after done at 18:00 starting 2026-03-05"
    assert (mop["notes"], mop["tags"], mop["flagged"]) == ("Warm water", ["floors"], True)
    assert (mop["checklist"], mop["remind_before"]) == (["Sweep", "Rinse"], [120])
    members = {each["id"]: each["name"] for each in ada.every(f"/lists/{mop['list_id']}/members")}
    assert [members[id] for id in mop["turns"]] == ["Leo", "Mia"]
    assert tasks["Test the alarm"]["state"] == "paused" and ada.titles("done") == ["Fix the gate"]
    assert [each["points"] for each in ada.every("/tasks") if each["points"]] == [5]
    assert bring(ada, "donetick.json")["already_imported"] == 3


def test_a_donetick_chore_can_follow_the_list_with_its_subtasks(ada):
    chore = {"id": 7, "name": "Pack", "frequencyType": "once"}
    alone = {"res": chore | {"subTasks": [{"name": "Tent"}]}}
    ada.imports(json.dumps([chore]) + json.dumps(alone))
    assert [[each["text"] for each in todo["checklist"]] for todo in ada.todos()] == [["Tent"]]


def test_each_of_doneticks_frequencies(ada):
    first = {"weekPattern": "week_of_month", "occurrences": [1, -1], "days": ["friday"]}
    quarter = {"weekPattern": "week_of_quarter", "occurrences": [2], "days": ["friday"]}
    cases = [
        ("daily", 1, None, ["03-06", "03-07"]),
        ("weekly", 1, None, ["03-06", "03-13"]),
        ("yearly", 1, None, ["03-06", "03-06"]),
        ("interval", 2, '{"unit": "weeks"}', ["03-06", "03-20"]),
        ("days_of_the_week", 1, {"days": ["friday", "sunday"]}, ["03-06", "03-08"]),
        ("days_of_the_week", 1, first, ["03-06", "03-27"]),
        ("days_of_the_week", 1, quarter, ["04-10", "07-10"]),
        ("day_of_the_month", 31, {"months": ["april", "may"]}, ["04-30", "05-31"]),
        ("adaptive", 1, None, None),
        ("trigger", 1, None, None),
    ]
    chores = [
        {"name": kind, "frequencyType": kind, "frequency": number, "frequencyMetadata": details}
        | {"nextDueDate": "2026-03-07T04:59:00Z", "assignedTo": 4, "createdBy": 3}
        for kind, number, details, _ in cases
    ]
    report = ada.imports(json.dumps({"res": chores}), dry_run=True)
    found = [[each[5:10] for each in task["times"][:2]] for task in report["tasks"]]
    assert found == [days for *_, days in cases if days]
    assert [each["title"] for each in report["unread"]] == ["adaptive", "trigger"]
    assert "no login: Person 4" in str(report["remarks"])
