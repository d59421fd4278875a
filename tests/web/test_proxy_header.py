"""Signing in by a proxy's header."""

import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from recurring.accounts.credentials.proxy import proxy_email
from recurring.web.proxy.header import open_prefixes
from recurring.web.visitor import needs_login
from tests.support.authenticator import add_passkey
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.processes import ROOT
from tests.support.tabs import OpenPage, is_short_cut

REMOVE_PASSKEY = "/settings/passkeys/1/remove"
PROXY = "10.0.0.2"
POLL = {"HX-Request": "true", "Recurring-Background": "true"}


@pytest.fixture(autouse=True)
def behind_a_proxy(site):
    site.configure(RECURRING_AUTH_HEADER="Remote-Email", RECURRING_AUTH_PROXIES=f"{PROXY}/32")


def through_the_proxy(site, email, browser=None, peer=PROXY):
    browser = browser or site.visitor()
    browser.client.environ_base |= {"REMOTE_ADDR": peer, "HTTP_REMOTE_EMAIL": email}
    return browser


def form_on(page):
    token = re.search(r'name="csrf_token" value="([^"]+)"', page.text)[1]
    return {"csrf_token": token, "name": "Cy"}


def logins(site):
    return [user_id for (user_id,) in site.sql("SELECT user_id FROM logins")]


@on_sqlite
@pytest.mark.parametrize("hops", ["", "0", "1"])
def test_only_the_sockets_own_peer_is_believed(site, ada, hops):
    site.configure(RECURRING_PROXY_HOPS=hops)

    def gets_in(peer, forwarded_for):
        client = through_the_proxy(site, "Ada@Example.com", peer=peer).client
        return client.get("/tasks", headers={"X-Forwarded-For": forwarded_for}).status_code == 200

    assert gets_in(PROXY, "192.0.2.1") and gets_in(f"::ffff:{PROXY}", "192.0.2.1")
    assert not any(gets_in(peer, PROXY) for peer in ("127.0.0.1", "::ffff:10.0.0.3", "::1", ""))


@on_sqlite
@pytest.mark.parametrize(
    ("header", "said"),
    [
        ("cy@example.com", "knows you as cy@example.com, and no account has that email"),
        ("kim@example.com", "The account of kim@example.com is disabled"),
        ("ada", "did not give exactly one email in its Remote-Email header"),
        ("ada@example.com,", "did not give exactly one email"),
        ("ada@example.com, cy@example.com", "did not give exactly one email"),
        ("\N{KELVIN SIGN}im@example.com".encode().decode("latin-1"), "no account has that email"),
        ("ada@example.com\xc2\xa0", "no account has that email"),
    ],
)
def test_someone_with_no_account_is_told_why_and_loses_the_last_login(site, visitor, header, said):
    site.configure(RECURRING_SIGNUP="open")
    site.sql("UPDATE users SET disabled = true WHERE id = :id", id=site.account("kim").id)
    answer = through_the_proxy(site, header, visitor).get("/tasks")
    # The scripts of this page erase the device's copies.
    assert (answer.request.path, answer.status_code) == ("/login", 403)
    assert said in text_of(answer)
    assert (logins(site), site.sql("SELECT count(*) FROM users")) == ([], [(2,)])


def test_another_persons_header_replaces_the_login(site, ada, bob):
    ada.todo("Ada’s")
    bob.todo("Bob’s")
    browser = through_the_proxy(site, ada.email)
    assert browser.titles() == browser.titles() == ["Ada’s"] and logins(site) == [ada.id]
    adas_token = browser.csrf_token()
    adas_tag = re.search(r'data-account="([^"]+)"', browser.get("/").text)[1]
    queued = {"Recurring-Key": "k" * 16, "Recurring-Acted-At": "1772452800000"}
    queued["Recurring-Account"] = adas_tag

    def statuses_of_adas_open_page():
        form = browser.client.post("/add", data={"csrf_token": adas_token, "text": "Hers"})
        action = browser.client.post("/add", data={"text": "Hers"}, headers=queued)
        return form.status_code, action.status_code

    through_the_proxy(site, bob.email, browser)
    assert statuses_of_adas_open_page() == (401, 401)
    assert browser.titles() == ["Bob’s"] and logins(site) == [bob.id]
    assert statuses_of_adas_open_page() == (400, 401)
    assert site.stored_titles() == ["Ada’s", "Bob’s"]

    through_the_proxy(site, ada.email, browser).get("/")
    assert statuses_of_adas_open_page() == (400, 204)
    assert ada.titles() == ["Ada’s", "Hers"]


@on_sqlite
def test_a_polls_short_cut_does_not_get_round_the_header(site, ada, bob):
    site.tick()
    browser = through_the_proxy(site, ada.email)
    browser.get("/")
    page = OpenPage(browser.client, "/")
    assert is_short_cut(page.poll())
    through_the_proxy(site, bob.email, browser)
    assert (page.poll().status_code, page.refresh().status_code) == (401, 401)


def test_logins_do_not_pile_up(site, ada):
    for headers in (POLL, {"HX-Request": "true"}, {"Recurring-Background": "true"}):
        assert through_the_proxy(site, ada.email).client.get("/", headers=headers).status_code > 300
    through_the_proxy(site, ada.email).get("/favicon.ico")
    assert logins(site) == []

    regular = through_the_proxy(site, ada.email)
    regular.get("/offline/none")
    site.at("2026-03-02T13:00Z")
    regular.get("/offline/none")
    for _ in range(13):
        through_the_proxy(site, ada.email).get("/offline/none")
    assert len(logins(site)) == 11
    assert regular.client.get("/", headers=POLL).status_code == 200


@on_sqlite
def test_signing_out_stays_out_and_says_what_is_left(site, ada):
    browser = through_the_proxy(site, ada.email)
    browser.get("/")
    answer = browser.post("/logout")
    assert "sign out of that service too" in text_of(answer) and logins(site) == []
    assert browser.post("/login/proxy", back="/tasks").request.path == "/tasks"
    assert site.visitor().post("/login/proxy").status_code == 404


@on_sqlite
def test_where_only_the_proxy_lets_people_in_its_silence_is_explained(site, ada):
    assert "did not say who you are" not in site.visitor().read("/")
    site.configure(RECURRING_PASSWORDS="no")
    assert "did not say who you are" in site.visitor().read("/")
    assert "you need no other way" in through_the_proxy(site, ada.email).read(
        "/settings/signing-in"
    )


@on_sqlite
def test_the_first_admin_must_have_the_proxys_email(site):
    browser = through_the_proxy(site, "cy@example.com")
    assert "open the link in the server’s log" in browser.read("/")
    path = site.setup_path()
    page = browser.get(path)
    assert 'value="cy@example.com"' in page.text and 'type="password"' not in page.text
    form = form_on(page)
    other = browser.client.post(path, data=form | {"email": "di@example.com"})
    assert "knows you as cy@example.com. Use that email." in text_of(other)
    browser.client.post(path, data=form | {"email": "cy@example.com"})
    assert site.sql("SELECT email FROM users") == [("cy@example.com",)]
    assert browser.client.get("/admin/").status_code == 200


@on_sqlite
def test_the_manual_lists_exactly_the_paths_to_let_past(site):
    manual = (ROOT / "docs/single-sign-on.md").read_text()
    section = manual.partition("### Paths to let past")[2].partition("\n#")[0]
    cells = re.findall(r"^\| (`/.*?) \|", section, re.MULTILINE)
    assert sorted(re.findall("`(.*?)`", " ".join(cells))) == list(open_prefixes(site.app))


@on_sqlite
def test_no_page_is_under_a_path_that_is_let_past(site):
    # An operator may well leave out the slash, and some proxies ignore case.
    loosely = tuple(prefix.rstrip("/") for prefix in open_prefixes(site.app))
    pages = [rule for rule in site.app.url_map.iter_rules() if needs_login(site.app, rule.endpoint)]
    assert len(pages) > 100
    assert [rule.rule for rule in pages if rule.rule.lower().startswith(loosely)] == []
    assert [rule.rule for rule in pages if rule.rule.startswith("/<")] == []


@on_sqlite
def test_on_those_paths_the_header_is_never_read(site, ada, bob):
    believed = []
    site.app.before_request_funcs[None].insert(0, lambda: believed.append(proxy_email()))
    browser = through_the_proxy(site, ada.email)
    paths = ["/api/v1/todos", "/dav/", "/feed/x.ics", "/wall/1/", "/answer/x/done", "/ping/x"]
    for path in (*open_prefixes(site.app), *paths, "/packs/..", "/tasks/%2e%2e/api/"):
        browser.client.get(path)
    browser.client.get("/", environ_overrides={"PATH_INFO": "//api/v1/todos"})
    browser.client.get("/tasks", environ_overrides={"SCRIPT_NAME": "/api"})
    assert set(believed) == {None} and logins(site) == []
    assert browser.client.get("/api/v1/todos").status_code == 401
    bob.todo("Bob’s")
    assert "Bob" in browser.client.get("/api/v1/todos", headers=bob.headers).text


@on_sqlite
@pytest.mark.parametrize("server", ["serve", pytest.param("web", marks=pytest.mark.thorough)])
def test_a_real_server_lets_no_second_copy_of_the_header_in(site, ada, bob, processes, server):
    site.configure(RECURRING_AUTH_PROXIES="127.0.0.1")
    getattr(processes, server)()

    def status(*headers, path="/tasks"):
        connection = HTTPConnection("127.0.0.1", processes.port, timeout=30)
        connection.putrequest("GET", path)
        for name, value in headers:
            connection.putheader(name, value)
        connection.endheaders()
        with closing(connection):
            return connection.getresponse().status

    assert status(("Remote_Email", bob.email)) == 302
    assert status(("Remote-Email", bob.email), ("remote-email", ada.email)) == 302
    assert status(("Remote-Email", bob.email), ("Remote-Email", "")) == 302
    assert status(("Remote-Email", bob.email), ("SCRIPT_NAME", "/api"), path="/api/tasks") != 200
    assert logins(site) == []
    assert status(("Remote-Email", ada.email), ("Remote_Email", bob.email)) == 200
    assert logins(site) == [ada.id]


@on_sqlite
def test_the_proxy_is_a_fresh_sign_in_and_a_way_in_only_for_whom_it_names(site, ada, visitor):
    add_passkey(visitor)
    site.configure(RECURRING_PASSWORDS="no")
    cookie = visitor.client.get_cookie("recurring").value
    browser = site.visitor()
    browser.client.set_cookie("recurring", cookie)
    assert "your only way to sign in" in text_of(browser.post(REMOVE_PASSKEY))
    site.at("2026-03-02T13:00Z")
    assert browser.post(REMOVE_PASSKEY).request.path == "/login/again"
    through_the_proxy(site, ada.email, browser).post(REMOVE_PASSKEY)
    assert site.sql("SELECT id FROM passkeys") == []


@on_sqlite
def test_a_lists_invitation_knows_people_by_the_header(site, bob):
    site.configure(RECURRING_PASSWORDS="no")
    ada = site.account(admin=True)
    ada.post("/lists", name="Home")
    for email in (bob.email, "cy@example.com"):
        path = urlsplit(ada.post("/lists/1/invitations")["url"]).path
        browser = through_the_proxy(site, email)
        joined = browser.client.post(path, data=form_on(browser.get(path)))
        assert joined.location == "/lists/1" and "Home" in browser.read("/lists/1")
    assert site.sql("SELECT password_hash FROM users WHERE email = 'cy@example.com'") == [("",)]
