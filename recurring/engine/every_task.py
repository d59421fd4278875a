from collections.abc import Iterator

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.db import locked, session
from recurring.engine.batch import BATCH_SIZE
from recurring.tasks.task import Task


def in_batches(*which: sa.ColumnElement[bool]) -> Iterator[list[tuple[User, Task]]]:
    """Locks the tasks of all accounts, a batch at a time so that memory stays bounded."""
    after = 0
    query = sa.select(Task).where(Task.kept(), *which).order_by(Task.id).limit(BATCH_SIZE)
    while tasks := session.scalars(locked(query.where(Task.id > after))).all():
        found = session.scalars(sa.select(User).where(User.id.in_({t.user_id for t in tasks})))
        owners = {user.id: user for user in found}
        after = tasks[-1].id
        yield [(owners[task.user_id], task) for task in tasks]
