"""What a token reaches, and what ends when it is revoked."""

import re

import pytest

from recurring.api.reach import FOR_APPS
from tests.support.clients import Account, text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener, remind_of
from tests.support.sharing import Home

# Stated again by path, so that opening a view to apps is a decision made twice.
OPEN_TO_APPS = re.compile(
    r"\w+ /(preview|today|upcoming|todos.*|tasks(?!.*/(secret|cancel)).*|lists(/1(/activity)?)?)"
    r"|GET /lists/1/members|POST /quick-add.*|\w+ /lists/1/members/1/payouts.*"
)


def with_new_token(account, visitor, path):
    secret = re.search(r"rec_[\w-]+", visitor.post(path, name="Second").text)[0]
    return Account(account.site, account.id, account.email, secret)


@pytest.fixture
def ada(site):
    return site.account(admin=True)


@pytest.fixture
def app(ada, visitor):
    return with_new_token(ada, visitor, "/settings/apps")


@pytest.fixture
def script(ada, visitor):
    return with_new_token(ada, visitor, "/settings/tokens")


def api_requests(site):
    for rule in site.app.url_map.iter_rules():
        if rule.rule.startswith("/api/v1/") and not rule.endpoint.startswith("api-docs"):
            path = re.sub("<[^>]+>", "1", rule.rule.removeprefix("/api/v1"))
            for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                yield method, path


@on_sqlite
def test_an_app_reaches_lists_and_nothing_else(site, ada, app):
    ada.post("/lists", name="Home")
    ada.task(list_id=1)
    ada.todo()
    for method, path in sorted(api_requests(site), key=lambda each: each[0] == "DELETE"):
        is_open = bool(OPEN_TO_APPS.fullmatch(f"{method} {path}"))
        assert (app.send(method, path).status_code != 403) == is_open, (method, path)
    assert site.app.test_client().get("/metrics", headers=app.headers).status_code == 403
    Dav(app).add("SUMMARY:From the phone")
    assert "From the phone" in app.titles()


@on_sqlite
def test_every_view_that_is_open_to_apps_exists(site):
    named = {f"{topic}.{view}" for topic, views in FOR_APPS.items() for view in views}
    assert named <= site.app.view_functions.keys()


@on_sqlite
def test_an_app_can_neither_see_nor_make_an_automation(site, ada, app, receiver):
    ada.automation(receiver.url)
    for method, path in api_requests(site):
        if path.startswith("/tasks/1"):
            assert app.send(method, path).status_code == 403, (method, path)
    chore = app.task("Chore", action={"type": "todo"})
    for action in ({"type": "http", "url": receiver.url}, {"type": "monitor"}):
        made = app.send("POST", "/tasks", title="Sync", schedule="daily", action=action)
        assert made.status_code == app.send("PATCH", chore, action=action).status_code == 403
    assert [each["title"] for each in app.every("/tasks")] == ["Chore"]


@on_sqlite
def test_an_app_sees_nothing_of_what_a_task_did_as_an_automation(site, ada, app, receiver):
    ada.post("/lists", name="Home")
    task = ada.automation(f"{receiver.url}/fail", list_id=1)
    site.run("2026-03-03T09:00Z")
    ada.patch(task, action={"type": "todo"}, title="Chore")
    for path, secret in [
        (f"{task}/runs", "private trouble"),
        (f"{task}/activity", "127.0.0.1"),
        ("/lists/1/activity", "127.0.0.1"),
    ]:
        assert secret in str(ada.get(path)) and secret not in str(app.get(path))


@on_sqlite
def test_an_app_is_not_given_a_full_tokens_answer(site, ada, app):
    client, key = site.app.test_client(), {"Idempotency-Key": "1"}
    client.post("/api/v1/feed", headers=ada.headers | key)
    answer = client.post("/api/v1/todos", headers=app.headers | key, json={"title": "Milk"})
    assert answer.json["title"] == "Milk"


def test_revoking_ends_what_the_token_made_and_says_so_first(
    site, ada, bob, script, visitor, receiver
):
    own, its = Listener(ada, receiver), Listener(script, receiver, name="Spy")
    feed = script.post("/feed")["url"]
    ada.post("/lists", name="Home")
    own_code, its_code = (each.post("/lists/1/invitations")["code"] for each in (ada, script))
    remind_of(script, "Before")
    ends = "Spy, the calendar link and 1 invitation."
    assert f"Revoking it also ends what it made: {ends}" in visitor.read("/settings/tokens")
    revoking = visitor.form("/settings/tokens", action="/settings/tokens/3/revoke")
    assert ends in text_of(revoking.send())

    remind_of(ada, "After")
    assert (len(own.calls), len(its.calls)) == (2, 1)
    assert its.press("done").status_code == site.app.test_client().get(feed).status_code == 404
    assert "withdrawn" in bob.refusal("POST", "/lists/join", code=its_code)
    assert bob.post("/lists/join", code=own_code)["name"] == "Home"


@pytest.mark.parametrize(
    ("added_by", "then", "stays"),
    [
        ("page", "renames", True),
        ("page", "adds again", True),
        ("page", "redirects", False),
        ("another token", "adds again", False),
    ],
)
@on_sqlite
def test_a_channel_that_a_token_changed(ada, script, visitor, receiver, added_by, then, stays):
    topic = f"{receiver.url}/mine"
    if added_by == "page":
        visitor.post("/settings/channels", type="ntfy", **{"ntfy.url": topic})
    else:
        ada.post("/channels", type="ntfy", url=topic)
    if then == "adds again":
        script.post("/channels", type="ntfy", url=topic)
    else:
        url = topic if then == "renames" else f"{receiver.url}/theirs"
        script.patch("/channels/1", name="Phone", url=url)
    visitor.post("/settings/tokens/2/revoke")
    assert bool(ada.every("/channels")) == stays


@on_sqlite
def test_a_feed_that_the_person_replaced_stays(site, script, visitor):
    script.post("/feed")
    feed = re.search(r"/feed/[\w-]+\.ics", visitor.post("/settings/feed").text)[0]
    visitor.post("/settings/tokens/2/revoke")
    assert site.app.test_client().get(feed).status_code == 200


@on_sqlite
def test_an_app_learns_of_an_automation_only_the_title_in_its_notice(site, ada, app, receiver):
    ada.post("/lists", name="Home")
    ada.automation(f"{receiver.url}/fail", list_id=1, notes="Hidden")
    ada.task("Watch", action={"type": "monitor"}, list_id=1, notes="Hidden")
    ada.todo("Milk", list_id=1)
    site.run("2026-03-03T09:00Z")
    assert "Hidden" in str(ada.get("/lists/1/activity"))
    assert [each["title"] for each in app.every("/lists/1/activity")] == ["Milk", "Home"]
    [notice] = app.every("/todos?task_id=1")
    for path in ("/today", "/upcoming", "/tasks", f"/todos/{notice['id']}/activity"):
        assert "Hidden" not in str(app.get(path)), path


@on_sqlite
def test_an_app_cannot_delete_a_shared_list(ada, bob, app):
    home = Home(ada, bob)
    assert app.send("DELETE", home.url).status_code == 403
    assert len(bob.every("/lists")) == 1
