"""What is added later is closed until it says otherwise, and who is not limited pays nothing."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from recurring import clock
from recurring.accounts.access import BeyondAccess, Grant
from recurring.accounts.judging import act_with
from recurring.accounts.ownership import Owned, visible
from recurring.accounts.user import User
from recurring.changes import recording
from recurring.storage import bulk
from recurring.storage.model import Base
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo
from recurring.verbs.acting import begin
from recurring.verbs.lists.members import set_access
from tests.support.fixtures import on_postgresql, on_sqlite
from tests.support.servers import wait_until
from tests.support.sharing import Home

WRITES = {
    "object": lambda session: setattr(session.get_one(Task, 1), "title", "New"),
    "deleted object": lambda session: session.delete(session.get_one(Task, 1)),
    "statement": lambda session: session.execute(sa.update(Task).values(title="New")),
    "bulk": lambda session: bulk.update(Task, [{"id": 1, "title": "New"}]),
    "store": lambda session: store.change(session.get_one(Todo, 1), {"state": "done"}),
    "erasing": lambda session: store.erase([1]),
}


@on_sqlite
@pytest.mark.parametrize("write", WRITES)
def test_a_new_verb_is_refused_however_it_writes(site, ada, bob, shop, write):
    shop.task(), shop.todo()

    def new_verb(account, grant=None):
        with site.database() as session:
            if grant:
                act_with(grant)
            begin(session.get_one(User, account.id), clock.now())
            with recording.suspended():
                WRITES[write](session)

    for limited in ((bob,), (ada, Grant(ada.id, "tick")), (ada, Grant(ada.id, "read"))):
        with pytest.raises(BeyondAccess):
            new_verb(*limited)
    new_verb(ada)


@on_postgresql
def test_a_write_that_waits_for_a_demotion_is_refused(site, ada, bob):
    home = Home(ada, bob)
    todo, member_id = home.todo(), home.members["bob"]
    with ThreadPoolExecutor(1) as pool, site.database() as session:
        user, todo_list = session.get_one(User, ada.id), session.get_one(TodoList, home.id)
        set_access(user, todo_list, member_id, "tick", clock.now())
        status = pool.submit(bob.status, "PATCH", todo, title="Beer")
        is_behind_us = "pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        waiting = sa.text(f"SELECT count(*) FROM pg_locks WHERE NOT granted AND {is_behind_us}")
        wait_until(lambda: session.scalar(waiting))
    assert status.result() == 403 and ada.titles() == ["Milk"]


@on_sqlite
def test_a_table_is_out_of_a_lists_reach_until_it_says_otherwise(site, ada, shop):
    ada.post("/feed"), ada.post(f"{shop.url}/invitations"), site.visitor(ada)
    models = [n.class_ for n in Base.registry.mappers if issubclass(n.class_, Owned)]
    silent = [each for each in models if "within" not in vars(each)]
    with site.database() as session:
        user = session.get_one(User, ada.id)
        assert sum(bool(session.scalar(visible(each, user))) for each in silent) >= 4
        act_with(Grant(ada.id, list_ids=frozenset([shop.id])))
        assert not any(session.scalar(visible(each, user)) for each in silent)


def test_a_link_reaches_one_members_or_one_tasks(site, ada, shop):
    mine = shop.task("Bed", turns="Mia")
    shop.task("Fish", turns="bob"), shop.todo("Milk", who="Mia"), shop.todo("Eggs")
    site.tick("2026-03-03T08:00:01Z")

    def seen(**narrowed):
        with site.database() as session:
            user = session.get_one(User, ada.id)
            act_with(Grant(ada.id, "read", frozenset([shop.id]), **narrowed))
            return [
                sorted(n.title for n in session.scalars(visible(m, user))) for m in (Todo, Task)
            ]

    assert seen(member_id=shop.members["Mia"]) == [["Bed", "Milk"], ["Bed"]]
    assert seen(task_id=ada.get(mine)["id"]) == [["Bed"], ["Bed"]]
    assert seen() == [["Bed", "Eggs", "Fish", "Milk"], ["Bed", "Fish"]]


@on_sqlite
def test_an_unlimited_request_runs_the_same_sql_after_a_limited_one(site, ada, shop):
    script = ada.with_token(list_ids=[shop.id])
    script.get("/today")
    runs = []
    for account in (ada, script, ada):
        with site.statements() as seen:
            account.get("/today")
        runs.append([each for each in seen if "FROM todos" in each])
    assert runs[0] == runs[2] and all("list_id + 0 IN" in each for each in runs[1])
    assert runs[0] and not any("list_id + 0 IN" in each for each in runs[0])
