"""A closed to-do that changes lists takes along no name that is a stranger's there."""

import pytest

from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


@pytest.fixture
def club(ada, home):
    """A list of ada's that bob is not in. In Home he is Zorro."""
    home.change("bob", name="Zorro")
    return Home(ada, names=["Leo"], name="Club")


def move(visitor, todo, to):
    return visitor.form(todo, action=todo).send("Save", list_id=to.id)


def test_no_road_shows_the_name_and_undo_puts_it_back(site, ada, bob, home, club, visitor):
    cy = site.account("cy")
    club.admit(cy)
    todo = home.todo()
    before = bob.patch(todo, state="done")
    assert before["closed_by"] == "Zorro"
    moving = move(visitor, todo, club)

    assert [cy.get(todo)[name] for name in ("state", "closed_by")] == ["done", None]
    shown = [cy.every(f"{club.url}/activity"), Dav(cy).only(Dav(cy).list(club.id)).text]
    pages = (todo, f"{club.url}/activity", f"{club.url}/activity.csv")
    browser = site.visitor(cy)
    shown += [browser.get(each).text for each in pages]
    shown += map(cy.export, ("json", "csv", "ics"))
    assert all("Milk" in str(each) and "Zorro" not in str(each) for each in shown)

    visitor.undo(moving)
    assert ada.get(todo) == before


@on_sqlite
def test_it_stays_for_a_member_of_both_and_in_the_inbox(ada, bob, home, club):
    hers, his = home.todo(state="done"), home.todo()
    bob.patch(his, state="done")
    assert ada.patch(hers, list_id=club.id)["closed_by"] == "ada"
    assert ada.patch(his, list_id=None)["closed_by"] == "Zorro"
    # A private list can have a link or a token of its own, and can be shared later.
    assert ada.patch(his, list_id=Home(ada, name="Own").id)["closed_by"] is None


@on_sqlite
def test_what_was_marked_as_missed_has_not_lapsed(site, ada, bob, home, club):
    todo = home.todo()
    bob.patch(todo, state="missed")
    assert not ada.patch(todo, list_id=club.id)["closed_by"]
    club.admit(bob)
    club.set_access("bob", "tick")
    assert bob.send("PATCH", todo, state="done").status_code == 403


@on_sqlite
def test_undo_of_a_move_leaves_behind_who_ticked_it_since(ada, bob, home, club, visitor):
    todo = club.todo()
    moving = move(visitor, todo, home)
    bob.patch(todo, state="done")
    visitor.undo(moving)
    assert [ada.get(todo)[name] for name in ("list_id", "closed_by")] == [club.id, None]


@on_sqlite
def test_undo_of_an_earlier_change_brings_no_name_to_a_later_list(ada, bob, home, club, visitor):
    reopened, moved = home.todo(), home.todo()
    for each in (reopened, moved):
        bob.patch(each, state="done")
    changes = [
        visitor.post(f"{reopened}/act", do="reopen"),
        move(visitor, moved, Home(ada, name="Own")),
    ]
    for todo, change in zip((reopened, moved), changes, strict=True):
        ada.patch(todo, list_id=club.id)
        visitor.undo(change)
        now = [ada.get(todo)[name] for name in ("state", "list_id", "closed_by")]
        assert now == ["done", club.id, None]


@on_sqlite
def test_a_skip_ahead_that_moves_with_its_task_is_like_any_other(ada, bob, home, club, visitor):
    task = home.task()
    bob.post(f"{task}/skip")
    [before] = ada.todos("skipped")
    assert (before["closed_by"], before["done_by_id"]) == ("Zorro", home.members["Zorro"])
    moving = visitor.form(f"{task}/edit", action=f"{task}/edit").send(list_id=club.id)

    [after] = ada.todos("skipped")
    assert (after["list_id"], after["closed_by"], after["done_by_id"]) == (club.id, None, None)
    visitor.undo(moving)
    assert ada.todos("skipped") == [before]
