"""Removing a member, and handing on what was theirs. The clock starts on Monday 2 March."""

import pytest

from tests.support.clients import text_of
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


@pytest.fixture
def bobs(home):
    """Gives bob one of each kind of thing."""
    return {
        "todo": home.todo("Milk", who="bob"),
        "turns": home.task("Dishes", turns="Mia bob"),
        "personal": home.task("Piano", turns="bob", personal=True),
        "cover": home.task("Cat", cover_id=home.members["bob"]),
    }


def whose(ada, things):
    return (
        ada.get(things["todo"])["assignee_id"],
        ada.get(things["turns"])["turns"],
        ada.get(things["personal"])["turns"],
        ada.get(things["personal"])["state"],
        ada.get(things["cover"])["cover_id"],
    )


def removal_page(home, name):
    return f"{home.url}/people/{home.members[name]}/remove"


def test_an_heir_gets_all_of_it(ada, home, bobs):
    me, bob, mia = home.members.values()
    for stranger in (bob, mia + 1):
        assert ada.status("DELETE", f"{home.url}/members/{bob}?heir_id={stranger}") == 422
    ada.delete(f"{home.url}/members/{bob}?heir_id={me}")
    assert whose(ada, bobs) == (me, [mia, me], [me], "active", me)


@on_sqlite
def test_with_no_heir_a_personal_task_is_paused(ada, home, bobs):
    home.remove("bob")
    assert whose(ada, bobs) == (None, [home.members["Mia"]], [], "paused", None)


@on_sqlite
def test_an_heir_gets_no_twin_of_their_own_task(ada, home, bobs):
    home.task("Piano", turns="Mia", personal=True)
    ada.delete(f"{home.url}/members/{home.members['bob']}?heir_id={home.members['Mia']}")
    assert ada.get(bobs["personal"])["state"] == "paused"


@pytest.mark.parametrize("heir", ["Mia", None])
def test_the_page_shows_what_is_theirs_and_undo_brings_all_back(
    ada, bob, visitor, home, bobs, heir
):
    bob.patch("/me", away_from="2026-03-04", away_until="2026-03-04")
    before = (whose(ada, bobs), home.expected(), home.members)
    page = removal_page(home, "bob")
    assert "Open to-dos Milk Turns Dishes Only for bob Piano Covers Cat" in visitor.read(page)
    removed = visitor.form(page, button="Remove bob").send(heir_id=home.members.get(heir, ""))
    assert bob.status("GET", home.url) == 404
    assert "Undone." in text_of(visitor.undo(removed))
    assert (whose(ada, bobs), home.expected(), home.members) == before
    assert bob.status("GET", home.url) == 200
    assert "brought bob back" in visitor.read(f"{home.url}/activity")


@on_sqlite
def test_undo_does_not_make_a_second_member_of_someone_who_rejoined(bob, visitor, home):
    removed = visitor.form(removal_page(home, "bob"), button="Remove bob").send()
    home.admit(bob)
    assert "has joined the list again" in text_of(visitor.undo(removed))
    assert list(home.members) == ["ada", "Mia", "bob"]


@on_sqlite
def test_leaving_can_name_an_heir_and_has_no_undo(site, ada, bob, home, bobs):
    form = site.visitor(bob).form(removal_page(home, "bob"), button="Leave this list")
    assert "/undo/" not in form.send(heir_id=home.members["Mia"]).text
    assert ada.get(bobs["todo"])["assignee_id"] == home.members["Mia"]


@on_sqlite
def test_someone_who_only_ticks_can_leave_but_assigns_nothing(bob, home, bobs):
    home.set_access("bob", "tick")
    path = f"{home.url}/members/{home.members['bob']}"
    assert bob.status("DELETE", f"{path}?heir_id={home.members['Mia']}") == 403
    bob.delete(path)


@on_sqlite
def test_an_heir_who_is_left_alone_in_the_turns_is_in_them_once(ada):
    home = Home(ada, names=["Mia", "Leo"])
    table = home.task("Table", "every day at 6pm", "Mia Leo")
    mia, leo = home.members["Mia"], home.members["Leo"]
    ada.delete(f"{home.url}/members/{leo}?heir_id={mia}")
    assert ada.get(table)["turns"] == [mia]


@pytest.mark.parametrize(
    "schedule, heir",
    [("every day", "Mia"), ("2 days after it is done", None), ("3 times a week", None)],
)
def test_a_paused_tasks_to_do_goes_with_it_and_comes_back(ada, visitor, schedule, heir):
    home = Home(ada, names=["Mia", "Leo"])
    teeth = home.task("Teeth", schedule, "Leo", personal=True)
    home.task("Teeth", schedule, "Mia", personal=True)
    before = ([each["id"] for each in ada.todos()], home.made(), home.expected())
    page = removal_page(home, "Leo")
    assert "its open to-dos are skipped" in visitor.read(page)
    removed = visitor.form(page, button="Remove Leo").send(heir_id=home.members.get(heir, ""))
    assert (home.names(ada.todos()), len(ada.todos("skipped"))) == ("Mia", 1)
    assert "Undone." in text_of(visitor.undo(removed))
    assert ([each["id"] for each in ada.todos()], home.made(), home.expected()) == before
    assert ada.get(teeth)["state"] == "active"


@on_sqlite
def test_someone_who_only_ticks_takes_their_personal_to_do_along(ada, bob, home):
    home.task("Teeth", "every day", "bob", personal=True)
    home.set_access("bob", "tick")
    bob.delete(f"{home.url}/members/{home.members['bob']}")
    assert [each["state"] for each in ada.todos("all")] == ["skipped"]


@on_sqlite
def test_an_heir_who_gets_a_personal_task_gets_its_to_do(ada, home):
    home.task("Teeth", "every day", "bob", personal=True)
    ada.delete(f"{home.url}/members/{home.members['bob']}?heir_id={home.members['Mia']}")
    assert home.names(ada.todos()) == "Mia"
