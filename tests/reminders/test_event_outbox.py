"""Events in the outbox: their order, and what bounds them when a receiver is down."""

from datetime import timedelta

import pytest

from recurring import clock
from recurring.reminders import delivery, outbox
from recurring.reminders.events import posting
from tests.support.fixtures import on_sqlite
from tests.support.listening import Script, answering

DAY = "2026-03-02"


@pytest.fixture
def flaky(site, ada, receiver):
    site.stop_the_clock()
    receiver.status = 503
    receiver.raw = lambda headers: answering(receiver.status)(headers)
    return Script(ada, receiver, "raw")


def test_a_retry_holds_up_only_its_own_todos_events(site, ada, visitor, receiver, flaky):
    milk = ada.todo("Milk")
    ada.patch(milk, state="done")
    assert flaky.heard() == ["todo.added Milk"]
    receiver.status = 200
    ada.todo("Eggs")
    ada.patch(milk, state="open")
    assert flaky.heard() == ["todo.added Eggs"]
    assert "will be tried again" in visitor.read("/settings/reminders")
    site.at(f"{DAY}T12:02Z")
    assert flaky.heard() == ["todo.added Milk", "todo.done Milk", "todo.reopened Milk"]
    first, _, again = flaky.calls[:3]
    assert (first.body, first.headers["webhook-id"]) == (again.body, again.headers["webhook-id"])


@on_sqlite
def test_one_that_fails_for_good_opens_a_notice_which_has_no_events(ada, receiver, flaky):
    receiver.status = 400
    ada.patch(ada.todo("Milk"), state="done")
    assert flaky.heard() == ["todo.added Milk", "todo.done Milk"]
    assert ada.titles() == ["Reminders: the webhook at 127.0.0.1 cannot be reached"]
    receiver.status = 200
    ada.todo("Eggs")
    assert (flaky.heard(), ada.titles()) == (["todo.added Eggs"], ["Eggs"])


@on_sqlite
def test_one_outlasts_a_long_outage_and_a_clock_that_goes_back(site, ada, receiver, flaky):
    receiver.status = 200
    ada.todo("Milk")
    site.tick("2026-05-01T12:00Z")
    assert flaky.heard() == ["todo.added Milk"]
    ada.todo("Eggs")
    site.tick("2026-04-01T12:00Z")
    assert flaky.heard() == ["todo.added Eggs"]


def test_a_full_outbox_counts_the_rest_in_one_bulk(ada, receiver, flaky, monkeypatch):
    monkeypatch.setattr(posting, "MOST_WAITING", 2)
    receiver.status = 200
    for title in "ABCDE":
        ada.todo(title)
    assert flaky.heard() == ["todo.added A", "todo.added B", "bulk"]
    assert (flaky.last["cause"], flaky.last["count"]) == ("backlog", 3)
    ada.todo("F")
    assert flaky.heard() == ["todo.added F"]


def test_a_long_lane_hides_no_other(site, ada, bob, receiver, flaky):
    ada.post("/quick-add", text="Milk\n" * 45)
    Script(bob, receiver)
    bob.todo("Eggs")
    with site.database():
        claims = outbox.claim(clock.now(), 2, gather=timedelta())
        assert [each.delivery.said for each in claims] == ["Milk", "Eggs"]


def test_the_log_keeps_each_channels_latest(site, ada, receiver, flaky, monkeypatch):
    monkeypatch.setattr(delivery, "EVENTS_KEPT", 2)
    receiver.status = 200
    ada.post(f"{flaky.url}/test")
    for title in "ABC":
        ada.todo(title)
    flaky.heard()
    ada.todo("D")
    site.upkeep(f"{DAY}T13:00Z")
    assert site.sql("SELECT said FROM deliveries ORDER BY id") == [(None,), ("B",), ("C",), ("D",)]


def test_a_reminder_does_not_wait_for_its_channels_events(site, ada, receiver):
    script = Script(ada, receiver, kinds=["todo.added", "reminder"])
    ada.todo("Milk"), ada.todo("Pills", due=f"{DAY}T12:30")
    site.tick(f"{DAY}T12:30:01Z")
    assert script.heard() == ["reminder Pills", "todo.added Milk", "todo.added Pills"]


@on_sqlite
def test_an_event_does_not_hurry_a_message_that_waits_for_others(site, ada, receiver):
    Script(ada, receiver, kinds=["todo.added", "reminder"])
    ada.todo("Pills", due=f"{DAY}T12:30")
    site.tick(f"{DAY}T12:30:01Z")
    site.sql("UPDATE deliveries SET id = 100 WHERE type = 'todo.added'")
    with site.database():
        [claim] = outbox.claim(clock.now(), 1, gather=timedelta(minutes=1))
        assert claim.delivery.type == "todo.added"
