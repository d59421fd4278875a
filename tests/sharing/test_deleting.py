"""Deleting a list, and undoing that."""

import pytest

from tests.support.clients import text_of
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def all_about(home, account):
    paths = ("/lists", "/tasks", "/todos?state=all", "/upcoming", f"{home.url}/members")
    return [account.every(path) for path in paths]


def said_in(home, account):
    return [(each["by"], *each["said"]) for each in account.every(f"{home.url}/activity")]


def test_the_owner_keeps_what_was_in_a_shared_list(ada, bob, home):
    task = home.task(turns="bob Mia")
    todo = home.todo(who="bob")
    bob.patch(todo, state="done")
    ada.patch("/me", zone="Europe/Berlin")
    ada.delete(home.url)
    assert bob.todos("all") == bob.every("/tasks") == bob.every("/lists") == []
    assert ada.send("GET", home.url).status_code == 404
    assert (ada.get(todo)["assignee_id"], ada.get(task)["turns"]) == (None, [])
    assert ada.get(task)["next_run_at"] == "2026-03-03T07:00:00+00:00"
    assert ada.get(todo)["closed_by"] == "bob"
    assert [each["by"] for each in ada.every(f"{todo}/activity")] == ["ada", "bob", "ada"]


def test_undo_brings_back_the_very_same_shared_list(site, ada, bob, home):
    ada.patch(home.url, colour="pink", holidays="DE-BY")
    home.task(turns="bob Mia ada")
    site.tick("2026-03-03T08:00:01Z")
    home.todo("Bread", who="Mia")
    bob.patch(home.todo(who="bob"), state="done")
    ada.patch("/me", zone="Asia/Tokyo")
    before = all_about(home, bob)
    activity = said_in(home, bob)
    visitor = site.visitor(ada)
    chart = visitor.read(f"{home.url}/activity").partition("Who did what")[0]

    assert "Undone." in text_of(visitor.undo(visitor.post(f"{home.url}/delete")))

    assert all_about(home, bob) == before
    assert said_in(home, bob) == [("ada", "restored it (Undo)"), ("ada", "deleted it"), *activity]
    assert visitor.read(f"{home.url}/activity").startswith(chart)
    site.tick("2026-03-04T08:00:01Z")
    assert home.names(bob.todos()) == "bob Mia Mia"


@on_sqlite
@pytest.mark.parametrize("is_shared", [False, True])
def test_a_list_keeps_the_address_that_an_app_gave_it(site, ada, bob, is_shared):
    dav = Dav(ada)
    address = f"{dav.home}groceries/"
    assert dav.send("MKCALENDAR", address).status_code == 201
    [made] = ada.every("/lists")
    url = f"/lists/{made['id']}"
    if is_shared:
        bob.post("/lists/join", code=ada.post(f"{url}/invitations")["code"])
    ada.todo("Milk", list_id=made["id"])
    members = ada.every(f"{url}/members")
    visitor = site.visitor(ada)
    deleted = visitor.post(f"{url}/delete")
    assert dav.send("PROPFIND", address).status_code == 404
    visitor.undo(deleted)
    assert dav.only(address)["SUMMARY"] == "Milk"
    assert ada.every(f"{url}/members") == members


@on_sqlite
def test_the_page_says_who_will_lose_the_list(site, ada, home):
    page = site.visitor(ada).read(f"{home.url}/delete")
    assert "bob will lose this list and everything in it" in page


@on_sqlite
def test_who_ticked_what_is_still_shown(site, ada, bob, home):
    todo = home.todo(checklist=[{"text": "Oat"}, {"text": "Soy"}])
    site.visitor(bob).post(f"{todo}/items", tick=1)
    bread = home.todo("Bread")
    bob.patch(bread, state="done")
    ada.patch(ada.todo("Own"), state="done")
    ada.delete(home.url)
    visitor = site.visitor(ada)
    assert "Oat bob," in text_of(visitor.opened("/"))
    assert "Marked done by bob" in visitor.read(bread)
    assert "done by bob" in visitor.read("/done") and "by ada" not in visitor.read("/done")


@on_sqlite
def test_an_invitation_works_only_while_its_list_is_there(site, ada, home):
    cy = site.account("cy")
    code = ada.post(f"{home.url}/invitations")["code"]
    visitor = site.visitor(ada)
    deleted = visitor.post(f"{home.url}/delete")
    assert "withdrawn" in cy.refusal("POST", "/lists/join", code=code)
    assert site.visitor().get(f"/join/{code}").status_code == 404
    visitor.undo(deleted)
    assert cy.post("/lists/join", code=code)["id"] == home.id


@on_sqlite
def test_undo_does_not_bring_back_a_member_who_was_disabled_meanwhile(site, ada, bob, home):
    task = home.task(turns="bob Mia")
    todo = home.todo(who="bob")
    visitor = site.visitor(ada)
    deleted = visitor.post(f"{home.url}/delete")
    site.visitor(site.account("root", admin=True)).post(f"/admin/accounts/{bob.id}/disable")
    visitor.undo(deleted)
    assert list(home.members) == ["ada", "Mia"]
    assert ada.get(task)["turns"] == [home.members["Mia"]]
    assert ada.get(todo)["assignee_id"] is None


@on_sqlite
def test_nobody_inherits_a_deleted_list(site, ada, bob, home):
    ada.delete(home.url)
    site.visitor(site.account("root", admin=True)).post(f"/admin/accounts/{ada.id}/disable")
    assert site.sql("SELECT name FROM members WHERE owner") == [("ada",)]
    assert bob.every("/lists") == []


@on_sqlite
def test_undo_follows_a_vacation_that_was_planned_meanwhile(site, ada, bob, home):
    home.task(turns="bob Mia")
    visitor = site.visitor(ada)
    deleted = visitor.post(f"{home.url}/delete")
    bob.patch("/me", away_from="2026-03-03", away_until="2026-03-10")
    visitor.undo(deleted)
    assert home.coming(2) == "Mia Mia"


@on_sqlite
def test_undo_ties_a_to_do_to_another_members_task_again(site, ada, bob, home):
    task = bob.task("Filter", "3 days after done")
    todo = bob.only_todo()
    bob.patch(todo, list_id=home.id)
    visitor = site.visitor(ada)
    deleted = visitor.post(f"{home.url}/delete")
    assert ada.get(todo)["task_id"] is None
    visitor.undo(deleted)
    assert f"/tasks/{bob.get(todo)['task_id']}" == task
    assert bob.titles() == ["Filter"]


@on_sqlite
def test_only_a_new_private_list_of_the_same_name_stands_in_undos_way(site, ada, bob):
    own = Home(bob)
    Home(ada, bob)
    visitor = site.visitor(bob)
    assert "Undone." in text_of(visitor.undo(visitor.post(f"{own.url}/delete")))
    bob.patch(own.url, name="Flat")
    deleted = visitor.post(f"{own.url}/delete")
    other = Home(bob, name="Flat")
    assert "another list called “Flat”" in text_of(visitor.undo(deleted))
    bob.patch(other.url, name="House")
    assert "Undone." in text_of(visitor.undo(deleted))


def test_a_list_that_is_past_undo_is_erased_and_leaves_its_record(site, ada, bob, home):
    todo = home.todo()
    bob.patch(todo, state="done")
    ada.delete(home.url)
    site.at("2026-03-04T12:00Z")
    ada.delete(Home(ada).url)
    assert site.sql("SELECT count(*) FROM lists") == [(1,)]
    assert site.sql("SELECT count(*) FROM users") == [(2,)]
    assert [each["by"] for each in ada.every(f"{todo}/activity")] == ["ada", "bob", "ada"]


def test_an_undo_that_can_reverse_nothing_says_so_and_stays(site, ada, bob, home):
    task = home.task()
    member, owner = site.visitor(bob), site.visitor(ada)
    deleted_task = member.post(f"{task}/delete")
    deleted_list = owner.post(f"{home.url}/delete")
    refused = member.undo(deleted_task)
    assert "Nothing could be undone. Some of it is no longer in a list" in text_of(refused)
    owner.undo(deleted_list)
    assert "Undone." in text_of(member.undo(refused))
    assert len(bob.every("/tasks")) == 1


def test_todos_that_arrived_before_the_undo_get_their_turns(site, ada, bob, home):
    home.task(schedule="every day at 8am and 9am", turns="bob Mia ada")
    visitor = site.visitor(ada)
    deleted = visitor.post(f"{home.url}/delete")
    for hour in ("08", "09"):
        site.tick(f"2026-03-03T{hour}:00:01Z")
    visitor.undo(deleted)
    assert (home.made(), home.coming(1)) == ("bob Mia", "ada")
