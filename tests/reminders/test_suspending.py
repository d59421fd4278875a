"""What a new password, and disabling an account, do to its channels."""

from contextlib import closing

import pytest

from recurring import clock
from recurring.accounts.credentials.tokens import make_token
from recurring.accounts.user import User
from recurring.verbs.accounts.access import reset_password
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.listening import Listener, remind_of, send_messages
from tests.support.mailbox import Mailbox
from tests.support.pushing import Subscription
from tests.support.site import PASSWORD

ON_HOLD = "Reminders are on hold: check where they go"


def give_new_token(account):
    with account.site.database() as session:
        account.token = make_token(session.get_one(User, account.id), "new", clock.now())


def reset(account):
    with account.site.database() as session:
        reset_password(session.get_one(User, account.id), PASSWORD, clock.now())
    give_new_token(account)


def held(account):
    return [each["held"] for each in account.every("/channels")]


@pytest.fixture
def mailbox(site, ada):
    with closing(Mailbox()) as mailbox:
        site.configure(**mailbox.settings)
        mailbox.confirm(ada)
        yield mailbox


@pytest.fixture
def admin(site):
    return site.visitor(site.account("root", admin=True))


def test_after_forgot_mail_carries_on_and_the_rest_wait_to_be_kept(site, ada, mailbox, told):
    remind_of(ada, "Before")
    done, unsubscribe = mailbox.path("done"), mailbox.path("unsubscribe")
    visitor = site.visitor()
    visitor.post("/forgot", email=ada.email)
    send_messages(site)
    assert ON_HOLD in text_of(visitor.form(mailbox.path("reset")).send(password=PASSWORD))
    give_new_token(ada)
    assert held(ada) == [False, True]
    assert site.app.test_client().post(done).status_code == 404
    assert "Stop these emails" in visitor.read(unsubscribe)

    remind_of(ada, "During")
    assert mailbox.subjects[-3:] == [ON_HOLD, "Your password was reset", "During"]
    assert site.app.test_client().post(mailbox.path("done")).status_code == 200
    assert "on hold" in ada.refusal("POST", f"{told.url}/test")

    assert "It sends to 127.0.0.1" in visitor.read("/settings/reminders")
    visitor.post(f"/settings{told.url}/keep")
    assert told.press("done").status_code == 404
    remind_of(ada, "After")
    assert told.news() == [("reminder", ["Before"]), ("reminder", ["After"])]
    assert told.press("done").status_code == 200
    assert ada.titles() == ["Before"]


@on_sqlite
def test_one_notice_stands_until_the_last_is_kept_or_removed(ada, receiver, told):
    failing = Listener(ada, receiver, "moved")
    remind_of(ada, "Pills")
    assert "cannot be reached" in ada.titles()[-1]
    for _ in range(2):
        reset(ada)
        assert ada.titles() == ["Pills", ON_HOLD]
    for _ in range(2):
        assert ada.post(f"{told.url}/keep")["held"] is False
        assert ada.titles() == ["Pills", ON_HOLD]
    ada.delete(failing.url)
    assert ada.titles() == ["Pills"]


@on_sqlite
def test_what_was_waiting_does_not_go_to_a_held_channel(site, ada, receiver):
    told = Listener(ada, receiver, summary_at="08:00")
    ada.todo("Pills", due="2026-03-02T13:00")
    site.tick("2026-03-02T13:00:01Z")
    reset(ada)
    assert told.at("2026-03-03T08:00:01Z") == []
    assert [each["reason"] for each in ada.every("/deliveries")] == ["suspended"]
    ada.post(f"{told.url}/keep")
    assert told.at("2026-03-04T08:00:01Z") == [("summary", ["Pills"])]


@pytest.mark.parametrize(("ticked", "webhook_is_held"), [(None, False), ("on", True)])
@on_sqlite
def test_a_change_of_password_holds_the_other_browsers(
    site, ada, visitor, receiver, told, ticked, webhook_is_held
):
    for each in (visitor, site.visitor(ada)):
        browser = Subscription(receiver)
        each.post("/settings/channels", type="webpush", endpoint=browser.endpoint, **browser.keys)
    form = visitor.form("/settings/password", action="/settings/password")
    form.send(current_password=PASSWORD, password=PASSWORD, end_tokens=ticked)
    give_new_token(ada)
    assert held(ada) == [webhook_is_held, False, True] and ada.titles() == [ON_HOLD]


def test_a_disabled_account_is_told_nothing_and_loses_no_channel(ada, admin, mailbox, told):
    remind_of(ada, "Before")
    ada.todo("During", due="2026-03-02T14:00")
    ada.todo("After", due="2026-03-02T15:00")
    admin.post(f"/admin/accounts/{ada.id}/disable")
    assert told.press("done").status_code == 404
    assert told.at("2026-03-02T14:00:01Z") == [("reminder", ["Before"])]
    admin.post(f"/admin/accounts/{ada.id}/enable")
    assert told.at("2026-03-02T15:00:01Z") == [("reminder", ["After"])]
    assert mailbox.subjects == ["Before", "After"]


@pytest.mark.parametrize("steps", ["reset disable enable", "disable reset enable"])
@on_sqlite
def test_enabling_ends_no_hold(ada, admin, told, steps):
    for step in steps.split():
        if step == "reset":
            reset(ada)
        else:
            admin.post(f"/admin/accounts/{ada.id}/{step}")
    give_new_token(ada)
    assert held(ada) == [True] and ada.titles() == [ON_HOLD]


@pytest.mark.parametrize("road", ["remove", "sign out", "end the login", "revoke"])
@on_sqlite
def test_a_notice_goes_with_its_channel(site, ada, visitor, receiver, road):
    browser = Subscription(receiver, "moved")
    ada.post("/channels", type="webpush", **browser.as_json)
    visitor.post("/settings/channels/browser", endpoint=browser.endpoint, **browser.keys)
    remind_of(ada, "Pills")
    assert "cannot be reached" in ada.titles()[-1]
    if road == "end the login":
        site.visitor(ada).post("/settings/logins/1/end")
    else:
        paths = {"remove": "/settings/channels/1/remove", "revoke": "/settings/tokens/1/revoke"}
        visitor.post(paths.get(road, "/logout"))
    give_new_token(ada)
    assert ada.every("/channels") == [] and ada.titles() == ["Pills"]


@on_sqlite
def test_two_held_topics_say_when_and_with_what_they_were_added(site, ada, visitor, receiver):
    visitor.post("/settings/channels", type="ntfy", **{"ntfy.url": f"{receiver.url}/topic-a"})
    site.at("2026-03-02T15:30Z")
    give_new_token(ada)
    ada.post("/channels", type="ntfy", url=f"{receiver.url}/topic-b")
    reset(ada)
    page = site.visitor(ada).read("/settings/reminders")
    assert "today 12:00 . It sends to 127.0.0.1. Its address was given in Settings." in page
    assert "today 15:30 . It sends to 127.0.0.1. The API token “new” gave its address." in page
    assert "topic-" not in page
