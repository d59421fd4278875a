"""The summary, and what a channel does to an account's resting."""

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener


@pytest.fixture
def told(ada, receiver):
    return Listener(ada, receiver, summary_at="08:00")


def test_it_holds_what_is_overdue_and_the_whole_day_once(ada, told):
    ada.todo("Late", due="2026-03-01")
    ada.task("Rent", "every 3rd")
    ada.task("Bins", "every tuesday at 7pm")
    ada.todo("Next week", due="2026-03-10")
    assert told.at("2026-03-03T07:59Z") == []
    assert told.at("2026-03-03T08:00:01Z") == [("summary", ["Late", "Rent", "Bins"])]
    assert told.last["title"] == "Today: 3 to-dos, 1 overdue"
    assert told.last["todos"][2] == dict.fromkeys(("id", "done_url", "snooze_url")) | {
        "title": "Bins",
        "due": "2026-03-03T19:00",
    }
    assert told.at("2026-03-03T08:01Z") == []


@on_sqlite
def test_an_empty_one_is_not_sent_or_logged(ada, told):
    assert told.at("2026-03-03T08:00:01Z") == ada.every("/deliveries") == []


@on_sqlite
def test_it_is_late_rather_than_lost_until_its_day_ends(ada, told):
    ada.todo("Milk")
    assert told.at("2026-03-03T23:00Z") == [("summary", ["Milk"])]
    assert told.at("2026-03-05T07:00Z") == []
    assert told.at("2026-03-05T08:00:01Z") == [("summary", ["Milk"])]


def test_a_new_time_or_zone_neither_repeats_it_nor_sends_one_that_is_past(ada, told):
    ada.todo("Milk")
    ada.patch("/me", summary_at="11:00")
    assert told.times("2026-03-02", "12:01") == []
    assert told.times("2026-03-03", "08:00", "11:00") == ["11:00"]
    ada.patch("/me", summary_at="11:30", zone="Atlantic/Azores")
    assert told.times("2026-03-03", "11:30", "12:30") == []
    assert told.times("2026-03-04", "11:30") == []
    ada.patch("/me", zone="Europe/Berlin")
    assert told.times("2026-03-04", "11:31") == ["11:31"]


@on_sqlite
def test_a_channel_gets_only_the_kinds_that_it_wants(ada, told):
    ada.todo("Call", due="2026-03-03T09:00")
    ada.patch(told.url, kinds=["reminder"])
    assert told.times("2026-03-03", "08:00", "09:00") == ["09:00"]
    ada.patch(told.url, kinds=["summary"])
    assert told.times("2026-03-04", "08:00") == ["08:00"]


def test_chores_and_the_summary_rest_after_30_days_and_the_rent_never_does(site, ada, told):
    ada.task("Dishes $date", "every day at 7pm", if_open="replace")
    ada.task("Rent $month", "every 20th at 9am")
    ada.task("Pay $date", "every 1st and 30th at 10am")
    assert ("reminder", ["Dishes 2026-03-31"]) in told.at("2026-03-31T19:00:01Z")
    assert ("alert", []) in told.at("2026-04-01T12:01Z")
    assert "30 days" in next(n["data"]["body"] for n in told.messages if n["type"] == "alert")
    assert told.at("2026-04-01T19:00:01Z") == told.at("2026-04-02T08:00:01Z") == []
    assert told.at("2026-04-20T09:00:01Z") == [("reminder", ["Rent April"])]
    # The 30th is a chore, since the 1st follows within a week.
    assert told.at("2026-04-30T10:00:01Z") == []
    assert told.at("2026-05-01T10:00:01Z") == [("reminder", ["Pay 2026-05-01"])]

    site.at("2026-05-01T20:00Z")
    assert told.press("done").status_code == 200
    assert told.at("2026-05-01T20:01Z") == []
    assert [kind for kind, _ in told.at("2026-05-02T08:00:01Z")] == ["summary"]
    assert "Dishes 2026-05-01" in told.last["body"]
    assert told.at("2026-05-02T19:00:01Z") == [("reminder", ["Dishes 2026-05-02"])]


@on_sqlite
def test_without_its_channel_an_account_rests_after_a_week_again(site, ada, told):
    ada.task("Rent", "every 20th")
    ada.delete(told.url)
    assert site.tick("2026-03-20T00:00:01Z") == 0


@on_sqlite
@pytest.mark.parametrize(
    ("schedule", "title"),
    [("0 9-19/2 * * *", "Today: 6 to-dos"), ("*/10 9-19 * * *", "Today: 24 to-dos or more")],
)
def test_it_has_all_of_a_tasks_day_or_says_that_there_is_more(site, receiver, schedule, title):
    site.at("2026-03-02T20:00Z")
    (bob := site.account("bob")).task("Drops", schedule)
    (his := Listener(bob, receiver, summary_at="08:00")).at("2026-03-03T08:00:01Z")
    assert his.last["title"] == title
