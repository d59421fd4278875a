"""Discord, Slack, Mattermost, Telegram and Gotify, against their stand-ins."""

import json
import re
from contextlib import closing
from datetime import timedelta
from urllib.parse import urlsplit

import pytest

from recurring import clock
from tests.reminders.test_suspending import reset
from tests.support.chats import SECRET, SERVICES, TOKEN, Chats, Refusal
from tests.support.fixtures import on_sqlite
from tests.support.listening import AWKWARD_TITLES, remind_of, send_messages
from tests.support.sharing import Home

pytestmark = on_sqlite
each_service = pytest.mark.parametrize("service", SERVICES)
TITLES = [
    *AWKWARD_TITLES,
    "@everyone @here @channel @bob <!channel> <@U123> <#9> ~town #tag /start :smile: &lt;",
    "**a** _b_ ~~c~~ `d` ||e|| [f](https://example.com/a_b_c) <https://example.com|g> \\",
    "# Heading",
    "- item",
    "1. item",
    "> quote",
]


@pytest.fixture
def chats(ada, monkeypatch):
    ada.patch("/me", summary_at=None)
    with closing(Chats()) as chats:
        monkeypatch.setattr("recurring.reminders.transports.telegram.API", chats.url)
        yield chats


def add(account, chats, service, **more):
    return f"/channels/{account.post('/channels', **chats.fields(service) | more)['id']}"


def send_a_test(account, channel):
    account.post(f"{channel}/test")
    send_messages(account.site)
    return account.every("/deliveries")[0]


@each_service
def test_a_title_is_never_a_mention_or_markup(ada, chats, service):
    add(ada, chats, service)
    remind_of(ada, *TITLES)
    remind_of(ada, *TITLES[2:5])
    listing, *singles = chats.posts
    assert [line.rpartition(" (")[0] for line in listing.text.split("\n")[1:-1]] == TITLES
    assert [post.text.split("\n")[0] for post in singles] == TITLES[2:5]
    assert [post.effects for post in chats.posts] == [[]] * 4


@each_service
@pytest.mark.parametrize("letters", ["💊", "*&"])
def test_the_longest_messages_fit_and_keep_their_link(ada, chats, service, letters):
    add(ada, chats, service)
    title = (letters * 500)[:500]
    remind_of(ada, title)
    remind_of(ada, *[title] * 13)
    one, many = chats.posts
    assert one.text.startswith(title[:300]) and one.text.endswith("/todos/1")
    assert many.text.startswith(f"13 reminders\n{title}") and many.text.endswith("/")
    assert one.effects == many.effects == []


def test_every_kind_of_message_reaches_each(site, ada, bob, chats):
    for service in SERVICES:
        send_a_test(ada, add(ada, chats, service))
    task = ada.task("Backup", "every day at 3am", action={"type": "monitor"})
    site.app.test_client().get(ada.get(f"{task}/secret")["ping_url"] + "/3")
    Home(bob, ada).todo("Bins", "ada")
    ada.patch("/me", summary_at="12:30")
    site.tick("2026-03-02T12:30:01Z")
    send_messages(site)
    for words in ("A test from Recurring", "exit status 3", "assigned this to you", "Today: "):
        assert sum(words in post.text for post in chats.posts) == len(SERVICES)


@pytest.mark.parametrize(
    ("service", "more", "is_private"),
    [
        *((each, {}, False) for each in ("discord", "slack", "mattermost")),
        *(("telegram", {"chat_id": each}, False) for each in (-100123, "@our_house")),
        ("telegram", {"chat_id": 777}, True),
        ("gotify", {}, True),
    ],
)
def test_only_a_private_place_gets_links_that_act(site, ada, chats, service, more, is_private):
    add(ada, chats, service, **more)
    remind_of(ada, "Medicine")
    links = re.findall(r"http\S+/answer/[^\s\\]+", chats.calls[0].body.decode())
    assert len(links) == 2 * is_private
    for link in links:
        for method in ("GET", "HEAD"):
            assert (
                site.app.test_client().open(urlsplit(link).path, method=method).status_code == 200
            )
    assert ada.titles() == ["Medicine"]
    for link in links[:1]:
        site.app.test_client().post(urlsplit(link).path)
        assert ada.titles("done") == ["Medicine"]


@pytest.mark.parametrize(
    ("service", "body", "headers"),
    [
        ("discord", {"retry_after": 599.5, "global": False}, {}),
        ("discord", "<html>", {"Retry-After": "599.5"}),
        ("slack", "rate_limited", {"Retry-After": "600"}),
        ("telegram", {"ok": False, "parameters": {"retry_after": 600}}, {}),
    ],
)
def test_a_rate_limit_holds_all_of_the_channels_messages(site, ada, chats, service, body, headers):
    channel = add(ada, chats, service)
    chats.refusal = Refusal(429, body, headers)
    began = clock.now()
    assert send_a_test(ada, channel)["reason"] == "busy"
    chats.refusal = None
    ada.todo("Bins", due="2026-03-02T12:05")
    for seconds, shown in ((590, []), (601, ["A test from Recurring", "Bins"])):
        site.tick(began + timedelta(seconds=seconds))
        send_messages(site)
        assert [post.text.split("\n")[0] for post in chats.posts] == shown


@pytest.mark.parametrize("wait", ["1e999", "NaN", "-5", "9" * 400, "[[]]"])
def test_a_senseless_wait_is_still_tried_again(site, ada, chats, wait):
    chats.refusal = Refusal(429, f'{{"retry_after": {wait}}}')
    send_a_test(ada, add(ada, chats, "discord"))
    chats.refusal = None
    site.tick(clock.now() + timedelta(hours=4, seconds=1))
    send_messages(site)
    assert len(chats.posts) == 1


@pytest.mark.parametrize(
    ("service", "status", "body", "why"),
    [
        ("discord", 404, {"code": 10015}, "has been deleted"),
        ("discord", 401, {"code": 50027, "message": SECRET}, "revoked"),
        ("slack", 404, "no_service", "disabled or removed"),
        ("discord", 400, {"code": 10003}, "no longer exists"),
        ("slack", 404, "no_active_hooks", "disabled or removed"),
        ("telegram", 400, {"description": "Bad Request: not enough rights to"}, "may not write"),
        ("slack", 410, "channel_is_archived", "archived"),
        ("mattermost", 404, f"No route for {SECRET}", "HTTP 404"),
        ("telegram", 401, {"description": TOKEN}, "token is wrong"),
        ("telegram", 403, {"description": "Forbidden: bot was blocked by the user"}, "blocked"),
        ("telegram", 400, {"description": "Bad Request: chat not found"}, "started the bot"),
        ("telegram", 400, {"parameters": {"migrate_to_chat_id": -1009}}, "new chat id"),
        ("gotify", 401, {"errorCode": 401}, "token is wrong"),
    ],
)
def test_a_failure_for_good_says_why_and_keeps_the_secret(
    ada, visitor, chats, caplog, service, status, body, why
):
    chats.refusal = Refusal(status, body)
    delivery = send_a_test(ada, add(ada, chats, service))
    [notice] = ada.every("/todos")
    assert delivery["status"] == "failed" and why in delivery["why"] and why in notice["notes"]
    channels = ada.every("/channels")
    assert len(channels) == ("deleted" not in why)
    shown = (delivery, notice, channels, caplog.text, visitor.get("/settings/reminders").text)
    assert SECRET not in str(shown)


def test_they_are_named_and_left_out_of_the_export(ada, chats):
    for service in (*SERVICES, *SERVICES):
        add(ada, chats, service)
    names = ["Discord", "Slack", "Mattermost at 127.0.0.1", "Gotify at 127.0.0.1", "Telegram"]
    assert [each["name"] for each in ada.every("/channels")] == names
    assert SECRET not in str(ada.get("/export"))


def test_a_discord_thread_is_kept(ada, chats):
    url = chats.fields("discord")["url"] + "?thread_id=5&wait=false"
    send_a_test(ada, add(ada, chats, "discord", url=url))
    assert chats.paths[0].endswith("?thread_id=5&wait=true")


def test_a_bots_token_and_chat_are_checked_and_changed_one_at_a_time(ada, chats):
    for wrong in ({"token": f"{TOKEN}/../x"}, {"token": None}, {"chat_id": "me"}, {"url": "x"}):
        assert SECRET not in ada.refusal("POST", "/channels", **chats.fields("telegram") | wrong)
    assert "chat id" in ada.refusal("POST", "/channels", type="telegram", token=TOKEN)
    first = add(ada, chats, "telegram", token="1:old")
    ada.patch(first, token=TOKEN)
    ada.patch(first, chat_id=-5)
    assert send_a_test(ada, first)["status"] == "sent"
    assert json.loads(chats.calls[0].body)["chat_id"] == "-5"
    assert "already" in ada.refusal("PATCH", add(ada, chats, "telegram"), chat_id="-5")


@pytest.mark.parametrize("service", ["discord", "slack", "telegram", "gotify"])
def test_one_is_added_in_settings_and_held_after_a_reset(site, ada, visitor, chats, service):
    fields = chats.fields(service)
    typed = {f"{service}.{name}": fields[name] for name in fields.keys() - {"type"}}
    form = visitor.form(f"/settings/reminders/{service}", "/settings/channels")
    assert form.send(**dict.fromkeys(typed, "wrong")).status_code == 422
    visitor.form(f"/settings/reminders/{service}", "/settings/channels").send(**typed)
    visitor.post("/settings/channels/1/test")
    send_messages(site)
    assert len(chats.posts) == 1
    reset(ada)
    assert SECRET not in site.visitor(ada).get("/settings/reminders").text
    remind_of(ada, "Held")
    ada.post("/channels/1/keep")
    remind_of(ada, "Kept")
    assert [post.text.split("\n")[0] for post in chats.posts[1:]] == ["Kept"]
