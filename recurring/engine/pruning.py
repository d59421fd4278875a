"""Keeping the log of runs within its limits. To-dos are never pruned."""

from collections.abc import Iterator, Sequence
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
# A Record has to say why a day had no to-do, however long ago that was.
_EXPLAINS_A_GAP = (Run.status == "skipped") & sa.exists().where(
    Task.id == Run.task_id, ~Task.automation
)


def prune_runs(now: datetime) -> Iterator[None]:
    """Deletes the runs that are past the log's limits.

    It commits a few tasks at a time, and yields in between so that the caller can tick.
    """
    cutoff = now - KEPT_FOR
    logged = sa.func.count()
    oldest = sa.func.min(sa.case((~_EXPLAINS_A_GAP, Run.created_at)))
    has_old_runs = (logged > ALWAYS_KEPT) & (oldest < cutoff)
    is_over_a_limit = (logged > MOST_KEPT) | has_old_runs
    for batch in _task_ids_in_batches():
        in_range = Run.task_id.between(batch[0], batch[-1])
        query = sa.select(Run.task_id).where(in_range).group_by(Run.task_id)
        task_ids = session.scalars(query.having(is_over_a_limit)).all()
        if task_ids:
            _prune(task_ids, now)
        session.commit()
        yield


def _task_ids_in_batches() -> Iterator[Sequence[int]]:
    first_few = sa.select(Task.id).order_by(Task.id).limit(_TASKS_AT_ONCE)
    last_id = 0
    while batch := session.scalars(first_few.where(Task.id > last_id)).all():
        yield batch
        last_id = batch[-1]


def _prune(task_ids: Sequence[int], now: datetime) -> None:
    runs = sa.select(Run.id, Run.task_id, Run.due_at, Run.created_at, _EXPLAINS_A_GAP.label("gap"))
    theirs = runs.where(Run.task_id.in_(task_ids)).subquery().c
    rank = sa.func.row_number().over(
        partition_by=(theirs.task_id, theirs.gap), order_by=(theirs.due_at.desc(), theirs.id.desc())
    )
    ranked = sa.select(theirs.id, theirs.created_at, theirs.gap, rank.label("place")).subquery().c
    is_too_old = (ranked.place > ALWAYS_KEPT) & (ranked.created_at < now - KEPT_FOR) & ~ranked.gap
    surplus = sa.select(ranked.id).where((ranked.place > MOST_KEPT) | is_too_old)
    has_ended = Run.status.not_in(("queued", "running"))
    # Keep the run of a taken occurrence until its time has passed in every zone. Without the run,
    # the occurrence would arrive again.
    is_still_needed = Run.ahead & (Run.due_at > now - ZONES_APART)
    session.execute(
        sa.delete(Run).where(Run.id.in_(surplus), has_ended, ~is_still_needed, ~Run.owes_turn),
        execution_options={"synchronize_session": False},
    )
