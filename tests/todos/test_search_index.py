"""The index of closed to-dos finds what reading each one would, however long the history."""

import random
from contextlib import contextmanager
from urllib.parse import quote

import pytest
import sqlalchemy as sa

from recurring.storage.db import db
from recurring.todos import store
from recurring.todos.search_indexing import update_index
from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.sharing import Home
from tests.support.site import Site

WORDS = 'Milk milkman oat x 100% a_b 1/2 say"so NEAR(a 牛乳 o* -OR'.split()
TAGS = ["dairy", "Corner shop", "44"]
SEARCHES = [*WORDS, "ILK", "at mil", "%", "_", '"', "lko", "[", "+dairy", "+44", "+dairy oat"]


def index(site):
    with site.app.app_context():
        for _ in update_index():
            pass


def found(account, text, state="all"):
    return [each["id"] for each in account.every(f"/todos?state={state}&q={quote(text)}")]


def has(todo, word):
    tags = [tag.lower() for tag in todo["tags"]]
    if word.startswith("+"):
        return word[1:] in tags
    texts = [todo["title"], todo["notes"], *tags, *(item["text"] for item in todo["checklist"])]
    return any(word.lower() in text.lower() for text in texts)


class Life:
    """Two accounts that do things at random, mostly to closed to-dos."""

    def __init__(self, site, ada, bob, seed):
        self.site, self.ada, self.bob = site, ada, bob
        self.random = random.Random(seed)
        self.home = Home(ada, bob)
        self.visitor = site.visitor(ada)
        self.deleted = []

    def words(self):
        return " ".join(self.random.sample(WORDS, 2))

    def fields(self):
        return {
            "title": self.words(),
            "notes": self.random.choice(["", self.words()]),
            "tags": self.random.sample(TAGS, self.random.randrange(2)),
            "checklist": [{"text": self.words()} for _ in range(self.random.randrange(2))],
        }

    def any_todo(self):
        return f"/todos/{self.random.choice(self.ada.todos('all'))['id']}"

    def add(self):
        who = self.random.choice([self.ada, self.ada, self.bob])
        fields = self.fields() | {"list_id": self.random.choice([None, self.home.id])}
        if who is self.bob:
            fields["list_id"] = None
        for _ in range(2):
            who.patch(who.todo(**fields), state="done")

    def edit(self):
        name, value = self.random.choice(list(self.fields().items()))
        self.ada.patch(self.any_todo(), **{name: value})

    def reopen(self):
        self.ada.patch(self.any_todo(), state="open")

    def move(self):
        todo = self.any_todo()
        self.ada.patch(todo, list_id=None if self.ada.get(todo)["list_id"] else self.home.id)

    def delete(self):
        self.deleted.append(self.any_todo())
        self.ada.delete(self.deleted[-1])

    def restore(self):
        if self.deleted:
            self.ada.post(f"{self.deleted.pop()}/restore")

    def edit_and_undo(self):
        todo = self.any_todo()
        saved = self.visitor.form(todo, action=todo).send(title=f"Undone {self.words()}")
        index(self.site)
        self.visitor.undo(saved)
        assert not any("Undone" in title for title in self.ada.titles("all"))

    def hand_over_an_export(self):
        self.bob.imports(self.ada.export("csv"), name="ada.csv")

    def replace_the_list(self):
        self.ada.delete(self.home.url)
        self.home = Home(self.ada, name=f"Home {self.home.id}")
        self.ada.patch(self.any_todo(), list_id=self.home.id)
        index(self.site)
        self.home.admit(self.bob)


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.thorough)])
def test_the_index_finds_what_reading_every_todo_finds(site, ada, bob, seed):
    life = Life(site, ada, bob, seed)
    for _ in range(5):
        life.add()
    steps = [life.add, life.reopen, life.delete, life.restore, life.edit_and_undo, life.move] * 2
    steps += [*[life.edit] * 8, life.hand_over_an_export, life.replace_the_list]
    life.random.shuffle(steps)

    def check(searches):
        for account in (ada, bob):
            todos = account.todos("all")
            for text in searches:
                wanted = [each["id"] for each in todos if all(has(each, w) for w in text.split())]
                assert found(account, text) == wanted, text

    for step in steps:
        index(site)
        step()
        check(life.random.sample(SEARCHES, 2))
        assert _stale(site) == []
    index(site)
    check(SEARCHES)
    waiting = "search_text_id IS NULL AND state <> 'open' AND deleted_at IS NULL"
    assert site.sql(f"SELECT id FROM todos WHERE {waiting}") == []


def _stale(site):
    """The to-dos whose indexed text is not the one that indexing them again gives."""
    texts = "SELECT todos.id, digest FROM todos LEFT JOIN search_texts s ON s.id = search_text_id"
    before = set(site.sql(f"{texts} WHERE search_text_id IS NOT NULL"))
    site.sql("UPDATE todos SET search_text_id = NULL")
    index(site)
    return sorted(before - set(site.sql(texts)))


def test_a_closed_todo_is_found_in_the_same_cases_as_an_open_one(site, ada):
    todo = ada.todo("École İzmir ΟΔΟΣ Straße 🥕🥕🥕", tags=["Épicerie fine"])
    searches = ["école", "ÉCO", "ecole", "İZMIR", "οδος", "ΟΔΟΣ", "straße", "🥕🥕🥕", "\ufffe" * 3]
    searches += ['+"épicerie fine"', "+e\u0301picerie fine", "+Épicerie fine", "+épi", "+"]
    while_open = [found(ada, text) for text in searches]
    ada.patch(todo, state="done")
    index(site)
    assert [found(ada, text) for text in searches] == while_open
    assert [] in while_open and [1] in while_open


def test_the_upkeep_indexes_repeats_once_and_changes_nothing_that_shows(site, ada, monkeypatch):
    monkeypatch.setattr(store, "PIECE_TODOS", 3)
    monkeypatch.setattr(store, "PIECE_BYTES", 1)
    todos = [ada.todo("Bins") for _ in range(5)]
    for todo in todos:
        ada.patch(todo, state="done")
    site.tick("2026-03-02T12:59Z")
    shown = ["SELECT version FROM todos", "SELECT * FROM revisions", "SELECT id FROM edits"]
    before = [site.sql(each) for each in shown]
    site.upkeep("2026-03-02T13:00Z")
    assert site.sql("SELECT search_text_id FROM todos") == [(1,)] * 5
    assert [site.sql(each) for each in shown] == before

    for todo in todos:
        ada.delete(todo)
    site.upkeep("2026-03-02T14:00Z")
    assert site.sql("SELECT id FROM search_texts") == []


def test_the_page_lists_open_todos_first_and_then_the_newest(site, ada, visitor):
    ada.todo("Bins open")
    _add_history(site, ada, [f"Bins {number}" for number in range(150)])
    index(site)
    _add_history(site, ada, ["Bins 150"])
    pages = [visitor.titles(f"/search?q=bins&page={number}") for number in (1, 2)]
    assert pages[0] + pages[1] == ["Bins open", *(f"Bins {n}" for n in range(150, -1, -1))]


@on_postgresql
def test_indexing_passes_over_an_account_that_is_busy(site, ada, bob):
    for account in (ada, bob):
        account.patch(account.todo(), state="done")
    with site.database() as session:
        session.execute(sa.text(f"SELECT 1 FROM users WHERE id = {ada.id} FOR UPDATE"))
        index(site)
    assert site.sql("SELECT user_id FROM search_texts") == [(bob.id,)]
    assert found(ada, "milk") == [1]


@on_postgresql
def test_postgresql_gets_a_trigram_index_or_does_without(site, postgres, tmp_path_factory):
    has_index = "SELECT 1 FROM pg_indexes WHERE indexname = 'search_trigrams'"
    assert site.sql(has_index)
    other = Site(tmp_path_factory.mktemp("other"), DATABASE_URL=postgres.new_database())
    try:
        # A function of the same name makes the extension fail, as a host that forbids it does.
        other.sql("CREATE FUNCTION show_limit() RETURNS int AS 'SELECT 1' LANGUAGE sql")
        other.migrate()
        assert not other.sql(has_index)
        cy = other.account("cy")
        cy.patch(cy.todo(), state="done")
        index(other)
        assert found(cy, "ilk") == [1]
    finally:
        other.close()


@on_sqlite
def test_an_erased_account_leaves_no_words_in_the_text_index(site, ada):
    ada.patch(ada.todo(), state="done")
    index(site)
    matching = "SELECT rowid FROM search_trigrams WHERE search_trigrams MATCH 'ilk'"
    assert site.sql(matching) == [(1,)]
    site.sql("DELETE FROM users")
    assert site.sql(matching) == []


@on_sqlite
def test_a_search_reads_neither_its_own_history_nor_anothers_matches(site, ada, bob, visitor):
    ada.patch(ada.todo("Dentist"), state="done")
    index(site)

    def steps():
        with _counting_steps(site) as counted:
            assert visitor.titles("/search?q=dentist") == ["Dentist"]
            assert found(ada, "dentist") == found(ada, "dentist", "done") == [1]
        return len(counted)

    steps()
    at_first = steps()
    _add_history(site, ada, [f"Bins {number}" for number in range(1000)])
    _add_history(site, bob, [f"Dentist {number}" for number in range(1000)])
    index(site)
    # Reading a thousand rows of either would take several steps for each.
    assert steps() < at_first + 2000


@on_sqlite
def test_a_word_in_all_of_the_history_reads_only_its_ends(site, ada, visitor):
    def steps():
        index(site)
        with _counting_steps(site) as counted:
            assert len(visitor.titles("/search?q=bins")) == 100
            assert len(ada.get("/todos?q=bins&state=done")["items"]) == 100
        return len(counted)

    _add_history(site, ada, ["Bins", "Bins out"] * 150)
    at_first = steps()
    _add_history(site, ada, ["Bins", "Bins out"] * 1000)
    assert steps() < at_first + 2000


def test_the_apis_filters_and_pages_reach_past_the_first_matches(site, ada):
    _add_history(site, ada, ["Bins", "Bins out"] * 75)
    ada.patch("/todos/140", state="skipped", tags=["late"])
    index(site)
    assert found(ada, "bins") == list(range(1, 151))
    assert found(ada, "bins", "skipped") == found(ada, "bins", "all&tag=late") == [140]
    assert found(ada, "bins", "open") == []


def _add_history(site, account, titles):
    rows = [{"owner": account.id, "title": title} for title in titles]
    insert = """INSERT INTO todos (user_id, title, state, created_at, closed_at)
        VALUES (:owner, :title, 'done', '2026-03-01 00:00:00', '2026-03-01 00:00:00')"""
    with site.database() as session:
        session.execute(sa.text(insert), rows)


@contextmanager
def _counting_steps(site):
    """Yields a list that gains an item for each step of SQLite's virtual machine."""
    counted = []

    def count(connection, *_):
        connection.set_progress_handler(lambda: counted.append(1), 1)

    with site.app.app_context():
        engine = db.engine
    sa.event.listen(engine, "checkout", count)
    yield counted
    sa.event.remove(engine, "checkout", count)
