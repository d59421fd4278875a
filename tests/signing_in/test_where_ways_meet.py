"""The guards that must hold between the ways to sign in: emails, races and stored answers."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier
from urllib.parse import urlsplit

import pytest
from werkzeug.security import generate_password_hash

from recurring import clock
from recurring.accounts import users
from recurring.accounts.credentials.links import ResetLink, SignInLink, make_link
from recurring.accounts.user import User
from recurring.verbs.accounts import access, identities
from recurring.web import visitor as web_visitor
from recurring.web.accounts import fresh, half_signed_in
from recurring.web.settings import account as account_pages
from tests.support.authenticator import Authenticator, add_passkey, options_for, passkey_form
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.provider import is_signed_in, provider  # noqa: F401
from tests.support.second_step import PAGE, App, give_passkey_and_provider, recovery_codes_in
from tests.support.sharing import Home
from tests.support.site import PASSWORD

WAYS = "/settings/signing-in"
CY = "cy@example.com"
NEW = "a brand new password"


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    monkeypatch.setattr(
        "recurring.accounts.credentials.passwords.generate_password_hash",
        lambda password: generate_password_hash(password, "pbkdf2:sha256:1"),
    )


@pytest.fixture
def proxy(site):
    site.account("root", admin=True)
    site.configure(RECURRING_AUTH_HEADER="Remote-Email", RECURRING_AUTH_PROXIES="127.0.0.1/32")


def named(email, browser):
    browser.client.environ_base["HTTP_REMOTE_EMAIL"] = email
    return browser


def later(site):
    site.at(clock.now() + timedelta(minutes=11))


def link_to(account, kind):
    with account.site.database() as session:
        secret = make_link(kind, session.get(User, account.id), clock.now())
    return f"/reset/{secret}" if kind is ResetLink else f"/login/link/{secret}"


def link_provider(provider, visitor):  # noqa: F811
    page = provider.sign_in(visitor, "/login/oidc/link")
    visitor.form(page, f"{WAYS}/provider").send("Link it")


def at_once(*forms):
    barrier = Barrier(len(forms))

    def send(form):
        barrier.wait()
        return form.send(follow=False).status_code

    with ThreadPoolExecutor(len(forms)) as pool:
        return sorted(pool.map(send, forms))


@on_sqlite
@pytest.mark.parametrize("made_by", ["provider", "form"])
def test_the_header_opens_an_unconfirmed_email_only_once_its_maker_has_come(
    site,
    provider,  # noqa: F811
    proxy,
    made_by,
):
    site.configure(RECURRING_SIGNUP="open")

    def sign_in(browser, path):
        if made_by == "provider":
            provider.sign_in(browser, email_verified=False)
        else:
            more = {"name": "Cy"} if path == "/signup" else {}
            browser.form(path, path).send(email=CY, password=PASSWORD, **more)

    maker = site.visitor()
    sign_in(maker, "/signup")
    owner = named(CY, site.visitor())
    assert "nobody has confirmed that" in owner.read("/")
    assert "nobody has confirmed that" in text_of(owner.post("/login/proxy"))
    assert is_signed_in(maker) and not is_signed_in(owner)

    sign_in(named(CY, site.visitor()), "/login")
    assert is_signed_in(owner)


@on_sqlite
def test_with_only_the_proxy_nobody_else_chooses_an_email(site, proxy):
    site.configure(RECURRING_SIGNUP="open", RECURRING_PASSWORDS="no")
    answer = site.visitor().form("/signup", "/signup").send(name="Cy", email=CY)
    assert "did not say who you are" in text_of(answer)
    assert site.sql("SELECT email FROM users") == [("root@example.com",)]


@on_sqlite
@pytest.mark.parametrize("kind", [ResetLink, SignInLink])
def test_a_link_is_not_spent_where_the_proxy_names_someone_else(site, proxy, ada, bob, kind):
    path = link_to(ada, kind)
    answer = named(bob.email, site.visitor()).form(path, path).send(password=NEW)
    assert "knows you as bob@example.com" in text_of(answer)
    assert site.visitor().get(path).status_code == 200 and is_signed_in(site.visitor(ada))


@on_sqlite
def test_any_page_that_ends_the_last_persons_login_has_their_copies_erased(site, proxy, ada):
    site.configure(RECURRING_SIGNUP="open")
    browser = site.visitor(ada)
    assert "data-signed-out" not in named(ada.email, browser).get("/signup").text
    assert "data-signed-out" in named(CY, browser).get("/signup").text


@pytest.fixture
def reset_just_after(site, ada, monkeypatch):
    """Has Ada's password reset by another request, just after a function's next call."""

    def reset():
        with site.database() as session:
            access.reset_password(session.get(User, ada.id), NEW, clock.now())

    def arrange(module, name):
        function = getattr(module, name)

        def then_reset(*arguments):
            monkeypatch.setattr(module, name, function)
            result = function(*arguments)
            with ThreadPoolExecutor(1) as pool:
                pool.submit(reset).result()
            return result

        monkeypatch.setattr(module, name, then_reset)

    return arrange


def test_a_password_that_is_reset_while_it_is_checked_starts_no_login(site, ada, reset_just_after):
    reset_just_after(users, "password_matches")
    assert site.visitor().post("/login", email=ada.email, password=PASSWORD).status_code == 422
    assert site.sql("SELECT id FROM logins") == []


def test_a_code_that_races_with_a_reset_starts_no_login(site, ada, reset_just_after):
    app = App(ada)
    browser = app.give_password()
    reset_just_after(half_signed_in, "account")
    assert "out of date" in browser.post("/login/code", code=app.next_code()).text
    assert site.sql("SELECT id FROM logins") == []


def test_a_provider_that_races_with_a_reset_starts_no_login(
    site,
    provider,  # noqa: F811
    ada,
    reset_just_after,
):
    link_provider(provider, site.visitor(ada))
    reset_just_after(identities, "account_of")
    assert provider.sign_in(site.visitor()).status_code == 403
    assert site.sql("SELECT id FROM logins") == []


def test_a_passkey_that_races_with_a_reset_is_not_added(site, visitor, reset_just_after):
    form = passkey_form(visitor, "/settings/passkeys/new")
    made = Authenticator().create(options_for(form).json)
    reset_just_after(fresh, "is_fresh")
    assert form.send(credential=json.dumps(made)).status_code == 401
    assert site.sql("SELECT id FROM passkeys") == []


@pytest.mark.parametrize("path", ["/settings/tokens", "/settings/apps"])
def test_a_token_that_races_with_a_reset_is_not_made(site, visitor, reset_just_after, path):
    form = {"csrf_token": visitor.csrf_token(), "name": "Mine"}
    reset_just_after(web_visitor, "act_with")
    assert visitor.client.post(path, data=form).status_code == 401
    assert site.sql("SELECT id FROM tokens") == []


@on_sqlite
@pytest.mark.parametrize(
    ("path", "table"),
    [
        ("/admin/accounts/invite", "invitations"),
        ("/lists/1/invitations", "list_invitations"),
        ("/lists/1/links", "list_links"),
        ("/settings/feed", "feeds"),
        ("/settings/channels", "channels"),
    ],
)
def test_nothing_that_gives_access_is_made_during_a_reset(
    site, ada, visitor, receiver, reset_just_after, path, table
):
    site.sql("UPDATE users SET admin = true")
    Home(ada)
    form = {"csrf_token": visitor.csrf_token(), "access": "read", "type": "webhook"}
    form["webhook.url"] = f"{receiver.url}/ok"
    reset_just_after(web_visitor, "act_with")
    assert visitor.client.post(path, data=form).status_code == 401
    assert site.sql(f"SELECT id FROM {table}") == []


@on_sqlite
@pytest.mark.parametrize("path", ["/lists/1/stickers", "/settings/vacation/sitter"])
def test_no_sticker_or_sitters_link_is_made_during_a_reset(
    site, ada, visitor, reset_just_after, path
):
    task_id = int(Home(ada, names=["Mia"]).task("Cat").rpartition("/")[2])
    sitter = {"name": "Sam", "task_ids": [task_id]}
    ada.post("/me/vacations", away_from="2026-06-01", away_until="2026-06-08", sitter=sitter)
    form = {"csrf_token": visitor.csrf_token(), "task_id": task_id, "changing": "2026-06-01"}
    reset_just_after(web_visitor, "act_with")
    status = visitor.client.post(path, data=form).status_code
    assert site.sql("SELECT id FROM list_links") == []
    assert status == 401


def test_a_change_of_password_does_not_undo_a_reset(site, ada, visitor, reset_just_after):
    reset_just_after(account_pages, "password_matches")
    visitor.post("/settings/password", current_password=PASSWORD, password="the stranger’s own")
    assert site.visitor().post("/login", email=ada.email, password=NEW).request.path == "/"


@pytest.mark.parametrize("other", ["password", "provider"])
def test_of_two_requests_that_remove_the_last_two_ways_one_is_refused(
    site,
    provider,  # noqa: F811
    ada,
    other,
):
    first, second = site.visitor(ada), site.visitor(ada)
    add_passkey(first)
    path = f"{WAYS}/password/remove"
    if other == "provider":
        link_provider(provider, first)
        first.post(path)
        path = f"{WAYS}/provider/1/unlink"
    forms = first.form(WAYS, path), second.form(WAYS, "/settings/passkeys/1/remove")
    assert at_once(*forms) == [303, 422]


@pytest.mark.parametrize("kind", [ResetLink, SignInLink])
def test_of_requests_that_race_with_one_link_one_gets_in(site, ada, kind):
    path = link_to(ada, kind)
    forms = [site.visitor().form(path, path) for _ in range(3)]
    for form in forms:
        form.values["password"] = NEW
    assert at_once(*forms) == [303, 404, 404]


def test_of_requests_that_race_with_one_challenge_one_gets_in(site, visitor):
    device, browser = add_passkey(visitor), site.visitor()
    forms = [passkey_form(browser, "/login") for _ in range(3)]
    signed = json.dumps(device.get(options_for(forms[0]).json))
    for form in forms:
        form.values["credential"] = signed
        form.client = site.app.test_client()
        form.client.set_cookie("recurring", browser.client.get_cookie("recurring").value)
    assert at_once(*forms) == [303, 422, 422]


@on_sqlite
@pytest.mark.parametrize("what", ["time passes", "the login ends"])
def test_recovery_codes_are_not_shown_again_to_a_form_that_is_sent_later(site, ada, what):
    form = App(ada).visitor.form(PAGE, f"{PAGE}/recovery-codes")
    codes = recovery_codes_in(form.send())
    assert len(codes) == 10 and recovery_codes_in(form.send()) == codes
    if what == "time passes":
        later(site)
    else:
        site.sql("DELETE FROM logins")
    assert recovery_codes_in(form.send()) == []


@on_sqlite
def test_a_stored_page_is_not_given_to_a_login_that_has_ended(site):
    form = site.visitor(site.account(admin=True)).form(
        "/admin/accounts/1", button="Get a reset link"
    )
    [link] = set(re.findall(r"/reset/[\w-]+", form.send().text))
    assert link in form.send().text
    site.sql("DELETE FROM logins")
    assert form.send().status_code == 401


@on_sqlite
def test_a_password_without_its_code_removes_no_way_in(site, ada):
    app = App(ada)
    give_passkey_and_provider(ada)
    later(site)
    form = {"current_password": PASSWORD, "password": NEW, "end_tokens": "on"}
    assert app.visitor.post("/settings/password", **form).request.path == "/login/again"
    assert len(site.sql("SELECT id FROM passkeys")) == 1
    app.visitor.post("/login/again", password=PASSWORD, code=app.code())
    app.visitor.post("/settings/password", **form)
    assert site.sql("SELECT id FROM passkeys") == []


@on_sqlite
def test_an_admins_own_reset_link_needs_a_fresh_sign_in(site):
    admin = site.visitor(site.account(admin=True))
    later(site)
    assert admin.post("/admin/accounts/1/reset").request.path == "/login/again"
    assert site.sql("SELECT id FROM reset_links") == []


@on_sqlite
@pytest.mark.parametrize(
    ("verb", "given"), [("reset", "reset_links"), ("promote", "users WHERE admin AND id = 1")]
)
def test_handing_out_access_needs_a_fresh_sign_in(site, ada, verb, given):
    admin = site.visitor(site.account("root", admin=True))
    later(site)
    assert admin.post(f"/admin/accounts/{ada.id}/{verb}").request.path == "/login/again"
    assert site.sql(f"SELECT count(*) FROM {given}") == [(0,)]
    admin.post("/login/again", password=PASSWORD)
    admin.post(f"/admin/accounts/{ada.id}/{verb}")
    assert site.sql(f"SELECT count(*) FROM {given}") == [(1,)]


@on_sqlite
def test_no_form_leads_on_to_the_provider(site, provider, ada):  # noqa: F811
    """A browser would stop there, because of `form-action`."""
    visitor = site.visitor(ada)
    later(site)
    form = visitor.form("/login/oidc/link", "/login/again")
    assert form.send(password=PASSWORD, follow=False).location == WAYS


@on_sqlite
def test_a_token_or_a_lists_link_reaches_no_way_in(site, provider, ada):  # noqa: F811
    give_passkey_and_provider(ada)
    client = Link(Home(ada), "tick").open().client
    modules = ("signing_in", "authenticator", "passkeys", "linking", "fresh", "account")
    others = ("oidc.link", "oidc.again", "passkey_sign_in.submit_again")
    tried = 0
    for rule in site.app.url_map.iter_rules():
        if rule.endpoint.partition(".")[0] in modules or rule.endpoint in others:
            for method in rule.methods & {"GET", "POST"}:
                path = rule.rule.replace("<int:id>", "1")
                answer = client.open(path, method=method, headers=ada.headers)
                assert answer.status_code == 401 or urlsplit(answer.location).path == "/login"
                tried += 1
    assert tried > 25
    exported = str(ada.export()) + str(ada.get("/me"))
    assert f"first {ada.id}" not in exported and "id.example.com" not in exported


@on_sqlite
def test_a_server_error_logs_no_links_secret(site, ada, monkeypatch, caplog):
    path = link_to(ada, SignInLink)
    site.app.testing = False
    monkeypatch.setattr("recurring.web.accounts.recovering.authenticator_of", lambda user: 1 / 0)
    assert site.visitor().get(path).status_code == 500
    assert "ZeroDivisionError" in caplog.text and path not in caplog.text
