"""A clock that is put back loses no message, and repeats none under a new id."""

from datetime import timedelta

import pytest

from recurring import clock
from recurring.reminders import outbox
from tests.support.listening import Listener, answering
from tests.support.sharing import Home

DAY = "2026-03-02"


@pytest.mark.parametrize("wrong", [f"{DAY}T13:30Z", "2026-03-20T12:00Z"])
def test_a_reminder_that_was_due_by_the_right_time_too_is_sent(site, ada, told, wrong):
    ada.todo("Call", due=f"{DAY}T13:00")
    ada.todo("Write", due=f"{DAY}T13:20")
    site.tick(wrong)
    assert told.at(f"{DAY}T13:10Z") == [("reminder", ["Call"])]
    assert told.at(f"{DAY}T13:20:01Z") == [("reminder", ["Write"])]


@pytest.mark.parametrize("leap", [f"{DAY}T13:00:02Z", "2026-03-20T12:00Z"])
@pytest.mark.parametrize("titles", ["A", "ABCD"])
def test_one_that_has_been_tried_keeps_its_id(site, ada, receiver, titles, leap):
    told = Listener(ada, receiver, "raw")
    for title in titles:
        ada.todo(title, due=f"{DAY}T13:00")
    receiver.raw = answering(503)
    told.at(f"{DAY}T13:00:01Z")
    receiver.raw = answering(200)
    assert told.at(leap) == []
    news = told.at(f"{DAY}T12:30Z") + told.at(f"{DAY}T13:00:01Z")
    assert news == [("reminder", list(titles))]
    assert len({call.headers["webhook-id"] for call in told.calls}) == 1


def test_a_clock_that_leaps_and_comes_back_loses_no_reminder(ada, told):
    ada.todo("Call", due="2026-03-03T15:00")
    told.at(f"{DAY}T12:01Z")
    assert told.at("2026-03-20T12:00Z") == told.at(f"{DAY}T12:05Z") == []
    assert told.at("2026-03-03T15:00:01Z") == [("reminder", ["Call"])]


def test_a_merged_message_outlives_its_sender(site, ada, told):
    for title in "ABCD":
        ada.todo(title, due=f"{DAY}T13:00")
    site.tick(f"{DAY}T13:30Z")
    with site.database():
        outbox.claim(clock.now(), 1, timedelta())
    assert told.at(f"{DAY}T13:10Z") == [("reminder", list("ABCD"))]


@pytest.mark.parametrize(("right", "comes"), [("08:10", "08:10"), ("07:50", "08:11")])
def test_a_summary_comes_once_its_hour_really_has(site, ada, receiver, right, comes):
    told = Listener(ada, receiver, summary_at="08:00")
    ada.todo("Milk")
    site.tick("2026-03-03T08:30Z")
    assert told.times("2026-03-03", right, "08:11", "08:31") == [comes]


def test_what_a_person_did_meanwhile_is_still_told(site, ada, told):
    home = Home(site.account("bob"), ada)
    site.tick(f"{DAY}T13:30Z")
    home.todo("Milk", who="ada")
    assert told.at(f"{DAY}T13:10Z") == [("assigned", ["Milk"])]


@pytest.mark.parametrize(("right", "alerts"), [("13:05", 0), ("13:15", 1)])
def test_only_a_real_silence_alerts(site, ada, told, right, alerts):
    ada.task("Backup", "0 13 * * *", action={"type": "monitor", "grace": 600})
    site.tick(f"{DAY}T13:30Z")
    assert len(told.at(f"{DAY}T{right}Z")) == alerts


def test_a_message_that_has_long_been_waiting_still_shows_as_that(site, ada, told):
    ada.todo("Call", due=f"{DAY}T13:00")
    for time in ("13:00", "16:00", "15:00"):
        site.tick(f"{DAY}T{time}Z")
    headers = site.account("root", admin=True).headers
    metrics = site.app.test_client().get("/metrics", headers=headers).text
    waited = metrics.partition("\nrecurring_outbox_wait_seconds ")[2].split()[0]
    assert round(float(waited) / 3600) == 2
