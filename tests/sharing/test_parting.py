"""What is left between a list and someone who is no longer in it."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


@pytest.mark.parametrize("how", ["removed", "deleted"])
def test_a_private_task_does_not_wait_for_a_to_do_that_stays_behind(ada, bob, home, how):
    task = bob.task("Filter", "3 days after done")
    bob.patch(todo := bob.only_todo(), list_id=home.id)
    home.remove("bob") if how == "removed" else ada.delete(home.url)
    assert ada.get(todo)["task_id"] is None
    assert bob.get(task)["next_run_at"] or bob.titles() == ["Filter"]


@on_sqlite
def test_nor_for_one_that_another_member_had_made_their_own(ada, bob, home):
    bob.task("Filter", "3 days after done")
    bob.patch(todo := bob.only_todo(), list_id=home.id)
    ada.patch(todo, list_id=None)
    home.remove("bob")
    assert ada.get(todo)["task_id"] is None


@on_sqlite
def test_two_lists_part_with_the_last_member_that_they_have_in_common(site, ada, bob, home):
    club = Home(eve := site.account("eve"), bob, ada, name="Club")
    home.task("Filter", "3 days after done")
    bob.patch(todo := bob.only_todo(), list_id=club.id)
    club.remove("bob")
    assert eve.get(todo)["task_id"] == 1
    club.remove("ada")
    assert eve.get(todo)["task_id"] is None


@on_sqlite
def test_reopening_a_to_do_does_not_reach_the_task_of_someone_who_has_left(site, ada, bob, home):
    bob.task("Filter", "3 days after done")
    bob.patch(todo := bob.only_todo(), list_id=home.id, state="done")
    home.remove("bob")
    site.tick("2026-03-05T12:00Z")
    following = bob.only_todo()
    assert ada.patch(todo, state="open")["task_id"] is None
    assert bob.only_todo() == following


@on_sqlite
def test_a_closed_to_do_keeps_whose_it_was_and_is_anyones_if_reopened(ada, home):
    id = ada.patch(todo := home.todo(who="bob"), state="done")["assignee_id"]
    home.remove("bob")
    assert ada.patch(todo, title="Oat milk")["assignee_id"] == id
    assert ada.patch(todo, state="open")["assignee_id"] is None


@on_sqlite
def test_members_are_not_told_who_disabled_an_account_or_that_anyone_did(site, ada, bob, home):
    site.visitor(site.account("root", admin=True)).post(f"/admin/accounts/{bob.id}/disable")
    latest = ada.every(f"{home.url}/activity")[0]
    assert (latest["by"], latest["said"]) == ("bob", ["left"])


@on_sqlite
def test_the_chart_tells_someone_who_left_from_a_member_of_that_name(site, ada, bob, home):
    bob.patch(home.todo(), state="done")
    home.remove("bob"), home.admit(bob)
    assert "bob (left) 1 ada 0 Mia 0 bob 0" in site.visitor(ada).read(f"{home.url}/activity")
    ada.patch("/me", language="de")
    assert "bob (nicht mehr dabei) 1" in site.visitor(ada).read(f"{home.url}/activity")


@pytest.mark.parametrize("if_open", ["wait", "replace"])
def test_a_private_task_lets_go_of_a_to_do_that_another_member_takes(site, ada, bob, home, if_open):
    bob.task("Filter $weekday", "every day", if_open=if_open)
    bob.patch(todo := bob.only_todo(), list_id=home.id)
    assert ada.patch(todo, list_id=None)["task_id"] is None
    site.tick("2026-03-03T00:00:01Z")
    assert (ada.titles(), bob.titles()) == (["Filter Monday"], ["Filter Tuesday"])


@on_sqlite
@pytest.mark.parametrize(("moved_on", "undone_on"), [(2, 2), (2, 3), (5, 5)])
def test_an_after_done_task_carries_on_then_and_waits_again_after_undo(
    site, ada, bob, home, moved_on, undone_on
):
    task, visitor = bob.task("Filter", "3 days after done"), site.visitor(ada)
    bob.patch(todo := bob.only_todo(), list_id=home.id)
    site.tick(f"2026-03-0{moved_on}T12:10Z")
    answer = visitor.form(todo, todo).send("Save", list_id="")
    assert bob.get(task)["next_run_at"] or bob.titles() == ["Filter"]
    site.tick(f"2026-03-0{undone_on}T12:05Z" if undone_on > moved_on else None)
    assert "Undone." in text_of(visitor.undo(answer))
    assert bob.only_todo() == todo and bob.get(task)["next_run_at"] is None


@on_sqlite
@pytest.mark.parametrize("how", ["moved", "undone"])
def test_a_task_that_is_made_private_lets_go_of_what_another_member_took(site, ada, bob, home, how):
    task, visitor = bob.task("Filter", "3 days after done"), site.visitor(bob)
    answer = visitor.form(f"{task}/edit", f"{task}/edit").send(list_id=str(home.id))
    assert ada.patch(todo := ada.only_todo(), list_id=None)["task_id"]
    bob.patch(task, list_id=None) if how == "moved" else visitor.undo(answer)
    assert ada.get(todo)["task_id"] is None and bob.get(task)["next_run_at"]


@on_sqlite
@pytest.mark.parametrize("is_shared", [True, False])
def test_undoing_the_rename_of_a_list_that_has_gone_says_so(site, ada, bob, is_shared):
    home, visitor = Home(ada, *[bob] * is_shared), site.visitor(ada)
    answer = visitor.form(f"{home.url}/edit", home.url).send(name="House")
    ada.delete(home.url)
    assert "The list has been deleted since." in text_of(visitor.undo(answer))


def test_those_who_shared_a_deleted_list_see_each_others_vacations_no_more(site, ada, bob, home):
    for each in (ada, bob):
        each.patch("/me", away_from="2026-07-10", away_until="2026-07-15")
    visitors = [site.visitor(ada), site.visitor(bob)]
    assert all("is away" in each.read("/vacations") for each in visitors)
    ada.delete(home.url)
    assert not any("is away" in each.read("/vacations") for each in visitors)
