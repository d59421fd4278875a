"""An authenticator's code after a password, and its recovery codes."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pyotp
import pytest

from recurring import clock
from recurring.storage.model import Base
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener, send_messages
from tests.support.provider import is_signed_in
from tests.support.second_step import PAGE, App, key_in, recovery_codes_in
from tests.support.site import PASSWORD


@pytest.fixture
def app(ada):
    return App(ada)


def wait(site, **time):
    site.at(clock.now() + timedelta(**time))


def at_once(visitors, codes):
    barrier = Barrier(len(visitors))

    def send(visitor, code):
        form = {"csrf_token": visitor.csrf_token(), "code": code}
        barrier.wait()
        return visitor.client.post("/login/code", data=form)

    with ThreadPoolExecutor(len(visitors)) as pool:
        return list(pool.map(send, visitors, codes))


@on_sqlite
def test_nothing_changes_until_a_first_code_and_the_key_outlasts_a_reload(site, ada, visitor):
    page = visitor.get(PAGE)
    assert "<svg" in page.text.partition("key-qr")[2][:200]
    refusal = visitor.post(PAGE, code="12345")
    assert refusal.status_code == 422 and "That code is wrong" in refusal.text
    assert key_in(page) == key_in(refusal) == key_in(visitor.get(PAGE))
    other = site.visitor(ada)
    assert key_in(other.get(PAGE)) != key_in(page)

    visitor.post(PAGE, code=pyotp.TOTP(key_in(page)).now())
    assert "10 recovery codes left" in visitor.read(PAGE)
    late = other.post(PAGE, code="123456")
    assert late.status_code == 422 and "already have an authenticator" in late.text


def test_a_password_alone_gives_no_access(site, app):
    logins = site.sql("SELECT id FROM logins")
    visitor = app.give_password()
    assert not is_signed_in(visitor) and site.sql("SELECT id FROM logins") == logins
    answer = visitor.post("/login/code", code=app.next_code(), back="/tasks?q=x")
    assert answer.request.full_path == "/tasks?q=x" and is_signed_in(visitor)


@on_sqlite
def test_the_way_back_is_kept_and_stays_on_this_site(site, ada, app):
    visitor = site.visitor()
    asked = visitor.post("/login", email=ada.email, password=PASSWORD, back="/upcoming")
    assert 'name="back" value="/upcoming"' in asked.text
    form = {"csrf_token": visitor.csrf_token(), "code": app.next_code()}
    answer = visitor.client.post("/login/code", data=form | {"back": "https://evil.example/x"})
    assert answer.location == "/x"


@on_sqlite
@pytest.mark.parametrize("end", ["time", "new password", "disabling", "deleting"])
def test_a_half_finished_sign_in_ends(site, app, end):
    visitor = app.give_password()
    if end == "time":
        wait(site, minutes=10)
    elif end == "new password":
        app.visitor.post("/settings/password", current_password=PASSWORD, password="x" * 10)
    elif end == "disabling":
        site.sql("UPDATE users SET disabled = true")
    else:
        app.visitor.post("/settings/delete", confirm=PASSWORD)
        assert site.sql("SELECT id FROM authenticators") == []
    answer = visitor.post("/login/code", code=app.next_code())
    assert "Enter your password again" in answer.text and not is_signed_in(visitor)
    assert "Sign in to Recurring" in visitor.read("/login/code")


@on_sqlite
def test_a_code_works_once_and_only_near_its_time(site, app):
    assert not app.lets_in(app.code())
    wait(site, minutes=5)
    tried = [app.lets_in(app.code(steps)) for steps in (-2, 2, -1, -1, 1, 0)]
    assert tried == [False, False, True, False, True, False]
    wait(site, minutes=5)
    assert app.lets_in(f" {app.code()[:3]} {app.code()[3:]} ")


@pytest.mark.parametrize("kind", ["app", "recovery"])
def test_of_requests_that_race_with_one_code_one_gets_in(app, kind):
    visitors = [app.give_password() for _ in range(4)]
    code = app.next_code() if kind == "app" else app.recovery_codes[0]
    answers = at_once(visitors, [code] * 4)
    assert sorted(each.status_code for each in answers) == [303, 422, 422, 422]


def test_guesses_that_race_are_all_counted(site, app):
    answers = at_once([app.give_password() for _ in range(7)], [app.wrong_code()] * 7)
    assert sum("Too many wrong codes" in each.text for each in answers) == 2
    assert site.sql("SELECT wrong_codes FROM authenticators") == [(5,)]


@on_sqlite
def test_the_wait_outlasts_a_restart_and_doubles_up_to_a_day(site, app):
    for _ in range(5):
        assert not app.lets_in(app.wrong_code())
    site.configure()
    assert "in 1 minute" in app.give_password().post("/login/code", code=app.next_code()).text
    wait(site, seconds=31)
    assert not app.lets_in(app.wrong_code())
    assert "in 2 minutes" in app.give_password().post("/login/code", code=app.code()).text
    site.sql("UPDATE authenticators SET wrong_codes = 400")
    assert "in 24 hours" in app.give_password().post("/login/code", code=app.code()).text
    wait(site, hours=25)
    assert app.lets_in(app.code())
    assert site.sql("SELECT wrong_codes FROM authenticators") == [(0,)]


@on_sqlite
@pytest.mark.parametrize("way_out", ["recovery code", "new password"])
def test_a_guesser_with_the_password_cannot_keep_the_owner_out(app, way_out):
    for _ in range(5):
        app.lets_in(app.wrong_code())
    if way_out == "recovery code":
        assert app.lets_in(app.recovery_codes[0])
    else:
        app.visitor.post("/settings/password", current_password=PASSWORD, password="x" * 10)
        assert app.lets_in(app.next_code(), "x" * 10)


@on_sqlite
def test_a_stranger_without_the_password_adds_nothing_to_the_count(site, ada, app):
    stranger = site.visitor()
    stranger.post("/login", email=ada.email, password="a guess", code=app.wrong_code())
    stranger.post("/login/code", email=ada.email, code=app.wrong_code())
    app.visitor.post("/login/again", password="a guess", code=app.wrong_code())
    assert site.sql("SELECT wrong_codes FROM authenticators") == [(0,)]


@on_sqlite
@pytest.mark.parametrize("junk", ["", "\0", "１２３", "é" * 16, "9" * 500])
def test_junk_is_refused(site, bob, app, junk):
    setting_up = site.visitor(bob)
    setting_up.get(PAGE)
    assert setting_up.post(PAGE, code=junk).status_code == 422
    assert app.give_password().post("/login/code", code=junk).status_code == 422


def test_each_recovery_code_works_once_until_they_are_renewed(app):
    first, second, *_ = app.recovery_codes
    assert len(set(app.recovery_codes)) == 10
    assert app.lets_in(first.upper().replace("-", " ")) and not app.lets_in(first)
    assert "On, with 9 recovery codes" in app.visitor.read("/settings/signing-in")
    renewed = recovery_codes_in(app.visitor.post(f"{PAGE}/recovery-codes"))
    assert len(renewed) == 10 and recovery_codes_in(app.visitor.get(PAGE)) == []
    assert not app.lets_in(second) and app.lets_in(renewed[0])


@on_sqlite
def test_no_key_or_recovery_code_is_stored_logged_or_exported(site, ada, visitor, caplog):
    caplog.set_level(logging.DEBUG)
    key = key_in(visitor.get(PAGE))
    with visitor.client.session_transaction() as cookie:
        in_cookie = str(dict(cookie))
    codes = recovery_codes_in(visitor.post(PAGE, code=pyotp.TOTP(key).now(), once="a key"))
    assert len(codes) == 10 and len(site.sql("SELECT key FROM answers")) == 1
    stored = str([site.sql(f"SELECT * FROM {table}") for table in Base.metadata.tables])
    export = visitor.get("/export.json")
    assert export.status_code == 200
    everywhere = stored + export.text + caplog.text + in_cookie + visitor.get(PAGE).text
    secrets = [key, *codes, *(each.replace("-", "") for each in codes)]
    assert [each for each in secrets if each in everywhere] == []


@on_sqlite
def test_under_a_new_secret_key_a_recovery_code_still_works(site, app):
    site.configure(SECRET_KEY="n" * 32)
    answer = app.give_password().post("/login/code", code=app.next_code())
    assert "secret key has changed" in text_of(answer)
    assert app.lets_in(app.recovery_codes[0])


@on_sqlite
def test_changes_need_a_fresh_sign_in_with_its_second_step(site, ada, app):
    visitor = app.visitor
    wait(site, minutes=11)
    before = site.sql("SELECT * FROM authenticators")
    for path in (PAGE, f"{PAGE}/recovery-codes", f"{PAGE}/remove"):
        assert visitor.post(path).request.path == "/login/again"
    assert visitor.get(PAGE).request.full_path == f"/login/again?back={PAGE}"
    assert visitor.get(PAGE, headers={"Recurring-Background": "1"}).status_code == 204
    assert visitor.post("/login/again", password=PASSWORD).status_code == 422
    assert site.sql("SELECT * FROM authenticators") == before

    proved = visitor.post("/login/again", password=PASSWORD, code=app.code(), back=PAGE)
    assert proved.request.path == PAGE
    for _ in range(2):
        assert "Off" in text_of(visitor.post(f"{PAGE}/remove"))
    assert visitor.post(f"{PAGE}/recovery-codes").status_code == 422
    assert is_signed_in(site.visitor(ada))


@on_sqlite
def test_each_change_sends_an_alert(site, ada, receiver):
    listener = Listener(ada, receiver)
    app = App(ada)
    app.lets_in(app.recovery_codes[0])
    for _ in range(6):
        app.lets_in(app.wrong_code())
    app.visitor.post(f"{PAGE}/recovery-codes")
    app.visitor.post(f"{PAGE}/remove")
    app.visitor.post("/settings/password", current_password=PASSWORD, password="x" * 10)
    wait(site, minutes=1)
    send_messages(site)
    assert {each["type"] for each in listener.messages} == {"alert"}
    assert [each["data"]["title"] for each in listener.messages] == [
        "An authenticator app was added to your account",
        "A recovery code was used, and 9 are left",
        "Someone with your password or a reset link is entering wrong codes",
        "Your recovery codes were replaced",
        "Your authenticator app was turned off",
        "Your password was changed",
    ]
    assert listener.last["url"].endswith("/settings/signing-in")
