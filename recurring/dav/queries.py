"""The queries for a calendar's entries, built once because that costs more than running them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.dav.collections import Collection, is_held, listed_since
from recurring.dav.content import Content
from recurring.forecast.forecast import waking
from recurring.storage.expressions import if_short
from recurring.storage.model import Instant
from recurring.tasks.task import Task
from recurring.todos.caldav.synced import KEPT_LINES, Hidden, Resource
from recurring.todos.todo import Todo

CLIENT_DATA = [Resource.uid, Resource.name, Resource.puts, *KEPT_LINES]

_USER = sa.bindparam("user", type_=sa.BigInteger)
_LIST = sa.bindparam("list", type_=sa.BigInteger)
_KEYS = sa.bindparam("keys", type_=sa.Text, expanding=True)
_TODO_IDS = sa.bindparam("todo_ids", type_=sa.BigInteger, expanding=True)
_TASK_IDS = sa.bindparam("task_ids", type_=sa.BigInteger, expanding=True)
_SHORT_TEXT = dict(zip(("notes", "checklist"), if_short(Todo.notes, Todo.checklist), strict=True))
_LISTED_COLUMNS = [_SHORT_TEXT.get(name, getattr(Todo, name)) for name in Content._fields]


class Queries(NamedTuple):
    """What is read to list some of a calendar. Run them with `values_for`."""

    todos: sa.Executable
    """Those that the account has not hidden."""
    tasks: sa.Executable
    earliest_taken: sa.Executable
    """By task, the earliest occurrence that a person handled today ahead of its time."""


def values_for(collection: Collection, now: datetime) -> dict[str, Any]:
    """Returns the parameters, but for `user`."""
    return {
        "list": collection.list_id or 0,
        "today": collection.start_of_today(now),
        "closed_since": collection.closed_since(now),
    }


def is_hidden_from(user_id: int | sa.ColumnElement[int]) -> sa.Exists:
    """Returns the condition that one of the account's clients has cleared a to-do away."""
    return sa.exists().where(
        Hidden.user_id == user_id,
        Hidden.todo_id == Todo.id,
        Hidden.closed_at == Todo.closed_at,
    )


def is_taken_since(start: datetime | sa.ColumnElement[datetime]) -> sa.ColumnElement[bool]:
    """Returns the condition that a person has handled a to-do ahead of its time, since `start`."""
    return sa.and_(
        Todo.scheduled_for > start,
        Todo.created_at >= start,
        Todo.created_at < Todo.scheduled_for,
        Todo.touched_at.is_not(None),
    )


def _queries(todos: Sequence[sa.ColumnElement[bool]], tasks: sa.ColumnElement[bool]) -> Queries:
    """Returns the queries for the to-dos that meet any of `todos`, and for `tasks`."""
    shown = sa.select(Todo.id, Todo.occurrence_key, *_LISTED_COLUMNS).where(~is_hidden_from(_USER))
    earliest = sa.select(Todo.task_id, sa.func.min(Todo.scheduled_for)).where(
        # The to-do itself may be in another list by now.
        Todo.task_id.in_(sa.select(Task.id).where(tasks)),
        is_taken_since(sa.bindparam("today", type_=Instant)),
    )
    return Queries(
        todos=sa.union_all(*(shown.where(each) for each in todos)),
        tasks=waking(Task.notes, Task.checklist).where(tasks),
        earliest_taken=earliest.group_by(Todo.task_id),
    )


_IS_LISTED = [
    is_held(Todo, _USER, _LIST) & each
    for each in listed_since(sa.bindparam("closed_since", type_=Instant))
]
WHOLE = _queries(_IS_LISTED, is_held(Task, _USER, _LIST))
BY_ID = _queries(
    # "IS TRUE" keeps the planner off the indexes by which it would read the whole calendar.
    [Todo.id.in_(_TODO_IDS) & sa.or_(*_IS_LISTED).is_(True)],
    Task.id.in_(_TASK_IDS) & is_held(Task, _USER, _LIST),
)

KEYS_BY_NAME = sa.select(Resource.key).where(Resource.name.in_(sa.bindparam("names")))
CLIENT_DATA_BY_KEY = sa.select(Resource.key, Resource.task_id, *CLIENT_DATA).where(
    Resource.key.in_(_KEYS)
)
# A to-do that has an occurrence key is named by its id only if an older one has that key too.
_THEIR_KEYS = sa.select(Todo.occurrence_key).where(Todo.id.in_(_TODO_IDS))
TODO_IDS_BY_KEY = sa.union_all(
    sa.select(Todo.id).where(Todo.occurrence_key.in_(_KEYS)),
    sa.select(Todo.id).where(Todo.occurrence_key.in_(_THEIR_KEYS)),
)
