"""One account's requests take few of a process's places, however many it sends."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from urllib.parse import urlsplit

import pytest

from recurring.admission import slots
from recurring.storage.db import db
from tests.support.dav import Dav
from tests.support.servers import wait_until


@pytest.fixture
def held(site, ada, monkeypatch):
    """Ada's requests stop as their views begin, and are listed here, until `held.go` is set."""

    class Held(list):
        go = threading.Event()

    found, line_up = Held(), slots._Admission.line_up

    def stopping(self, account_id):
        has_waited = line_up(self, account_id)
        if account_id == ada.id and found.is_on:
            found.append(has_waited)
            assert found.go.wait(60)
        return has_waited

    found.is_on = False
    monkeypatch.setattr(slots._Admission, "line_up", stopping)
    monkeypatch.setattr(slots, "OPEN_FOR_AN_ACCOUNT", 12)
    yield found
    found.go.set()


def roads(site, ada, visitor):
    feed, client = urlsplit(ada.post("/feed")["url"]).path, site.app.test_client
    cookie = {"Cookie": f"recurring={visitor.client.get_cookie('recurring').value}"}
    return [
        lambda: client(use_cookies=False).get("/", headers=cookie),
        lambda: client().get(feed),
        lambda: ada.send("GET", "/todos"),
        lambda: Dav(ada).send("GET", "/dav/"),
    ]


def test_two_work_some_wait_and_the_rest_are_refused(site, ada, visitor, held):
    bob, each_road = site.account("bob"), roads(site, ada, visitor)
    held.is_on = True
    with ThreadPoolExecutor(13) as pool:
        sent = [pool.submit(each_road[n % 4]) for n in range(13)]
        try:
            first = next(as_completed(sent, 60)).result()
            assert (first.status_code, first.headers["Retry-After"]) == (429, "5")
            for refused in (road() for road in each_road):
                assert refused.status_code == 429 and "12 requests" in refused.text
            assert bob.todo() and held == [False, False]
            with site.app.app_context():
                wait_until(lambda: db.engine.pool.checkedout() == 2)
        finally:
            held.go.set()
    assert sorted(each.result().status_code for each in sent) == [200] * 12 + [429]
    assert [road().status_code for road in each_road] == [200] * 4


def test_one_that_waited_is_checked_again(site, ada, visitor, held):
    each_road = roads(site, ada, visitor)
    held.is_on = True
    with ThreadPoolExecutor(13) as pool:
        try:
            pool.submit(each_road[1]), pool.submit(each_road[1])
            wait_until(lambda: len(held) == 2)
            sent = [pool.submit(each_road[n % 4]) for n in range(11)]
            next(as_completed(sent, 60))
            site.sql("UPDATE users SET disabled = true")
        finally:
            held.go.set()
    assert {each.result().status_code for each in sent} == {302, 401, 404, 429}
