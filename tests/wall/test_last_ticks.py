"""Ticks that reach the site after their link has ended. It is noon on Monday 2 March 2026."""

from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.links import Device, Link
from tests.support.sharing import Home

IN_TIME = "2026-03-02T21:00Z"


@pytest.fixture
def home(ada):
    home = Home(ada, names=["Sam"])
    home.task("Cat", "every day at 8pm", "Sam")
    return home


def done(ada):
    return [(each["title"], each["closed_at"][:16]) for each in ada.every("/todos?state=done")]


def test_one_made_on_the_last_day_is_saved_once_and_shows_nothing(site, ada, home):
    link = Link(home, who="Sam", until="2026-03-02")
    send = link.open().entry("Mark done: Cat", at=IN_TIME)
    site.tick("2026-03-04T09:00Z")
    assert [send().status_code, send().status_code] == [204, 204]
    assert done(ada) == [("Cat", "2026-03-02T21:00")]
    assert not link.works


@on_sqlite
@pytest.mark.parametrize(
    ("made", "arrives", "is_revoked"),
    [
        ("2026-03-03T00:00Z", "2026-03-03T09:00Z", False),
        (IN_TIME, "2026-03-05T00:00Z", False),
        (IN_TIME, "2026-03-02T22:00Z", True),
        (IN_TIME, "2026-03-03T09:00Z", True),
    ],
)
def test_any_other_is_refused(site, ada, home, made, arrives, is_revoked):
    link = Link(home, until="2026-03-02")
    send = link.open().entry("Mark done: Cat", at=made)
    if is_revoked:
        ada.delete(link.url)
    site.at(arrives)
    assert send().status_code == 404
    assert done(ada) == []


@on_sqlite
def test_a_false_time_reaches_nothing_that_came_after_the_end(site, ada, home):
    link = Link(home, until="2026-03-02")
    device = link.open()
    sent = device.entry("Mark done: Cat", at=IN_TIME)
    site.tick("2026-03-03T21:00Z")
    headers = dict(sent().request.headers)
    later = ada.post("/todos", title="New", list_id=home.id)["id"]
    [task] = ada.every("/tasks")
    for number, pick in enumerate([later, f"{task['id']}@1772568000"]):
        headers["Recurring-Key"] = str(number) * 20
        assert device.client.post(f"{link.folder}/tick/{pick}", headers=headers).status_code == 410
    assert len(done(ada)) == 1


@on_sqlite
def test_a_sitters_last_evening_counts_once_the_family_is_home(site, ada):
    cat = Home(ada).task("Cat", "every day at 8pm")
    sitter = {"name": "Sam", "task_ids": [int(cat.rpartition("/")[2])]}
    [url] = ada.post("/me/vacations", away_until="2026-03-02", sitter=sitter)["sitter_urls"]
    site.tick("2026-03-02T20:00Z")
    device = Device(SimpleNamespace(path=urlsplit(url).path), site.app.test_client())
    send = device.entry("Mark done: Cat", at=IN_TIME)
    site.tick("2026-03-03T21:00Z")
    assert send().status_code == 204
    assert done(ada) == [("Cat", "2026-03-02T21:00")]
