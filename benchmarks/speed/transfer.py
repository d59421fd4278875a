"""What imports, exports and the feed cost on SQLite, where a writer holds up all others."""

import sqlite3
import threading
import time
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

import sqlalchemy as sa

from benchmarks.speed.bench import Bench
from benchmarks.speed.contenders import Stopwatch
from recurring import clock
from recurring.accounts.feeds import open_feed
from recurring.accounts.users import add_user
from recurring.db import db, session
from recurring.transfer.exporting import export_file
from tests.support.site import PASSWORD

_HARD = ["every last workday for {} times", "every 13th only on friday for {} times"]
_USUAL = ["every day at 9am", "every {} weeks", "every {} months", "every monday", "every 15th"]


def transfer(bench):
    """An account of 2,000 tasks and 60,000 to-dos, and imports at the limits."""
    bench = Bench(bench.folder, None, bench.scale)
    day = lambda n: clock.now().date() + timedelta(n % 300)  # noqa: E731
    tasks, todos = range(bench.scaled(2000)), range(bench.scaled(48_000))
    hard = [f"T{n},{_HARD[n % 2].format(2 + n // 20)},,," for n in tasks]
    full = [f"T{n},{_USUAL[n % 5].format(2 + n % 7)},{day(n)},L{n % 20}," for n in tasks]
    full += [f"Item {n},,{day(n)},L{n % 20},{'done' * bool(n % 100)}" for n in todos]
    more = [f"Old {n},,{day(n)},,done" for n in range(bench.scaled(12_000))]
    with bench.app.app_context():
        user = add_user("a@example.com", PASSWORD, clock.now(), "Europe/Berlin")
        path = open_feed(user, clock.now())
        session.commit()
        figures = {"hard_dry_run": _imported(bench, hard, "--dry-run")}
        figures["full_import"] = _imported(bench, full)
        _imported(bench, more)
        session.execute(sa.text("ANALYZE"))
        session.commit()
        for kind in ("ics", "json", "csv"):
            with _cpu(figures, f"{kind}_cpu_s"):
                export_file(user, kind, clock.now()).close()
    client = bench.app.test_client()
    for name in ("first_feed_cpu_s", "feed_cpu_s"):
        with _cpu(figures, name):
            tag = client.get(path).headers.get("ETag", "")
    with _cpu(figures, "unchanged_feed_cpu_s"):
        client.get(path, headers={"If-None-Match": tag})
    return figures


@contextmanager
def _cpu(figures, name):
    start = time.process_time()
    yield
    figures[name] = round(time.process_time() - start, 3)


def _imported(bench, rows, *options):
    """`lock_s` is the longest that another writer had to wait."""
    file, database = Path(bench.folder) / "rows.csv", db.engine.url.database
    file.write_text("\n".join(["title,schedule,due,list,state", *rows, ""]))
    waits, is_over = [0], threading.Event()

    def keep_writing():
        with closing(sqlite3.connect(database, timeout=600)) as other:
            while not is_over.wait(0.02):
                with Stopwatch() as wait:
                    other.executescript("BEGIN IMMEDIATE; COMMIT")
                waits.append(wait.seconds)

    (writer := threading.Thread(target=keep_writing)).start()
    try:
        with Stopwatch() as watch:
            megabytes = bench.finish(bench.start("import", "a@example.com", file, *options))
    finally:
        is_over.set()
        writer.join()
    return {"seconds": round(watch.seconds, 1), "lock_s": round(max(waits), 2), "mb": megabytes}
