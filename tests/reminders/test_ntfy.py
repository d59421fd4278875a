import json
from urllib.parse import urlsplit

import pytest

from tests.support.fixtures import on_sqlite
from tests.support.listening import AWKWARD_TITLES, remind_of

pytestmark = on_sqlite


@pytest.fixture
def last_sent(ada, receiver):
    ada.post("/channels", type="ntfy", url=f"{receiver.url}/ntfy/our-house", token="tk_secret")
    return lambda: json.loads(receiver.calls[-1].body)


def test_a_reminder_goes_as_json_to_the_root_with_buttons_that_work(site, ada, receiver, last_sent):
    remind_of(ada, "Medicine")
    [call], sent = receiver.calls, last_sent()
    assert (call.path, call.headers["Authorization"]) == ("/ntfy/", "Bearer tk_secret")
    assert (sent["topic"], sent["title"]) == ("our-house", "Medicine")
    assert sent["message"] == "Due today 13:00" and sent["click"].endswith(ada.only_todo())
    done, snooze = sent["actions"]
    assert (done["action"], done["label"], snooze["label"]) == ("http", "Done", "Snooze")
    site.app.test_client().open(urlsplit(done["url"]).path, method=done["method"])
    assert ada.titles("done") == ["Medicine"]


def test_titles_stay_text_though_ntfy_decodes_encoded_words(ada, last_sent):
    for title in AWKWARD_TITLES:
        remind_of(ada, title)
        sent = last_sent()["title"]
        assert sent.replace("\N{WORD JOINER}", "") == title and "=?" not in sent


@pytest.mark.parametrize("letter", ["💊", '"'])
def test_the_longest_titles_fit_its_limit(ada, receiver, last_sent, letter):
    remind_of(ada, letter * 500)
    remind_of(ada, *[letter * 500] * 13)
    assert last_sent()["title"] == "13 reminders" and "actions" not in last_sent()
    assert [len(call.body) <= 4096 for call in receiver.calls] == [True, True]


def test_a_url_with_no_topic_or_a_token_that_is_no_header_is_refused(ada, receiver):
    for path in ("", "/", "/a topic", "/topic?auth=x", "/" + "x" * 65):
        assert "topic’s URL" in ada.refusal(
            "POST", "/channels", type="ntfy", url=receiver.url + path
        )
    given = {"type": "ntfy", "url": f"{receiver.url}/topic", "token": "a\r\nX-Email: eve"}
    assert "no spaces" in ada.refusal("POST", "/channels", **given)


def test_its_token_is_kept_for_another_topic_and_not_for_another_server(ada, receiver, last_sent):
    for server in (receiver.url, f"http://localhost:{receiver.port}"):
        ada.patch("/channels/1", url=f"{server}/another")
        remind_of(ada, "Medicine")
    assert [call.headers["Authorization"] for call in receiver.calls] == ["Bearer tk_secret", None]


def test_a_topic_that_is_added_twice_is_one_channel_and_keeps_its_token(ada, receiver, last_sent):
    ada.post("/channels", type="ntfy", url=f"{receiver.url}/ntfy/our-house/", token="")
    remind_of(ada, "Medicine")
    assert [call.headers["Authorization"] for call in receiver.calls] == ["Bearer tk_secret"]


def test_two_topics_have_two_names_and_cannot_become_one(ada, receiver, last_sent):
    second = ada.post("/channels", type="ntfy", url=f"{receiver.url}/ntfy/work")
    assert second["name"] == "ntfy at 127.0.0.1 (2)"
    first = f"{receiver.url}/ntfy/our-house"
    assert "already" in ada.refusal("PATCH", f"/channels/{second['id']}", url=first)


def test_its_buttons_are_in_the_recipients_language(ada, last_sent):
    ada.patch("/me", language="de")
    remind_of(ada, "Medicine")
    sent = last_sent()
    assert "heute" in sent["message"] and sent["actions"][0]["label"] == "Erledigt"
