import pytest

from recurring import clock
from recurring.accounts.credentials.links import Invitation, ResetLink, make_link
from recurring.accounts.user import User
from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.site import PASSWORD


def is_signed_in(visitor):
    return visitor.get("/").request.path == "/"


def test_only_the_printed_link_makes_the_first_admin_and_only_once(site):
    link, new = site.setup_path(), {"email": "Ada@Example.com", "password": PASSWORD}
    assert site.visitor().post("/setup/güess", **new).status_code == 404
    assert link not in site.visitor().get("/").text
    ada = site.visitor()
    ada.post(link, **new, browser_zone="Europe/Berlin")
    assert is_signed_in(ada)
    assert site.visitor().post(link, email="bob@example.com", password=PASSWORD).status_code == 404
    assert site.sql("SELECT email, zone FROM users WHERE admin") == [
        ("ada@example.com", "Europe/Berlin")
    ]


def test_a_short_password_keeps_the_email_and_the_link(site):
    answer = site.visitor().post(site.setup_path(), email="ada@example.com", password="short")
    assert "at least 10 characters" in answer.text and 'value="ada@example.com"' in answer.text
    assert site.visitor().get(site.setup_path()).status_code == 200


def test_a_copied_cookie_dies_at_sign_out(site, visitor):
    thief = site.visitor()
    thief.client.set_cookie("recurring", visitor.client.get_cookie("recurring").value)
    assert is_signed_in(thief)
    visitor.post("/logout")
    assert not is_signed_in(thief)


def test_a_login_lasts_90_days_from_its_last_use(site, visitor):
    for when in ("2026-05-30T12:00Z", "2026-08-27T12:00Z"):
        site.at(when)
        assert is_signed_in(visitor)
    site.at("2026-11-26T12:00Z")
    assert not is_signed_in(visitor)


def test_a_clock_that_goes_back_signs_nobody_out(site, visitor):
    site.at("2026-03-02T11:00Z")
    assert is_signed_in(visitor)
    assert visitor.post("/add", text="Milk").status_code == 200 and visitor.titles() == ["Milk"]


def test_a_cookie_is_not_read_after_400_days(site, visitor):
    kept = visitor.client.get_cookie("recurring").value

    def contents(when):
        site.at(when)
        with site.app.test_request_context(headers={"Cookie": f"recurring={kept}"}) as context:
            return dict(context.session)

    assert contents("2027-04-06T11:00Z") and not contents("2027-04-06T13:00Z")


def test_a_new_password_signs_out_other_browsers(site, ada, visitor):
    other = site.visitor(ada)
    wrong = visitor.post("/settings/password", current_password="no", password="a new password")
    assert "not your current password" in wrong.text and is_signed_in(other)
    visitor.post("/settings/password", current_password=PASSWORD, password="a new password")
    assert (is_signed_in(visitor), is_signed_in(other)) == (True, False)


@on_sqlite
@pytest.mark.parametrize("store", ["memory", "redis", "redis that is down"])
def test_guessing_is_limited_but_does_not_lock_the_owner_out(site, ada, store, request):
    if store != "memory":
        redis = request.getfixturevalue("redis")
        site.configure(REDIS_URL=redis.url)
        if store != "redis":
            redis.stop()
    stranger = site.visitor()
    stranger.client.environ_base["REMOTE_ADDR"] = "127.0.0.2"
    answers = [stranger.post("/login", email=ada.email, password="guess") for _ in range(10)]
    assert {answer.status_code for answer in answers} == {422}
    blocked = stranger.post("/login", email=ada.email.upper(), password=PASSWORD)
    assert blocked.status_code == 429 and "Too many wrong passwords" in text_of(blocked)
    assert is_signed_in(site.visitor(ada))


def guess(site, email, times, forwarded_for=None, peer="127.0.0.1"):
    """Returns the status of the last of a stranger's wrong guesses."""
    stranger = site.visitor()
    stranger.client.environ_base["REMOTE_ADDR"] = peer
    headers = {"X-Forwarded-For": forwarded_for} if forwarded_for else {}
    form = {"csrf_token": stranger.csrf_token(), "email": email, "password": "guess"}
    answers = [stranger.client.post("/login", data=form, headers=headers) for _ in range(times)]
    return answers[-1].status_code


@on_sqlite
@pytest.mark.parametrize("ending", ["signing out", "expiry", "being signed out from elsewhere"])
def test_strangers_never_lock_out_a_browser_that_has_signed_in(site, ada, visitor, ending):
    if ending == "signing out":
        visitor.post("/logout")
    elif ending == "expiry":
        site.at("2026-09-01T12:00Z")
    else:
        site.visitor(ada).post("/settings/logins/1/end")
    assert not is_signed_in(visitor)
    assert guess(site, ada.email, 11) == 429
    for number in range(9):
        guess(site, ada.email, 10, f"203.0.113.{number}")
    assert guess(site, ada.email, 1, "198.51.100.7") == 429

    visitor.post("/login", email=ada.email, password=PASSWORD)
    assert is_signed_in(visitor)
    assert Dav(ada).send("PROPFIND", "/dav/").status_code == 207
    assert ada.get("/me")["email"] == ada.email


@on_sqlite
def test_a_known_browser_has_a_limit_too_and_is_known_only_to_its_accounts(site, ada, bob, visitor):
    visitor.post("/logout")
    visitor.post("/login", email=bob.email, password=PASSWORD)
    visitor.post("/logout")
    cy = site.account("cy")
    for each in (ada, cy):
        guess(site, each.email, 10)
    assert visitor.post("/login", email=cy.email, password=PASSWORD).status_code == 429
    answers = [visitor.post("/login", email=ada.email, password="guess") for _ in range(11)]
    assert [each.status_code for each in answers] == [422] * 10 + [429]


@on_sqlite
@pytest.mark.parametrize(
    ("hops", "peer", "is_believed"),
    [
        ("", "127.0.0.1", True),
        ("", "::1", True),
        ("", "::ffff:127.0.0.1", True),
        ("", "172.18.0.2", False),
        ("0", "127.0.0.1", False),
        ("1", "172.18.0.2", True),
        ("2", "172.18.0.2", False),
    ],
)
def test_a_proxy_is_believed_or_the_admin_is_told_what_to_set(site, hops, peer, is_believed):
    site.configure(RECURRING_PROXY_HOPS=hops)
    root = site.account("root", admin=True)
    admin = site.visitor(root)
    assert "RECURRING_PROXY_HOPS" not in admin.read("/admin/")
    guess(site, root.email, 10, "203.0.113.9", peer)
    assert guess(site, root.email, 1, "198.51.100.7", peer) == (422 if is_believed else 429)
    assert ("RECURRING_PROXY_HOPS" not in admin.read("/admin/")) is is_believed


@on_sqlite
@pytest.mark.parametrize(
    ("back", "lands"),
    [
        ("/tasks?page=2", "/tasks?page=2"),
        ("https://example.com/x", "/x"),
        ("//example.com", "/"),
        ("/\\example.com", "/example.com"),
        ("/\t/example.com", "/"),
    ],
)
def test_signing_in_leads_only_to_this_site(site, ada, back, lands):
    visitor = site.visitor()
    form = {"email": ada.email, "password": PASSWORD, "back": back}
    answer = visitor.client.post("/login", data={"csrf_token": visitor.csrf_token(), **form})
    assert answer.location == lands


@on_sqlite
def test_cookies_are_secure_behind_https(site):
    site.configure(RECURRING_BASE_URL="https://todo.example.com")
    cookie = site.visitor().get("https://todo.example.com/login").headers["Set-Cookie"]
    assert all(part in cookie for part in ("Secure", "HttpOnly", "SameSite=Lax"))


def test_a_second_sign_in_tab_is_no_dead_end(site, ada):
    bob, visitor = site.account("bob"), site.visitor()
    first, second = (visitor.form("/login") for _ in range(2))
    first.send(email=ada.email, password=PASSWORD)
    assert second.send(email=ada.email, password=PASSWORD).request.path == "/"
    again = visitor.form(second.send(email=bob.email, password=PASSWORD))
    assert again.send(password=PASSWORD).request.path == "/"
    assert bob.email in visitor.read("/settings")


@on_sqlite
def test_a_reset_ends_an_admins_invitations(site):
    admin = site.account("admin", admin=True)
    with site.database() as session:
        user = session.get(User, admin.id)
        invited, reset = (make_link(kind, user, clock.now()) for kind in (Invitation, ResetLink))
    assert site.visitor().get(f"/invitation/{invited}").status_code == 200
    site.visitor().post(f"/reset/{reset}", password="another long password")
    assert site.visitor().get(f"/invitation/{invited}").status_code == 404


@on_sqlite
def test_an_editor_that_was_reached_by_signing_in_goes_back_to_today(ada, visitor):
    todo = ada.todo("Milk")
    editor = visitor.client.get(todo, headers={"Referer": f"http://localhost/login?back={todo}"})
    assert visitor.form(editor, todo).send("Done").request.path == "/"
