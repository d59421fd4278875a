"""Web Push, as the push service and the browser see it."""

import json
import re
from urllib.parse import urlsplit

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256

from recurring import clock
from tests.support.fixtures import on_sqlite
from tests.support.listening import AWKWARD_TITLES, answering, remind_of, send_messages
from tests.support.pushing import Subscription, decoded, encoded

pytestmark = on_sqlite


def subscribed(account, receiver, how="ok"):
    browser = Subscription(receiver, how)
    account.post("/channels", type="webpush", **browser.as_json)
    return browser


@pytest.fixture
def browser(ada, receiver):
    return subscribed(ada, receiver)


def test_a_reminder_is_encrypted_for_the_browser_and_its_done_works(site, ada, browser):
    remind_of(ada, "Medicine")
    [call], shown = browser.calls, browser.notification
    assert b"Medicine" not in call.body and json.loads(browser.payload)["web_push"] == 8030
    assert (shown["title"], shown["body"]) == ("Medicine", "Due today 13:00")
    assert (call.headers["Content-Encoding"], call.headers["TTL"]) == ("aes128gcm", "86400")
    assert "Topic" not in call.headers
    done, snooze = shown["actions"]
    assert (done["title"], snooze["title"]) == ("Done", "Snooze")
    site.app.test_client().post(urlsplit(done["navigate"]).path)
    assert ada.titles("done") == ["Medicine"]


def test_a_notification_is_in_its_recipients_language(ada, browser):
    ada.patch("/me", language="de")
    remind_of(ada, "Müll")
    shown = browser.notification
    assert (shown["title"], shown["body"]) == ("Müll", "Fällig heute, 13:00")
    assert [each["title"] for each in shown["actions"]] == ["Erledigt", "Später"]


@pytest.mark.parametrize(
    ("base_url", "contact"),
    [
        ("https://todo.example.com", "https://todo.example.com"),
        ("https://localhost:8443", "mailto:recurring@example.com"),
        ("", "mailto:recurring@example.com"),
    ],
)
def test_the_token_is_signed_with_the_key_that_browsers_subscribe_with(
    site, ada, receiver, browser, base_url, contact
):
    site.configure(RECURRING_BASE_URL=base_url)
    remind_of(ada, "Medicine")
    token, key = re.fullmatch(
        r"vapid t=(\S+), k=(\S+)", browser.calls[0].headers["Authorization"]
    ).groups()
    assert key == ada.get("/push-key")["public_key"]
    signed, _, signature = token.rpartition(".")
    r, s = int.from_bytes(decoded(signature)[:32]), int.from_bytes(decoded(signature)[32:])
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
    public.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    header, claims = (json.loads(decoded(each)) for each in signed.split("."))
    assert header == {"typ": "JWT", "alg": "ES256"}
    assert (claims["aud"], claims["sub"]) == (receiver.url, contact)
    assert 3600 < claims["exp"] - clock.now().timestamp() < 24 * 3600


def test_titles_stay_text(ada, browser):
    for title in AWKWARD_TITLES:
        remind_of(ada, title)
        assert browser.notification["title"] == title


@pytest.mark.parametrize("letter", ["💊", '"'])
def test_the_longest_titles_fit_what_firefox_on_android_takes(ada, browser, letter):
    remind_of(ada, letter * 500)
    assert browser.notification["title"].startswith(letter * 40)
    remind_of(ada, *[letter * 500] * 13)
    assert browser.notification["title"] == "13 reminders"
    assert [len(call.body) <= 2850 for call in browser.calls] == [True, True]


@pytest.mark.parametrize("status", [404, 410])
def test_a_browser_that_is_gone_is_removed_and_the_others_are_told(ada, receiver, told, status):
    receiver.raw = answering(status)
    subscribed(ada, receiver, "raw")
    remind_of(ada, "Medicine")
    notice = "Reminders: a browser has been removed"
    assert [each["type"] for each in ada.every("/channels")] == ["webhook"]
    assert told.news() == [("reminder", ["Medicine"]), ("alert", [notice])]
    assert notice in ada.titles()


@pytest.mark.parametrize(
    ("status", "header", "retried_at"),
    [
        (406, "Retry-After: 600", "13:11"),
        (406, "Other: 600", "13:02"),
        (403, "Retry-After: 600", "13:11"),
        (429, "Retry-After: Mon, 02 Mar 2026 13:10:00 GMT", "13:11"),
        (503, "Retry-After: 0", "13:02"),
        (503, "Retry-After: soon", "13:02"),
        (503, f"Retry-After: {'9' * 5000}", "17:01"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_service_that_asks_for_a_wait_is_tried_after_it(
    site, ada, receiver, status, header, retried_at
):
    receiver.raw = lambda _: f"HTTP/1.1 {status} X\r\n{header}\r\n\r\n".encode()
    browser = subscribed(ada, receiver, "raw")
    remind_of(ada, "Medicine")
    receiver.raw = answering(201)
    for hour in ("13:02", "13:09", "13:11", "16:59", "17:01"):
        site.at(f"2026-03-02T{hour}Z")
        send_messages(site)
        assert len(browser.calls) == (2 if hour >= retried_at else 1), hour
    assert [each["status"] for each in ada.every("/deliveries")] == ["sent"]


def test_bad_keys_are_refused_with_their_cause(ada, receiver):
    browser = Subscription(receiver)
    for name, value, cause in [
        ("p256dh", "", "P-256"),
        ("p256dh", "é", "P-256"),
        ("p256dh", encoded(b"\x04" + b"\x01" * 64), "P-256"),
        ("p256dh", encoded(b"\x02" + decoded(browser.keys["p256dh"])[1:33]), "uncompressed"),
        ("auth", "a", "16 bytes"),
        ("auth", encoded(b"short"), "16 bytes"),
    ]:
        given = browser.as_json | {"keys": browser.keys | {name: value}}
        assert cause in ada.refusal("POST", "/channels", type="webpush", **given)
    assert "P-256" in ada.refusal("POST", "/channels", type="webpush", endpoint=browser.endpoint)
    assert "endpoint" in ada.refusal("POST", "/channels", type="webpush", keys=browser.keys)
    assert ada.every("/channels") == []


def test_the_same_endpoint_twice_is_one_channel_with_the_later_keys(ada, receiver):
    browser = Subscription(receiver)
    for keys in (Subscription(receiver).keys, browser.keys):
        ada.post("/channels", type="webpush", endpoint=browser.endpoint, keys=keys)
    remind_of(ada, "Medicine")
    assert len(ada.every("/channels")) == len(browser.calls) == 1
    assert browser.notification["title"] == "Medicine"


def test_signing_out_removes_that_browser_and_no_other(site, ada, receiver):
    visitors = [site.visitor(ada) for _ in range(3)]
    browsers = [Subscription(receiver) for _ in visitors]
    for visitor, browser in zip(visitors, browsers, strict=True):
        visitor.post(
            "/settings/channels", type="webpush", endpoint=browser.endpoint, **browser.keys
        )
    visitors[0].post("/logout")
    [(second,), _] = site.sql("SELECT id FROM logins ORDER BY id")
    visitors[2].post(f"/settings/logins/{second}/end")
    remind_of(ada, "Medicine")
    assert [len(each.calls) for each in browsers] == [0, 0, 1]


def test_a_browser_whose_login_has_expired_is_told_no_title_until_set_up_again(site, ada, receiver):
    def set_up(browser, **more):
        given = {"endpoint": browser.endpoint, **browser.keys, **more}
        site.visitor(ada).post("/settings/channels", type="webpush", **given)

    set_up(old := Subscription(receiver))
    site.at("2026-06-01T12:00Z")
    remind_of(ada, "Medicine")
    assert "Sign in" in old.notification["body"]
    assert "Medicine" not in old.payload and "/answer/" not in old.payload
    assert "That browser is signed out" in site.visitor(ada).read("/settings/reminders")
    set_up(new := Subscription(receiver), replaces=old.endpoint)
    remind_of(ada, "Bins")
    assert new.notification["title"] == "Bins" and len(ada.every("/channels")) == 1
