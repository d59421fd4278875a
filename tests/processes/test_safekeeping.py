"""Real servers, with their backups, a migration under them, and a disk that takes no more."""

import fcntl
import json
import sqlite3
import sys
import urllib.error
import urllib.request
from contextlib import closing

import psutil
import pytest
import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.storage.locks import locked
from recurring.storage.schema_version import OWN
from recurring.storage.writable import note_refusal, why_unwritable
from tests.support.fixtures import on_sqlite
from tests.support.processes import ROOT, status_of
from tests.support.servers import wait_until
from tests.support.site import instant


def ask(processes, account, path, **body):
    request = urllib.request.Request(
        processes.url + path,
        data=json.dumps(body).encode() if body else None,
        headers=account.headers | {"Content-Type": "application/json"},
    )
    try:
        answer = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    except urllib.error.HTTPError as error:
        answer = error
    with answer:
        return answer.status, answer.read().decode()


@on_sqlite
def test_serve_backs_up_before_it_migrates(site, processes):
    old = site.folder / "old.db"
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript((ROOT / "tests/released/0.1.0/sqlite.sql").read_text())
        # Their addresses may be anyone's by now.
        connection.executescript("DELETE FROM runs; DELETE FROM tasks WHERE automation")
    site.configure(DATABASE_URL=f"sqlite:///{old}")
    processes.serve()
    assert len(list((site.folder / "data/backups").glob("*-version-0001.db"))) == 1


@on_sqlite
def test_a_backup_that_hangs_delays_no_tick(site, ada, processes):
    ada.task(schedule="1 12 * * *")
    folder = site.folder / "data/backups"
    folder.mkdir()
    with (folder / ".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        processes.serve()
        site.at("2026-03-02T12:01:00Z")
        wait_until(site.stored_titles)
        assert not list(folder.glob("*.db"))
    wait_until(lambda: list(folder.glob("*-daily.db")))


@on_sqlite
def test_the_clock_writes_nothing_after_a_migration_under_it(site, ada, processes):
    ada.task()
    server = processes.serve()
    wait_until(lambda: status_of(f"{processes.url}/healthz") == 200)
    site.sql("UPDATE alembic_version SET version_num = '9999'")
    site.at("2026-03-03T04:00:05Z")
    server.wait_for("_keep_time failed, and will be tried again: The database (version 9999)")
    assert site.stored_titles() == []
    assert status_of(f"{processes.url}/healthz") == 503


@on_sqlite
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_a_server_that_cannot_write_is_read_and_then_recovers(site, ada, processes):
    ada.todo("Milk", notes="x" * 20_000)
    server = psutil.Process(processes.serve().popen.pid)
    wait_until(lambda: status_of(f"{processes.url}/healthz") == 200)
    limits = server.rlimit(psutil.RLIMIT_FSIZE)
    # The write-ahead log is longer than this already.
    server.rlimit(psutil.RLIMIT_FSIZE, (16_384, limits[1]))
    site.at("2026-03-02T12:00:50Z")
    status, said = ask(processes, ada, "/api/v1/todos", title="Tea")
    assert status == 503 and "refused a write" in said
    status, said = ask(processes, ada, "/healthz")
    assert status == 503 and "refused a write" in said
    status, said = ask(processes, ada, "/api/v1/todos")
    assert status == 200 and "Milk" in said
    server.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert ask(processes, ada, "/api/v1/todos", title="Tea")[0] == 201
    assert status_of(f"{processes.url}/healthz") == 200


@on_sqlite
def test_a_worker_backs_up_and_stands_still_after_a_migration(site, ada, processes, redis):
    ada.task()
    site.configure(REDIS_URL=redis.url)
    worker = processes.worker()
    wait_until(lambda: list((site.folder / "data").glob("backups/*-daily.db")))
    site.sql("UPDATE alembic_version SET version_num = '9999'")
    site.at("2026-03-03T04:00:05Z")
    worker.wait_for("WrongVersion")
    assert site.stored_titles() == []
    site.sql("UPDATE alembic_version SET version_num = :own", own=OWN)
    site.at("2026-03-03T04:01:05Z")
    wait_until(site.stored_titles)


@on_sqlite
def test_taking_the_lock_is_no_proof_that_the_disk_takes_writes(site, ada):
    full = sqlite3.OperationalError()
    full.sqlite_errorcode = sqlite3.SQLITE_FULL
    with site.database() as session:
        note_refusal(full)
        user = session.scalars(locked(sa.select(User))).one()
        session.commit()
        assert why_unwritable() == "full"
        user.welcomed_at = instant("2026-03-02T12:00Z")
        session.commit()
        assert why_unwritable() is None
