"""One query for the few facts that every page needs, to decide which other queries to run."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.outages import ClockState
from recurring.storage.db import session
from recurring.tasks.task import IN_TROUBLE, OF_KIND, Task
from recurring.todos.lists import TodoList

_USER = sa.bindparam("user", type_=sa.BigInteger)
# This is 0 only at midnight, which is the time that whole-day occurrences are stored with.
_HOUR_PLUS_MINUTE = sa.extract("hour", Task.next_run_wall) + sa.extract(
    "minute", Task.next_run_wall
)
_ADDS_TODOS = OF_KIND["todo"]
_IS_A_JOB = Task.automation & Task.not_deleted()
_GLANCE = sa.select(
    sa.func.min(Task.wake_at).filter(_ADDS_TODOS),
    sa.func.min(Task.next_run_wall).filter(_ADDS_TODOS),
    sa.select(ClockState.last_tick_at).scalar_subquery(),
    sa.exists().where(visible_to(TodoList, _USER)),
    sa.func.max(_HOUR_PLUS_MINUTE).filter(_ADDS_TODOS) > 0,
    sa.func.count().filter(_IS_A_JOB),
    sa.func.count().filter(_IS_A_JOB & IN_TROUBLE),
).where(visible_to(Task, _USER))
_GLANCE = _GLANCE.execution_options(prepare=True)


class Glance(NamedTuple):
    wake_at: datetime | None
    """When the first of the account's to-do tasks next needs attention."""
    next_run_wall: datetime | None
    """The earliest local time of those tasks' next runs."""
    last_tick_at: datetime | None
    has_lists: bool
    has_timed_task: bool | None
    jobs: int
    """How many automations and monitors it has."""
    jobs_in_trouble: int


def glance(user: User) -> Glance:
    return Glance._make(session.connection().execute(_GLANCE, {"user": user.id}).one())
