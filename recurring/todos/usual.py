"""What is usually put on a list, going by the to-dos that were done lately."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.storage.db import session
from recurring.todos.lists import TodoList
from recurring.todos.scope import USER
from recurring.todos.todo import LONG_AGO, Todo, is_in_list

# No more of a list's history than this is read, however long it is.
_MOST_COUNTED = 1000
# Something that was done this long ago counts half as much as something done now.
_HALF_LIFE = timedelta(days=30).total_seconds()
# A number is several times quicker than a datetime to read and to weigh.
_CLOSED_SECOND = sa.cast(sa.extract("epoch", Todo.closed_at), sa.BigInteger)
_DONE_LATELY = (
    sa.select(Todo.title, Todo.tags, _CLOSED_SECOND)
    # A literal, so that the planner can see that `ix_todos_by_hand` applies.
    .where(Todo.state == sa.literal_column("'done'"), Todo.task_id.is_(None), Todo.not_deleted())
    .where(Todo.list_id == sa.bindparam("list"), Todo.closed_at >= sa.bindparam("since"))
    .where(visible_to(Todo, USER), Todo.notice_about.is_(None))
    .order_by(Todo.closed_at.desc(), Todo.id.desc())
    .limit(_MOST_COUNTED)
)
_OPEN_TITLES = sa.select(Todo.title).where(
    visible_to(Todo, USER), Todo.is_open(), is_in_list(sa.bindparam("list"))
)
_ANY_IS_NOT_OPEN = sa.select(
    sa.exists().where(
        sa.func.lower(_DONE_LATELY.subquery().c.title).not_in(
            _OPEN_TITLES.with_only_columns(sa.func.lower(Todo.title))
        )
    )
)

Past = Sequence[sa.Row[str, str, int]]
"""To-dos that were done, newest first: the title and tags of each, and when, as a timestamp."""


class Usual(NamedTuple):
    title: str
    tags: str


def done_lately(user: User, todo_list: TodoList, since: datetime | None) -> Past:
    """Returns a list's latest done to-dos. Repeats and notices are left out."""
    values = {"user": user.id, "list": todo_list.id, "since": since or LONG_AGO}
    return session.connection().execute(_DONE_LATELY, values).all()


def has_any_usual(user: User, todo_list: TodoList, since: datetime | None) -> bool:
    """Says whether `usual_in` would find anything in what was done lately, without reading it."""
    values = {"user": user.id, "list": todo_list.id, "since": since or LONG_AGO}
    return bool(session.connection().scalar(_ANY_IS_NOT_OPEN, values))


def usual_in(user: User, list_id: int, past: Past, now: datetime) -> list[Usual]:
    """Returns the latest of each title in a list's `past`, but for those that are open there now.

    The most frequent and recent come first.
    """
    latest: dict[str, Usual] = {}
    weights: dict[str, float] = {}
    this_second = now.timestamp()
    for title, tags, second in past:
        key = title.casefold()
        weight = 0.5 ** ((this_second - second) / _HALF_LIFE) if second < this_second else 1
        if key in weights:
            weights[key] += weight
        else:
            weights[key] = weight
            latest[key] = Usual(title, tags)
    for title in session.scalars(_OPEN_TITLES, {"user": user.id, "list": list_id}):
        weights.pop(title.casefold(), None)
    return [latest[key] for key in sorted(weights, key=weights.__getitem__, reverse=True)]
