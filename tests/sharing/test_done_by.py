"""Who did a to-do, apart from who pressed the button."""

import csv
import io
import re

from recurring import clock
from recurring.accounts.access import Grant
from recurring.accounts.judging import act_with
from recurring.accounts.user import User
from recurring.todos.todo import Todo
from recurring.verbs import todos
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home


def latest(home):
    entry = home.owner.every(f"{home.url}/activity")[0]
    return f"{entry['by']} {', '.join(entry['said'])}"


@on_sqlite
def test_by_default_it_is_an_assignee_with_no_login_or_else_whoever_pressed(bob, home):
    for assignee, doer in (("Mia", "Mia"), ("ada", "bob"), (None, "bob")):
        path = home.todo(who=assignee)
        # An app sends back the null that it read.
        done = bob.patch(path, **bob.get(path) | {"state": "done"})
        assert (done["closed_by"], done["done_by_id"]) == ("bob", home.members[doer])
        assert bob.patch(path, **done | {"state": "open"})["done_by_id"] is None


@on_sqlite
def test_it_can_be_given_with_the_tick_and_a_late_second_tick_changes_nothing(site, ada, bob, home):
    todo = home.todo()
    site.at("2026-03-02T14:00Z")
    ada.patch(todo, state="done", done_by_id=home.members["Mia"])
    assert latest(home) == "ada marked it done for Mia"
    late = {"state": "done", "closed_at": "2026-03-02T13:00Z", "done_by_id": home.members["bob"]}
    assert bob.patch(todo, **late)["done_by_id"] == home.members["Mia"]


@on_sqlite
def test_only_a_present_member_can_have_done_a_closed_to_do(ada, home):
    todo = home.todo()
    mia = home.members["Mia"]
    assert "not done yet" in str(ada.refusal("PATCH", todo, done_by_id=mia))
    ada.patch(todo, state="done")
    home.remove("Mia")
    for id in (mia, Home(ada, name="Other").members["ada"], 999):
        assert "not the id of a member" in str(ada.refusal("PATCH", todo, done_by_id=id))


def test_everything_follows_a_correction(site, ada, home, visitor):
    task = home.task("Mow", turns="Mia", points=5)
    site.tick("2026-03-03T08:00Z")
    todo = ada.only_todo()
    for state in ("done", "open", "done"):
        ada.patch(todo, state=state)
    correction = visitor.form(todo, button="Save").send(done_by_id=home.members["bob"])

    assert ada.get(todo)["closed_by"] == "ada"
    assert latest(home) == "ada changed who did it from Mia to bob"
    assert re.search(
        r"bob 1 of 1 .*Mow done by bob.* Mia Nothing", visitor.read(f"{home.url}/board")
    )
    assert "bob 1 ada 0 Mia 0" in visitor.read(f"{home.url}/activity")
    assert "by bob" in visitor.read(task)
    rows = csv.DictReader(io.StringIO(visitor.get(f"{home.url}/activity.csv").text))
    assert [(each["did"], each["done by"], each["points"]) for each in rows][:4] == [
        ("changed who did it from Mia to bob", "", ""),
        ("marked it done for Mia", "bob", "5"),
        ("reopened it", "", ""),
        ("marked it done for Mia", "", ""),
    ]
    visitor.undo(correction)
    assert ada.get(todo)["done_by_id"] == home.members["Mia"]


@on_sqlite
def test_the_editor_ticks_for_someone_unless_another_was_first(ada, bob, home, visitor):
    first = home.todo()
    ticking = visitor.form(first, button="MiMia did it").send()
    assert latest(home) == "ada marked it done for Mia"
    visitor.undo(ticking)
    stale = visitor.form(first, button="MiMia did it")
    bob.patch(first, state="done")
    stale.send()
    assert ada.get(first)["done_by_id"] == home.members["bob"]


@on_sqlite
def test_undo_puts_back_who_ticked_what_and_when_and_says_so(site, ada, bob, home, visitor):
    todo = home.todo(checklist=["Front"])
    bob.post(f"{todo}/tick", text="Front")
    before = bob.patch(todo, state="done", done_by_id=home.members["Mia"])
    site.at("2026-03-02T15:00Z")
    visitor.undo(visitor.post(f"{todo}/act", do="reopen"))
    assert re.fullmatch(r"ada put it back as done by Mia, dated .* 12:00 \(Undo\)", latest(home))
    visitor.undo(visitor.post(f"{todo}/items", untick=before["checklist"][0]["id"]))
    assert latest(home) == "ada put back the check mark on “Front” (Undo)"
    assert ada.get(todo) == before
    assert [each["undo"] for each in ada.every(f"{home.url}/activity")[:2]] == [True, False]


@on_sqlite
def test_a_new_name_does_not_make_ones_own_tick_someone_elses(ada, home):
    home.todo(state="done")
    ada.patch(f"{home.url}/members/{home.members['ada']}", name="Mum")
    assert ada.every(f"{home.url}/activity")[1]["said"] == ["added it", "marked it done"]


@on_sqlite
def test_a_to_do_names_nobody_from_a_list_that_it_has_left(ada, home, visitor):
    todo = home.todo(who="Mia", state="done")
    reopening = visitor.post(f"{todo}/act", do="reopen")
    ada.patch(todo, list_id=Home(ada, names=["Leo"], name="Other").id)
    visitor.undo(reopening)
    assert (ada.get(todo)["state"], ada.get(todo)["done_by_id"]) == ("done", None)


@on_sqlite
def test_a_link_is_nobody_and_never_its_maker(site, ada, home):
    grant = Grant(ada.id, "tick", frozenset([home.id]), presser="link 1", name="Kitchen wall")

    def tick(path, **fields):
        with site.database() as session:
            act_with(grant)
            todo = session.get_one(Todo, int(path.removeprefix("/todos/")))
            todos.edit(session.get_one(User, ada.id), todo, clock.now(), state="done", **fields)
            session.commit()
        return ada.get(path)["done_by_id"], latest(home)

    mia, own = home.members["Mia"], home.members["ada"]
    assert tick(home.todo(), done_by_id=mia) == (mia, "Mia did it, on Kitchen wall")
    assert tick(home.todo(who="ada")) == (own, "ada did it, on Kitchen wall")
    assert tick(home.todo()) == (None, "Kitchen wall marked it done")
