from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.user import Owner
from recurring.engine.batch import BATCH_SIZE
from recurring.engine.next_run import NextRuns
from recurring.storage.db import locked, session
from recurring.tasks.fields import workable
from recurring.tasks.task import Task, many_tasks


def in_batches(
    which: sa.ColumnElement[bool], now: datetime
) -> Iterator[list[tuple[NextRuns, Task]]]:
    """Locks the workable tasks of all accounts, a batch at a time so that memory stays bounded."""
    after = 0
    query = sa.select(Task).where(Task.not_deleted(), which).order_by(Task.id).limit(BATCH_SIZE)
    while tasks := many_tasks(locked(query.where(Task.id > after))):
        after, theirs = tasks[-1].id, defaultdict[int, list[Task]](list)
        for task in filter(workable, tasks):
            theirs[task.user_id].append(task)
        owners = session.scalars(sa.select(Owner).where(Owner.id.in_(theirs), ~Owner.disabled))
        next_runs = {user.id: NextRuns(theirs[user.id], user.calendar, now) for user in owners}
        yield [(each, task) for id, each in next_runs.items() for task in theirs[id]]
