"""Actions from a browser's queue, which come late and more than once. It starts on 2 March 2026."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from urllib.parse import unquote

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home
from tests.support.site import instant


class Device:
    """Sends what `outbox.js` sends. These are the requests that a later release must still take."""

    def __init__(self, site, account):
        self.visitor = site.visitor(account)
        self.tag = self.visitor.get("/offline/pages").json["account"]

    def send(self, path, at=None, key=None, headers=None, **fields):
        moment = instant(at) if at else datetime.now(UTC)
        self.key = key or secrets.token_hex(12)
        sent = {
            "HX-Request": "true",
            "Recurring-Parts": "",
            "Recurring-Key": self.key,
            "Recurring-Account": self.tag,
            "Recurring-Acted-At": str(int(moment.timestamp() * 1000)),
        }
        return self.visitor.client.post(path, data=fields, headers=sent | (headers or {}))

    def act(self, do, pick, at=None, **options):
        return self.send("/todos/act", at, do=do, pick=pick.rpartition("/")[2], **options)


@pytest.fixture
def phone(site, ada):
    return Device(site, ada)


def occurrence(task, at):
    return f"{task.rpartition('/')[2]}@{int(instant(at).timestamp())}"


def closed(account, todo):
    found = account.get(todo)
    return found["state"], found["closed_at"] and found["closed_at"][:16]


@on_sqlite
def test_a_tick_is_answered_with_the_page_in_one_request(ada, phone):
    todo = ada.todo("Milk")
    answer = phone.act("done", todo)
    assert answer.status_code == 200 and answer.headers["Recurring-Key"] == phone.key
    assert "Done: “Milk”" in text_of(answer) and "Nothing left for today" in answer.text
    assert "Done: “Milk”" not in phone.visitor.read("/")


@on_sqlite
def test_rows_that_are_still_to_come_cost_the_same_for_any_number(site, ada, phone):
    site.stop_the_clock()

    def statements(count):
        picks = [
            occurrence(ada.task("Bins", "every day"), "2026-03-03T00:00Z") for _ in range(count)
        ]
        with site.statements() as seen:
            assert f"Done: {count} to-dos" in text_of(
                phone.send("/todos/act", do="close", pick=picks)
            )
        return len(seen)

    assert statements(2) >= statements(5)


def test_an_action_acts_once_for_thirty_days_and_through_a_new_login(site, ada, phone):
    phone.send("/add", "2026-03-02T12:00Z", text="Milk")
    key = phone.key
    site.upkeep("2026-04-01T11:00Z")
    site.sql("DELETE FROM logins")
    assert phone.send("/add", "2026-03-02T12:00Z", key, text="Milk").status_code == 401
    again = Device(site, ada)
    assert again.send("/add", "2026-03-02T12:00Z", key, text="Milk").status_code == 200
    site.upkeep("2026-04-01T13:00Z")
    assert site.sql("SELECT * FROM receipts") == []
    too_old = again.send("/add", "2026-03-02T12:00Z", key, text="Milk")
    assert too_old.status_code == 410 and "over 30 days" in too_old.text
    assert ada.titles() == ["Milk"]


def test_copies_that_arrive_together_act_once(site, ada):
    devices = [Device(site, ada) for _ in range(4)]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda each: each.send("/add", key="k" * 20, text="Milk"), devices))
    assert [each.status_code for each in answers] == [200] * 4
    assert ada.titles() == ["Milk"]


@on_sqlite
def test_a_repeat_does_not_tick_again_what_has_been_reopened(ada, phone):
    todo = ada.todo("Milk")
    phone.act("done", todo)
    assert "/undo/" in phone.act("done", todo, key=phone.key).text
    ada.patch(todo, state="open")
    phone.act("done", todo, key=phone.key)
    assert ada.titles() == ["Milk"]


@on_sqlite
def test_a_queue_is_never_taken_as_another_accounts(site, ada, bob, phone):
    theirs = Device(site, bob)
    answer = theirs.send("/add", text="Secret", headers={"Recurring-Account": phone.tag})
    assert answer.status_code == 401 and bob.titles() == ada.titles() == []
    todo = ada.todo("Milk")
    phone.send("/add", text="Eggs")
    assert theirs.act("done", todo).status_code == 410
    assert theirs.act("done", f"new-{phone.key}").status_code == 422
    theirs.send("/undo/queued", of=phone.key)
    assert ada.titles() == ["Milk", "Eggs"]


@on_sqlite
def test_the_header_stands_in_for_a_csrf_token_only_where_actions_are_queued(ada, phone):
    assert phone.send("/lists", name="Home").status_code == 400
    assert phone.visitor.client.post("/add", data={"text": "Milk"}).status_code == 400
    asking = {"Origin": "https://example.net", "Access-Control-Request-Headers": "recurring-key"}
    answer = phone.visitor.client.options("/add", headers=asking)
    assert not [name for name, _ in answer.headers if name.startswith("Access-Control")]


@on_sqlite
@pytest.mark.parametrize("stated", ["", "-1", "1e9", "9" * 15, "9" * 14, "²"])
def test_a_time_that_cannot_be_is_refused_or_not_believed(ada, phone, stated):
    todo = ada.todo()
    answer = phone.act("done", todo, headers={"Recurring-Acted-At": stated})
    assert (answer.status_code, closed(ada, todo)) in [
        (400, ("open", None)),
        (200, ("done", "2026-03-02T12:00")),
    ]


def test_a_late_tick_counts_from_then_and_shows_both_times(site, ada, bob, phone):
    home = Home(ada, bob)
    task = home.task("Fern", "5 days after done")
    todo = ada.only_todo()
    site.at("2026-03-05T12:00Z")
    answer = phone.act("done", todo, "2026-03-03T09:30Z")
    assert closed(ada, todo) == ("done", "2026-03-03T09:30")
    assert ada.get(task)["next_run_at"].startswith("2026-03-08")
    assert "marked it done, dated 3 Mar 2026 at 09:30" in phone.visitor.read(f"{home.url}/activity")
    assert "09:30. Received: Today, 12:00." in phone.visitor.read(task)

    site.account("eve").upload(ada.export())
    assert len(site.sql("SELECT id FROM todos WHERE arrived_at > closed_at")) == 2
    phone.visitor.undo(answer)
    assert "Received" not in phone.visitor.read(task)


@on_sqlite
def test_a_time_before_the_todo_could_be_seen_is_not_believed(site, ada, phone):
    site.at("2026-03-04T12:00Z")
    by_page, by_api = ada.todo("Milk"), ada.todo("Eggs")
    site.at("2026-03-05T12:00Z")
    phone.act("done", by_page, "2026-03-03T09:00Z")
    ada.patch(by_api, state="done", closed_at="2026-03-03T09:00:00Z")
    assert closed(ada, by_page) == closed(ada, by_api) == ("done", "2026-03-05T12:00")


@pytest.mark.parametrize("meanwhile", ["lapsed", "outage", "paused", "deleted", "new time", "zone"])
def test_a_forecast_row_is_ticked_whatever_became_of_it(site, ada, phone, meanwhile):
    task = ada.task("Pills", "every day at 8pm", if_open="auto", missed="skip")
    {
        "lapsed": lambda: [site.tick(f"2026-03-0{day}T20:00:01Z") for day in (3, 4)],
        "outage": lambda: None,
        "paused": lambda: ada.post(f"{task}/pause"),
        "deleted": lambda: ada.delete(task),
        "new time": lambda: ada.patch(task, schedule="every day at 9pm"),
        "zone": lambda: ada.patch("/me", zone="Europe/Berlin"),
    }[meanwhile]()
    site.at("2026-03-05T12:00Z")
    for _ in range(2):
        answer = phone.act("done", occurrence(task, "2026-03-03T20:00Z"), "2026-03-03T19:00Z")
        assert answer.status_code == 200
    [done] = ada.todos("done")
    assert (done["due"][:10], done["closed_at"][:10]) == ("2026-03-03", "2026-03-03")
    assert instant(done["closed_at"]) == instant("2026-03-03T19:00Z")
    assert len([each for each in ada.todos("all") if each["due"][:10] == "2026-03-03"]) == 1


@on_sqlite
def test_the_first_of_two_ticks_counts_and_a_late_untick_leaves_a_later_tick(site, ada, bob, phone):
    todo = Home(ada, bob).todo("Milk")
    site.at("2026-03-02T14:00Z")
    bob.patch(todo, state="done")
    site.at("2026-03-02T15:00Z")
    assert "already done by bob" in text_of(phone.act("done", todo, "2026-03-02T13:00Z"))
    for do in ("reopen", "skip", "snooze"):
        refused = phone.act(do, todo, "2026-03-02T13:05Z")
        assert refused.status_code == 422 and "already done by bob" in refused.text
    assert closed(ada, todo) == ("done", "2026-03-02T14:00")


@on_sqlite
def test_putting_off_means_the_day_that_was_meant(site, ada, phone):
    moved, by_menu, snoozed, for_an_hour = (ada.todo(due="2026-03-02") for _ in range(4))
    site.at("2026-03-05T12:00Z")
    phone.act("tomorrow", moved, "2026-03-02T13:00Z")
    phone.send("/todos/act", "2026-03-02T13:00Z", later="tomorrow", pick=by_menu[7:])
    phone.act("snooze", snoozed, "2026-03-02T13:00Z")
    assert [ada.get(each)["due"] for each in (moved, by_menu)] == ["2026-03-03"] * 2
    assert ada.get(snoozed)["shows_on"] == "2026-03-03"
    assert "was over before" in phone.act("hour", for_an_hour, "2026-03-02T13:00Z").text


@on_sqlite
def test_a_line_is_read_as_of_when_it_was_typed(site, ada, phone):
    site.at("2026-03-05T12:00Z")
    for text in ("Dentist tomorrow at 3pm", "Rent every month on the 4th", "Fern every 3 days"):
        assert phone.send("/add", "2026-03-02T13:00Z", text=text).status_code == 200
    phone.send("/add", "2026-03-02T13:00Z", text="Parcel", day="2026-03-04")
    assert {each["title"]: each["due"] for each in ada.todos()} == {
        "Dentist": "2026-03-03T15:00",
        "Rent": "2026-03-04",
        "Fern": "2026-03-05",
        "Parcel": "2026-03-04",
    }


@on_sqlite
def test_a_line_in_doubt_is_refused_with_its_question(ada, bob, phone):
    ada.post("/lists", name="Home")
    Home(bob, ada)
    answer = phone.send("/add", text="Gift #Home")
    assert answer.status_code == 422 and "Home" in unquote(answer.headers["Recurring-Reason"])


@on_sqlite
def test_a_todo_that_was_added_offline_can_be_ticked_there(site, ada, phone):
    site.at("2026-03-03T12:00Z")
    phone.send("/add", "2026-03-02T13:00Z", text="Milk")
    phone.act("done", f"new-{phone.key}", "2026-03-02T13:10Z")
    assert closed(ada, "/todos/1") == ("done", "2026-03-02T13:10")


@on_sqlite
def test_an_item_keeps_its_time_and_one_that_has_gone_is_refused(site, ada, bob, phone):
    home = Home(ada, bob)
    todo = home.todo("Pack", checklist=["Hat", "Boots"])
    ada.patch(todo, checklist=[{"id": 1, "text": "Hat"}])
    site.at("2026-03-03T12:00Z")
    phone.send(f"{todo}/items", "2026-03-02T13:00Z", tick="1")
    assert ada.get(todo)["checklist"][0]["at"].startswith("2026-03-02T13:00")
    assert "checked off “Hat”, dated 2 Mar" in phone.visitor.read(f"{home.url}/activity")
    assert phone.send(f"{todo}/items", "2026-03-02T13:00Z", tick="2").status_code == 422


@pytest.mark.parametrize("order", ["in order", "overtaken"])
def test_an_action_that_is_taken_back_never_stands(ada, phone, order):
    todo = ada.todo("Milk")
    key = "k" * 20
    requests = [
        lambda: phone.act("done", todo, key=key),
        lambda: phone.send("/undo/queued", of=key),
    ]
    for send in requests if order == "in order" else reversed(requests):
        assert send().status_code in (200, 204)
    assert ada.titles() == ["Milk"]


@on_sqlite
def test_the_workers_request_leaves_no_message_for_a_later_page(ada, phone):
    headers = {"HX-Request": "true", "Recurring-Key": "k" * 20, "Recurring-Account": phone.tag}
    headers["Recurring-Acted-At"] = str(int(datetime.now(UTC).timestamp() * 1000))
    answer = phone.visitor.client.post("/add", data={"text": "Milk"}, headers=headers)
    assert answer.status_code == 204 and "Added" not in phone.visitor.read("/")
    assert ada.titles() == ["Milk"]
