"""The Record of a daily checklist of 20 items, as its years go by."""

import statistics
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from tests.support.long_record import ITEMS, fill_past
from tests.support.site import Site

_LAST_DAY = date(2026, 2, 28)


def record(bench):
    """CPU time on SQLite, for a month's page, the whole CSV, and a range that is refused."""
    figures = {}
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder))) as site:
        site.migrate()
        account = site.account()
        visitor = site.visitor(account)
        for days in (31, 365, 3 * 365):
            task = account.task("Open up", "every day at 7am", checklist=ITEMS)
            count = bench.scaled(days)
            with site.database() as session:
                task_id = int(task.rpartition("/")[2])
                fill_past(session, task_id, _LAST_DAY - timedelta(count - 1), count)
            figures[f"{days}_days"] = {
                "month_ms": _cpu_ms(visitor, f"{task}/record?day={_LAST_DAY}"),
                "csv_ms": _cpu_ms(visitor, f"{task}/record?from=2020-01-01&format=csv"),
            }
        task = account.task("Look", "every minute")
        account.post(f"{task}/pause")
        site.at("2026-05-01T12:00Z")
        path = f"{task}/record?from=2020-01-01&format=csv"
        figures["refusal_ms"] = _cpu_ms(site.visitor(account), path, status=422)
    return figures


def _cpu_ms(visitor, path, status=200):
    taken = []
    for _ in range(5):
        began = time.process_time()
        with visitor.get(path) as answer:
            assert answer.status_code == status and answer.data
        taken.append(time.process_time() - began)
    return round(1000 * statistics.median(taken))
