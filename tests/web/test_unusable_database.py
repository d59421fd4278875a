"""A database that is at another migration, or that cannot be written."""

import pytest
import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.storage.db import db, session
from recurring.storage.locks import locked
from recurring.storage.schema_version import OWN, WrongVersion
from tests.support.dav import Dav
from tests.support.fixtures import on_sqlite


def set_version(site, version):
    site.sql("UPDATE alembic_version SET version_num = :version", version=version)


def on_connecting(site, statement):
    def prepare(connection, _record):
        connection.execute(statement)
        connection.commit()

    with site.app.app_context():
        db.engine.dispose()
        sa.event.listen(db.engine, "connect", prepare)


def make_read_only(site):
    if "DATABASE_URL" in site.environ:
        on_connecting(site, "SET default_transaction_read_only = on")
    else:
        on_connecting(site, "PRAGMA query_only = ON")


def health(site):
    answer = site.app.test_client().get("/healthz")
    return answer.status_code, answer.json["database"]


@pytest.mark.parametrize(
    ("version", "state", "said"),
    [("9999", "newer", "newer Recurring"), ("0009", "older", "recurring migrate")],
)
def test_another_migration_is_a_503_by_every_road(site, ada, visitor, version, state, said):
    ada.task()
    set_version(site, version)
    for answer in (
        ada.send("GET", "/todos"),
        ada.send("POST", "/todos", title="Milk"),
        visitor.get("/"),
        Dav(ada).send("PROPFIND", "/dav/"),
    ):
        assert answer.status_code == 503 and said in answer.text
    assert health(site) == (503, state)
    with pytest.raises(WrongVersion):
        site.tick("2026-03-03T04:00:05Z")
    assert site.stored_titles() == []
    set_version(site, OWN)
    assert site.tick() == 1 and health(site) == (200, "up")


def test_a_write_that_began_before_a_migration_does_not_commit(site, ada):
    with site.app.app_context(), pytest.raises(WrongVersion):
        user = session.get_one(User, ada.id)
        set_version(site, "9999")
        session.execute(locked(sa.select(User)))
        user.zone = "Asia/Tokyo"
        session.commit()
    assert site.sql("SELECT zone FROM users") == [("UTC",)]


def test_a_read_only_database_can_be_read(site, ada, visitor):
    ada.todo("Milk")
    task = ada.task()
    # By now a read would note the visit and the token's use, wake the account, and catch up.
    site.at("2026-03-12T12:00Z")
    make_read_only(site)
    assert "Milk" in visitor.titles() and ada.titles() == ["Milk"]
    for page in ("/upcoming", "/tasks", task, "/settings"):
        assert visitor.get(page).status_code == 200
    assert "Milk" in ada.export()
    for answer in (ada.send("POST", "/todos", title="Tea"), visitor.post("/lists", name="Home")):
        assert answer.status_code == 503 and "read-only" in answer.text
    assert health(site) == (503, "read-only")


@on_sqlite
def test_a_full_database_says_so_until_a_write_succeeds(site, ada):
    site.tick()
    todo = ada.todo("Milk")
    on_connecting(site, "PRAGMA max_page_count = 1")
    answer = ada.send("POST", "/todos", title="Long", notes="x" * 20_000)
    assert answer.status_code == 503 and "disk is full" in answer.text
    assert ada.titles() == ["Milk"]
    assert health(site) == (503, "full")
    ada.patch(todo, title="Tea")
    assert health(site) == (200, "up")


def test_a_read_only_database_can_be_synced(site, ada):
    ada.todo("Milk")
    site.at("2026-03-03T12:00Z")
    make_read_only(site)
    dav = Dav(ada)
    _, changed = dav.sync()
    [href] = changed
    assert dav.titles() == ["Milk"]
    assert dav.get(href).tick() == 503
