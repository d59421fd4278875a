"""A monitor's long silence is one run in the log, unless a pause or a new schedule breaks it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring.schedule import Place, stored
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.tasks.run import Run


def lengthen_silences(
    runs: list[dict[str, Any]], schedules: Mapping[int, tuple[str, Place]], now: datetime
) -> list[dict[str, Any]]:
    """Gives those of the new `runs` that are still to be logged."""
    silent = {row["task_id"]: row for row in runs if row["reason"] == "silent"}
    if not silent:
        return runs
    theirs = (bulk.among(Run.task_id, silent), Run.due_at <= now)
    place = sa.func.row_number().over(partition_by=Run.task_id, order_by=Run.due_at.desc())
    until = sa.func.coalesce(Run.through, Run.due_at).label("until")
    logged = sa.select(Run.id, Run.task_id, Run.reason, until, place.label("place"))
    last = logged.where(*theirs).subquery().c
    found = sa.select(last.task_id, last.id, last.until)
    lengthened = {}
    for task_id, id, ended in session.execute(
        found.where(last.place == 1, last.reason == "silent")
    ):
        row, (schedule, where) = silent[task_id], schedules[task_id]
        coming = next(stored(schedule).after(ended, where), None)
        if coming and coming.at == row["due_at"]:
            lengthened[task_id] = {
                "id": id,
                "through": row["through"] or row["due_at"],
                "seen_through": row["seen_through"] or row["seen"] or row["wall"],
            }
    bulk.update(Run, list(lengthened.values()))
    return [row for row in runs if row["task_id"] not in lengthened]
