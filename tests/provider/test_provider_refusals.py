"""What must sign nobody in, and what the page then says."""

import base64
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from joserfc import jwt
from joserfc.jwk import OctKey

from recurring import clock
from recurring.storage.db import db
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.provider import SECRET, is_signed_in, key_named

pytestmark = on_sqlite


@pytest.fixture
def cy(site, provider):
    """The browser of someone whom nothing but the test's own fault keeps out."""
    site.account(admin=True)
    site.configure(RECURRING_OIDC_SIGNUP="yes")
    return site.visitor()


def assert_refused(site, visitor, answer, cause):
    assert 400 <= answer.status_code < 500
    assert cause in text_of(answer)
    assert not is_signed_in(visitor)
    assert site.sql("SELECT id FROM identities") == []


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ({"iss": "https://other.example"}, "names another issuer"),
        ({"aud": "another"}, "meant for another client"),
        ({"aud": ["recurring", "another"], "azp": "another"}, "meant for another client"),
        ({"nonce": "another"}, "its nonce does not match"),
        ({"nonce": None}, "its nonce does not match"),
        ({"exp": 1_700_000_000}, "clock"),
        ({"exp": None}, "clock"),
        ({"iat": 1_900_000_000}, "clock"),
        ({"sub": None}, "wrong claim"),
    ],
    ids=str,
)
def test_a_wrong_claim_is_refused(site, provider, cy, claims, cause):
    provider.in_token = claims
    assert_refused(site, cy, provider.sign_in(cy), cause)


@pytest.mark.parametrize("key", [("first", 1), ("unpublished",)], ids=str)
def test_another_keys_signature_is_refused(site, provider, cy, key):
    provider.key = key_named(*key)
    assert_refused(site, cy, provider.sign_in(cy), "signature does not match")


def test_an_unsigned_token_is_refused(site, provider, cy):
    def part(value):
        return base64.urlsafe_b64encode(json.dumps(value).encode()).rstrip(b"=").decode()

    provider.sign = lambda claims: f"{part({'alg': 'none', 'kid': 'first'})}.{part(claims)}."
    assert_refused(site, cy, provider.sign_in(cy), "must sign its ID tokens")


def test_a_symmetric_signature_is_refused_even_if_its_key_is_published(site, provider, cy):
    key = OctKey.import_key(SECRET * 2, {"kid": "shared"})
    provider.keys.append(key.as_dict(private=True))
    provider.sign = lambda claims: jwt.encode({"alg": "HS256", "kid": "shared"}, claims, key)
    assert_refused(site, cy, provider.sign_in(cy), "must sign its ID tokens")


def test_a_new_key_works_at_once_and_a_withdrawn_one_stops(site, provider, cy):
    provider.sign_in(cy)
    provider.keys = [key_named("second").as_dict(private=False)]
    assert "signature does not match" in provider.sign_in(site.visitor()).text
    provider.key = key_named("second")
    assert provider.sign_in(site.visitor()).request.path == "/"


def test_userinfo_about_someone_else_is_refused(site, provider, cy):
    provider.in_userinfo = {"sub": "8"}
    assert_refused(site, cy, provider.sign_in(cy), "about someone else")


@pytest.mark.parametrize("state", ["&state=another", "&state=é", ""])
def test_a_wrong_state_is_refused(site, provider, cy, state):
    callback = provider.let_in(cy).partition("&state=")[0]
    assert_refused(site, cy, cy.get(callback + state), "began in another browser")


def test_a_callback_cannot_be_handed_to_another_browser(site, provider, cy):
    other = site.visitor()
    assert_refused(site, other, other.get(provider.let_in(cy)), "without this site’s cookie")


def test_an_answer_from_another_issuer_is_refused(site, provider, cy):
    answer = cy.get(provider.let_in(cy) + "&iss=https://other.example")
    assert_refused(site, cy, answer, "comes from another issuer")


def test_a_late_return_is_refused(site, provider, cy):
    callback = provider.let_in(cy)
    site.at("2026-03-02T12:31Z")
    assert_refused(site, cy, cy.get(callback), "took too long")


def test_a_callback_works_once_even_with_a_copy_of_the_cookie(site, provider, cy):
    callback = provider.let_in(cy)
    copy = site.visitor()
    copy.client.set_cookie("recurring", cy.client.get_cookie("recurring").value)
    assert cy.get(callback).request.path == "/"
    assert "already used" in cy.get(callback).text
    assert is_signed_in(cy)
    assert "refused this sign-in’s code" in copy.get(callback).text
    assert site.sql("SELECT count(*) FROM logins") == [(1,)]


@pytest.mark.parametrize(
    ("back", "to"),
    [
        ("/upcoming?month=now", "/upcoming?month=now"),
        ("https://other.example/tasks", "/tasks"),
        ("//other.example", "/"),
        ("/\\other.example", "/other.example"),
        ("/" + "long" * 200, "/"),
    ],
    ids=lambda value: value[:20],
)
def test_the_way_back_stays_on_this_site(provider, cy, back, to):
    assert cy.client.get(provider.let_in(cy, f"/login/oidc?back={back}")).location == to


def test_a_wrong_secret_is_named_and_never_shown(site, provider, cy, caplog):
    site.configure(RECURRING_OIDC_CLIENT_SECRET="mistyped-secret")
    cy = site.visitor()
    callback = provider.let_in(cy)
    answer = cy.get(callback)
    assert_refused(site, cy, answer, "RECURRING_OIDC_CLIENT_SECRET")
    assert "invalid_client: … is wrong for …" in caplog.text
    code = callback.partition("code=")[2].partition("&")[0]
    assert [each for each in ("mistyped-secret", code) if each in answer.text + caplog.text] == []


def test_a_wrong_redirect_address_is_named(site, provider, cy):
    provider.redirect_uri = "http://localhost/callback"
    assert_refused(site, cy, provider.sign_in(cy), "exactly http://localhost/login/oidc/callback")


def test_an_issuer_that_differs_by_a_slash_is_named(site, provider, cy):
    provider.described = {"issuer": f"{provider.url}/"}
    assert_refused(site, cy, cy.get("/login/oidc"), f"slash at the end. Set it to {provider.url}/")


@pytest.mark.parametrize(
    ("error", "cause"), [("access_denied", "did not let you in"), ("Phone us now", "error “?”")]
)
def test_the_providers_error_is_said_in_our_words(site, provider, cy, error, cause):
    answer = cy.get(provider.let_in(cy) + f"&error={error}&error_description=Phone us")
    assert_refused(site, cy, answer, cause)
    assert "Phone us" not in text_of(answer)


def test_a_provider_that_is_down_stops_no_start_and_signs_nobody_out(site, provider, cy):
    provider.sign_in(cy)
    provider.close()
    site.configure()
    cy.client.application = site.app
    assert "Sign in with Homelab" in site.visitor().read("/login")
    assert "cannot reach Homelab" in cy.read("/login/oidc")
    assert is_signed_in(cy)


def test_a_slow_provider_holds_no_connection_and_no_slot(site, provider, cy):
    """The process has eight slots, and all eight requests would be holding one."""
    provider.sign_in(cy)
    cookie = cy.client.get_cookie("recurring").value
    all_waiting, may_answer = threading.Barrier(9), threading.Event()
    provider.before_answering = lambda: (all_waiting.wait(20), may_answer.wait(20), None)[-1]
    browsers = [site.app.test_client() for _ in range(8)]
    browsers[0].set_cookie("recurring", cookie)
    paths = ["/login/oidc/again"] + ["/login/oidc"] * 7
    with ThreadPoolExecutor(8) as pool:
        asked = [pool.submit(each.get, path) for each, path in zip(browsers, paths, strict=True)]
        all_waiting.wait(20)
        with site.app.app_context():
            assert db.engine.pool.checkedout() == 0
        assert is_signed_in(cy)
        assert not any(each.done() for each in asked)
        may_answer.set()
    assert {each.result().status_code for each in asked} == {302}


def test_a_provider_that_never_answers_is_given_up_on(site, provider, cy, monkeypatch):
    monkeypatch.setattr("recurring.accounts.provider.client.PATIENCE", 0.05)
    may_answer = threading.Event()
    provider.before_answering = lambda: may_answer.wait(20) and None
    assert_refused(site, cy, cy.get("/login/oidc"), "took too long to answer")
    may_answer.set()


def test_a_clock_that_is_a_minute_off_does_no_harm(provider, cy):
    provider.in_token = {"iat": int(clock.now().timestamp()) + 60}
    assert provider.sign_in(cy).request.path == "/"


def test_there_are_no_such_pages_without_a_provider(site):
    assert site.visitor().get("/login/oidc").status_code == 404
    assert site.visitor().get("/login/oidc/callback").status_code == 404
