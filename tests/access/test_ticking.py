"""A member who may only tick. It starts at noon on Monday 2 March 2026."""

import json
import re

from recurring import clock
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.todos.lists import TodoList
from recurring.verbs.lists.members import set_access
from recurring.wording import Phrase
from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.links import Link
from tests.support.listening import Listener
from tests.support.sharing import Home
from tests.web.test_queue import Device, occurrence

TOMORROW = "2026-03-03T09:00Z"


def said_in(home):
    return [(n["by"], *n["said"]) for n in home.owner.every(f"{home.url}/activity")]


def test_only_the_owner_sets_access_and_always_has_write(site, ada, bob):
    cy = site.account("cy")
    home = Home(ada, bob, cy)
    of_bob = f"{home.url}/members/{home.members['bob']}"
    assert cy.status("PATCH", of_bob, access="tick") == 403
    assert "Must be one of" in ada.refusal("PATCH", of_bob, access="read")
    assert "owner can always" in ada.refusal("PATCH", f"{home.url}/members/1", access="tick")
    assert ada.patch(of_bob, access="tick") == ada.patch(of_bob, access="tick")
    assert said_in(home)[:2] == [("ada", "let bob only check things off"), ("cy", "joined")]
    assert bob.status("PATCH", of_bob, access="write") == 403
    assert ada.patch(of_bob, owner=True)["access"] == "write"
    bob.todo(list_id=home.id)


@on_sqlite
def test_a_list_whose_owner_goes_passes_to_a_writer(site, ada, bob, shop):
    cy = site.account("cy")
    shop.admit(cy)
    site.visitor(site.account("root", admin=True)).post(f"/admin/accounts/{ada.id}/disable")
    members = cy.every(f"{shop.url}/members")
    assert [each["name"] for each in members if each["owner"]] == ["cy"]


@on_sqlite
def test_nothing_else_about_a_to_do_changes(ada, bob, shop):
    todo = shop.todo(checklist=["A", "B"])
    before = ada.get(todo)
    for change in (
        *({"state": "skipped"}, {"state": "missed"}, {"title": "Beer"}, {"flagged": True}),
        *({"shows_on": "2026-03-09"}, {"due": "2026-03-09"}, {"list_id": None}, {"points": 9}),
        *({"assignee_id": 1}, {"tags": ["x"]}, {"state": "done", "notes": "And this"}),
        *({"checklist": ["B", "A"]}, {"checklist": ["A"]}, {"checklist": ["A", "B", "C"]}),
    ):
        answer = bob.send("PATCH", todo, **change)
        assert answer.status_code == 403 and "only to check" in answer.json["message"], change
    assert ada.get(todo) == before


@on_sqlite
def test_undo_gives_back_the_access(site, ada, bob):
    home = Home(ada, bob)
    with site.database() as session:
        user, todo_list = session.get_one(User, ada.id), session.get_one(TodoList, home.id)
        set_access(user, todo_list, 2, "tick", clock.now())
        change = recording.finish(said=Phrase("change.saved"))
    assert bob.status("POST", "/todos", title="Tea", list_id=home.id) == 403
    assert "Undone." in text_of(site.visitor(ada).post(f"/undo/{change.id}"))
    bob.todo(list_id=home.id)


def test_their_own_tick_is_theirs_to_mend_until_the_lists_day_ends(site, ada, bob, shop):
    ada.patch(shop.url, zone="Asia/Tokyo")
    mine, theirs = shop.todo(), shop.todo("Eggs")
    ada.patch(theirs, state="done")
    for change in ({"state": "open"}, {"done_by_id": shop.members["bob"]}):
        assert "only what you checked off" in bob.send("PATCH", theirs, **change).json["message"]
    assert bob.patch(theirs, state="done")["closed_by"] == "ada"
    bob.patch(mine, state="done")
    bob.patch(mine, state="open")
    bob.patch(mine, state="done", done_by_id=shop.members["Mia"])
    site.at("2026-03-02T14:59Z")
    assert bob.patch(mine, done_by_id=shop.members["bob"])["done_by_id"] == shop.members["bob"]
    site.at("2026-03-02T15:00Z")
    ada.patch(mine, notes="Touched on the next day")
    for change in ({"state": "open"}, {"done_by_id": 1}, {"closed_on": "2026-03-03"}):
        assert bob.status("PATCH", mine, **change) == 403


@on_sqlite
def test_what_another_skipped_stays_skipped_and_what_lapsed_can_be_ticked(site, ada, bob, shop):
    skipped = shop.todo(state="skipped")
    assert bob.status("PATCH", skipped, state="done") == 403
    shop.task("Bed", if_open="auto")
    site.tick("2026-03-03T08:00:01Z")
    site.tick("2026-03-04T08:00:01Z")
    [lapsed] = [f"/todos/{each['id']}" for each in bob.todos("missed")]
    assert bob.status("PATCH", lapsed, state="open") == 403
    assert bob.patch(lapsed, state="done")["state"] == "done"


@on_sqlite
def test_items_are_ticked_and_only_their_own_are_unticked_that_day(site, ada, bob, shop):
    todo = shop.todo(checklist=["A", "B", "C"])
    ada.post(f"{todo}/tick", text="A")
    assert bob.status("POST", f"{todo}/tick", text="A", done=False) == 403
    bob.post(f"{todo}/tick", text="B")
    bob.post(f"{todo}/tick", text="B", done=False)
    bob.post(f"{todo}/tick", text="B")
    site.at(TOMORROW)
    assert bob.status("POST", f"{todo}/tick", text="B", done=False) == 403
    ada.patch(todo, state="done")
    assert bob.status("POST", f"{todo}/tick", text="C") == 403
    assert [each["by"] for each in ada.get(todo)["checklist"]] == ["ada", "bob", None]


def test_all_that_follows_from_a_tick_happens_and_undo_takes_it_back(site, ada, bob, shop):
    shop.task("Descale", "2 days after done", turns="bob ada")
    shop.task("Rinse", "after Descale is done")
    before = ada.todos("all"), ada.expected()
    visitor = site.visitor(bob)
    answer = visitor.post(f"{bob.only_todo()}/act", do="done")
    assert ada.titles() == ["Rinse"] and ada.expected("?who=everyone")[0]["title"] == "Descale"
    assert "Undone." in text_of(visitor.undo(answer))
    assert (ada.todos("all"), ada.expected()) == before


@on_sqlite
def test_an_occurrence_is_taken_early_only_to_be_ticked(site, ada, bob, shop):
    task = shop.task()
    pick = occurrence(task, "2026-03-03T08:00Z")
    visitor = site.visitor(bob)
    assert bob.status("POST", f"{task}/take", scheduled_for="2026-03-03T08:00Z") == 403
    for do in ("skip", "today", "flag", "delete"):
        assert visitor.post("/todos/act", do=do, pick=pick).status_code == 403
    assert ada.todos("all") == [] and ada.runs(task) == []
    answer = visitor.post("/todos/act", do="done", pick=pick)
    assert ada.titles("done") == ["Dishes 2026-03-03"]
    visitor.undo(answer)
    assert ada.todos("all") == [] and ada.runs(task) == []


@on_sqlite
def test_a_program_ticks_an_occurrence_as_it_takes_it(ada, bob, shop):
    take, at = f"{shop.task()}/take", "2026-03-03T08:00Z"
    assert "send done as true" in bob.send("POST", take, scheduled_for=at).json["message"]
    assert ada.with_token(access="read").status("POST", take, scheduled_for=at, done=True) == 403
    ticked = bob.post(take, scheduled_for=at, done=True)
    assert (ticked["state"], ticked["closed_by"]) == ("done", "bob")
    assert ada.with_token(access="tick").post(take, scheduled_for=at, done=True) == ticked


@on_sqlite
def test_a_queued_tick_makes_no_to_do_for_a_time_that_was_never_named(site, ada, bob, shop):
    task, phone = shop.task(schedule="every tuesday at 8am"), Device(site, bob)
    ada.post(f"{task}/pause")
    for at in ("2026-02-24T08:00Z", "2026-03-04T08:00Z"):
        assert phone.act("done", occurrence(task, at)).status_code == 410
    assert phone.act("done", occurrence(task, "2026-03-03T08:00Z")).status_code == 200
    assert ada.titles("all") == ["Dishes 2026-03-03"]


@on_sqlite
def test_a_false_time_mends_no_old_tick(site, ada, bob, shop):
    done, offline, phone = shop.todo(), shop.todo("Eggs"), Device(site, bob)
    checked = shop.todo("Close up", checklist=["Lights"])
    bob.patch(done, state="done"), bob.post(f"{checked}/tick", text="Lights")
    site.at("2026-03-04T13:00Z")
    that_day = "2026-03-02T13:00Z"
    assert bob.status("PATCH", done, state="open", closed_at=that_day) == 403
    assert phone.act("reopen", done, at=that_day).status_code == 403
    assert phone.send(f"{checked}/items", that_day, untick=1).status_code == 403
    # Both of these waited in the queue.
    for do in ("done", "reopen"):
        assert phone.act(do, offline, at=that_day).status_code == 200
    assert ada.titles("done") == ["Milk"]


@on_sqlite
def test_undo_ends_with_the_day_and_with_the_access_that_made_the_change(site, ada, bob):
    home, visitor = Home(ada, bob), site.visitor(bob)
    task, todo = home.task(), home.todo()
    as_a_writer = [
        visitor.post(f"{task}/skip"),
        visitor.post(f"{task}/pause"),
        visitor.post(f"{todo}/act", do="flag"),
        visitor.post(home.url, name="Ours", colour="blue"),
    ]
    private = visitor.post(f"{bob.todo()}/act", do="flag")
    home.set_access("bob", "tick")
    assert [visitor.undo(each).status_code for each in as_a_writer] == [403] * 4
    assert "Undone." in text_of(visitor.undo(private))
    ticked = visitor.post(f"{todo}/act", do="done")
    site.at(TOMORROW)
    assert visitor.undo(ticked).status_code == 403


@on_sqlite
def test_a_queued_action_is_judged_as_of_when_it_was_done(site, ada, bob, shop):
    first, second, phone = shop.todo(), shop.todo("Eggs"), Device(site, bob)
    phone.act("done", first)
    phone.act("done", second)
    key = phone.key
    site.at(TOMORROW)
    assert phone.act("reopen", first).status_code == 403
    assert phone.act("snooze", shop.todo("Tea", due="2026-03-03")).status_code == 403
    assert phone.act("reopen", first, at="2026-03-02T23:00Z").status_code == 200
    assert phone.send("/undo/queued", "2026-03-02T23:00Z", of=key).status_code == 200
    assert ada.todos("done") == []


@on_sqlite
def test_a_message_offers_done_and_no_snooze(site, ada, bob, receiver):
    home, told = Home(ada, bob), Listener(bob, receiver, summary_at="08:00")
    home.task("Pills", "every day at 8pm")
    told.at("2026-03-02T20:00:01Z")
    home.set_access("bob", "tick")
    assert told.press("snooze").status_code == told.press("snooze", method="GET").status_code == 403
    for moment in ("2026-03-03T08:00:01Z", "2026-03-03T20:00:01Z"):
        told.at(moment)
        todo = told.last["todos"][0]
        assert todo["done_url"] and not todo["snooze_url"]
    assert [each["type"] for each in told.messages] == ["reminder", "summary", "reminder"]
    assert "Marked done by bob" in text_of(told.press("done"))


def test_their_own_lists_and_settings_stay_theirs(site, ada, bob, shop):
    task = shop.task(turns="bob ada")
    own = bob.post("/lists", name="Mine")["id"]
    bob.patch(bob.todo(), list_id=own)
    bob.post(f"{bob.task()}/pause")
    bob.patch("/me", name="Rob", zone="Asia/Tokyo", away_from="2026-03-03", away_until="2026-03-05")
    assert "Rob" in shop.members and shop.coming(2) == "ada ada"
    visitor = site.visitor(bob)
    assert "Undone." in text_of(
        visitor.undo(visitor.post("/settings/vacation/end", first="2026-03-03"))
    )
    bob.delete(f"{shop.url}/members/{shop.members['Rob']}")
    assert ada.get(task)["turns"] == [1] and bob.status("GET", shop.url) == 404


@on_sqlite
def test_a_to_do_that_they_left_in_the_list_does_not_hold_back_its_task(ada, bob):
    home, own = Home(ada, bob), bob.task("Pills", "every day at 8pm")
    todo = f"/todos/{bob.post(f'{own}/take', scheduled_for='2026-03-03T20:00Z')['id']}"
    bob.patch(todo, list_id=home.id)
    home.set_access("bob", "tick")
    assert bob.patch("/me", zone="Asia/Tokyo")["zone"] == "Asia/Tokyo"
    bob.patch(own, schedule="every day at 9pm")
    assert ada.get(todo)["scheduled_for"].startswith("2026-03-03T12:00")


@on_sqlite
def test_an_admin_who_only_ticks_still_disables_the_lists_owner(site, ada, shop):
    root = site.account("root", admin=True)
    shop.admit(root), shop.set_access("root", "tick"), shop.task()
    link, visitor = Link(shop), site.visitor(root)
    for verb in ("enable", "disable"):
        assert visitor.post(f"/admin/accounts/{ada.id}/{verb}").status_code == 200
    assert ada.status("GET", "/me") == 401 and not link.works


@on_sqlite
def test_nothing_gets_in_by_a_side_door(site, ada, bob, shop):
    shop.task("Open up")
    before = ada.todos("all"), ada.every("/tasks")
    assert bob.status("PATCH", bob.todo(), list_id=shop.id) == 403
    assert bob.status("PATCH", bob.task(), list_id=shop.id) == 403
    for text in ("Beer #Shop", "Beer every day #Shop", "Beer after Open up is done #Shop"):
        assert bob.status("POST", "/quick-add", text=text) == 403
    for content in ("title,list\nBeer,Shop", ada.export()):
        bob.upload(content)
    key = re.search(r'href="/packs/([\w-]+)"', site.visitor(bob).get("/packs").text)[1]
    form = site.visitor(bob).form(f"/packs/{key}", action=f"/packs/{key}")
    form.values["list"] = shop.id
    assert form.send().status_code == 403
    assert (ada.todos("all"), ada.every("/tasks")) == before


@on_sqlite
def test_access_is_exported_and_whoever_imports_owns_their_copy(site, bob, shop):
    shop.set_access("Mia", "tick")
    exported = bob.export()
    [members] = [each["members"] for each in json.loads(exported)["lists"]]
    assert [each["access"] for each in members] == ["write", "tick", "tick"]
    cy = site.account("cy")
    cy.imports(exported)
    copied = cy.every(f"/lists/{cy.every('/lists')[0]['id']}/members")
    assert {n["name"]: n["access"] for n in copied} == {
        "cy": "write",
        "ada": "write",
        "Mia": "tick",
    }
