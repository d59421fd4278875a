"""What imports, exports and the feed cost on SQLite, where a writer holds up all others."""

import shutil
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
from recurring.accounts.credentials.feeds import open_feed
from recurring.accounts.users import add_user
from recurring.storage.db import db, session
from recurring.tasks.task import Task
from recurring.transfer.exporting.exporter import export_file
from tests.support.site import PASSWORD

_HARD = ["every last workday for {} times", "every 13th only on friday for {} times"]
_USUAL = ["every day at 9am", "every {} weeks", "every {} months", "every monday", "every 15th"]


def transfer(bench):
    """An account of 2,000 tasks and 60,000 to-dos, and imports at the limits."""
    bench = Bench(bench.folder, None, bench.scale)
    day = lambda n: clock.now().date() + timedelta(n % 300)  # noqa: E731
    tasks, todos = range(bench.scaled(2000)), range(bench.scaled(47_200))
    hard = [f"T{n},{_HARD[n % 2].format(2 + n // 20)},,," for n in tasks]
    # With the to-dos that the tasks add at once, these come to just under 50,000 items.
    full = [f"T{n},{_USUAL[n % 5].format(2 + n % 7)},{day(n)},L{n % 20}," for n in tasks]
    full += [f"Item {n},,{day(n)},L{n % 20},{'done' * bool(n % 100)}" for n in todos]
    more = [f"Old {n},,{day(n)},,done" for n in range(bench.scaled(12_800))]
    with bench.app.app_context():
        user = add_user("a@example.com", PASSWORD, clock.now(), "Europe/Berlin")
        path = open_feed(user, clock.now())
        session.commit()
        figures = {"hard_dry_run": imported(bench, _sheet(bench, hard), "--dry-run")}
        figures["full_import"] = imported(bench, _sheet(bench, full))
        for kind in ("json", "ics"):
            figures[f"own_{kind}_import"] = _brought_back(bench, user, kind)
        imported(bench, _sheet(bench, more))
        session.execute(sa.text("ANALYZE"))
        session.commit()
        for kind in ("ics", "json", "csv"):
            with _cpu(figures, f"{kind}_cpu_s"):
                export_file(user, kind, clock.now()).close()
    # All open and dated, so that each has a reminder to work out.
    named = [f"Item {n},,{day(n)} 18:00,L{n % 20},,P{n % 49}" for n in range(bench.scaled(50_000))]
    figures["members_import"] = _into_another(bench, _sheet(bench, named, ",who"))
    client = bench.app.test_client()
    with _cpu(figures, "first_feed_cpu_s"):
        client.get(path)
    with bench.app.app_context():
        session.execute(sa.update(Task).where(Task.id == 1).values(title="Changed"))
        session.commit()
    with _cpu(figures, "changed_feed_cpu_s"):
        tag = client.get(path).headers.get("ETag", "")
    with _cpu(figures, "unchanged_feed_cpu_s"):
        client.get(path, headers={"If-None-Match": tag})
    return figures


@contextmanager
def _cpu(figures, name):
    start = time.process_time()
    yield
    figures[name] = round(time.process_time() - start, 3)


def _sheet(bench, rows, more_columns=""):
    file = Path(bench.folder) / "rows.csv"
    file.write_text("\n".join([f"title,schedule,due,list,state{more_columns}", *rows, ""]))
    return file


def _brought_back(bench, user, kind):
    file = Path(bench.folder) / f"own.{kind}"
    with export_file(user, kind, clock.now()) as export, file.open("wb") as copy:
        shutil.copyfileobj(export, copy)
    return _into_another(bench, file)


def _into_another(bench, file):
    """Imports it into a new installation."""
    other = Bench(bench.folder, None, bench.scale)
    with other.app.app_context():
        add_user("a@example.com", PASSWORD, clock.now(), "Europe/Berlin")
        session.commit()
        return imported(other, file)


def imported(bench, file, *options):
    with longest_wait() as waits, Stopwatch() as watch:
        megabytes = bench.finish(bench.start("import", "a@example.com", file, *options))
    return {"seconds": round(watch.seconds, 1), "lock_s": round(max(waits), 2), "mb": megabytes}


@contextmanager
def longest_wait():
    """Gives a list of how long another writer had to wait, each time that it wrote."""
    database = db.engine.url.database
    waits, is_over = [0], threading.Event()

    def keep_writing():
        with closing(sqlite3.connect(database, timeout=600)) as other:
            while not is_over.wait(0.02):
                with Stopwatch() as wait:
                    other.executescript("BEGIN IMMEDIATE; COMMIT")
                waits.append(wait.seconds)

    (writer := threading.Thread(target=keep_writing)).start()
    try:
        yield waits
    finally:
        is_over.set()
        writer.join()
