"""Each owner's revision rises with every write to anything of theirs, and with nothing else."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.changes.revisions import revisions_seen_by
from recurring.storage import bulk, written_owners
from recurring.todos.lists import TodoList
from tests.support.dav import Dav
from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.sharing import Home


def revisions(account):
    with account.site.database() as session:
        return revisions_seen_by(session.get(User, account.id))


@contextmanager
def raising(site, *owner_ids):
    before = dict(site.sql("SELECT id, number FROM revisions"))
    yield
    after = site.sql("SELECT id, number FROM revisions")
    assert {id for id, number in after if number > before.get(id, 0)} == set(owner_ids)


def test_a_write_raises_only_the_owners_that_it_touches(site, ada, bob):
    home = Home(ada, bob)
    [household] = revisions(ada).keys() - {ada.id}
    assert revisions(bob).keys() == {bob.id, household}
    with raising(site, ada.id):
        todo = ada.todo()
    with raising(site, ada.id, household):
        ada.patch(todo, list_id=home.id)
    home.task(schedule="every day at 8pm")
    with raising(site, household):
        site.tick("2026-03-02T20:00:01Z")
    with raising(site, ada.id, bob.id, household):
        home.remove("bob")


@on_sqlite
def test_reading_and_a_refused_write_raise_nothing(site, ada, visitor):
    ada.task("Bins", "every day at 8pm")
    Dav(ada).ctag()
    with raising(site):
        site.at("2026-03-02T12:00:30Z")
        visitor.get("/")
        site.at("2026-03-02T12:20Z")
        Dav(ada).sync()
        Dav(ada).files()
        assert ada.send("POST", "/todos").status_code == 422
        site.upkeep("2026-03-02T12:21Z")


def test_each_way_of_writing_raises_the_old_owner_and_the_new(site, ada, bob):
    id = ada.post("/lists", name="Home")["id"]
    with raising(site, ada.id, bob.id), site.database() as session:
        session.get(TodoList, id).user_id = bob.id
    with raising(site, ada.id, bob.id), site.database() as session:
        session.execute(sa.update(TodoList).where(TodoList.id == id).values(user_id=ada.id))
    with raising(site, ada.id, bob.id), site.database():
        bulk.update(TodoList, [{"id": id, "user_id": bob.id}])
    with raising(site, bob.id), site.database():
        bulk.update(TodoList, [{"id": id, "name": "House"}])
    with raising(site, bob.id), site.database():
        bulk.delete(TodoList, [id])
    with raising(site, ada.id), site.database():
        bulk.insert_new(TodoList, [{"user_id": ada.id, "name": "Work"}], TodoList.id)
    with raising(site, ada.id), site.database() as session:
        session.execute(sa.delete(TodoList))


@on_sqlite
def test_what_only_caldav_stores_raises_it(site, ada, bob):
    home = Home(ada, bob)
    [household] = revisions(ada).keys() - {ada.id}
    home.todo()
    file = Dav(bob).only(Dav(bob).list(home.id))
    with raising(site, household):
        file.put(COMMENT="Oat")


@on_sqlite
def test_a_batch_raises_all_its_owners_in_its_last_statement(site, ada, bob):
    for account in (ada, bob):
        account.post("/channels", type="webhook", url="http://127.0.0.1:9/never-sent")
        account.task("Bins", "every day at 8pm")
    with raising(site, ada.id, bob.id), site.statements() as statements:
        site.tick("2026-03-02T20:00:01Z")
    added = next(n for n, each in enumerate(statements) if each.startswith("INSERT INTO todos"))
    batch = statements[added : statements.index("BEGIN IMMEDIATE", added)]
    writes = [each for each in batch if not each.startswith("SELECT")]
    assert [each for each in writes if "revisions" in each] == writes[-1:]


@on_postgresql
def test_writers_that_name_owners_in_opposite_orders_do_not_deadlock(site, ada, bob):
    def write(owner_ids):
        for _ in range(20):
            with site.database() as session:
                session.connection()
                written_owners.note(owner_ids)

    before = revisions(ada)[ada.id]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, ([ada.id, bob.id], [bob.id, ada.id])))
    assert revisions(ada)[ada.id] == before + 40
