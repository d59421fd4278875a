"""An account that comes back from any export has the same future."""

import random
from datetime import timedelta

import icalendar
import pytest

from tests.support.fixtures import on_sqlite
from tests.support.site import START, instant
from tests.support.transfer import KINDS

SCHEDULES = [
    *("every day", "every day at 7pm", "every other tuesday at 7am", "every 5th", "0 9 * * 1,4"),
    *("3 days after done", "2 weeks after done at 9am", "every day for 2 times", "every 30 hours"),
    *("every last weekday", "tomorrow at 9am", "on 20 march", "2 days after done for 3 times"),
    *("3 on 4 off at 7am for 9 times", "every friday in even weeks"),
]


def live_in(site, account, chance):
    home = account.post("/lists", name="Home, garden; a\\b")["id"]
    tasks = [
        account.task(
            f"T{n} $date",
            schedule,
            days_early=chance.choice([0, 0, 2]),
            due_within=chance.choice([None, None, "2 days"]),
            flagged=chance.random() < 0.3,
            if_open=chance.choice(["add", "add", "replace", "wait"]),
            list_id=chance.choice([None, home]),
            checklist=chance.choice([[], ["One", "Two"]]),
            notes=chance.choice(["", "é; " * 40 + "end"]),
        )
        for n, schedule in enumerate(SCHEDULES)
    ]
    for day in range(4):
        site.tick(instant(START) + timedelta(day))
        for todo in account.todos():
            path, luck = f"/todos/{todo['id']}", chance.random()
            if luck < 0.5:
                account.patch(path, state="done") if luck < 0.4 else account.delete(path)
        account.send("POST", f"{chance.choice(tasks)}/skip")
        account.send("POST", f"{chance.choice(tasks)}/pause", until=f"2026-03-{9 + day:02}")


def future(account):
    lists = {each["id"]: each["name"] for each in account.every("/lists")}
    return (
        sorted((each["title"], each["at"][:16]) for each in account.expected()),
        sorted(
            (*(str(t[name]) for name in ("title", "state", "due", "notes", "checklist")), home)
            for t in account.todos("all")
            for home in [lists.get(t["list_id"], "")]
        ),
        [
            [t[name] for name in ("title", "state", "schedule", "notes", "flagged", "due_within")]
            for t in account.every("/tasks")
        ],
    )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("seed", "days_later"),
    [
        pytest.param(1, 0, marks=pytest.mark.thorough),
        pytest.param(2, 0, marks=pytest.mark.thorough),
        (3, 5),
    ],
)
def test_a_round_trip_keeps_the_forecast(site, kind, seed, days_later):
    ada = site.account(zone="America/New_York")
    live_in(site, ada, random.Random(seed))
    file = ada.export(kind).encode()
    assert ada.imports(file)["todo_counts"] == {} and len(ada.every("/tasks")) == len(SCHEDULES)
    site.at(instant(START) + timedelta(3 + days_later, minutes=1))
    bob = site.account("bob", zone="America/New_York")
    assert bob.imports(file)["unread"] == []
    for day in (10, 14, 18):
        assert future(bob) == future(ada)
        site.at(instant(START) + timedelta(day))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Los_Angeles"])
def test_in_another_zone_nothing_doubles_and_skips_hold(site, ada, kind, zone):
    for schedule in ("every day at 7pm", "every day"):
        task = ada.task("$date", schedule, days_early=2)
        ada.post(f"{task}/skip")
    bob = site.account("bob", zone=zone)
    bob.imports(ada.export(kind).encode())
    for day in range(3, 8):
        site.at(f"2026-03-0{day}T12:00Z")
        bob.todos()
    made = [(todo["task_id"], todo["title"]) for todo in bob.todos("all")]
    assert len(made) == len(set(made)) >= 14 and len(bob.todos("skipped")) == 2


@on_sqlite
def test_no_vtodo_is_due_as_it_starts(ada):
    ada.task(schedule="every monday"), ada.task(schedule="every last workday")
    todos = icalendar.Calendar.from_ical(ada.export("ics")).walk("VTODO")
    assert [("DTSTART" in each) + ("DUE" in each) for each in todos] == [1, 1, 1]


@pytest.mark.parametrize("kind", KINDS)
def test_an_export_makes_no_query_for_each_task(site, ada, kind):
    ada.imports("title,schedule\n" + "A,every day\n" * 40)
    with site.statements() as statements:
        ada.export(kind)
    assert len(statements) < 17


@on_sqlite
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("theirs", "ours"), [("IL", None), (None, "IL")])
def test_under_other_holidays_a_skip_holds_and_no_payday_doubles(site, ada, kind, theirs, ours):
    site.at("2026-05-20T12:00Z")
    bob = site.account("bob")
    for account, holidays in ((ada, theirs), (bob, ours)):
        account.patch("/me", holidays=holidays)
        account.todo("Milk")
    ada.post(f"{ada.task('Skipped $month', 'every last workday', essential=True)}/skip")
    ada.task("Paid $month", "every last workday", essential=True)
    bob.imports(ada.export(kind))
    site.tick("2026-06-01T12:00Z")
    assert [title for title in bob.titles() if title != "Milk"] == ["Paid May"]


@on_sqlite
@pytest.mark.parametrize("kind", KINDS)
def test_under_other_holidays_what_was_next_must_be_a_workday(site, ada, kind):
    bob = site.account("bob")
    bob.patch("/me", holidays="IL")
    bob.todo("Milk")
    site.at("2026-03-05T12:00Z")
    ada.task("Post", "every workday at 9am")
    bob.imports(ada.export(kind))
    assert instant(bob.every("/tasks")[0]["next_run_at"]) == instant("2026-03-08T09:00Z")


@on_sqlite
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("deleted", ["never", "before the export", "after the import"])
def test_an_imported_skip_can_be_taken_back(site, ada, kind, deleted):
    def delete_its_todo(account):
        [skipped] = account.todos("all")
        account.delete(f"/todos/{skipped['id']}")

    task = ada.task("$date", "every friday at 7pm")
    unskipped = future(ada)
    ada.post(f"{task}/skip")
    if deleted == "before the export":
        delete_its_todo(ada)
    bob = site.account("bob", zone=ada.get("/me")["zone"])
    bob.imports(ada.export(kind).encode())
    assert future(bob) == future(ada) != unskipped
    if deleted == "after the import":
        delete_its_todo(bob)
    [imported] = bob.every("/tasks")
    bob.post(f"/tasks/{imported['id']}/unskip")
    assert future(bob) == unskipped
