"""A browser's channel outlasts its subscriptions."""

from datetime import timedelta

import pytest

from recurring import clock
from recurring.drivers.sender import record
from recurring.reminders import outbox
from recurring.reminders.transports.attempt import Result
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.listening import answering, remind_of
from tests.support.pushing import Subscription


def set_up(visitor, browser):
    visitor.post("/settings/channels", type="webpush", endpoint=browser.endpoint, **browser.keys)
    return browser


def renew(visitor, browser, **more):
    given = {"endpoint": browser.endpoint, **browser.keys, **more}
    assert visitor.post("/settings/channels/browser", **given).status_code == 204
    return browser


@pytest.fixture
def gone(ada, visitor, receiver):
    receiver.raw = answering(410)
    browser = set_up(visitor, Subscription(receiver, "raw"))
    remind_of(ada, "Lost")
    assert ada.every("/channels") == [] and "has been removed" in ada.titles()[-1]
    return browser


@on_sqlite
def test_a_renewal_keeps_the_channel_and_its_choices(ada, visitor, receiver):
    old = set_up(visitor, Subscription(receiver))
    before = ada.patch("/channels/1", name="Phone", kinds=["reminder"])
    new = renew(visitor, Subscription(receiver))
    remind_of(ada, "Medicine")
    assert ada.every("/channels") == [before]
    assert new.notification["title"] == "Medicine" and old.calls == []


@on_sqlite
def test_it_adds_none_and_reaches_no_other_account(site, ada, bob, visitor, receiver):
    old = set_up(visitor, Subscription(receiver))
    renew(site.visitor(bob), Subscription(receiver), replaces=old.endpoint)
    assert site.sql("SELECT url FROM channels") == [(old.endpoint,)]
    ada.delete("/channels/1")
    renew(visitor, old)
    renew(visitor, Subscription(receiver), replaces=old.endpoint)
    assert site.sql("SELECT url FROM channels") == []


@pytest.mark.parametrize("how", [renew, set_up])
def test_one_that_the_push_service_dropped_comes_back(ada, visitor, receiver, gone, how):
    renew(visitor, gone)
    assert ada.every("/channels") == []
    ada.todo("Set meanwhile", due="2026-03-02T14:00")
    new = how(visitor, Subscription(receiver))
    assert ada.titles() == ["Lost", "Set meanwhile"] and len(ada.every("/channels")) == 1
    remind_of(ada)
    assert new.notification["title"] == "Set meanwhile"


@on_sqlite
def test_signing_out_says_so_and_leaves_nothing_to_revive(site, ada, visitor, receiver, gone):
    assert "no longer come to this device" in text_of(visitor.post("/logout"))
    renew(site.visitor(ada), Subscription(receiver), replaces=gone.endpoint)
    assert ada.every("/channels") == [] and ada.titles() == ["Lost"]


@on_sqlite
def test_signing_in_again_brings_the_titles_back(site, ada, visitor, receiver):
    browser = set_up(visitor, Subscription(receiver))
    site.at("2026-06-01T12:00Z")
    renew(site.visitor(ada), browser)
    remind_of(ada, "Medicine")
    assert browser.notification["title"] == "Medicine"


@on_sqlite
def test_a_late_410_for_the_old_subscription_leaves_the_new_one(site, ada, visitor, receiver):
    set_up(visitor, Subscription(receiver))
    ada.post("/channels/1/test")
    with site.database():
        [claim] = outbox.claim(clock.now(), 1, timedelta())
    renew(visitor, Subscription(receiver))
    with site.database():
        record([(claim, Result("gone", "HTTP 410"))], clock.now())
    assert len(ada.every("/channels")) == 1 and ada.titles() == []
