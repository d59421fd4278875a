"""One change to more to-dos, or more text, than fits in memory at once."""

import tracemalloc

import pytest
import sqlalchemy as sa

from recurring import clock
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo
from tests.support.fixtures import on_sqlite
from tests.support.sharing import Home

LARGEST = {"notes": "🙂" * 20_000, "checklist": ["🙂" * 500] * 100}


def fold_of(account):
    return ",".join(str(todo["id"]) for todo in account.todos()[::-1])


@pytest.fixture
def home(site, ada):
    """A shared list with seven open repeats."""
    home = Home(ada, names=["Mia"])
    home.dishes = home.task(turns="Mia", missed="all")
    site.tick("2026-03-09T08:00Z")
    return home


@pytest.mark.parametrize("action", ["close", "skip", "tomorrow", "delete", "rename"])
def test_a_change_in_pieces_is_one_change(site, ada, visitor, home, monkeypatch, action):
    monkeypatch.setattr(store, "PIECE_TODOS", 2)
    before, [(changes,)] = ada.todos(), site.sql("SELECT count(*) FROM changes")
    if action == "rename":
        answer = visitor.form(f"{home.dishes}/edit", f"{home.dishes}/edit").send(title="Pots")
    else:
        answer = visitor.post("/todos/act", do=action, pick=fold_of(ada))
    assert len(before) == 7 and not [each for each in ada.todos() if each in before]
    assert site.sql("SELECT count(*) FROM changes") == [(changes + 1,)]
    told = [each for each in ada.every(f"{home.url}/activity") if each["todo_id"]]
    assert sorted((n["todo_id"], n["by"]) for n in told) == [(n["id"], "ada") for n in before]
    assert "Undone." in visitor.undo(answer).text and ada.todos() == before


def test_undo_reverses_a_row_that_was_written_out_and_then_written_again(site, ada, visitor):
    todo = ada.todo("One", notes="Kept")
    with site.database() as session:
        recording.begin(session.get(User, ada.id), clock.now())
        store.change(its := session.scalars(sa.select(Todo)).one(), {"title": "Two"})
        recording.write_out(Todo)
        store.change(its, {"title": "Three", "notes": ""})
        change = recording.finish(said="Changed.").id
    assert "Undone." in visitor.post(f"/undo/{change}").text
    assert (ada.get(todo)["title"], ada.get(todo)["notes"]) == ("One", "Kept")


@on_sqlite
@pytest.mark.parametrize("action", ["close", "skip"])
def test_neither_a_folds_action_nor_its_undo_makes_a_query_for_each(
    site, ada, visitor, home, action
):
    def statements():
        pick = fold_of(ada)
        with site.statements() as seen:
            visitor.undo(visitor.post("/todos/act", do=action, pick=pick))
        return len(seen)

    few = statements()
    site.tick("2026-03-15T08:00Z")
    assert len(ada.todos()) == 13 and statements() <= few


@on_sqlite
def test_tasks_with_long_notes_are_not_read_one_by_one(site, ada):
    def statements():
        home = Home(ada, name=f"List {len(ada.every('/lists'))}")
        for _ in range(len(ada.every("/tasks")) + 3):
            home.task(notes="Long. " * 500)
        with site.statements() as seen:
            ada.post(f"{home.url}/members", name="Mia")
        return len(seen)

    # Once the account shares a list, each write also reads its access there.
    statements()
    assert statements() >= statements()


def peak_of(action):
    tracemalloc.start()
    try:
        answer = action()
        assert answer.status_code < 400
        sum(map(len, answer.response))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.thorough
@on_sqlite
def test_no_change_or_export_holds_all_of_an_accounts_text(site, ada, visitor):
    many, listed = 80, ada.post("/lists", name="Home")["id"]
    task = ada.task(list_id=listed, missed="all", essential=True, **LARGEST)
    site.tick("2026-05-21T04:00Z")
    with site.database() as session:
        row = session.execute(sa.select(Task.__table__)).one()._asdict()
        paused = {"id": None, "state": "paused", "wake_at": None, "next_run_at": None}
        session.execute(sa.insert(Task), [row | paused] * many)
    assert site.sql("SELECT count(*) FROM todos") == [(many,)]

    def undo():
        [(change,)] = site.sql("SELECT max(id) FROM changes")
        return post(f"/undo/{change}")

    def post(path):
        return visitor.client.post(path, data={"csrf_token": token})

    token = visitor.csrf_token()
    actions = {
        "notes": lambda: ada.send("PATCH", task, notes="🙃" * 20_000),
        "done": lambda: ada.send("POST", f"/todos/{many}/done-all"),
        "zone": lambda: ada.send("PATCH", "/me", zone="Asia/Tokyo"),
        "list": lambda: post(f"/lists/{listed}/delete"),
        "undo": undo,
        "csv": lambda: ada.send("GET", "/export?format=csv"),
        "ics": lambda: ada.send("GET", "/export?format=ics"),
    }
    peaks = {name: peak_of(action) for name, action in actions.items()}
    assert {name: peak for name, peak in peaks.items() if peak > many * 280_000} == {}
    # A page's rows are all read, but not copied again as its text.
    assert peak_of(lambda: ada.send("GET", "/todos?state=all")) < 2.5 * many * 280_000
