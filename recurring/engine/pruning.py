"""Keeping the log of runs within its limits. To-dos are never pruned."""

from collections.abc import Iterator
from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.occurrences.record import ZONES_APART
from recurring.storage.db import session
from recurring.tasks.run import Run
from recurring.tasks.task import Task

KEPT_FOR = timedelta(days=90)
MOST_KEPT = 2000
ALWAYS_KEPT = 20
_TASKS_AT_ONCE = 200


def prune_runs(now: datetime) -> Iterator[None]:
    """Commits a few tasks at a time, and yields between them so that the clock is not held up."""
    oldest, recent = now - KEPT_FOR, now - ZONES_APART
    logged = sa.func.count()
    over = (logged > MOST_KEPT) | ((logged > ALWAYS_KEPT) & (sa.func.min(Run.created_at) < oldest))
    last_id = session.scalar(sa.select(sa.func.max(Task.id))) or 0
    for first in range(1, last_id + 1, _TASKS_AT_ONCE):
        these = Run.task_id.between(first, first + _TASKS_AT_ONCE - 1)
        crowded = sa.select(Run.task_id).where(these).group_by(Run.task_id).having(over)
        if task_ids := session.scalars(crowded).all():
            newest_first = (Run.due_at.desc(), Run.id.desc())
            place = sa.func.row_number().over(partition_by=Run.task_id, order_by=newest_first)
            runs = sa.select(Run.id, Run.created_at, place.label("place"))
            ranked = runs.where(Run.task_id.in_(task_ids)).subquery().c
            old = (ranked.place > ALWAYS_KEPT) & (ranked.created_at < oldest)
            spent = sa.select(ranked.id).where((ranked.place > MOST_KEPT) | old)
            # One that was taken must outlast its own time, or it would arrive after all.
            is_over = Run.status.not_in(("queued", "running")) & ~(
                Run.ahead & (Run.due_at > recent)
            )
            session.execute(
                sa.delete(Run).where(Run.id.in_(spent), is_over, ~Run.owes_turn),
                execution_options={"synchronize_session": False},
            )
        session.commit()
        yield
