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


def with_a_sitter(ada, task, name="Sam", **days):
    """Plans a vacation, and returns the link of its sitter."""
    sitter = {"name": name, "task_ids": [int(task.rpartition("/")[2])]}
    [url] = ada.post("/me/vacations", **days, sitter=sitter)["sitter_urls"]
    return SimpleNamespace(path=urlsplit(url).path)


@on_sqlite
@pytest.mark.parametrize("next_sitter", [None, "Sam", "Jo"])
@pytest.mark.parametrize("schedule", ["every day at 8pm", "3 days after it is done"])
def test_a_sitters_last_evening_counts_once_the_family_is_home(site, ada, schedule, next_sitter):
    cat = Home(ada).task("Cat", schedule)
    link = with_a_sitter(ada, cat, away_until="2026-03-02")
    site.tick("2026-03-02T19:00Z")
    send = Device(link, site.app.test_client()).entry("Mark done: Cat", at=IN_TIME)
    site.tick("2026-03-03T21:00Z")
    if next_sitter:
        with_a_sitter(ada, cat, next_sitter, away_from="2026-03-20", away_until="2026-03-21")
    assert send().status_code == 204
    assert done(ada) == [("Cat", "2026-03-02T21:00")]
    assert site.visitor().get(link.path).status_code == 404


@pytest.mark.parametrize(("made", "status"), [(IN_TIME, 204), ("2026-03-02T22:30Z", 404)])
def test_coming_home_early_keeps_the_ticks_that_were_made_by_then(site, ada, made, status):
    home = Home(ada, names=["Mia"])
    link = with_a_sitter(ada, home.task("Cat", "3 days after it is done"), away_until="2026-03-09")
    send = Device(link, site.app.test_client()).entry("Mark done: Cat", at=made)
    site.at("2026-03-02T22:00Z")
    ada.delete("/me/vacations/2026-03-02")
    assert site.visitor().get(link.path).status_code == 404
    assert ada.every(f"{home.url}/links") == []
    site.at("2026-03-03T09:00Z")
    assert send().status_code == status
    assert done(ada) == [("Cat", "2026-03-02T21:00")] * (status == 204)
    site.upkeep("2026-03-05T09:00Z")
    assert site.sql("SELECT id FROM list_links") == []


@on_sqlite
def test_a_tile_that_was_shown_is_reached_whoever_has_it_now_and_no_other_is(site, ada, home):
    mail = home.todo("Mail", who="Sam")
    other = home.todo("Taxes", who="ada")
    device = Link(home, who="Sam").open()
    send = device.entry("Mark done: Mail")
    ada.patch(mail, assignee_id=home.members["ada"])
    sent = send().request
    headers = dict(sent.headers) | {"Recurring-Key": "0" * 20}
    path = f"{device.path}tick/{other.rpartition('/')[2]}"
    assert device.client.post(path, query_string=sent.args, headers=headers).status_code == 410
    assert [title for title, _at in done(ada)] == ["Mail"]
