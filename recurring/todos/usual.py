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
from recurring.todos.todo import Todo

# No more of an owner's history than this is read, however long it is.
_MOST_READ = 3000
_MOST_COUNTED = 1000
# Something that was done this long ago counts half as much as something done now.
_HALF_LIFE = timedelta(days=30)


class Past(NamedTuple):
    """A to-do that was done."""

    title: str
    tags: str
    closed_at: datetime


def done_lately(user: User, todo_list: TodoList, since: datetime | None = None) -> list[Past]:
    """Returns a list's latest done to-dos, newest first. Repeats and notices are left out."""
    latest = (
        sa.select(Todo.id)
        .where(Todo.user_id == todo_list.user_id, Todo.state == "done", Todo.closed_at.is_not(None))
        .order_by(Todo.closed_at.desc())
        .limit(_MOST_READ)
    )
    # The other conditions come after that limit, or a list with few matches would read everything.
    todo = latest.add_columns(
        Todo.title,
        Todo.tags,
        Todo.closed_at,
        Todo.list_id,
        (visible_to(Todo, user.id) & Todo.not_deleted()).label("is_visible"),
        (Todo.task_id.is_(None) & Todo.notice_about.is_(None)).label("is_by_hand"),
    ).subquery()
    query = sa.select(todo.c.title, todo.c.tags, todo.c.closed_at)
    query = query.where(todo.c.is_visible, todo.c.is_by_hand, todo.c.list_id == todo_list.id)
    if since:
        query = query.where(todo.c.closed_at >= since)
    query = query.order_by(todo.c.closed_at.desc(), todo.c.id.desc()).limit(_MOST_COUNTED)
    return [Past(*each) for each in session.execute(query)]


def usual_in(user: User, list_id: int, past: Sequence[Past], now: datetime) -> list[Past]:
    """Returns the latest of each title in a list's `past`, but for those that are open there now.

    The most frequent and recent come first.
    """
    open_titles = sa.select(Todo.title).where(
        visible_to(Todo, user.id), Todo.is_open(), Todo.list_id == list_id
    )
    already_there = {title.casefold() for title in session.scalars(open_titles)}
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
