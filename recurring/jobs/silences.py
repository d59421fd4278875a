"""Logs a monitor's consecutive missed pings (a "silence") as a single run.

A pause or a schedule change starts a new run.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.schedule import Place, stored
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.run import IS_NO_NOTE, Run


def lengthen_silences(
    runs: list[dict[str, Any]], schedules: Mapping[int, tuple[str, Place]], now: datetime
) -> list[dict[str, Any]]:
    """Extends logged silences with the new `runs` that continue them, and returns the other runs.

    `schedules` maps each task's id to its schedule and place.
    """
    silent = {row["task_id"]: row for row in runs if row["reason"] == "silent"}
    if not silent:
        return runs
    lengthened = {}
    for task_id, run_id, until in _logged_silences(silent, now):
        row = silent[task_id]
        schedule, place = schedules[task_id]
        following = next(stored(schedule).in_step_with(until).after(until, place), None)
        if following and following.at == row["due_at"]:
            lengthened[task_id] = {
                "id": run_id,
                "through": row["through"] or row["due_at"],
                "seen_through": row["seen_through"] or row["seen"] or row["wall"],
            }
    bulk.update(Run, list(lengthened.values()))
    return [row for row in runs if row["task_id"] not in lengthened]


def _logged_silences(task_ids: Iterable[int], now: datetime) -> Sequence[Any]:
    """Returns (task id, run id, last occurrence) for each task whose latest run is a silence."""
    rank = sa.func.row_number().over(partition_by=Run.task_id, order_by=Run.due_at.desc())
    until = sa.func.coalesce(Run.through, Run.due_at)
    columns = sa.select(Run.id, Run.task_id, Run.reason, until.label("until"), rank.label("rank"))
    theirs = columns.where(among(Run.task_id, task_ids), Run.due_at <= now, IS_NO_NOTE)
    logged = theirs.subquery().c
    query = sa.select(logged.task_id, logged.id, logged.until)
    return session.execute(query.where(logged.rank == 1, logged.reason == "silent")).all()
