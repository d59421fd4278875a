"""Ticks and pages, with a great many tasks, to-dos and runs."""

import statistics
import subprocess
import time
from contextlib import closing, suppress
from datetime import timedelta

import sqlalchemy as sa

from benchmarks.speed import pages
from benchmarks.speed.bench import Bench
from benchmarks.speed.contenders import Stopwatch
from benchmarks.speed.workload import Workload, settle
from recurring import clock
from recurring.engine.tick import tick
from recurring.storage.db import count, session
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from tests.support.clients import Visitor
from tests.support.receiver import Receiver


def _by_processes(bench, size, workers):
    def run(workload):
        with Stopwatch() as watch:
            megabytes = bench.finish(*(bench.start("tick") for _ in range(workers)))
        workload.check()
        return {
            "due": workload.size,
            "workers": workers,
            "seconds": round(watch.seconds, 1),
            "mb": megabytes,
        }

    return bench.on_fresh_tasks(size, run)


def million(bench):
    """Whole `recurring tick` processes, so the times include a second or so of starting.

    The idle tick has a million tasks stored, and a million reminders waiting.
    """
    figures = [_by_processes(bench, size, 1) for size in (100_000, 1_000_000)]
    with bench.app.app_context():
        sizes = "SELECT t, pg_total_relation_size(t) FROM unnest('{tasks,todos,runs}'::text[]) t"
        each = {
            name: size // bench.scaled(1_000_000) for name, size in session.execute(sa.text(sizes))
        }
        waiting = "INSERT INTO reminders (id, at, key) SELECT id, now() + '2 days', '' FROM todos"
        session.execute(sa.text(waiting))
        settle()
        idle = []
        for _ in range(50):
            with Stopwatch() as watch:
                tick()
            idle.append(1000 * watch.seconds)
    return {
        "ticks": figures,
        "idle_tick_ms": round(statistics.median(idle), 1),
        "bytes_a_row": each,
    }


def two_workers(bench):
    return [_by_processes(bench, 200_000, workers) for workers in (1, 2)]


def sqlite(bench):
    def fresh():
        return Bench(bench.folder, None, bench.scale)

    figures = {"tick": _by_processes(fresh(), 100_000, 1)}
    return figures | {"during_catch_up": during_catch_up(fresh()), "admin_ms": admin(fresh())}


def admin(bench):
    """With a million runs stored, all of them due in the last day, which the chart counts."""
    with bench.app.app_context():
        Workload(1000, due=False).store()
        for hours in range(20):
            due = f"'{clock.now() - timedelta(hours=hours):%F %T.%f}'"
            status = "CASE WHEN i % 50 = 0 THEN 'skipped' ELSE 'succeeded' END"
            rows = f"SELECT 1 + i % 100, 1 + i % 1000, {status}, {due}, {due}, {due} FROM n"
            columns = "user_id, task_id, status, due_at, created_at, started_at"
            session.execute(
                sa.text(f"{_numbers(bench.scaled(50_000))} INSERT INTO runs ({columns}) {rows}")
            )
        settle()
    _, client = pages.signed_in(bench.app, "admin")
    paths = ["/admin/", "/admin/queue", "/admin/stopped", "/admin/accounts", "/admin/runs"]
    paths += [
        f"/admin/runs?{each}"
        for each in ("status=failed", "account=1@example.com", f"day={clock.now():%F}")
    ]
    return dict(zip(paths, pages.medians([(client, path) for path in paths], 5), strict=True))


def _numbers(size):
    return f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {size})"


def during_catch_up(bench):
    """Today, and adding a to-do, while another process catches up 100,000 tasks."""

    with bench.app.app_context():
        Workload(bench.scaled(100_000)).store()
    _, client = pages.signed_in(bench.app, "busy")
    [quiet] = pages.medians([(client, "/")], 50)
    worker, reads, writes = bench.start("tick"), [], []
    form = {"csrf_token": Visitor(client).csrf_token(), "text": "Later in 2 years"}
    while worker.poll() is None:
        reads += pages.medians([(client, "/")], 1)
        with Stopwatch() as watch:
            assert client.post("/add", data=form).status_code == 303
        writes.append(1000 * watch.seconds)
        time.sleep(0.05)
    return {"quiet_ms": quiet, "today_ms": _spread(reads), "add_ms": _spread(writes)}


def _spread(times):
    return {"median": round(statistics.median(times), 1), "worst": round(max(times), 1)}


def automations(bench):
    """How many requests start in 60 s, four at a time, to a server that answers at once."""
    size = bench.scaled(20_000)
    with closing(Receiver()) as receiver, bench.app.app_context():
        Workload(size).store()
        now, action = clock.now(), {"type": "http", "url": f"{receiver.url}/ok", "method": "POST"}
        action |= {"headers": {}, "body": "", "timeout": 60}
        session.execute(
            sa.update(Task).values(automation=True, action=action, signing_secret="whsec_")
        )
        settle()
        worker = bench.start("tick", RECURRING_ALLOWED_NETWORKS="127.0.0.1/32")
        with suppress(subprocess.TimeoutExpired):
            worker.wait(60)
        worker.terminate()
        bench.finish(worker)
        started = (Run.started_at < now + timedelta(seconds=60), Run.status == "succeeded")
        return {
            "due": size,
            "started_in_60_s": count(Run, *started),
            "received": len(receiver.calls),
        }
