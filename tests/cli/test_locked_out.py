"""The commands that get someone back into their account."""

import io
import re
from datetime import timedelta

import pytest

from recurring import clock
from tests.support.fixtures import on_sqlite
from tests.support.provider import is_signed_in, provider  # noqa: F401
from tests.support.second_step import PAGE, App, give_passkey_and_provider, turn_passwords_off

NEW = "a brand new password"


def path_in(said):
    return re.search(r"/login/link/[\w-]+", said)[0]


def use(visitor, path, **form):
    token = re.search(r'name="csrf_token" value="([^"]+)"', visitor.get(path).text)[1]
    return visitor.client.post(path, data={"csrf_token": token, **form}, follow_redirects=True)


def test_a_link_signs_in_once_with_no_code_and_only_when_pressed(site, ada, run):
    app = App(ada)
    site.sql("UPDATE authenticators SET wrong_codes = 99, wrong_at = created_at")
    path = path_in(run("user", "link", ada.email.upper()))
    visitor = site.visitor()
    assert visitor.get(path).status_code == 200 and not is_signed_in(visitor)
    assert use(visitor, path).request.path == "/settings/signing-in"
    assert visitor.get(PAGE).request.path == PAGE
    assert site.visitor().post(path).status_code == 404
    assert app.lets_in(app.recovery_codes[0])


@on_sqlite
def test_a_link_replaces_a_lost_password_and_a_lost_phone(site, ada, run):
    App(ada)
    path = path_in(run("user", "link", ada.email))
    assert use(site.visitor(), path, password="short", end_second_step="on").status_code == 422
    assert len(site.sql("SELECT id FROM authenticators")) == 1
    use(site.visitor(), path, password=NEW, end_second_step="on")
    assert site.visitor().post("/login", email=ada.email, password=NEW).request.path == "/"


@on_sqlite
def test_a_link_ends_after_a_day_or_with_the_next(site, ada, run):
    first, second = (path_in(run("user", "link", ada.email)) for _ in range(2))
    assert [site.visitor().get(each).status_code for each in (first, second)] == [404, 200]
    site.at(clock.now() + timedelta(days=1))
    assert site.visitor().get(second).status_code == 404


@on_sqlite
def test_a_link_for_an_unconfirmed_email_comes_with_a_warning(site, ada, run, monkeypatch):
    said = []
    monkeypatch.setattr("click.echo", lambda line, **_where: said.append(line))
    run("user", "link", ada.email)
    site.sql("UPDATE users SET email_trusted = false")
    run("user", "link", ada.email)
    assert [place for place, line in enumerate(said) if "Nobody has confirmed" in line] == [4]


@on_sqlite
def test_a_link_is_refused_for_no_account_or_a_disabled_one(site, ada, run):
    site.sql("UPDATE users SET disabled = true")
    for email, why in ((ada.email, "is disabled"), ("no@example.com", "no account")):
        with pytest.raises(SystemExit, match=why):
            run("user", "link", email)


@on_sqlite
def test_a_link_is_the_whole_sign_in_that_linking_needs(site, ada, run, provider):  # noqa: F811
    App(ada)
    path = path_in(run("user", "link", ada.email))
    visitor = site.visitor()
    provider.sign_in(visitor, email=ada.email)
    asked = use(visitor, path)
    visitor.post(asked.request.path, subject="7", yes="1")
    assert site.sql("SELECT user_id FROM identities") == [(ada.id,)]


@on_sqlite
def test_linking_by_password_needs_the_code_too(site, ada, provider):  # noqa: F811
    app = App(ada)
    visitor = app.give_password()
    provider.sign_in(visitor, email=ada.email)
    visitor.post("/settings/signing-in/provider", subject="7", yes="1")
    assert site.sql("SELECT user_id FROM identities") == []
    asked = visitor.post("/login/code", code=app.next_code())
    visitor.post(asked.request.path, subject="7", yes="1")
    assert site.sql("SELECT user_id FROM identities") == [(ada.id,)]


@on_sqlite
def test_with_passwords_off_commands_take_none_and_links_work(site, ada, run):
    turn_passwords_off(site)
    for args in (("password", ada.email), ("add", "cy@example.com", "--password-stdin")):
        with pytest.raises(SystemExit, match="RECURRING_PASSWORDS is no"):
            run("user", *args)
    said = run("user", "add", "cy@example.com", "--admin")
    assert "http://localhost/login/link/" in said
    visitor = site.visitor()
    assert 'type="password"' not in visitor.get(path_in(said)).text
    assert use(visitor, path_in(said), password=NEW).status_code == 422
    use(visitor, path_in(said))
    assert visitor.get("/admin/accounts").status_code == 200


def test_a_set_password_keeps_the_second_step_and_says_so(site, ada, run, monkeypatch):
    app = App(ada)
    give_passkey_and_provider(ada)
    run("user", "add", "cy@example.com", "--no-password")
    ways = [line.split("\t")[4] for line in run("user", "list").splitlines()]
    assert ways == ["password,authenticator,passkey,provider", "none"]
    monkeypatch.setattr("sys.stdin", io.StringIO(NEW))
    said = run("user", "password", ada.email, "--password-stdin")
    assert "passkeys and links to a provider are removed" in said and "authenticator" in said
    assert app.lets_in(app.next_code(), NEW)
