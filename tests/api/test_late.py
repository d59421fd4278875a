"""A program that sends what was done earlier. The clock starts at noon on Monday 2 March."""

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import instant

MONDAY = "2026-03-02T20:00:00Z"


def states(account):
    return sorted((each["due"], each["state"]) for each in account.todos("all"))


def take(account, task, at):
    return account.send("POST", f"{task}/take", scheduled_for=at)


@on_sqlite
def test_a_late_tick_shows_when_it_was_done_and_when_it_arrived(site, ada, bob):
    home = Home(ada, bob)
    home.task("Pills", "every day at 8pm", if_open="replace")
    site.tick("2026-03-02T20:00:01Z")
    todo = ada.only_todo()
    site.tick("2026-03-03T20:00:01Z")
    assert ada.get(todo)["state"] == "missed"

    done = ada.patch(todo, state="done", closed_at="2026-03-02T21:30:00+01:00")
    assert done["state"] == "done" and done["closed_at"].startswith("2026-03-02T20:30")
    entry = ada.every(f"{home.url}/activity")[0]
    assert entry["at"].startswith("2026-03-03T20:00")
    assert entry["said"] == ["marked it done, dated 2 Mar 2026 at 20:30"]

    again = bob.patch(todo, state="done", closed_at="2026-03-02T20:10:00Z")
    assert (again["closed_at"], again["closed_by"]) == (done["closed_at"], "ada")


@on_sqlite
def test_an_after_done_task_counts_from_when_it_was_done(site, ada):
    task = ada.task("Fern", "3 days after done")
    site.at("2026-03-04T12:00Z")
    ada.patch(ada.only_todo(), state="done", closed_at="2026-03-03T09:00:00Z")
    assert ada.get(task)["next_run_at"].startswith("2026-03-06")


@on_sqlite
def test_a_time_in_the_future_is_not_believed_and_a_bad_one_is_refused(ada):
    todo = ada.todo()
    for given in (
        {"closed_at": "2026-03-01T09:00:00Z"},
        {"state": "done", "closed_at": "2026-03-01T09:00"},
        {"state": "done", "closed_at": "1900-03-01T09:00:00Z"},
        {"state": "done", "closed_at": "9999-12-31T23:00:00-05:00"},
    ):
        assert list(ada.send("PATCH", todo, **given).json["errors"]) == ["closed_at"]
    done = ada.patch(todo, state="done", closed_at="2026-04-01T09:00:00Z")
    assert done["closed_at"].startswith("2026-03-02T12:00")


@on_sqlite
def test_a_to_do_can_still_be_sent_back_whole(site, ada):
    todo = ada.todo()
    skipped = ada.patch(todo, **ada.get(todo) | {"state": "skipped"})
    site.at("2026-03-03T12:00Z")
    done = ada.patch(todo, **skipped | {"state": "done"})
    assert done["closed_at"].startswith("2026-03-03")
    assert ada.patch(todo, **done | {"state": "open"})["closed_at"] is None


@pytest.mark.parametrize("meanwhile", ["outage", "pause", "vacation", "new time", "other days"])
def test_an_occurrence_that_made_no_to_do_can_be_taken_once(site, ada, meanwhile):
    task = ada.task("Pills", "every day at 8pm")
    site.at("2026-03-02T13:00Z")
    if meanwhile == "pause":
        ada.post(f"{task}/pause")
    elif meanwhile == "vacation":
        ada.patch("/me", away_until="2026-03-10")
    elif meanwhile == "new time":
        ada.patch(task, schedule="every day at 9pm")
    elif meanwhile == "other days":
        ada.patch(task, schedule="every friday at 8pm")
    site.tick("2026-03-05T21:00:01Z")

    todo = take(ada, task, MONDAY).json
    assert take(ada, task, MONDAY).json == todo
    ada.patch(f"/todos/{todo['id']}", state="done", closed_at=MONDAY)
    hour = 21 if meanwhile == "new time" else 20
    mondays = [each for each in states(ada) if each[0].startswith("2026-03-02")]
    assert mondays == [(f"2026-03-02T{hour}:00", "done")]


@on_sqlite
def test_a_time_that_was_never_an_occurrence_or_is_too_old_is_refused(site, ada):
    task = ada.task("Pills", "every day at 8pm")
    ada.post(f"{task}/pause")
    site.at("2026-03-05T12:00Z")
    for at in ("2026-03-01T20:00:00Z", "2026-03-03T20:01:00Z"):
        assert take(ada, task, at).status_code == 422
    site.at("2026-04-01T20:01Z")
    refused = take(ada, task, MONDAY)
    assert refused.status_code == 422 and "30 days" in refused.text
    assert states(ada) == []


@on_sqlite
def test_a_deleted_to_do_does_not_come_back_by_its_old_time(site, ada):
    task = ada.task("Pills", "every day at 8pm")
    site.at("2026-03-02T13:00Z")
    ada.patch(task, schedule="every day at 9pm")
    site.tick("2026-03-02T21:00:01Z")
    ada.delete(ada.only_todo())
    assert "has been deleted" in take(ada, task, MONDAY).text and states(ada) == []


def titles_taken(account, task, *times):
    return [take(account, task, f"2026-03-03T{each}Z").json.get("title") for each in times]


@on_sqlite
@pytest.mark.parametrize("back_at", ["2026-03-03T21:00Z", "2026-03-05T12:00Z"])
def test_each_occurrence_of_a_day_is_itself(site, ada, back_at):
    task = ada.task("$time", "every day at 8am, 1pm and 8pm")
    site.tick(back_at)
    times = ["08:00", "13:00", "20:00"]
    assert titles_taken(ada, task, *times, *times) == times * 2


@on_sqlite
@pytest.mark.parametrize(
    ("new_times", "expected"),
    [
        (["9am and 9pm"], ["09:00", "21:00"]),
        (["8am and 9pm"], ["08:00", "21:00"]),
        (["8am"], ["08:00", "20:00"]),
        (["7pm"], ["08:00", "19:00"]),
        (["9am and 9pm", "10am and 9pm"], ["10:00", "21:00"]),
    ],
)
def test_two_of_a_day_stay_two_under_a_new_schedule(site, ada, new_times, expected):
    task = ada.task("$time", "every day at 8am and 8pm")
    for each in new_times:
        ada.patch(task, schedule=f"every day at {each}")
    site.tick("2026-03-05T12:00Z")
    assert titles_taken(ada, task, "08:00", "20:00") == expected
    ada.patch(task, schedule="every day at 11am and 11pm")
    assert titles_taken(ada, task, "08:00", "20:00") == expected


@on_sqlite
def test_an_occurrence_that_arrived_in_another_zone_is_not_made_again(site, ada):
    task = ada.task("Pills", "every day at 8pm")
    site.tick("2026-03-02T20:00:01Z")
    ada.patch("/me", zone="America/New_York")
    site.at("2026-03-03T12:00Z")
    todo = ada.only_todo()
    assert take(ada, task, "2026-03-03T01:00Z").json == ada.get(todo)


def test_a_new_schedule_lets_in_only_the_times_that_one_of_them_named(site, ada):
    task = ada.task("Rent $date", "every 5th")
    ada.post(f"{task}/pause")
    site.at("2026-03-08T12:00Z")
    ada.patch(task, schedule="every day at 3am")
    ada.patch(task, schedule="every 6th")
    for at in ("04T00:00", "07T03:17", "07T03:00"):
        assert take(ada, task, f"2026-03-{at}Z").status_code == 422
    for day in ("2026-03-05", "2026-03-06"):
        assert take(ada, task, f"{day}T00:00Z").json["title"] == f"Rent {day}"


@on_sqlite
@pytest.mark.parametrize(
    "correction", [{"closed_at": "2026-03-07T10:00Z"}, {"closed_on": "2026-03-07"}]
)
def test_a_corrected_time_moves_the_next_to_do_that_has_arrived(site, ada, correction):
    task = ada.task("Fern", "3 days after done")
    first = ada.only_todo()
    site.at("2026-03-08T12:00Z")
    ada.patch(first, state="done", closed_at="2026-03-03T10:00Z")
    following = ada.only_todo()
    ada.patch(first, closed_at="2026-03-03T11:00Z")
    assert ada.only_todo() == following
    ada.patch(first, **correction)
    assert ada.todos() == [] and ada.get(task)["next_run_at"].startswith("2026-03-10")

    ada.patch(first, closed_at="2026-03-04T10:00Z")
    ada.patch(ada.only_todo(), notes="Feed it too")
    ada.patch(first, **correction)
    assert [each["due"] for each in ada.todos()] == ["2026-03-07"]


@pytest.mark.parametrize("whose_zone", ["account", "list", "task"])
def test_a_time_that_was_read_in_an_earlier_zone_is_taken_once(site, ada, bob, whose_zone):
    home = Home(ada, bob)
    list_id = home.id if whose_zone == "list" else None
    task = ada.task("$time", "every day at 8am and 8pm", list_id=list_id)
    changed = {"account": "/me", "list": home.url, "task": task}[whose_zone]
    ada.patch(changed, zone="America/New_York")
    site.upkeep("2026-03-05T14:00Z")

    for day in ("03", "09"):
        todo = take(ada, task, f"2026-03-{day}T20:00Z").json
        evening = f"2026-03-{day}T20:00:00-0{5 if day == '03' else 4}:00"
        assert take(ada, task, evening).json["id"] == todo["id"]
        assert take(ada, task, f"2026-03-{day}T20:00Z").json == todo
        assert take(ada, task, f"2026-03-{day}T21:00Z").status_code == 422


@on_sqlite
@pytest.mark.parametrize("schedule", ["every friday", "3 days after done"])
def test_a_whole_day_that_was_read_two_zones_ago_is_taken(ada, schedule):
    task = ada.task("$date", schedule)
    for todo in ada.todos():
        ada.patch(f"/todos/{todo['id']}", state="done")
    shown = ada.expected()[0]
    ada.patch("/me", zone="Europe/Berlin")
    ada.patch("/me", zone="Asia/Tokyo")
    assert take(ada, task, shown["at"]).json["title"] == shown["title"]


@on_sqlite
def test_a_page_and_a_skip_find_an_occurrence_by_its_time_in_an_earlier_zone(ada, visitor):
    task = ada.task("Pills $date", "every day at 8pm")
    ada.patch("/me", zone="America/New_York")
    assert "Pills 2026-03-02" in visitor.get(f"{task}/at/{instant(MONDAY).timestamp():.0f}").text
    ada.post(f"{task}/skip", scheduled_for=MONDAY)
    assert states(ada) == [("2026-03-02T20:00", "skipped")]


@on_sqlite
def test_what_an_outage_dropped_before_a_new_zone_keeps_its_local_time(site, ada):
    task = ada.task("$date $time", "every day at 8am and 8pm")
    site.tick("2026-03-05T12:00Z")
    ada.patch("/me", zone="Asia/Tokyo")
    assert take(ada, task, MONDAY).json["title"] == "2026-03-02 20:00"
    assert titles_taken(ada, task, "08:00") == ["2026-03-03 08:00"]
