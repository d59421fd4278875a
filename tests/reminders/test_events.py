"""Events on webhooks: what causes each, and what it says."""

import pytest
from standardwebhooks import Webhook

from recurring.reminders.events import posting
from tests.support.assistant import Assistant
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.listening import AWKWARD_TITLES, Script, remind_of, send_messages
from tests.support.sharing import Home
from tests.web.test_queue import Device

DAY = "2026-03-02"


@pytest.fixture
def script(ada, receiver):
    return Script(ada, receiver)


def test_each_says_what_was_true_then_though_the_todo_is_deleted(site, ada, bob, script):
    site.stop_the_clock()
    home = Home(ada, bob)
    title = AWKWARD_TITLES[1]
    todo = home.todo(title, who="ada", due=f"{DAY}T19:00", tags=["out"], points=1.5)
    done = bob.patch(todo, state="done", done_by_id=home.members["bob"])
    ada.patch(todo, state="open", title="Renamed")
    ada.delete(todo)
    assert script.heard() == [f"todo.added {title}", f"todo.done {title}", "todo.reopened Renamed"]
    call = script.calls[1]
    message = Webhook(script.made["signing_secret"]).verify(call.body, dict(call.headers))
    assert message["data"]["url"].endswith(todo)
    assert message["data"]["todos"] == [
        {
            "id": done["id"],
            "title": title,
            "state": "done",
            "due": f"{DAY}T19:00",
            "list_id": home.id,
            "list": "Home",
            "task_id": None,
            "tags": ["out"],
            "flagged": False,
            "points": 1.5,
            "assignee_id": done["assignee_id"],
            "assignee": home.names([done]),
            "done_by_id": home.members["bob"],
            "done_by": "bob",
            "closed_by": "bob",
            "closed_at": message["timestamp"],
            "notice": False,
        }
    ]


@on_sqlite
def test_only_what_was_asked_for_comes_and_none_by_default(ada, receiver, told):
    ticks = Script(ada, receiver, kinds=["todo.done", "bulk"])
    ada.patch(ada.todo("Milk"), state="done")
    assert (ticks.heard(), told.news()) == (["todo.done Milk"], [])
    ada.patch(ticks.url, kinds=["alert"])
    ada.patch(ada.todo("Eggs"), state="done")
    assert ticks.heard() == []


@on_sqlite
@pytest.mark.parametrize("kind", ["todo.done", "bulk"])
def test_another_type_of_channel_refuses_them(ada, receiver, kind):
    refusal = ada.refusal("POST", "/channels", type="ntfy", url=f"{receiver.url}/a", kinds=[kind])
    assert "Only a webhook" in str(refusal) and ada.every("/channels") == []


@on_sqlite
def test_an_edit_a_skip_a_repeat_or_a_refusal_is_no_event(ada, script):
    todo = ada.todo("Milk")
    for change in ({"title": "Oats"}, {"state": "skipped"}, {"state": "done"}, {"state": "done"}):
        ada.patch(todo, **change)
    ada.refusal("PATCH", todo, state="open", title="")
    ada.todo("Eggs", state="done")
    assert script.heard() == [
        *("todo.added Milk", "todo.done Oats", "todo.added Eggs", "todo.done Eggs")
    ]
    assert [each["data"]["todos"][0]["state"] for each in script.messages[2:]] == ["open", "done"]


@pytest.mark.parametrize("if_open", ["auto", "replace"])
def test_the_tick_adds_and_misses(site, ada, script, if_open):
    ada.task("Bins $day", "every day at 1pm", if_open=if_open)
    site.tick(f"{DAY}T13:00:01Z")
    site.tick("2026-03-03T13:00:01Z")
    first, second = sorted(ada.todos("all"), key=lambda each: each["id"])
    assert script.heard() == [
        f"todo.added {first['title']}",
        f"todo.missed {first['title']}",
        f"todo.added {second['title']}",
    ]


@on_sqlite
def test_a_page_its_undo_and_a_reminders_link(ada, visitor, script, told):
    todo = ada.todo("Milk")
    visitor.undo(visitor.post(f"{todo}/act", do="done"))
    remind_of(ada, "Pills")
    told.press("done")
    assert script.heard() == [
        *("todo.added Milk", "todo.done Milk", "todo.reopened Milk"),
        *("todo.added Pills", "todo.done Pills"),
    ]


@on_sqlite
def test_a_phone_a_wall_a_late_action_and_an_assistant(site, ada, bob, script):
    dav = Dav(ada)
    dav.add("SUMMARY:Milk")
    dav.only().tick()
    assert script.heard() == ["todo.added Milk", "todo.done Milk"]

    home = Home(bob, ada, names=["Mia"])
    home.todo("Teeth", who="Mia", due=DAY)
    Link(home).open().press("Teeth")
    assert script.heard() == ["todo.added Teeth", "todo.done Teeth"]
    assert script.last["todos"][0]["done_by"] == "Mia"

    eggs = ada.todo("Eggs")
    site.at(f"{DAY}T15:00Z")
    phone = Device(site, ada)
    for _ in range(2):
        phone.act("done", eggs, f"{DAY}T14:00Z", key="a" * 24)
    assert script.heard() == ["todo.added Eggs", "todo.done Eggs"]
    assert script.last["todos"][0]["closed_at"].startswith(f"{DAY}T14:00")

    Assistant(ada)("add", text="Bread")
    assert script.heard() == ["todo.added Bread"]


@on_sqlite
def test_a_vacation_and_an_absence_hold_none_back(site, ada, bob, receiver, script):
    home = Home(bob, ada)
    ada.post("/me/vacations", away_from=DAY, away_until="2026-03-05")
    home.todo("Milk")
    assert script.heard() == ["todo.added Milk"]
    site.tick("2026-06-01T12:00Z")
    home.todo("Eggs")
    assert script.heard() == ["todo.added Eggs"]


def test_undoing_an_early_tick_reopens_though_it_erases_the_todo(ada, visitor, script):
    task = ada.task("Bins", "every day at 1pm")
    visitor.undo(visitor.post(f"{task}/at/1772456400/act", do="done"))
    assert ada.todos("all") == []
    assert script.heard() == ["todo.added Bins", "todo.done Bins", "todo.reopened Bins"]


@on_sqlite
def test_an_event_does_not_keep_a_followers_todo_from_being_taken_back(site, ada, script):
    leader = ada.get(ada.task("Wash", "every day at 1pm"))
    ada.task("Dry", f"after task {leader['id']} is done")
    site.tick(f"{DAY}T13:00:01Z")
    wash = f"/todos/{ada.todos()[0]['id']}"
    ada.patch(wash, state="done")
    assert script.heard() == ["todo.added Wash", "todo.done Wash", "todo.added Dry"]
    ada.patch(wash, state="open")
    assert (script.heard(), ada.titles()) == (["todo.reopened Wash"], ["Wash"])


def test_what_a_follower_replaced_is_reopened_with_its_leader(site, ada, receiver):
    script = Script(ada, receiver, kinds=["todo.missed", "todo.reopened"])
    leader = ada.get(ada.task("Wash", "every day at 1pm"))
    ada.task("Dry", f"after task {leader['id']} is done", if_open="replace")
    for day in (DAY, "2026-03-03"):
        site.tick(f"{day}T13:00:01Z")
        [todo] = ada.every(f"/todos?task_id={leader['id']}")
        wash = f"/todos/{todo['id']}"
        ada.patch(wash, state="done")
    assert script.heard() == ["todo.missed Dry"]
    ada.patch(wash, state="open")
    assert script.heard() == ["todo.reopened Dry", "todo.reopened Wash"]


def test_a_member_hears_of_a_shared_list_until_they_leave(ada, bob, receiver):
    home = Home(ada, bob)
    bobs = Script(bob, receiver)
    ada.todo("Private")
    todo = home.todo("Milk", who="ada")
    ada.with_token(access="tick", list_ids=[home.id]).patch(todo, state="done")
    home.remove("bob")
    ada.patch(todo, state="open")
    assert bobs.heard() == ["todo.added Milk", "todo.done Milk"]


def test_a_run_says_how_it_ended_with_no_output_or_url(site, ada, receiver, script):
    task = ada.get(ada.automation(f"{receiver.url}/fail/secret", "every day at 1pm"))
    ada.task("Bins", "every day at 1pm")
    ada.patch(script.url, kinds=["run.ended"])
    assert script.at(f"{DAY}T13:00:01Z") == [("run.ended", [])]
    run = script.last["run"]
    assert (script.last["task_id"], script.last["title"]) == (task["id"], task["title"])
    assert (run["status"], run["reason"], run["result"]) == ("failed", "error", "HTTP 500")
    assert b"secret" not in script.calls[0].body and b"private" not in script.calls[0].body


@on_sqlite
@pytest.mark.parametrize("ending", ["last attempt", "pause"])
def test_a_run_with_retries_ends_once(site, ada, receiver, ending):
    script = Script(ada, receiver, kinds=["run.ended"])
    site.stop_the_clock()
    task = ada.automation(f"{receiver.url}/fail", "every day at 1pm", {"retries": 1})
    assert script.at(f"{DAY}T13:00:01Z") == []
    if ending == "pause":
        ada.post(f"{task}/pause")
    assert script.at(f"{DAY}T13:01:05Z") == [("run.ended", [])]
    assert script.last["run"]["result"] == "HTTP 500"


def test_a_monitors_pings_and_its_silence_are_runs(site, ada, script):
    task = ada.task("Backup", "0 * * * *", action={"type": "monitor", "grace": 300})
    ping = "/ping/" + ada.get(f"{task}/secret")["ping_url"].rpartition("/")[2]
    client = site.app.test_client()
    site.tick(f"{DAY}T13:00:01Z")
    for path in (f"{ping}/start", ping):
        assert client.post(path, data="private").status_code == 200
    for hour in ("14:06", "15:06"):
        site.tick(f"{DAY}T{hour}Z")
    for path in (f"{ping}/3", ping):
        client.post(path)
    send_messages(site)
    data = [each["data"] for each in script.messages]
    assert [(each["run"]["status"], each["run"]["reason"]) for each in data if "run" in each] == [
        *(("succeeded", None), ("failed", "silent"), ("failed", "error"), ("succeeded", None))
    ]
    # However often its notice is rewritten, it is added once and done once.
    notices = [(each["state"], each["notice"]) for told in data for each in told["todos"]]
    assert notices == [("open", True), ("done", True)]


def test_an_import_is_one_bulk(ada, script):
    ada.imports("title,state\nMilk,open\nEggs,done\n", name="todos.csv")
    assert script.heard() == ["bulk"]
    assert (script.last["cause"], script.last["count"]) == ("import", 2)


@on_sqlite
@pytest.mark.parametrize(("count", "heard"), [(3, ["todo.added Milk"] * 3), (4, ["bulk"])])
def test_a_change_to_many_is_one_bulk(ada, script, monkeypatch, count, heard):
    monkeypatch.setattr(posting, "MOST_APART", 3)
    ada.post("/quick-add", text="Milk\n" * count)
    assert script.heard() == heard
    assert script.last.get("count", 3) == count


@on_sqlite
def test_what_the_tick_adds_at_once_is_no_bulk(site, ada, script, monkeypatch):
    monkeypatch.setattr(posting, "MOST_APART", 3)
    for _ in range(4):
        ada.task("Bins", "every day at 1pm")
    site.tick(f"{DAY}T13:00:01Z")
    assert script.heard() == ["todo.added Bins"] * 4


def test_nothing_is_asked_of_the_database_while_no_channel_wants_events(site, ada, told):
    def cost():
        todo = ada.todo()
        with site.statements() as statements:
            ada.patch(todo, state="done")
        return [each for each in statements if "wants_events" in each or "deliveries" in each]

    [last_look] = cost()
    assert "alembic_version" in last_look
    ada.patch(told.url, kinds=["todo.done"])
    assert len(cost()) > 1


@on_sqlite
def test_settings_offers_them_for_a_webhook(ada, visitor, receiver):
    form = visitor.form("/settings/reminders/webhook", action="/settings/channels")
    assert form.values.getlist("kinds") == ["reminder", "summary", "alert", "assigned"]
    given = form.values.to_dict() | {"webhook.url": receiver.url, "kinds": ["todo.done"]}
    visitor.post("/settings/channels", **given)
    [channel] = ada.every("/channels")
    assert channel["kinds"] == ["todo.done"]
    assert "Only: A to-do is done" in visitor.read("/settings/reminders")
    menu = visitor.form("/settings/reminders", action=f"/settings/channels/{channel['id']}")
    assert menu.values.getlist("kinds") == ["todo.done"]


@on_sqlite
@pytest.mark.parametrize(("state", "more"), [("skipped", []), ("missed", ["todo.missed Bins"])])
def test_a_tick_that_gives_way_to_another_state_is_taken_back(ada, script, state, more):
    bins = Home(ada, names=["Mia"]).todo("Bins", who="Mia")
    ada.patch(bins, state="done"), ada.patch(bins, state=state)
    assert script.heard() == ["todo.added Bins", "todo.done Bins", "todo.reopened Bins", *more]
    doers = [each["data"]["todos"][0]["done_by"] for each in script.messages]
    assert doers == [None, "Mia", None, *[None] * len(more)]
