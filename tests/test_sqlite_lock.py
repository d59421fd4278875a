import sqlite3
from contextlib import closing

import pytest

from recurring.storage import sqlite_lock


@pytest.fixture
def writers(tmp_path):
    """The first holds the lock."""
    options = {"timeout": 0, "isolation_level": "IMMEDIATE", "factory": sqlite_lock.Connection}
    first, second = (sqlite3.connect(tmp_path / "db", **options) for _ in range(2))
    with closing(first), closing(second):
        first.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (n)")
        first.cursor().execute("INSERT INTO t VALUES (1)")
        yield first, second


def test_a_writer_tries_until_the_lock_is_free_and_writes_once(writers):
    (first, second), tries = writers, []
    second.set_trace_callback(lambda sql: tries.append(sql) or (len(tries) == 5 and first.commit()))
    second.cursor().executemany("INSERT INTO t VALUES (?)", [(2,), (3,)])
    assert second.execute("SELECT n FROM t").fetchall() == [(1,), (2,), (3,)]
    assert tries.count("BEGIN IMMEDIATE") == 5


def test_it_gives_up_in_the_end(writers, monkeypatch):
    monkeypatch.setattr(sqlite_lock, "PATIENCE", 0)
    with pytest.raises(sqlite3.OperationalError, match="locked"):
        writers[1].cursor().execute("INSERT INTO t VALUES (2)")


@pytest.mark.parametrize(("held_for", "gaps"), [(-60, 0), (1, 1)])
def test_only_a_long_transaction_leaves_a_gap(writers, monkeypatch, held_for, gaps):
    slept = []
    monkeypatch.setattr(sqlite_lock.time, "sleep", slept.append)
    writers[0].locked_at -= held_for
    writers[0].commit()
    assert len(slept) == gaps
