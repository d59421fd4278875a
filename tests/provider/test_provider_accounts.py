"""Whose account the provider opens: new accounts, linking, unlinking and asking again."""

import html
import re
from contextlib import closing

import pytest

from recurring import clock
from recurring.accounts.credentials.links import Invitation, make_link
from recurring.accounts.user import User
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.listening import send_messages
from tests.support.mailbox import Mailbox
from tests.support.provider import is_signed_in
from tests.support.sharing import Home
from tests.support.site import PASSWORD

WAYS = "/settings/signing-in"
CONFIRM = f"{WAYS}/provider"
LINK = "/login/oidc/link"
AGAIN = f"/login/oidc/again?back={WAYS}"
LATER = "2026-03-02T12:11Z"


@pytest.fixture
def root(site):
    return site.account("root", admin=True)


@pytest.fixture
def anyone_may_join(site, provider, root):
    site.configure(RECURRING_OIDC_SIGNUP="yes")


@pytest.fixture
def mailbox(site, provider):
    with closing(Mailbox()) as mailbox:
        site.configure(**mailbox.settings | {"RECURRING_BASE_URL": "http://localhost"})
        yield mailbox


def linked(site):
    return site.sql("SELECT email, subject FROM identities JOIN users ON users.id = user_id")


def link_in(page, label):
    return html.unescape(re.search(rf'href="([^"]+)"[^>]*>{label}<', page.text)[1])


def link_in_settings(provider, visitor, **person):
    return visitor.form(provider.sign_in(visitor, LINK, **person), CONFIRM).send("Link it")


def sign_in_with_password(visitor, account):
    return visitor.post("/login", email=account.email, password=PASSWORD)


def test_a_new_account_takes_its_name_zone_and_customs(site, provider, anyone_may_join):
    cy = site.visitor()
    cy.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "en-US"
    provider.sign_in(cy, "/login/oidc?browser_zone=America/Chicago")
    assert is_signed_in(cy)
    assert (provider.asked["code_challenge_method"], "prompt" in provider.asked) == ("S256", False)
    columns = "chosen_name, zone, clock, password_hash, admin"
    assert site.sql(f"SELECT {columns} FROM users WHERE email = 'cy@example.com'") == [
        ("Cyrus", "America/Chicago", 12, "", False)
    ]


def test_the_subject_decides_and_not_the_email(site, provider, anyone_may_join, ada):
    provider.sign_in(site.visitor())
    renamed = site.visitor()
    provider.sign_in(renamed, email=ada.email)
    assert "signed in as cy@example.com" in renamed.read("/settings/account")
    assert linked(site) == [("cy@example.com", "7")]


@on_sqlite
def test_the_same_subject_at_another_issuer_is_someone_else(site, provider, anyone_may_join):
    provider.sign_in(site.visitor())
    site.sql("UPDATE identities SET issuer = 'https://earlier.example'")
    assert provider.sign_in(site.visitor()).status_code == 409


@on_sqlite
@pytest.mark.parametrize(
    ("settings", "has_admin", "person", "said"),
    [
        ({}, True, {}, "Ask this site’s admin for an invitation"),
        ({"RECURRING_OIDC_SIGNUP": "yes"}, False, {}, "no admin yet"),
        ({"RECURRING_OIDC_SIGNUP": "yes"}, True, {"email": None}, "did not give your email"),
    ],
)
def test_who_gets_no_account(site, provider, settings, has_admin, person, said):
    site.account(admin=has_admin)
    site.configure(**settings)
    assert said in text_of(provider.sign_in(site.visitor(), **person))
    assert site.sql("SELECT email FROM users") == [("ada@example.com",)]


@on_sqlite
def test_a_disabled_account_stays_shut(site, provider, anyone_may_join):
    provider.sign_in(site.visitor())
    site.sql("UPDATE users SET disabled = true WHERE NOT admin")
    assert "disabled" in text_of(provider.sign_in(site.visitor()))
    assert site.sql("SELECT count(*) FROM logins") == [(1,)]


def door_to(site, door):
    if door == "setup":
        return site.setup_path()
    root = site.account("root", admin=True)
    if door == "open":
        site.configure(RECURRING_SIGNUP="open")
        return "/signup"
    if door == "list":
        return f"/join/{root.post(f'{Home(root).url}/invitations')['code']}"
    with site.database() as session:
        return f"/invitation/{make_link(Invitation, session.get(User, root.id), clock.now())}"


@pytest.mark.parametrize("door", ["setup", "invitation", "list", "open"])
def test_each_door_makes_an_account_with_no_passwords(site, provider, door):
    site.configure(RECURRING_PASSWORDS="no")
    path, cy = door_to(site, door), site.visitor()
    page = cy.get(path)
    assert 'type="password"' not in page.text
    assert cy.post(path, email="cy@example.com", password=PASSWORD).status_code == 422
    form = cy.form(provider.sign_in(cy, link_in(page, "Continue with Homelab")), path)
    assert form.values["name"] == "Cyrus"
    form.send(name="Cy", email="other@example.com", browser_zone="Asia/Tokyo")
    assert is_signed_in(cy) and linked(site) == [("cy@example.com", "7")]
    assert site.sql("SELECT chosen_name, zone, admin FROM users WHERE email LIKE 'cy@%'") == [
        ("Cy", "Asia/Tokyo", door == "setup")
    ]
    assert ("Home" in cy.read("/lists")) == (door == "list")
    assert site.visitor().get(path).status_code == (200 if door == "open" else 404)


@on_sqlite
@pytest.mark.parametrize("path", ["/setup/guess", "/invitation/guess", "/join/guess", "/signup"])
def test_a_door_that_is_shut_makes_no_account(site, provider, root, path):
    cy = site.visitor()
    assert provider.sign_in(cy, f"/login/oidc?back={path}").status_code == 404
    assert cy.post(path, provider="1", name="Cy").status_code == 404
    assert linked(site) == []


@on_sqlite
def test_a_newcomer_who_waits_too_long_starts_again(site, provider):
    path, cy = door_to(site, "invitation"), site.visitor()
    form = cy.form(provider.sign_in(cy, f"/login/oidc?back={path}"), path)
    site.at(LATER)
    assert "Start again. Continue with Homelab" in text_of(form.send())
    assert linked(site) == []


def test_an_email_that_has_an_account_is_linked_after_a_sign_in_and_a_yes(site, provider, ada):
    browser = site.visitor()
    page = provider.sign_in(browser, "/login/oidc?back=/upcoming", email="Ada@Example.com")
    assert "already an account for ada@example.com" in text_of(page) and not is_signed_in(browser)
    login = browser.form(link_in(page, "Sign in to link it"), "/login")
    question = login.send(email=ada.email, password=PASSWORD)
    assert f"Cyrus ada@example.com ID 7 at {provider.url}" in text_of(question)
    assert linked(site) == []
    assert browser.form(question, CONFIRM).send("Link it").request.path == "/upcoming"
    assert linked(site) == [(ada.email, "7")]
    assert provider.sign_in(site.visitor()).request.path == "/"


@on_sqlite
@pytest.mark.parametrize("what", ["late", "another account", "another browser", "signed out", "no"])
def test_what_ends_a_link_that_waits(site, provider, ada, bob, what):
    browser = site.visitor()
    provider.sign_in(browser, email=ada.email)
    if what == "late":
        site.at(LATER)
    if what == "another browser":
        browser = site.visitor()
    page = sign_in_with_password(browser, bob if what == "another account" else ada)
    if what == "signed out":
        browser.post("/logout")
        page = sign_in_with_password(browser, ada)
    if what == "no":
        page = browser.form(page, CONFIRM).send("Don’t link")
    assert page.request.path == "/"
    assert "Nothing is waiting" in text_of(browser.post(CONFIRM, subject="7", yes="1"))
    assert linked(site) == []


@on_sqlite
def test_only_the_person_who_was_shown_is_linked(site, provider, ada):
    browser = site.visitor(ada)
    form = browser.form(provider.sign_in(browser, LINK), CONFIRM)
    provider.sign_in(browser, LINK, sub="8")
    form.send("Link it")
    assert linked(site) == []


def test_linking_replacing_and_unlinking_each_send_an_alert(site, provider, ada, mailbox):
    mailbox.confirm(ada)
    browser = site.visitor(ada)
    for subject in ("7", "7", "8"):
        link_in_settings(provider, browser, sub=subject)
        send_messages(site)
    assert linked(site) == [(ada.email, "8")]
    assert "no longer signs you in" in text_of(browser.form(WAYS, button="Unlink").send())
    send_messages(site)
    assert linked(site) == []
    assert mailbox.subjects == [
        f"Signing in with Homelab was {what} your account"
        for what in ("added to", "added to", "removed from")
    ]


def test_a_person_is_linked_to_one_account(site, provider, ada, bob):
    link_in_settings(provider, site.visitor(ada))
    assert "linked to another account" in text_of(link_in_settings(provider, site.visitor(bob)))
    assert linked(site) == [(ada.email, "7")]


@on_sqlite
def test_a_trip_is_only_for_the_login_that_set_out(site, provider, ada):
    browser = site.visitor(ada)
    callback = provider.let_in(browser, LINK)
    site.sql("DELETE FROM logins")
    assert "signed out on the way" in browser.read(callback)
    assert not is_signed_in(browser)


@on_sqlite
def test_the_last_way_in_stays_and_nobody_unlinks_anothers(site, provider, anyone_may_join, ada):
    cy = site.visitor()
    provider.sign_in(cy)
    form = cy.form(WAYS, button="Unlink")
    assert "your only way to sign in" in text_of(form.send())
    assert site.visitor(ada).post(form.action).status_code == 404
    assert linked(site) == [("cy@example.com", "7")]


def needs_proof(visitor):
    return visitor.client.get(LINK).location.startswith("/login/again")


@on_sqlite
def test_linking_and_unlinking_need_a_fresh_sign_in(site, provider, ada):
    browser = site.visitor(ada)
    link_in_settings(provider, browser)
    site.at("2026-03-02T12:09Z")
    replacing = browser.form(provider.sign_in(browser, LINK, sub="8"), CONFIRM)
    site.at(LATER)
    assert needs_proof(browser)
    for form in (replacing, browser.form(WAYS, button="Unlink")):
        assert form.send().request.path == "/login/again"
    assert linked(site) == [(ada.email, "7")]


@on_sqlite
@pytest.mark.parametrize(
    ("person", "claims", "said"),
    [
        ({"sub": "8"}, {}, "someone who is not linked to cy@example.com"),
        ({}, {"auth_time": 1_700_000_000}, "did not say that you have just signed in"),
        ({}, {"auth_time": None}, "did not say that you have just signed in"),
    ],
)
def test_asking_again_wants_the_same_person_just_now(
    site, provider, anyone_may_join, person, claims, said
):
    cy = site.visitor()
    provider.sign_in(cy)
    provider.sign_in(site.visitor(), sub="8", email="di@example.com")
    site.at(LATER)
    provider.in_token = claims
    assert said in text_of(provider.sign_in(cy, AGAIN, **person))
    assert needs_proof(cy) and is_signed_in(cy)
    provider.in_token = {}
    start = link_in(cy.get(LINK), "Continue with Homelab")
    assert cy.client.get(provider.let_in(cy, start)).location == WAYS
    assert (provider.asked["prompt"], provider.asked["max_age"]) == ("login", "0")
    assert not needs_proof(cy)


@on_sqlite
@pytest.mark.parametrize("auth_time", [1_700_000_000, None])
def test_a_sign_in_at_which_nothing_was_asked_is_not_fresh(
    site, provider, anyone_may_join, auth_time
):
    provider.sign_in(site.visitor())
    provider.in_token = {"auth_time": auth_time}
    cy = site.visitor()
    provider.sign_in(cy)
    assert is_signed_in(cy) and needs_proof(cy)


def is_trusted(site):
    return site.sql("SELECT email_trusted FROM users WHERE NOT admin") == [(True,)]


@on_sqlite
@pytest.mark.parametrize(("flag", "trusted"), [(True, True), ("false", False), (None, False)])
def test_only_a_verified_email_is_trusted(site, provider, anyone_may_join, flag, trusted):
    # This flag is about another address than the one that userinfo gives.
    provider.in_token = {"email": "other@example.com", "email_verified": True}
    provider.sign_in(site.visitor(), email_verified=flag)
    assert is_trusted(site) == trusted


@on_sqlite
def test_the_provider_can_verify_that_email_later(site, provider, anyone_may_join):
    provider.sign_in(site.visitor(), email_verified=False)
    provider.sign_in(site.visitor(), email="other@example.com")
    assert not is_trusted(site)
    provider.sign_in(site.visitor())
    assert is_trusted(site)


@on_sqlite
def test_an_unverified_email_gets_no_reset_until_it_is_confirmed(
    site, provider, anyone_may_join, mailbox
):
    def resets():
        site.visitor().post("/forgot", email="cy@example.com")
        send_messages(site)
        return sum("password" in each for each in mailbox.subjects)

    cy = site.visitor()
    provider.sign_in(cy, email_verified=False)
    site.sql("UPDATE users SET password_hash = (SELECT max(password_hash) FROM users)")
    assert resets() == 0 and "has not verified cy@example.com" in cy.read(WAYS)
    cy.form("/settings/reminders", button="Remind me by email").send("Remind me by email")
    assert resets() == 0
    site.visitor().form(mailbox.path("confirm")).send()
    assert resets() == 1
