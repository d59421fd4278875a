import os
import socket

import pytest
import sqlalchemy as sa

from tests.support.fixtures import on_postgresql


def test_health_follows_the_clock(site):
    health = lambda: site.visitor().get("/healthz").status_code  # noqa: E731
    assert health() == 503
    site.tick("2026-03-02T12:00Z")
    site.at("2026-03-02T12:02:55Z")
    assert health() == 200
    site.at("2026-03-02T12:03:05Z")
    assert health() == 503


@on_postgresql
def test_a_database_that_is_down_is_a_503(site, postgres, ada):
    site.tick()
    site.configure(DATABASE_URL=postgres.url("absent"))
    assert site.visitor().get("/healthz").json["database"] == "down"
    assert ada.send("GET", "/me").status_code == 503


@on_postgresql
@pytest.mark.parametrize(("path", "status"), [("/me", 200), ("/todos/404", 404)])
def test_losing_the_database_after_the_last_query_spoils_no_answer(site, ada, path, status):
    def hang_up(connection):
        with socket.socket(fileno=os.dup(connection.connection.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)

    with site.database() as session:
        engine = session.get_bind()
    sa.event.listen(engine, "rollback", hang_up, once=True)
    assert ada.send("GET", path).status_code == status
    assert ada.send("GET", "/me").status_code == 200
