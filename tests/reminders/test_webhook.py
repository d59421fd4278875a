import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from tests.support.fixtures import on_sqlite
from tests.support.listening import AWKWARD_TITLES, Listener, remind_of

pytestmark = on_sqlite


def test_the_standard_library_of_webhooks_verifies_it(ada, told):
    remind_of(ada, AWKWARD_TITLES[-1])
    [call], [delivery], [todo] = told.calls, ada.every("/deliveries"), ada.todos()
    verify = Webhook(told.made["signing_secret"]).verify
    message = verify(call.body, dict(call.headers))
    assert (message["type"], call.headers["webhook-id"]) == ("reminder", str(delivery["id"]))
    assert message["data"].keys() == {"title", "body", "url", "todos"}
    [item] = message["data"]["todos"]
    assert item.keys() == {"id", "title", "due", "done_url", "snooze_url"}
    assert (item["id"], item["due"]) == (todo["id"], "2026-03-02T13:00")
    with pytest.raises(WebhookVerificationError):
        verify(call.body.replace(b"13:00", b"14:00"), dict(call.headers))


def test_titles_stay_text(ada, told):
    remind_of(ada, *AWKWARD_TITLES)
    assert [each["data"]["title"] for each in told.messages] == AWKWARD_TITLES


def test_a_redirect_is_not_followed(ada, receiver):
    moved = Listener(ada, receiver, "moved")
    remind_of(ada, "Medicine")
    [delivery] = ada.every("/deliveries")
    assert delivery["status"] == "failed" and "redirects are not followed" in delivery["why"]
    assert receiver.paths == [moved.path]
