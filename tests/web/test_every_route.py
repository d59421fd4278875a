"""Walks the URL map, so that a new route is checked without anyone remembering to."""

import io
import re
import sqlite3
from contextlib import closing

import pytest

from recurring.storage.model import Base
from tests.support.authenticator import add_passkey
from tests.support.fixtures import on_sqlite
from tests.support.forms import junk_for
from tests.support.sharing import Home

# Adding to this is a decision to let strangers in.
PUBLIC = {
    *("static", "health.check", "api-docs.openapi_json", "sign_in.form", "sign_in.submit"),
    *("joining.setup", "joining.invitation", "joining.sign_up", "transfer.feed"),
    *("recovering.reset", "api_pings.ping", "proxy.go_on"),
    *("passkey_sign_in.options", "passkey_sign_in.submit"),
    *("sign_in.code_form", "sign_in.submit_code", "recovering.sign_in_link"),
    *("recovering.forgot", "answers.todo", "answers.mail", "copies.worker"),
    *("invited.join", "api_dav.well_known"),
    *("wall.enter", "wall.show", "wall.manifest", "wall.tick", "wall.untick", "wall.tick_item"),
    *("wall.press_sticker", "wall.wake"),
    *("oidc.start", "oidc.callback"),
}
MARK = "Zq9xKv7wJ4"  # long, or a random form key would sometimes hold it
NASTY = f"{MARK}<i x='\"&}}}}{{{{7*7}}}} %s"
# What some routes need before they will look for their object.
NEEDED = {
    "api_lists.update": {"name": "New"},
    "api_members.add": {"name": "Mia"},
    "api_members.change": {"owner": True},
    "api_payouts.pay": {"points": 1},
    "api_todos.move": {"after": 1},
    "api_todos.tick_item": {"text": "a"},
    "api_tasks.take": {"scheduled_for": "2026-03-09T04:00Z"},
}


@pytest.fixture
def owner(site, receiver):
    """Has one of everything, each with the id 1, and a nasty text wherever text can go."""
    ada = site.account(admin=True)
    ada.post("/lists", name=NASTY)
    task = ada.task(NASTY, notes=NASTY, checklist=[NASTY], list_id=1, missed="all")
    ada.automation(f"{receiver.url}/echo/{NASTY}", action={"body": NASTY, "headers": {"X": "<i"}})
    site.run("2026-03-04T09:00Z")
    visitor = site.visitor(ada)
    visitor.post(f"{task}/skip")
    visitor.post("/settings/tokens", name=NASTY)
    add_passkey(visitor, name=NASTY)
    site.sql(
        "INSERT INTO identities (user_id, issuer, subject, created_at) "
        "SELECT id, :text, :text, created_at FROM users",
        text=NASTY,
    )
    visitor.post("/import", file=(io.BytesIO(f"title\n{MARK}".encode()), f"{MARK}<i.csv"))
    ada.post("/tasks/2/run")
    ada.post("/lists/1/invitations")
    ada.post("/lists/1/links", access="tick", name=NASTY)
    ada.post("/lists/1/members/1/payouts", points=1, note=NASTY)
    ada.post("/channels", type="webhook", url=f"{receiver.url}/ok", name=NASTY)
    return ada, visitor


def requests_to(site):
    for rule in site.app.url_map.iter_rules():
        paths = [rule.rule]
        if choice := re.search(r"<any\((.*?)\):\w+>", paths[0]):
            paths = [paths[0].replace(choice[0], each.strip()) for each in choice[1].split(",")]
        for path in paths:
            for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                yield rule, method, re.sub("<[^>]+>", "1", path)


def send(visitor, account, rule, method, path, csrf=True):
    if path.startswith("/api/"):
        headers = account.headers if account else {}
        body = NEEDED.get(rule.endpoint)
        return visitor.client.open(
            f"{path}?day=2026-03-02" if "/why" in path else path,
            method=method,
            headers=headers,
            json=body,
        )
    form = {"csrf_token": visitor.csrf_token(), "do": "flag"} if csrf and method != "GET" else None
    return visitor.client.open(path, method=method, data=form)


def everything(site):
    return {table: site.sql(f"SELECT * FROM {table}") for table in Base.metadata.tables}


def belonging_to(site, account):
    theirs = {
        name: "id" if name == "users" else "user_id"
        for name, table in Base.metadata.tables.items()
        if name == "users" or "user_id" in table.c
    }
    return {
        name: site.sql(f"SELECT * FROM {name} WHERE {column} = {account.id}")
        for name, column in theirs.items()
    }


@on_sqlite
def test_as_nobody(site, owner):
    before, nobody = everything(site), site.visitor()
    for rule, method, path in requests_to(site):
        answer = send(nobody, None, rule, method, path)
        turned_away = answer.status_code == 401 or (answer.location or "").startswith("/login")
        assert (turned_away or rule.endpoint in PUBLIC) and MARK not in answer.text, (method, path)
    assert everything(site) == before


def test_as_another_account_that_is_no_admin(site, owner):
    before, bob = belonging_to(site, owner[0]), site.account("bob")
    visitor = site.visitor(bob)
    for rule, method, path in sorted(requests_to(site), key=lambda each: each[2] == "/logout"):
        answer = send(visitor, bob, rule, method, path)
        expected = (
            {403}
            if path.startswith("/admin")
            else {404}
            if "id" in rule.arguments
            else range(200, 500)
        )
        assert answer.status_code in expected and MARK not in answer.text, (method, path)
    assert belonging_to(site, owner[0]) == before


@pytest.mark.parametrize("who", ["member of another list", "invited", "removed"])
@on_sqlite
def test_as_someone_outside_a_shared_list(site, owner, who):
    ada, bob = owner[0], site.account("bob")
    Home(ada, *[bob] * (who == "member of another list"), name="Other")
    ada.post("/lists/1/members", name=NASTY[:40])
    code = ada.post("/lists/1/invitations")["code"]
    if who == "removed":
        bob.post("/lists/join", code=code)
        ada.delete(f"/lists/1/members/{bob.every('/lists/1/members')[-1]['id']}")
    paths = ("/todos?state=all", "/tasks", "/lists/1/members", "/lists/1/activity")
    before, visitor = list(map(ada.get, paths)), site.visitor(bob)
    for rule, method, path in sorted(requests_to(site), key=lambda each: each[2] == "/logout"):
        answer = send(visitor, bob, rule, method, path)
        is_theirs = "id" in rule.arguments and not path.startswith("/admin")
        assert answer.status_code in ({404} if is_theirs else range(200, 500)), (method, path)
        assert MARK not in answer.text, (method, path)
    assert list(map(ada.get, paths)) == before


def test_as_a_member_who_finds_only_the_shared_list(site, owner):
    ada, bob = owner[0], site.account("bob")
    home = Home(ada, bob, name="Other")
    home.todo()
    home.task(turns="ada bob")
    visitor, seen = site.visitor(bob), ""
    paths = (
        "/todos?list_id=1&state=all",
        "/tasks/1",
        "/tasks/2",
        "/tasks/2/runs",
        "/channels",
        "/me",
    )
    before = list(map(ada.get, paths))
    shared = {"lists": home.id, "tasks": 3, "todos": ada.todos()[-1]["id"]}
    for rule, method, path in sorted(requests_to(site), key=lambda each: each[1] != "GET"):
        if re.search("/logout|/logins|/admin|/remove|/members/", path):
            continue
        answers = [send(visitor, bob, rule, method, re.sub(r"/(tasks)/1", r"/\1/2", path))]
        answers.append(send(visitor, bob, rule, method, path))
        if "id" in rule.arguments and re.search("/(lists|tasks|todos)/1", path):
            assert {each.status_code for each in answers} == {404}, (method, path)
        within = re.sub("/(lists|tasks|todos)/1", lambda n: f"/{n[1]}/{shared[n[1]]}", path)
        answers.append(send(visitor, bob, rule, method, within))
        assert all(n.status_code < 500 and MARK not in n.text for n in answers), (method, path)
        assert not any(ada.email in each.text for each in answers), (method, path)
        seen += answers[-1].text
    assert "Milk" in seen and "Dishes" in seen and list(map(ada.get, paths)) == before


@on_sqlite
def test_the_walk_finds_real_objects(site, owner):
    """Or the 404s above would prove nothing."""
    ada, visitor = owner
    with site.database() as session:
        saved = session.connection().connection.dbapi_connection.serialize()
    for rule, method, path in requests_to(site):
        if "id" in rule.arguments and not path.startswith("/admin"):
            assert send(visitor, ada, rule, method, path).status_code not in (401, 403, 404, 500), (
                method,
                path,
            )
            put_back(site, saved)


def put_back(site, saved):
    with site.database() as session, closing(sqlite3.connect(":memory:")) as copy:
        # The header's two bytes that say "write-ahead log", which a database in memory cannot have.
        copy.deserialize(saved[:18] + b"\1\1" + saved[20:])
        copy.backup(session.connection().connection.dbapi_connection)


@on_sqlite
def test_without_a_csrf_token(site, owner):
    _, visitor = owner
    before = everything(site)
    for rule, method, path in requests_to(site):
        if method != "GET" and not path.startswith(("/ping/", "/answer/", "/.well-known/")):
            answer = send(visitor, None, rule, method, path, csrf=False)
            assert answer.status_code == (
                401 if path.startswith(("/api/", "/dav/", "/mcp")) else 400
            ), (
                method,
                path,
            )
    assert everything(site) == before


def test_text_stays_text_in_every_page_header_and_log(site, owner, caplog):
    _, visitor = owner
    shown = 0
    for _, method, path in requests_to(site):
        if method == "GET":
            answer = visitor.client.get(
                path, query_string={"q": NASTY, "back": NASTY, "account": NASTY}
            )
            assert answer.status_code < 500 and MARK not in str(answer.headers), path
            if answer.mimetype == "text/html":
                assert (
                    "<i x" not in answer.text
                    and "<i." not in answer.text
                    and "49 %s" not in answer.text
                ), path
                assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
                shown += f"{MARK}&lt;i" in answer.text
    site.run("2026-03-05T09:00Z")
    assert shown >= 8 and MARK not in caplog.text


@pytest.mark.long
@pytest.mark.thorough
def test_junk_sent_to_every_route_is_never_a_500(site, owner):
    """Reaches query strings, and routes that only scripts use. Most forms refuse it at once."""
    _, visitor = owner
    pages = "".join(
        visitor.get(path).text for _, method, path in requests_to(site) if method == "GET"
    )
    names = set(re.findall(r'<(?:input|select|textarea|button)[^>]* name="([^"]+)"', pages)) - {
        "csrf_token"
    }
    for _, method, path in requests_to(site):
        # With no clock running, the health check soon answers 503, and rightly.
        if not re.search("^/api/|/log|/delete|/disable|/demote|/healthz", path):
            for junk in junk_for(site, (method, path)):
                given = dict.fromkeys(names | {"page", "task", "before", "above"}, junk)
                form = given | {"csrf_token": visitor.csrf_token()} if method != "GET" else None
                answer = visitor.client.open(
                    path, method=method, data=form, query_string=None if form else given
                )
                assert answer.status_code < 500, (method, path, junk)
