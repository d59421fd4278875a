import os
import socket

import psycopg
import pytest
import sqlalchemy as sa
from prometheus_client.parser import text_string_to_metric_families

from tests.support.fixtures import on_postgresql


def test_health_follows_the_clock(site):
    site.stop_the_clock()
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


def test_it_tells_when_no_automation_can_run(site, ada, receiver):
    ada.post(f"{ada.automation(f'{receiver.url}/ok')}/run")
    for minute in range(4):
        site.tick(f"2026-03-02T12:0{minute}:05Z")
    answer = site.app.test_client().get("/healthz")
    assert (answer.status_code, answer.json["automations"]) == (503, "down")
    site.take_runs()
    assert site.app.test_client().get("/healthz").json["automations"] == "up"


def test_the_sites_metrics_are_for_admins_and_come_from_the_database(site, ada, receiver):
    def scrape(account):
        headers = account.headers if account else {}
        return site.app.test_client().get("/metrics", headers=headers)

    site.stop_the_clock()
    ada.automation(f"{receiver.url}/fail")
    site.run("2026-03-03T09:00:20Z")
    site.at("2026-03-03T09:01:05Z")
    assert scrape(None).status_code == 401
    others = text_string_to_metric_families(scrape(ada).text)
    assert {each.name.split("_")[1] for each in others} == {"job"}
    families = text_string_to_metric_families(scrape(site.account("eve", admin=True)).text)
    found = {
        (each.name.removeprefix("recurring_"), *each.labels.values()): each.value
        for family in families
        for each in family.samples
    }
    assert (found["tick_age_seconds",], found["lateness_seconds",]) == (45, 20)
    assert (found["runs_last_day", "failed"], found["tasks", "failing"], found["runs_queued",]) == (
        1,
        1,
        0,
    )


@on_postgresql
def test_a_connection_that_died_in_the_pool_spoils_no_answer(site, ada):
    with psycopg.connect(site.environ["DATABASE_URL"]) as other:
        ended = other.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        assert ended.fetchall()
    assert ada.send("GET", "/me").status_code == 200
