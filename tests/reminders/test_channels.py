"""Adding, testing and watching channels, in the API, in Settings and as an admin."""

import logging
import re

from standardwebhooks import Webhook

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener, answering, remind_of, send_messages
from tests.support.pushing import Subscription


def test_a_channel_is_added_changed_and_removed(ada, told):
    assert told.made["kinds"] == ["reminder", "summary", "alert", "assigned"]
    whole = ada.get(told.url) | {"name": "Home", "kinds": ["alert"]}
    assert ada.patch(told.url, **whole) == whole and ada.every("/channels") == [whole]
    remind_of(ada, "Medicine")
    assert told.calls == []
    ada.delete(told.url)
    assert ada.send("GET", told.url).status_code == 404


@on_sqlite
def test_bad_input_is_refused_with_its_cause(site, ada, receiver):
    for given, cause in [
        ({"type": "pigeon"}, "webhook"),
        ({"type": "webhook"}, "URL"),
        ({"type": "webhook", "url": "ftp://localhost/"}, "must look like"),
        ({"type": "webhook", "url": "http://me:secret@localhost/"}, "password"),
        ({"type": "webhook", "url": receiver.url, "token": "x"}, "has no token"),
        ({"type": "webhook", "url": receiver.url, "kinds": ["gossip"]}, "reminder"),
        ({"type": "email"}, "RECURRING_SMTP_URL"),
    ]:
        assert cause in ada.refusal("POST", "/channels", **given), given
    site.configure(RECURRING_ALLOWED_NETWORKS="")
    assert "private" in ada.refusal("POST", "/channels", type="webhook", url=receiver.url)
    assert ada.every("/channels") == []


@on_sqlite
def test_an_account_has_ten_at_most(ada, visitor, receiver):
    browser = Subscription(receiver).as_json
    ada.post("/channels", type="webpush", **browser)
    for _ in range(9):
        ada.post("/channels", type="webhook", url=receiver.url)
    assert "10 places" in ada.refusal("POST", "/channels", type="webhook", url=receiver.url)
    form = visitor.form("/settings/reminders/webhook", button="Add the webhook")
    assert "10 places" in text_of(form.send(**{"webhook.url": receiver.url}))
    ada.post("/channels", type="webpush", **browser)
    assert len(ada.every("/channels")) == 10


@on_sqlite
def test_settings_shows_a_signing_secret_once(site, visitor, receiver):
    answer = visitor.form("/settings/reminders/webhook", button="Add the webhook").send(
        **{"webhook.url": receiver.url}
    )
    secret = re.search(r'value="(whsec_[^"]+)"', answer.text)[1]
    assert secret not in visitor.get("/settings/reminders").text
    visitor.post("/settings/channels/1/test")
    send_messages(site)
    [call] = receiver.calls
    assert Webhook(secret).verify(call.body, dict(call.headers))["type"] == "test"


@on_sqlite
def test_settings_refuses_adds_narrows_and_removes(ada, visitor, receiver):
    def add(url):
        return visitor.form("/settings/reminders/ntfy", button="Add the topic").send(
            **{"ntfy.url": url}
        )

    refusal = add(receiver.url)
    assert "Give the topic’s URL" in text_of(refusal) and f'value="{receiver.url}"' in refusal.text
    assert "Reminders will come to ntfy at 127.0.0.1" in text_of(add(f"{receiver.url}/house"))
    visitor.form("/settings/reminders", "/settings/channels/1").send(kinds=["alert"])
    assert ada.get("/channels/1")["kinds"] == ["alert"]
    assert "Only: Alerts" in visitor.read("/settings/reminders")
    visitor.form("/settings/reminders", "/settings/channels/1/remove").send()
    assert ada.every("/channels") == []


@on_sqlite
def test_urls_and_tokens_are_write_only(site, receiver, caplog):
    caplog.set_level(logging.DEBUG, "recurring")
    admin, browser = site.account(admin=True), Subscription(receiver, "moved")
    url = f"{receiver.url}/moved/hush"
    secret = admin.post("/channels", type="webhook", url=url)["signing_secret"]
    seen = [
        admin.send("POST", "/channels", type="ntfy", url=url, token="hush").text,
        admin.send("POST", "/channels", type="webpush", **browser.as_json).text,
    ]
    remind_of(admin, "Medicine")
    paths = ("/channels", "/channels/1", "/deliveries", "/todos", "/me")
    seen += [admin.send("GET", path).text for path in paths]
    seen += [admin.export(kind) for kind in ("json", "csv", "ics")]
    visitor = site.visitor(admin)
    paths = (
        "/",
        "/settings/reminders",
        "/admin/",
        "/admin/accounts",
        f"/admin/accounts/{admin.id}",
    )
    seen += [visitor.get(path).text for path in paths]
    assert "HTTP 302" in caplog.text
    for hidden in ("hush", "/moved/", secret, *browser.keys.values()):
        assert hidden not in "".join([*seen, caplog.text])


def test_test_twice_sends_one_until_that_has_gone(site, ada, told):
    first, second = (ada.post(f"{told.url}/test")["id"] for _ in range(2))
    send_messages(site)
    assert first == second and told.news() == [("test", [])]
    ada.post(f"{told.url}/test")
    send_messages(site)
    assert told.news() == [("test", [])]


@on_sqlite
def test_settings_shows_the_last_delivery_and_the_last_error(site, ada, visitor, receiver):
    def after_a_test(status):
        receiver.raw = answering(status)
        assert "on its way" in text_of(visitor.post("/settings/channels/1/test"))
        send_messages(site)
        return visitor.read("/settings/reminders")

    Listener(ada, receiver, "raw")
    assert "Nothing has been sent yet" in visitor.read("/settings/reminders")
    assert re.search(r"will be tried again .*HTTP 503", after_a_test(503))
    assert re.search(r"Failing The last message failed .*HTTP 401", after_a_test(401))
    mended = after_a_test(200)
    assert re.search(r"Last message sent .*Last error.*HTTP 401", mended)
    assert "Failing" not in mended


def test_admins_see_the_outbox_and_no_titles(site, ada, receiver):
    for how in ("ok", "fail", "moved"):
        Listener(ada, receiver, how, kinds=["reminder"])
    remind_of(ada, "Medicine")
    admin = site.account("root", admin=True)
    overview = site.visitor(admin).read("/admin/")
    assert "Sent 1 Failed 1 No longer needed 0 Waiting to be sent 1" in overview
    assert "Addresses and devices 3" in overview
    assert "HTTP 302" in overview and "Medicine" not in overview
    assert set(site.app.test_client().get("/metrics", headers=admin.headers).text.splitlines()) >= {
        "recurring_outbox_pending 1.0",
        "recurring_outbox_wait_seconds 0.0",
        'recurring_deliveries_latest{status="failed"} 1.0',
        'recurring_channels{type="webhook"} 3.0',
    }
