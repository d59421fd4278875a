"""Delivering: retries, merging, crashes, and channels that hang or fail."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count
from pkgutil import resolve_name

import pytest

from recurring import clock
from recurring.drivers.sender import Sender
from recurring.drivers.shutdown import Shutdown
from recurring.reminders import outbox
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener, answering, send_messages
from tests.support.servers import wait_until

DAY = "2026-03-02"


@pytest.fixture
def flaky(ada, receiver):
    receiver.status = 503
    receiver.raw = lambda headers: answering(receiver.status)(headers)
    return Listener(ada, receiver, "raw")


def log(account):
    return [(n["type"], n["status"], n["reason"]) for n in account.every("/deliveries")][::-1]


def test_it_is_tried_after_1_5_15_and_60_minutes_under_one_id_and_then_fails(
    site, ada, flaky, told
):
    site.stop_the_clock()
    ada.patch(told.url, kinds=["alert"])
    ada.todo("Call", due=f"{DAY}T13:00")
    tries = ["13:00:01", "13:01:02", "13:06:03", "13:21:04", "14:21:05"]
    between = ["13:00:59", "13:06:00", "13:21:00", "14:21:00", "16:00:00"]
    assert [n for n in sorted(tries + between) if flaky.at(f"{DAY}T{n}Z")] == tries
    failed = ada.every("/deliveries")[-1]
    assert {call.headers["webhook-id"] for call in flaky.calls} == {str(failed["id"])}
    assert (failed["status"], failed["attempts"]) == ("failed", 5) and "HTTP 503" in failed["why"]
    assert told.news() == [("alert", ["Reminders: the webhook at 127.0.0.1 cannot be reached"])]


def test_a_channel_in_trouble_has_one_notice_which_a_success_closes(ada, receiver, flaky, told):
    receiver.status = 403
    ada.patch(told.url, kinds=["alert"])
    for hour in ("13:00", "14:00"):
        ada.patch(ada.todo("Call"), due=f"{DAY}T{hour}")
        flaky.at(f"{DAY}T{hour}:01Z")
    [notice] = [each for each in ada.todos() if each["title"] != "Call"]
    assert "HTTP 403" in notice["notes"] and len(flaky.calls) == 2 and len(told.news()) == 1
    receiver.status = 204
    ada.post(f"{flaky.url}/test")
    assert told.at(f"{DAY}T14:05Z") == [
        ("alert", ["Reminders: the webhook at 127.0.0.1 is working again"])
    ]
    assert ada.titles() == ["Call", "Call"]


@on_sqlite
def test_two_failing_channels_do_not_alert_each_other_for_ever(ada, receiver, flaky):
    receiver.status = 400
    Listener(ada, receiver, "raw")
    ada.post(f"{flaky.url}/test")
    send_messages(ada.site)
    assert (len(receiver.calls), len(ada.todos())) == (3, 2)


@on_sqlite
def test_a_nag_takes_the_place_of_one_that_is_waiting_to_be_tried_again(ada, receiver, flaky):
    ada.todo("Pills", due=f"{DAY}T13:00", nag_every=5)
    flaky.times(DAY, "13:00", "13:02")
    receiver.status = 200
    assert flaky.times(DAY, "13:05", "13:08") == ["13:05"]
    assert log(ada) == [("reminder", "dropped", "superseded"), ("reminder", "sent", None)]


@pytest.mark.parametrize(("todos", "sizes"), [(3, [1, 1, 1]), (4, [4])])
def test_more_than_three_at_once_become_one(ada, told, todos, sizes):
    ada.task("From a task", "every day at 1pm")
    for number in range(todos - 1):
        ada.todo(f"Job {number}", due=f"{DAY}T13:00")
    assert [len(titles) for _, titles in told.at(f"{DAY}T13:00:01Z")] == sizes
    assert log(ada) == [("reminder", "sent", None)] * len(sizes)


def test_a_merged_message_is_tried_again_without_what_was_done_meanwhile(
    site, ada, receiver, flaky
):
    site.stop_the_clock()
    todos = [ada.todo(f"Job {number}", due=f"{DAY}T13:00") for number in range(4)]
    flaky.at(f"{DAY}T13:00:01Z")
    ada.patch(todos[0], state="done")
    assert flaky.at(f"{DAY}T13:01:05Z") == [("reminder", ["Job 1", "Job 2", "Job 3"])]
    assert len({call.headers["webhook-id"] for call in flaky.calls}) == 1
    for todo in todos[1:]:
        ada.delete(todo)
    assert flaky.at(f"{DAY}T13:07Z") == [] and log(ada) == [("reminder", "dropped", "closed")]


def test_what_a_sender_died_with_goes_under_the_same_id(site, ada, told):
    ada.todo("Call", due=f"{DAY}T13:00")
    site.tick(f"{DAY}T13:00:01Z")
    with site.database():
        [claim] = outbox.claim(clock.now(), 10, timedelta())
    assert told.times(DAY, "13:00", "13:01") == ["13:01"]
    assert told.calls[0].headers["webhook-id"] == str(claim.delivery.id)


def test_senders_that_race_send_each_once(site, ada, receiver):
    for name in range(8):
        account = site.account(f"user{name}")
        Listener(account, receiver)
        account.todo("Call", due=f"{DAY}T13:00")
    site.tick(f"{DAY}T13:00:01Z")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(send_messages, [site] * 3))
    assert len(receiver.paths) == len(set(receiver.paths)) == 8


def test_channels_that_hang_hold_up_no_other_account(site, ada, receiver):
    for _ in range(10):
        Listener(ada, receiver, "hold")
    bob = site.account("bob")
    told = Listener(bob, receiver)
    ada.todo("Slow", due=f"{DAY}T13:00")
    bob.todo("Quick", due=f"{DAY}T13:01")
    site.tick(f"{DAY}T13:00:01Z")
    site.at(f"{DAY}T13:00:59Z")
    (sender := Sender(site.app, Shutdown())).start()
    wait_until(lambda: len(receiver.calls) == 10)
    site.tick(f"{DAY}T13:01:01Z")
    assert wait_until(told.news, 5) == [("reminder", ["Quick"])]
    receiver.release.set()
    sender.finish()
    assert len(receiver.calls) == 11


@on_sqlite
@pytest.mark.parametrize(("failures", "status"), [(4, "sent"), (1000, "pending")])
def test_a_sender_insists_on_storing_a_result_but_still_ends(
    site, ada, told, monkeypatch, failures, status
):
    record = outbox.record
    tries = count()

    def failing(*arguments):
        if next(tries) < failures:
            raise RuntimeError
        return record(*arguments)

    monkeypatch.setattr(outbox, "record", failing)
    monkeypatch.setattr("recurring.drivers.sender._SECONDS_AFTER_FAILURE", 0)
    ada.post(f"{told.url}/test")
    send_messages(site)
    assert len(told.calls) == 1 and log(ada) == [("test", status, None)]


@pytest.mark.parametrize(
    ("refused", "status"),
    [
        ("recurring.notices.channels.after_deliveries", "sent"),
        ("recurring.reminders.outbox.record", "pending"),
    ],
)
def test_a_result_that_can_never_be_stored_holds_up_no_other_message(
    site, ada, bob, receiver, told, monkeypatch, refused, status
):
    store = resolve_name(refused)

    def refusing_adas(these, now):
        channels = [each.channel if status == "sent" else each[0].channel for each in these]
        if any(channel.user_id == ada.id for channel in channels):
            raise ValueError
        return store(these, now)

    monkeypatch.setattr(refused, refusing_adas)
    monkeypatch.setattr("recurring.drivers.sender._SECONDS_AFTER_FAILURE", 0)
    others = Listener(bob, receiver)
    ada.post(f"{told.url}/test")
    bob.post(f"{others.url}/test")
    send_messages(site)
    assert (log(ada), log(bob)) == ([("test", status, None)], [("test", "sent", None)])
    assert len(receiver.calls) == 2


@on_sqlite
def test_an_address_that_is_no_longer_allowed_fails_for_good(site, ada, receiver, told):
    ada.todo("Call", due=f"{DAY}T13:00")
    site.configure(RECURRING_ALLOWED_NETWORKS="")
    told.at(f"{DAY}T13:00:01Z")
    assert receiver.calls == [] and log(ada) == [("reminder", "failed", "private_address")]


@on_sqlite
def test_removing_a_channel_drops_what_was_waiting_for_it(ada, flaky):
    ada.post(f"{flaky.url}/test")
    ada.delete(flaky.url)
    assert flaky.at(f"{DAY}T12:01Z") == [] and log(ada) == [("test", "dropped", "removed")]


@on_sqlite
def test_deliveries_are_kept_for_30_days(site, ada, told):
    ada.post(f"{told.url}/test")
    send_messages(site)
    for when, kept in (("2026-04-01T11:00Z", 1), ("2026-04-01T13:00Z", 0)):
        site.upkeep(when)
        assert sum(each[0] == "test" for each in log(ada)) == kept


def test_a_job_alerts_when_it_fails_stops_and_recovers_but_not_each_time(site, ada, receiver, told):
    task = ada.automation(f"{receiver.url}/fail", "* * * * *")
    site.tick(f"{DAY}T12:00:30Z")
    assert told.at(f"{DAY}T12:01:01Z") == [("alert", ["“Sync” failed"])]
    assert told.at(f"{DAY}T12:02:01Z") == []
    ada.patch(task, stop_on_fail=True)
    [(_, [stopped])] = told.at(f"{DAY}T12:03:01Z")
    ada.post(f"{task}/run")
    assert stopped.endswith("and is stopped") and told.at(f"{DAY}T12:04:01Z") == []
    ada.patch(task, action={"url": f"{receiver.url}/ok"})
    ada.post(f"{task}/resume")
    assert told.at(f"{DAY}T12:05:01Z") == [("alert", ["“Sync” is working again"])]


@on_sqlite
def test_an_alert_that_is_tried_again_never_follows_the_recovery(site, ada, receiver, flaky):
    task = ada.task("Backup", "every day at 3am", action={"type": "monitor"})
    ping = ada.get(f"{task}/secret")["ping_url"]
    site.app.test_client().get(f"{ping}/fail")
    send_messages(site)
    receiver.status = 200
    site.app.test_client().get(ping)
    assert [titles for _, titles in flaky.at(f"{DAY}T12:10Z")] == [
        ["“Backup” failed"],
        ["“Backup” failed"],
        ["“Backup” is working again"],
    ]
    assert log(ada) == [("alert", "sent", None), ("alert", "sent", None)]
