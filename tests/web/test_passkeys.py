"""Passkeys, with an authenticator in software."""

import json

import pytest
from webauthn.helpers import base64url_to_bytes, bytes_to_base64url

from recurring.accounts.credentials.relying_party import relying_party
from recurring.verbs.accounts.passkeys import keeping
from tests.support.authenticator import (
    Authenticator,
    add_passkey,
    options_for,
    passkey_form,
    use_passkey,
)
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener, send_messages
from tests.support.second_step import App, turn_passwords_off

SETTINGS = "/settings/signing-in"
NEW = "/settings/passkeys/new"
REMOVE = "/settings/passkeys/1/remove"
LATER = "2026-03-02T12:11Z"
UNVERIFIED = "could not be verified"
JUNK = ("", "\0", "é", "AAAA", "_" * 2000, -1, None, [], {"a": 1})


@pytest.fixture
def device(visitor):
    return add_passkey(visitor, name="Phone")


@pytest.fixture
def stranger(site):
    return site.visitor()


def refusal(answer):
    assert answer.status_code == 422, answer.text
    return text_of(answer)


def is_signed_in(visitor):
    return visitor.get("/").request.path == "/"


def test_a_passkey_signs_in_with_no_email_and_reports_the_zone(site, ada, device, stranger):
    answer = use_passkey(stranger, device, "/login?back=/upcoming", browser_zone="Asia/Tokyo")
    assert answer.request.path == "/upcoming"
    assert ada.get("/me")["zone"] == "Asia/Tokyo"
    shown = stranger.read(SETTINGS)
    assert "Phone" in shown and "Last used" in shown and "Never used" not in shown
    assert stranger.get(NEW).request.path == NEW


@on_sqlite
def test_a_passkey_needs_no_code_and_no_passwords(site, ada, device):
    App(ada)
    assert use_passkey(site.visitor(), device).request.path == "/"
    turn_passwords_off(site)
    visitor = site.visitor()
    assert use_passkey(visitor, device).request.path == "/"
    assert "your only way to sign in" in refusal(visitor.post(REMOVE))


@on_sqlite
def test_back_stays_on_this_site(device, stranger):
    answer = use_passkey(stranger, device, back="https://example.org//example.org", follow=False)
    assert answer.location == "/example.org"


@on_sqlite
def test_the_browser_is_asked_for_a_discoverable_passkey_that_verifies(visitor, device, stranger):
    making = options_for(passkey_form(visitor, NEW)).json
    wanted = {"residentKey": "required", "userVerification": "required"}
    assert wanted.items() <= making["authenticatorSelection"].items()
    assert making["user"]["id"] == device.user_handle
    held = {"id": bytes_to_base64url(device.id), "type": "public-key", "transports": ["internal"]}
    assert making["excludeCredentials"] == [held]
    assert options_for(passkey_form(visitor, "/login/again")).json["allowCredentials"] == [held]
    using = options_for(passkey_form(stranger, "/login")).json
    assert (using["userVerification"], using["allowCredentials"]) == ("required", [])


@on_sqlite
def test_the_login_page_and_its_challenge_write_nothing(site, device, stranger):
    with site.statements() as seen:
        assert options_for(passkey_form(stranger, "/login")).json["challenge"]
    assert seen and all(each.startswith(("SELECT", "PRAGMA")) for each in seen), seen


def test_a_challenge_works_once_even_with_the_old_cookie(site, device, stranger):
    form = passkey_form(stranger, "/login")
    options, cookie = options_for(form).json, stranger.client.get_cookie("recurring").value
    signed = json.dumps(device.get(options))
    assert form.send(credential=signed).request.path == "/"
    site.upkeep("2026-03-02T12:05Z")
    for again in (signed, json.dumps(device.get(options))):
        stranger.client.set_cookie("recurring", cookie)
        assert "already answered" in refusal(form.send(credential=again))
        assert not is_signed_in(stranger)


@on_sqlite
def test_a_challenge_expires(site, device, stranger):
    form = passkey_form(stranger, "/login")
    signed = json.dumps(device.get(options_for(form).json))
    site.at(LATER)
    assert "has expired" in refusal(form.send(credential=signed))


@on_sqlite
def test_a_challenge_is_for_one_browser_and_one_purpose(visitor, device, stranger):
    signed = json.dumps(device.get(options_for(passkey_form(visitor, "/login")).json))
    for form in (passkey_form(stranger, "/login"), passkey_form(visitor, "/login/again")):
        assert "from another page" in refusal(form.send(credential=signed))


@on_sqlite
@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"origin": "http://localhost:9"}, "Passkeys work only at http://localhost."),
        ({"verifies": False}, "did not check who you are"),
        ({"rp_id": "example.org"}, UNVERIFIED),
        ({"key": Authenticator().key}, UNVERIFIED),
        ({"user_handle": "AAAA"}, UNVERIFIED),
        ({"id": b"another"}, "does not know that passkey"),
    ],
)
def test_a_wrong_response_is_refused_with_its_cause(site, device, stranger, change, said):
    vars(device).update(change)
    assert said in refusal(use_passkey(stranger, device))
    assert not is_signed_in(stranger)
    assert site.sql("SELECT last_used_at FROM passkeys") == [(None,)]


@on_sqlite
@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"origin": "https://example.org"}, "Passkeys work only at http://localhost."),
        ({"verifies": False}, "did not check who you are"),
        ({"id": bytes(1024)}, UNVERIFIED),
    ],
)
def test_a_wrong_passkey_is_not_added(site, visitor, change, said):
    device, form = Authenticator(), passkey_form(visitor, NEW)
    vars(device).update(change)
    made = json.dumps(device.create(options_for(form).json))
    assert said in refusal(form.send(credential=made))
    assert site.sql("SELECT id FROM passkeys") == []


def test_a_counter_must_rise_once_it_has_left_zero(site, device):
    for count, works in [(0, True), (0, True), (2**32 - 2, True), (2**32 - 2, False), (0, False)]:
        device.count = count
        answer = use_passkey(site.visitor(), device)
        assert answer.request.path == "/" if works else "counter has gone back" in refusal(answer)


@on_sqlite
def test_a_disabled_account_is_refused(site, device, stranger):
    site.sql("UPDATE users SET disabled = true")
    assert "This account is disabled." in refusal(use_passkey(stranger, device))
    assert site.sql("SELECT count(*) FROM logins") == [(1,)]


def spoilt(credential):
    """Yields the credential with junk in each field that is signed, or that names it."""
    inner = credential["response"]
    for junk in JUNK:
        yield json.dumps(junk)
        for name in credential:
            yield json.dumps(credential | {name: junk})
        for name in inner.keys() - {"transports", "userHandle"}:
            yield json.dumps(credential | {"response": inner | {name: junk}})
        client = json.loads(base64url_to_bytes(inner["clientDataJSON"]))
        for name in client:
            data = bytes_to_base64url(json.dumps(client | {name: junk}).encode())
            yield json.dumps(credential | {"response": inner | {"clientDataJSON": data}})
    yield from ("", "\0", "[" * 20_000, json.dumps(credential) + " " * 30_000)


@on_sqlite
@pytest.mark.parametrize("page", ["/login", NEW])
def test_junk_in_any_field_is_refused(site, visitor, device, page):
    for limiter in site.app.extensions["limiter"]:
        limiter.enabled = False
    form = passkey_form(visitor, page)
    options = options_for(form).json
    good = Authenticator().create(options) if page == NEW else device.get(options)
    for junk in spoilt(good):
        assert 'id="passkey-error"' in form.send(credential=junk).text, junk
    assert form.send(credential=json.dumps(good)).status_code == 200


@on_sqlite
def test_refusals_are_limited_but_strangers_cannot_lock_out_a_known_browser(
    visitor, device, stranger
):
    form = passkey_form(stranger, "/login")
    assert {form.send().status_code for _ in range(20)} == {422}
    answer = use_passkey(stranger, device)
    assert answer.status_code == 429 and "Too many passkeys" in answer.text
    visitor.post("/logout")
    assert use_passkey(visitor, device).request.path == "/"


@on_sqlite
def test_the_default_name_is_the_browsers_and_is_not_taken(visitor):
    visitor.client.environ_base["HTTP_USER_AGENT"] = "Mozilla/5.0 (X11; Linux) Firefox/140.0"
    add_passkey(visitor)
    assert passkey_form(visitor, NEW).values["name"] == "Firefox on Linux 2"


@on_sqlite
def test_what_would_be_refused_is_refused_before_the_device_makes_one(visitor, monkeypatch):
    form = passkey_form(visitor, NEW)
    assert "cannot be blank" in refusal(options_for(form, name=" "))
    made = json.dumps(Authenticator().create(options_for(form).json))
    monkeypatch.setattr(keeping, "MOST_PASSKEYS", 1)
    add_passkey(visitor)
    assert "Remove one first" in refusal(options_for(form))
    assert "Remove one first" in refusal(form.send(credential=made))


def test_a_passkey_belongs_to_one_account(site, device):
    bob = site.visitor(site.account("bob"))
    add_passkey(bob)
    assert "for another account" in refusal(use_passkey(bob, device, "/login/again"))
    form = passkey_form(bob, NEW)
    made = json.dumps(device.create(options_for(form).json))
    assert "already been added" in refusal(form.send(credential=made))


@on_sqlite
def test_a_form_that_is_sent_twice_adds_one(site, visitor):
    form = passkey_form(visitor, NEW)
    made = json.dumps(Authenticator().create(options_for(form).json))
    assert [form.send(credential=made).request.path for _ in range(2)] == [SETTINGS] * 2
    assert site.sql("SELECT count(*) FROM passkeys") == [(1,)]


@on_sqlite
def test_renaming_needs_no_fresh_sign_in(site, visitor, device):
    site.at(LATER)
    form = visitor.form("/settings/passkeys/1", "/settings/passkeys/1")
    assert "100 characters at most" in refusal(form.send(name="x" * 101))
    assert "Blue key" in text_of(form.send(name="Blue key"))
    assert site.sql("SELECT name FROM passkeys") == [("Blue key",)]


def test_adding_and_removing_need_a_fresh_sign_in_which_a_passkey_gives(site, visitor, device):
    form = passkey_form(visitor, NEW)
    site.at("2026-03-02T12:09Z")
    made = json.dumps(Authenticator().create(options_for(form).json))
    site.at(LATER)
    assert options_for(form).headers["HX-Redirect"].startswith("/login/again")
    for answer in (form.send(credential=made), visitor.post(REMOVE), asked := visitor.get(NEW)):
        assert answer.request.path == "/login/again"
    assert site.sql("SELECT name FROM passkeys") == [("Phone",)]

    assert use_passkey(visitor, device, asked).request.path == NEW
    assert "Removed the passkey “Phone”" in text_of(visitor.post(REMOVE))
    assert "may have been removed" in refusal(use_passkey(site.visitor(), device))
    assert visitor.post(REMOVE).status_code == 404


@on_sqlite
def test_adding_and_removing_each_send_an_alert(site, ada, visitor, receiver):
    listener = Listener(ada, receiver)
    add_passkey(visitor, name="Phone")
    visitor.post(REMOVE)
    send_messages(site)
    assert [each["data"]["title"] for each in listener.messages] == [
        "The passkey “Phone” was added to your account",
        "The passkey “Phone” was removed from your account",
    ]


def test_the_last_way_in_stays_and_a_passkey_for_an_old_address_is_none(site, visitor, device):
    add_passkey(visitor, name="Old")
    site.sql("UPDATE passkeys SET rp_id = 'old.example.com' WHERE name = 'Old'")
    site.sql("UPDATE users SET password_hash = ''")
    assert visitor.read(SETTINGS).count("It was made for old.example.com.") == 1
    assert "your only way to sign in" in refusal(visitor.post(REMOVE))
    assert visitor.post("/settings/passkeys/2/remove").status_code == 200
    assert site.sql("SELECT name FROM passkeys") == [("Phone",)]


@on_sqlite
def test_a_new_base_url_stops_passkeys_until_it_is_put_back(site, ada, device):
    site.configure(RECURRING_BASE_URL="http://todo.localhost")
    assert "It was made for localhost." in site.visitor(ada).read(SETTINGS)
    device.origin = "http://todo.localhost"
    assert UNVERIFIED in refusal(use_passkey(site.visitor(), device))
    site.configure(RECURRING_BASE_URL="http://localhost:8080")
    device.origin = "http://localhost:8080"
    assert use_passkey(site.visitor(), device).request.path == "/"


@on_sqlite
@pytest.mark.parametrize(
    ("base_url", "id", "origin"),
    [
        ("https://Todo.Example.com:443/", "todo.example.com", "https://todo.example.com"),
        (
            "https://bücher.example:8443",
            "xn--bcher-kva.example",
            "https://xn--bcher-kva.example:8443",
        ),
        ("https://straße.example", "xn--strae-oqa.example", "https://xn--strae-oqa.example"),
        ("", "localhost", "http://localhost:9000"),
    ],
)
def test_the_origin_is_spelt_as_a_browser_spells_it(site, base_url, id, origin):
    site.configure(RECURRING_BASE_URL=base_url)
    with site.database():
        assert relying_party("http://localhost:9000/") == (id, origin)


@on_sqlite
@pytest.mark.parametrize(
    ("base_url", "opened_at", "said"),
    [
        ("http://todo.example.com", "http://localhost", "Passkeys need HTTPS"),
        ("https://192.0.2.1", "https://localhost", "only an IP address"),
        ("https://[2001:db8::1]", "https://localhost", "only an IP address"),
        ("", "https://todo.example.com", "sets RECURRING_BASE_URL"),
        ("", "http://127.0.0.1:8000", "work only at localhost"),
    ],
)
def test_where_passkeys_cannot_work_the_page_says_why(site, device, base_url, opened_at, said):
    site.configure(RECURRING_BASE_URL=base_url)
    stranger = site.visitor()
    page = stranger.client.get(f"{opened_at}/login")
    assert said in text_of(page) and "passkeys.js" not in page.text
    data = {"csrf_token": stranger.form(page, "/login").values["csrf_token"]}
    for path in ("/login/passkey/options", "/login/passkey"):
        assert refusal(stranger.client.post(opened_at + path, data=data)).count(said) == 1


@on_sqlite
def test_a_site_that_never_had_a_passkey_does_not_explain_them_to_everyone(site, ada):
    page = site.visitor().client.get("http://127.0.0.1:8000/login")
    assert "Password" in text_of(page) and "asskey" not in text_of(page)


@on_sqlite
def test_only_the_pages_that_ask_for_a_passkey_load_the_script(visitor, device):
    pages = ("/", SETTINGS, NEW, "/login", "/login/again")
    assert tuple(each for each in pages if "passkeys.js" in visitor.get(each).text) == pages[2:]
    assert "Passkeys need JavaScript." in visitor.read("/login")
