"""What a password reset does to the other ways in, and accounts and sites with no password."""

import re
from datetime import timedelta

import pytest

from recurring import clock
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.provider import is_signed_in
from tests.support.second_step import (
    PAGE,
    App,
    give_passkey_and_provider,
    moved,
    turn_passwords_off,
)
from tests.support.sharing import Home
from tests.support.site import PASSWORD

NEW = "a brand new password"
REMOVE = "/settings/signing-in/password/remove"


@pytest.fixture
def admin(site):
    return site.visitor(site.account("root", admin=True))


def reset_link(admin, account):
    return re.search(r"/reset/[\w-]{20,}", admin.post(f"/admin/accounts/{account.id}/reset").text)[
        0
    ]


def go_stale(site):
    site.at(clock.now() + timedelta(minutes=11))


def test_a_reset_link_changes_nothing_without_the_code(site, ada, admin):
    app, link, holder = App(ada), reset_link(admin, ada), site.visitor()
    page = holder.get(link).text
    assert 'name="code"' in page and "removes your passkeys and single sign-on" in page
    for code in ("", app.wrong_code()):
        assert holder.post(link, password=NEW, code=code).status_code == 422
    assert is_signed_in(app.visitor) and not is_signed_in(holder)
    assert site.sql("SELECT wrong_codes FROM authenticators") == [(1,)]

    # A refused password uses up neither the link nor the code.
    assert holder.post(link, password="short", code=app.recovery_codes[0]).status_code == 422
    holder.post(link, password=NEW, code=app.recovery_codes[0])
    assert is_signed_in(holder) and not is_signed_in(app.visitor)
    assert app.lets_in(app.next_code(), NEW)


@pytest.mark.parametrize("how", ["link", "settings", "only a change"])
def test_a_reset_removes_passkeys_and_provider_links(site, ada, bob, admin, visitor, how):
    for account in (ada, bob):
        give_passkey_and_provider(account)
    if how == "link":
        answer = site.visitor().post(reset_link(admin, ada), password=NEW)
        assert "were removed with the old password" in answer.text
    else:
        more = {"end_tokens": "on"} if how == "settings" else {}
        visitor.post("/settings/password", current_password=PASSWORD, password=NEW, **more)
    left = [(ada.id,), (bob.id,)] if how == "only a change" else [(bob.id,)]
    for table in ("passkeys", "identities"):
        assert site.sql(f"SELECT user_id FROM {table} ORDER BY id") == left


@on_sqlite
def test_no_reset_gives_a_password_to_an_account_that_has_none(site, ada, admin):
    link = reset_link(admin, ada)
    site.sql("UPDATE users SET password_hash = '' WHERE id = :id", id=ada.id)
    assert "has no password" in site.visitor().post(link, password=NEW).text
    assert admin.post(f"/admin/accounts/{ada.id}/reset").status_code == 422
    page = admin.read(f"/admin/accounts/{ada.id}")
    assert "reset link" not in page and f"recurring user link {ada.email}" in page
    site.configure(
        RECURRING_SMTP_URL="smtp://localhost",
        RECURRING_MAIL_FROM="todo@example.com",
        RECURRING_BASE_URL="http://localhost",
    )
    for email in (ada.email, "root@example.com"):
        assert "on its way" in site.visitor().post("/forgot", email=email).text
    assert site.sql("SELECT count(*) FROM deliveries WHERE type = 'reset'") == [(1,)]
    assert site.visitor().post("/login", email=ada.email, password="").status_code == 422


def test_a_password_can_be_removed_unless_it_is_the_last_way_and_added_again(site, ada, admin):
    app, link = App(ada), reset_link(admin, ada)
    visitor = app.visitor
    assert "your only way" in visitor.post(REMOVE).text
    give_passkey_and_provider(ada)
    assert "Password · Authenticator app · Passkey · Single sign-on" in admin.read(
        "/admin/accounts"
    )
    for _ in range(2):
        assert "Add a password" in text_of(visitor.post(REMOVE))
    assert site.sql("SELECT id FROM authenticators") == []
    assert site.visitor().post("/login", email=ada.email, password=PASSWORD).status_code == 422
    assert "has none" in visitor.post(PAGE, code=app.next_code()).text

    assert visitor.post("/settings/password", password="short").status_code == 422
    visitor.post("/settings/password", password=PASSWORD)
    assert is_signed_in(site.visitor(ada)) and site.visitor().get(link).status_code == 404
    go_stale(site)
    assert visitor.post(REMOVE).request.path == "/login/again"


@on_sqlite
@pytest.mark.parametrize("path", ["/settings/password", "/settings/delete"])
def test_with_no_password_a_fresh_sign_in_stands_in_for_it(site, ada, visitor, path):
    site.sql("UPDATE users SET password_hash = ''")
    go_stale(site)
    assert visitor.get(path).request.path == "/login/again"
    assert visitor.post(path, password=NEW, confirm="").request.path == "/login/again"
    assert visitor.post("/login/again", password="").status_code == 422
    assert site.sql("SELECT password_hash FROM users") == [("",)]


def test_with_no_password_an_account_is_deleted_with_all_its_ways(site, ada, visitor):
    give_passkey_and_provider(ada)
    visitor.post(REMOVE)
    assert 'type="password"' not in visitor.get("/settings/delete").text
    visitor.post("/settings/delete")
    for table in ("users", "passkeys", "identities"):
        assert site.sql(f"SELECT id FROM {table}") == []


@on_sqlite
def test_with_passwords_off_no_page_asks_for_one_and_none_is_accepted(site, admin):
    ada = site.account(admin=True)
    app = App(ada)
    invitation = re.search(r"/invitation/[\w-]{20,}", admin.post("/admin/accounts/invite").text)[0]
    join = "/join/" + ada.post(f"{Home(ada).url}/invitations")["code"]
    links = [reset_link(admin, ada), invitation, join]
    half_way = app.give_password()
    site.configure(RECURRING_SIGNUP="open")
    turn_passwords_off(site)
    go_stale(site)
    signed_in, stranger = moved(site, app.visitor), moved(site, half_way)
    public = ["/login", "/login/code", "/signup", "/forgot", *links]
    private = ["/login/again", "/settings/password", "/settings/delete", "/settings/signing-in"]
    before = site.sql("SELECT email, password_hash FROM users")
    form = {"password": PASSWORD, "current_password": PASSWORD, "confirm": PASSWORD, "name": "Cy"}
    for visitor, paths in ((stranger, public), (signed_in, [*private, PAGE])):
        for path in paths:
            email = ada.email if path == "/login" else "cy@example.com"
            answers = visitor.get(path), visitor.post(path, email=email, code=app.code(), **form)
            assert all(each.status_code < 500 for each in answers), path
            assert not any('type="password"' in each.text for each in answers), path
    assert site.sql("SELECT email, password_hash FROM users") == before
    assert not is_signed_in(stranger)
    assert signed_in.get("/settings/delete").request.path == "/login/again"
    refusal = stranger.post("/login", email=ada.email, password=PASSWORD)
    for answer in (refusal, stranger.get("/forgot"), signed_in.get("/settings/password")):
        assert "This site does not use passwords." in answer.text


@on_sqlite
def test_with_passwords_off_the_first_admin_gets_none(site):
    visitor = site.visitor()
    turn_passwords_off(site)
    visitor = moved(site, visitor)
    answer = visitor.post(site.setup_path(), email="ada@example.com", password=PASSWORD)
    assert answer.status_code == 422 and 'type="password"' not in answer.text
    assert site.sql("SELECT id FROM users") == []
