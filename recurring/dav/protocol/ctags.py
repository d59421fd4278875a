"""A calendar's ctag, which tells a client whether to list it again."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from recurring import __version__
from recurring.dav.collections import Collection
from recurring.schedule import ZONE_RULES
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.caldav.synced import Resource
from recurring.todos.todo import Todo

_PRIME = 1000003


def ctag_of(collection: Collection, now: datetime) -> str:
    """It changes whenever what the calendar holds may have, and costs no listing."""

    def summed(model: type[Todo] | type[Task]) -> list[Any]:
        # Each factor is cut down first, since both are large after a restore.
        mixed = (model.id % _PRIME) * (model.version % _PRIME) % _PRIME
        each = (model.id, model.version, mixed)
        return [sa.func.count(), *(sa.cast(sa.func.sum(n), sa.BigInteger) for n in each)]

    puts = sa.select(*[sa.func.count()] * 3, sa.cast(sa.func.sum(Resource.puts), sa.BigInteger))
    is_behind = (Task.wake_at <= now) | (Task.next_run_at <= now)
    # These to-dos decide which occurrence is shown next, even if they are in another list.
    waiting = sa.select(Task.id).where(collection.holds(Task), Task.if_open == "wait")
    bearing = (collection.taken_today(now), Todo.task_id.in_(waiting) & Todo.is_open())
    queries: Sequence[Any] = [
        *(sa.select(*summed(Todo)).where(each) for each in (*collection.shown(now), *bearing)),
        sa.select(*summed(Task)).where(collection.holds(Task)),
        *(puts.join_from(Resource, each).where(collection.holds(each)) for each in (Todo, Task)),
    ]
    found = sorted(map(str, session.execute(sa.union_all(*queries))))
    # An inactive account's tasks write nothing as time passes, so the hour stands in for that.
    hour = (
        session.scalar(sa.select(sa.exists().where(collection.holds(Task), is_behind))) and now.hour
    )
    setting = (__version__, ZONE_RULES, collection[1:], collection.start_of_today(now), hour)
    return hashlib.sha256(repr((setting, found)).encode()).hexdigest()[:24]
