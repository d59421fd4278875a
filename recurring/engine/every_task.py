"""Walks the tasks of all accounts, for the rare jobs that must look at every one."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.user import Owner
from recurring.engine.batch import BATCH_SIZE
from recurring.engine.next_run import NextRuns
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.tasks.fields import workable
from recurring.tasks.task import Task, many_tasks


def in_batches(
    which: sa.ColumnElement[bool], now: datetime
) -> Iterator[list[tuple[NextRuns, Task]]]:
    """Locks and yields the tasks that meet a condition, each with its owner's `NextRuns`.

    They come a batch at a time, so that memory stays bounded. Tasks whose schedule cannot be worked
    out, and tasks of disabled owners, are left out.
    """
    query = sa.select(Task).where(Task.not_deleted(), which).order_by(Task.id).limit(BATCH_SIZE)
    last_id = 0
    while tasks := many_tasks(locked(query.where(Task.id > last_id))):
        last_id = tasks[-1].id
        by_owner = defaultdict[int, list[Task]](list)
        for task in filter(workable, tasks):
            by_owner[task.user_id].append(task)
        enabled_owners = sa.select(Owner).where(Owner.id.in_(by_owner), ~Owner.disabled)
        pairs: list[tuple[NextRuns, Task]] = []
        for owner in session.scalars(enabled_owners):
            next_runs = NextRuns(by_owner[owner.id], owner.calendar, now)
            pairs.extend((next_runs, task) for task in by_owner[owner.id])
        yield pairs
