"""`recurring check`, and the same on the admin's overview. All that it contacts is a stand-in."""

import base64
import hashlib
import threading
from contextlib import closing

import pytest
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

from recurring import clock
from recurring.accounts.user import Household, User
from recurring.checks.running import connections
from recurring.cli import main
from recurring.config import load_settings
from recurring.web.proxy.header import open_prefixes
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.mailbox import Mailbox
from tests.support.provider import SECRET, provider  # noqa: F401 (a fixture)
from tests.support.second_step import give_passkey_and_provider, moved
from tests.support.servers import free_port

HTMX = b"// htmx"


class Front:
    """A proxy in front of the site. `alter` changes a request, or returns an answer of its own."""

    def __init__(self, site, certificate=None):
        self.site, self.paths = site, []
        self.alter = lambda environ: None
        self.htmx = Response(HTMX, mimetype="text/javascript")
        tls = (certificate, certificate) if certificate else None
        self._server = make_server("127.0.0.1", 0, self._pass_on, threaded=True, ssl_context=tls)
        self.url = f"{'https' if tls else 'http'}://localhost:{self._server.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.01]).start()

    def close(self):
        self._server.shutdown()

    def _pass_on(self, environ, start_response):
        self.paths.append(Request(environ).path)
        answer = self.htmx if self.paths[-1] == "/htmx.js" else self.alter(environ)
        return (answer or self.site.app)(environ, start_response)


@pytest.fixture(autouse=True)
def front(site, monkeypatch, no_real_connections_checked):
    digest = base64.b64encode(hashlib.sha384(HTMX).digest()).decode()
    monkeypatch.setattr("recurring.checks.address.HTMX_INTEGRITY", f"sha384-{digest}")
    with closing(Front(site)) as front:
        site.configure(RECURRING_BASE_URL=front.url, RECURRING_HTMX_URL=f"{front.url}/htmx.js")
        monkeypatch.setattr("recurring.checks.running.connections", connections)
        site.tick()
        yield front


@pytest.fixture
def check(site, capsys, monkeypatch):
    """Runs it with the site's settings and `environ`, and gives its lines by their level."""

    def check(*args, **environ):
        with monkeypatch.context() as patch:
            patch.setattr("recurring.cli.check.load_settings", loading(site.environ | environ))
            capsys.readouterr()
            has_failed = False
            try:
                main(["check", *args])
            except SystemExit as end:
                has_failed = bool(end.code)
        printed = capsys.readouterr().out
        assert "hunter2" not in printed and "k" * 32 not in printed
        lines = [line.split(maxsplit=1) for line in printed.splitlines()]
        found = {
            level: " ".join(" ".join(text.split()) for each, text in lines if each == level)
            for level in ("ok", "warning", "failed")
        }
        assert has_failed == bool(found["failed"])
        return found

    return check


def loading(environ):
    return lambda **options: load_settings(environ, **options)


def test_a_sound_site_passes_and_a_stopped_or_old_one_does_not(site, check):
    found = check()
    assert (found["failed"], found["warning"]) == ("", "")
    assert "reaches this installation" in found["ok"] and "gives the right file" in found["ok"]
    site.at("2026-03-02T12:10Z")
    assert check()["failed"].startswith("Database The scheduler is down.")
    site.sql("UPDATE alembic_version SET version_num = '0001'")
    assert "Run `recurring migrate`" in check()["failed"]


@on_sqlite
def test_it_makes_no_folder_key_or_database(site, check, tmp_path):
    found = check(RECURRING_DATA_DIR=str(tmp_path / "new"), SECRET_KEY="")
    assert "There is none at" in found["failed"] and "another SECRET_KEY" in found["failed"]
    assert not (tmp_path / "new").exists()


@on_sqlite
@pytest.mark.parametrize(
    ("name", "value", "level", "said"),
    [
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{shut}/x", "failed", "DATABASE_URL."),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{shut}", "failed", "refused. Check REDIS_URL"),
        ("RECURRING_BASE_URL", "http://127.0.0.1:{shut}", "failed", "cannot be reached"),
        ("RECURRING_BASE_URL", "", "warning", "Set RECURRING_BASE_URL"),
        ("RECURRING_HTMX_URL", "http://127.0.0.1:{shut}/?key=hunter2", "failed", "cannot fetch"),
        ("RECURRING_HTMX_URL", "/static/htmx.js", "failed", "no script (HTTP 404)"),
        ("RECURRING_HTMX_URL", "/static/js/main.js", "warning", "another file"),
        ("RECURRING_BACKUP_DIR", "/dev/null/backups", "failed", "change RECURRING_BACKUP_DIR"),
        ("RECURRING_ALLOWED_NETWORKS", "0.0.0.0/0", "warning", "metadata service"),
        ("RECURRING_OIDC_SECRET", "hunter2", "failed", "to RECURRING_OIDC_CLIENT_SECRET."),
        ("RECURING_SIGNUP", "open", "failed", "Rename it to RECURRING_SIGNUP."),
        ("RECURRING_SECRET_KEY", "hunter2", "failed", "Rename it to SECRET_KEY."),
        ("RECURRING_THEME", "dark", "warning", "RECURRING_THEME is not a setting"),
        ("RECURRING_PORT_80_TCP", "tcp://10.0.0.1:80", "ok", "No variable looks like"),
    ],
)
def test_it_says_what_to_change(check, name, value, level, said):
    assert said in check(**{name: value.format(shut=free_port())})[level]


@on_sqlite
def test_scripts_and_redis(site, check, redis):
    site.script("backup", "true")
    (site.folder / "scripts/forgotten").touch()
    found = check(REDIS_URL=redis.url)
    assert "has 1 script." in found["ok"] and "Redis It answers." in found["ok"]
    assert found["warning"].endswith("that is a script: forgotten")


@on_sqlite
def test_mail_is_logged_in_to_and_sent_only_when_asked(check, front, certificate):
    with closing(Mailbox(certificate)) as mailbox:
        settings = mailbox.settings | {"RECURRING_BASE_URL": front.url}
        assert "Nothing was sent" in check(**settings)["ok"]
        assert (mailbox.logins, mailbox.mails) == ([b"post"], [])
        check("--mail-to", "cy@example.com", **settings)
        assert [mail["To"] for mail in mailbox.mails] == ["cy@example.com"]
        wrong = settings["RECURRING_SMTP_URL"].replace("p%40ss", "hunter2")
        found = check(**settings | {"RECURRING_SMTP_URL": wrong})
        assert "login" in found["failed"] and "Check RECURRING_SMTP_URL" in found["failed"]


@on_sqlite
@pytest.mark.parametrize(
    ("hops", "forwarded_for", "said"),
    [
        ("", "192.0.2.1", ""),
        ("2", "192.0.2.1, 10.0.0.1", ""),
        ("0", "192.0.2.1", "Set RECURRING_PROXY_HOPS to 1, the number"),
        ("2", "192.0.2.1", "Set RECURRING_PROXY_HOPS to 1, or have"),
    ],
)
def test_the_proxies_are_counted(site, check, front, hops, forwarded_for, said):
    site.configure(RECURRING_PROXY_HOPS=hops)
    front.alter = lambda environ: environ.update(HTTP_X_FORWARDED_FOR=forwarded_for)
    failed = check()["failed"]
    assert said in failed and bool(failed) == bool(said)


@on_sqlite
def test_https_needs_a_trusted_certificate_and_the_forwarded_scheme(
    site, check, certificate, monkeypatch
):
    with closing(Front(site, certificate)) as front:
        site.configure(RECURRING_BASE_URL=front.url, RECURRING_HTMX_URL="/htmx.js")
        assert "TLS to https://localhost" in check()["failed"]
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
        assert "send X-Forwarded-Proto" in check()["failed"]
        forwarded = {"HTTP_X_FORWARDED_PROTO": "https", "HTTP_X_FORWARDED_FOR": "192.0.2.1"}
        front.alter = lambda environ: environ.update(forwarded)
        assert check()["failed"] == ""


@on_sqlite
def test_something_else_at_the_base_url(site, check, front):
    front.alter = lambda environ: Response("It works!")
    assert "Something else than this installation answers" in check()["failed"]
    front.alter = lambda environ: Response("", 308, {"Location": "https://todo.test/healthz"})
    assert "redirects to https://todo.test. Set RECURRING_BASE_URL" in check()["failed"]
    stranger = site.app.test_client().get("/", headers={"Recurring-Check": "guess"})
    assert (stranger.headers["Recurring-Check"], stranger.data) == ("-", b"")


@on_sqlite
def test_a_check_that_hangs_is_given_up_on(check, receiver, monkeypatch):
    monkeypatch.setattr("recurring.checks.running.TIME_LIMIT", 0.2)
    found = check(RECURRING_HTMX_URL=f"{receiver.url}/drip")
    assert "htmx It did not answer in time" in found["failed"]


@on_sqlite
def test_the_proxys_login_is_tried(site, check, front):
    site.configure(RECURRING_AUTH_HEADER="Remote-Email", RECURRING_AUTH_PROXIES="127.0.0.1")
    assert "Anyone can sign in as anyone" in check()["failed"]
    let_past = set(open_prefixes(site.app))
    front.alter = lambda environ: None if environ["PATH_INFO"] in let_past else Response("", 401)
    assert "a visitor’s own Remote-Email header is not" in check()["ok"]
    let_past -= {"/dav/", "/ping/"}
    assert check()["warning"].endswith("past the proxy’s login: /dav/ /ping/")
    site.configure(RECURRING_AUTH_PROXIES="10.0.0.2")
    assert "Requests arrive from 127.0.0.1, whose header is not believed" in check()["failed"]
    assert site.sql("SELECT id FROM logins") == []


@on_sqlite
def test_the_provider_is_tried_with_the_exact_redirect_address(site, check, front, provider):  # noqa: F811
    site.configure(RECURRING_BASE_URL=front.url)
    address = f"{front.url}/login/oidc/callback"
    assert f"register exactly {address}" in check()["failed"]
    provider.redirect_uri = address
    found = check()
    assert found["failed"] == "" and address in found["ok"] and SECRET not in str(found)


def test_the_overview_shows_the_same_and_contacts_nothing_until_asked(site, front, bob):
    site.configure(RECURRING_SINGUP="open")
    admin = site.visitor(site.account(admin=True))
    overview = admin.read("/admin/")
    assert "A setting needs changing RECURRING_SINGUP is not a setting" in overview
    admin.get("/admin/", headers={"HX-Request": "true", "Recurring-Background": "true"})
    assert site.visitor(bob).post("/admin/check").status_code == 403
    assert front.paths == []
    tried = text_of(admin.post("/admin/check"))
    assert f"{front.url} reaches this installation" in tried and "RECURRING_SINGUP" in tried


@on_sqlite
@pytest.mark.parametrize(
    ("peer", "email", "said"),
    [
        ("10.0.0.2", "ada@example.com", "The proxy named you"),
        ("10.0.0.3", "ada@example.com", "Requests arrive from 10.0.0.3"),
        ("10.0.0.2", None, "It had no Remote-Email header"),
    ],
)
def test_the_overview_says_what_became_of_this_visits_header(site, peer, email, said):
    site.configure(RECURRING_AUTH_HEADER="Remote-Email", RECURRING_AUTH_PROXIES="10.0.0.2")
    admin = site.visitor(site.account(admin=True))
    admin.client.environ_base |= {"REMOTE_ADDR": peer} | (
        {"HTTP_REMOTE_EMAIL": email} if email else {}
    )
    assert said in admin.read("/admin/")


def test_it_names_the_accounts_that_the_settings_lock_out(site, check, provider, front):  # noqa: F811
    site.configure(RECURRING_BASE_URL=front.url)
    admin = site.account(admin=True)
    for name in ("linked", "keyed", "moved", "disabled"):
        give_passkey_and_provider(site.account(name))
    site.sql("UPDATE passkeys SET rp_id = 'old.example.com' WHERE id != 2")
    site.sql("UPDATE identities SET issuer = :ours WHERE id = 1", ours=provider.url)
    site.sql("UPDATE users SET disabled = true WHERE email = 'disabled@example.com'")
    with site.database() as session:
        session.add(Household.like(session.get(User, admin.id), clock.now()))
    assert "Each has a way to sign in." in check()["ok"]

    said = "no way to sign in with these settings: ada@example.com, moved@example.com."
    assert said in check(RECURRING_PASSWORDS="no")["warning"]
    browser = site.visitor(admin)
    site.configure(RECURRING_PASSWORDS="no")
    assert said in text_of(moved(site, browser).get("/admin/")).partition("Runs in the last")[0]
    site.configure(RECURRING_AUTH_HEADER="Remote-Email", RECURRING_AUTH_PROXIES="10.0.0.1/32")
    assert "way to sign in" not in text_of(moved(site, browser).get("/admin/"))
