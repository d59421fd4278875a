"""A taken occurrence moves whole: its record, its to-do and its turn."""

import re

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


@pytest.fixture
def home(ada):
    return Home(ada, names=["Mia", "Leo"])


@pytest.mark.parametrize("times", ["1pm and 6pm", "6am and 7am", "9am and 12pm"])
def test_its_turn_stays_in_order_through_new_times(site, ada, home, times):
    site.at("2026-03-02T23:50Z")
    task = home.task("Walk", "every day at 8am and 12pm", turns="Mia Leo")
    ada.post(f"{task}/take", scheduled_for="2026-03-03T12:00Z")
    ada.patch(task, schedule=f"every day at {times}", missed="all")
    site.tick("2026-03-04T19:00Z")
    assert home.made() == "Mia Leo Mia Leo"
    assert site.sql("SELECT count(*) FROM runs WHERE owes_turn") == [(0,)]


@on_sqlite
def test_a_turn_is_still_owed_after_a_long_pause(site, ada, home):
    task = home.task("Walk", "every day at 8am", turns="Mia Leo")
    ada.post(f"{task}/take", scheduled_for="2026-03-03T08:00Z")
    ada.post(f"{task}/pause")
    site.upkeep("2026-07-01T12:00Z")
    ada.post(f"{task}/resume")
    site.tick("2026-07-02T08:00Z")
    assert home.made() == "Mia Leo"


@on_sqlite
def test_undo_of_what_used_the_turn_makes_it_owed_again(site, ada, home, visitor):
    task = home.task("Walk", "every day", turns="Mia Leo")
    ada.post(f"{task}/take", scheduled_for="2026-03-03T00:00Z")
    ada.post(f"{task}/pause")
    site.at("2026-03-04T12:00Z")
    assert "Undone." in text_of(visitor.undo(visitor.post(f"{task}/resume")))
    ada.post(f"{task}/resume")
    assert home.made() == "Mia Leo Mia"


@on_sqlite
@pytest.mark.parametrize(
    "change",
    [
        {"schedule": "every friday at 9am"},
        {"schedule": "every thursday at 9am"},
        {"zone": "Asia/Tokyo"},
        {"due_within": "2 days", "days_early": 1, "flagged": True},
    ],
)
def test_an_unskip_leaves_nothing_behind_whatever_was_changed(ada, home, change):
    task = home.task("Bins", "every friday at 8am", turns="Mia Leo")
    ada.post(f"{task}/skip")
    ada.patch(task, **change)
    ada.post(f"{task}/unskip")
    assert ada.todos("all") == []
    assert ada.expected()[0]["assignee_id"] == home.members["Mia"]


@pytest.mark.parametrize(
    ("change", "due", "shows_on"),
    [
        ({"schedule": "every friday at 9am", "due_within": "3 days"}, "09T09:00", "06"),
        ({"due_within": "3 days"}, "09T08:00", "06"),
        ({"due_within": None, "days_early": 2}, "06T08:00", "04"),
    ],
)
def test_its_todo_gets_the_dates_that_the_task_would_now_give(ada, change, due, shows_on):
    task = ada.task("Report", "every friday at 8am", due_within="1 day")
    ada.post(f"{task}/take", scheduled_for="2026-03-06T08:00Z")
    ada.patch(task, **change)
    [todo] = ada.todos()
    assert (todo["due"], todo["shows_on"]) == (f"2026-03-{due}", f"2026-03-{shows_on}")


@on_sqlite
def test_undo_puts_those_dates_back_and_one_that_was_moved_by_hand_stays(ada, visitor):
    task = ada.task("Report", "every friday at 8am", due_within="1 day")
    for day in ("06", "13"):
        todo = ada.post(f"{task}/take", scheduled_for=f"2026-03-{day}T08:00Z")
    ada.patch(f"/todos/{todo['id']}", due="2026-03-20")
    form = visitor.form(f"{task}/edit", action=f"{task}/edit")
    saved = form.send(kind="text", schedule="every friday at 9am", due_within="3 days")
    assert [each["due"] for each in ada.todos()] == ["2026-03-09T09:00", "2026-03-20"]
    visitor.undo(saved)
    assert [each["due"] for each in ada.todos()] == ["2026-03-07T08:00", "2026-03-20"]


@on_sqlite
@pytest.mark.parametrize("kind", ["json", "csv", "ics"])
def test_an_import_moves_it_as_travel_and_new_holidays_would(site, ada, kind):
    site.at("2027-05-10T12:00Z")
    task = ada.task("Pay", "every last workday at 9am")
    ada.post(f"{task}/take", scheduled_for="2027-05-31T09:00Z")
    bob = site.account("bob", zone="America/New_York")
    bob.patch("/me", holidays="US"), bob.todo("Milk", state="done")
    bob.imports(ada.export(kind))
    ada.patch("/me", zone="America/New_York", holidays="US")
    site.tick("2027-06-01T12:00Z")
    [mine], [theirs] = ada.todos(), bob.todos()
    assert mine["due"] == theirs["due"] == "2027-05-28T09:00"
    assert mine["scheduled_for"] == theirs["scheduled_for"]


@on_sqlite
def test_the_feed_knows_an_occurrence_by_its_key_through_travel_taking_and_moving(site, ada):
    task = ada.task("Pills", "every day at 8pm for 3 times")
    path = "/feed/" + ada.post("/feed")["url"].rpartition("/")[2]

    def uids():
        return sorted(re.findall(r"UID:(\S+)", site.app.test_client().get(path).text))

    before = uids()
    ada.patch("/me", zone="Europe/Berlin")
    assert uids() == before and len(before) == 3
    ada.post(f"{task}/take", scheduled_for="2026-03-03T19:00Z")
    assert uids() == before
    ada.patch(task, schedule="every day at 9pm for 3 times")
    ada.patch(task, schedule="every day at 8pm and 9pm for 6 times")
    assert before[1] in uids() and len(set(uids())) == len(uids()) == 6


@on_sqlite
def test_one_that_came_further_east_does_not_come_again_at_a_new_time(site):
    ada = site.account(zone="Pacific/Auckland")
    task = ada.task("Rent $month", "every 1st at 9am", essential=True)
    site.tick("2026-03-31T21:00Z")
    ada.patch("/me", zone="America/New_York")
    ada.patch(task, schedule="every 1st at 11pm")
    site.tick("2026-04-03T12:00Z")
    assert [(each["title"], each["due"]) for each in ada.todos()] == [
        ("Rent April", "2026-04-01T23:00")
    ]
