"""Status, and the other views of every job, with 25 jobs and with 1,000."""

import statistics
import tempfile
import time
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import sqlalchemy as sa

from recurring import clock
from recurring.accounts.user import User
from recurring.tasks.run import PING, Run
from recurring.verbs import tasks
from tests.support.site import Site
from tests.support.tabs import OpenPage

_RUNS_OF_EACH = 200
_MACHINES = 3


def status(bench):
    """Time and size on each database. The CPU time leaves out PostgreSQL's own."""
    figures = {}
    for database in ("sqlite", "postgresql"):
        for jobs in (25, 1000):
            environ = (
                {} if database == "sqlite" else {"DATABASE_URL": bench.postgres.new_database()}
            )
            with (
                tempfile.TemporaryDirectory() as folder,
                closing(Site(Path(folder), **environ)) as site,
            ):
                figures[f"{database}_{jobs}"] = _measure(site, bench.scaled(jobs))
    return figures


def _measure(site, jobs):
    site.migrate()
    site.stop_the_clock()
    account = site.account()
    _add_monitors(site, account, jobs)
    client = site.visitor(account).client
    figures = {}
    for path in ("/status", "/api/v1/tasks", "/metrics"):
        figures[path] = _timed(lambda path=path: client.get(path, headers=account.headers))
    figures["poll"] = _timed(OpenPage(client, "/status").poll)
    return figures


def _add_monitors(site, account, count):
    list_ids = [account.post("/lists", name=f"Machine {each}")["id"] for each in range(_MACHINES)]
    now = clock.now()
    times = [now - timedelta(hours=each + 1) for each in range(_RUNS_OF_EACH)]
    with site.database() as session:
        user = session.get_one(User, account.id)
        for number in range(count):
            task = tasks.add(
                user,
                now,
                title=f"Job {number}",
                schedule=f"{number % 60} {number % 24} * * *",
                action={"type": "monitor"},
                list_id=list_ids[number % _MACHINES],
            )
            task.health = "ok"
            run = {"user_id": user.id, "task_id": task.id, "status": "succeeded", "target": PING}
            moments = ("scheduled_for", "due_at", "created_at", "started_at", "ended_at")
            session.execute(sa.insert(Run), [run | dict.fromkeys(moments, at) for at in times])
    if "DATABASE_URL" in site.environ:
        # Autovacuum would have done this long before a log grew so long.
        site.sql("ANALYZE")


def _timed(ask):
    elapsed, used = [], []
    for _ in range(7):
        began, had_used = time.perf_counter(), time.process_time()
        answer = ask()
        size = len(answer.data)
        elapsed.append(time.perf_counter() - began)
        used.append(time.process_time() - had_used)
        assert answer.status_code in (200, 204)
    return {"ms": _median_ms(elapsed), "cpu_ms": _median_ms(used), "kB": round(size / 1000)}


def _median_ms(seconds):
    return round(1000 * statistics.median(seconds), 1)
