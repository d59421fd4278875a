"""Finds the shared lists in which work may go on, though their household is on vacation."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from recurring.engine.claimed import Claimed
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.task import Task


def still_at_work(stopped: Sequence[Claimed], staffed: Collection[int]) -> list[int]:
    """Returns the ids of the workplaces' lists that the `stopped` tasks are in.

    `staffed` are the households that are known to have staff. Staff with no account cannot be told
    from children, who go along, so a list that takes readings counts too.
    """
    if not stopped:
        return []
    query = sa.select(Task.user_id).where(
        among(Task.id, [task.id for task in stopped]),
        Task.checklist.contains("___", autoescape=True),
    )
    workplaces = {*staffed, *session.scalars(query)}
    return sorted({task.list_id for task in stopped if task.list_id and task.user_id in workplaces})
