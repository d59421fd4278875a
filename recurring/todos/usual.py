"""What is usually put on a list, going by the to-dos that were done lately."""

from collections import defaultdict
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
_HALF_LIFE = timedelta(days=30)
_DONE_LATELY = (
    sa.select(Todo.title, Todo.tags, Todo.closed_at)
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


class Past(NamedTuple):
    """A to-do that was done."""

    title: str
    tags: str
    closed_at: datetime


def done_lately(user: User, todo_list: TodoList, since: datetime | None = None) -> list[Past]:
    """Returns a list's latest done to-dos, newest first. Repeats and notices are left out."""
    values = {"user": user.id, "list": todo_list.id, "since": since or LONG_AGO}
    return list(map(Past._make, session.connection().execute(_DONE_LATELY, values).all()))


def has_any_usual(user: User, todo_list: TodoList, since: datetime | None = None) -> bool:
    """Says whether `usual_in` would find anything in what was done lately, without reading it."""
    values = {"user": user.id, "list": todo_list.id, "since": since or LONG_AGO}
    return bool(session.connection().scalar(_ANY_IS_NOT_OPEN, values))


def usual_in(user: User, list_id: int, past: Sequence[Past], now: datetime) -> list[Past]:
    """Returns the latest of each title in a list's `past`, but for those that are open there now.

    The most frequent and recent come first.
    """
    open_titles = session.scalars(_OPEN_TITLES, {"user": user.id, "list": list_id})
    already_there = {title.casefold() for title in open_titles}
    latest: dict[str, Past] = {}
    weights = defaultdict[str, float](float)
    for each in past:
        key = each.title.casefold()
        if key in already_there:
            continue
        latest.setdefault(key, each)
        age = max(now - each.closed_at, timedelta())
        weights[key] += 0.5 ** (age / _HALF_LIFE)
    return [latest[key] for key in sorted(latest, key=lambda key: -weights[key])]
