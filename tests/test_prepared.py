"""On PostgreSQL, the reads that every page makes are prepared."""

import sqlalchemy as sa

from recurring.storage.db import db
from tests.support.fixtures import on_postgresql, running
from tests.support.servers import PgBouncer

pytestmark = on_postgresql
ASKS = sa.select(sa.literal_column("7")).execution_options(prepare=True)


def uses_of_prepared(connection):
    uses = "SELECT statement, generic_plans + custom_plans FROM pg_prepared_statements"
    found = dict(connection.exec_driver_sql(uses).all())
    # Each connection reads this as it leaves the pool.
    found.pop("SELECT version_num FROM alembic_version", None)
    return found


def test_todays_statements_stay_prepared_from_one_request_to_the_next(site, ada):
    ada.todo("Bins")
    client = site.visitor(ada).client
    with site.app.app_context():
        # So that one connection serves all that follows.
        db.engine.dispose()
    with site.statements() as statements:
        for _ in range(3):
            assert "Bins" in client.get("/").text
    with site.database() as session:
        uses = uses_of_prepared(session.connection())
    assert list(uses.values()) == [3] * 4 and len(statements) == 3 * 4


def test_only_what_asks_is_prepared_and_a_rollback_still_undoes_a_write(site, ada):
    with site.database() as session:
        for _ in range(8):
            session.execute(sa.text("UPDATE users SET chosen_name = 'Undone'"))
        session.execute(ASKS)
        session.rollback()
        assert uses_of_prepared(session.connection()) == {"SELECT 7": 1}
    assert site.sql("SELECT count(*) FROM users WHERE chosen_name = 'Undone'") == [(0,)]


def test_nothing_is_prepared_behind_pgbouncer(site, postgres):
    with running(PgBouncer, postgres) as bouncer:
        direct = site.environ["DATABASE_URL"]
        site.configure(DATABASE_URL=bouncer.url(direct))
        with site.database() as session:
            assert session.scalar(ASKS) == 7
            assert uses_of_prepared(session.connection()) == {}
        site.configure(DATABASE_URL=direct)
