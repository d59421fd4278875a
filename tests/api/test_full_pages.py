"""A full page of rows can tempt the database into a plan that a short one does not."""

import pytest
import sqlalchemy as sa

from recurring.storage.db import db
from tests.support.fixtures import on_sqlite

CLOSED = 3000


def steps_of(site, ada, path):
    """Returns about how many steps SQLite's virtual machine takes for a request."""
    hundreds = []

    def watch(connection, cursor, *rest):
        cursor.connection.set_progress_handler(lambda: hundreds.append(1), 100)

    with site.app.app_context():
        engine = db.engine
    sa.event.listen(engine, "before_cursor_execute", watch)
    assert ada.send("GET", path).text.count('"title":"Item') == 100
    sa.event.remove(engine, "before_cursor_execute", watch)
    return 100 * len(hundreds)


@on_sqlite
@pytest.mark.parametrize(("path", "due"), [("/today", "2026-03-02"), ("/upcoming", "2026-03-09")])
def test_a_full_page_of_a_day_does_not_read_the_history(site, ada, path, due):
    def add(count, state):
        site.sql(
            f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {count}) "
            "INSERT INTO todos (user_id, title, state, due_date, created_at) "
            f"SELECT {ada.id}, 'Item', '{state}', '{due}', '2026-03-01 00:00:00.000000' FROM n"
        )

    add(100, "open")
    before = steps_of(site, ada, path)
    add(CLOSED, "done")
    assert steps_of(site, ada, path) - before < CLOSED
