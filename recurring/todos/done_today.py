"""The to-dos that were done in a list today, by the list's own calendar."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import calendar_of, visible_to
from recurring.schedule import start_of
from recurring.storage.db import session
from recurring.todos.lists import TodoList
from recurring.todos.scope import IS_NOT_ANOTHERS, Scope
from recurring.todos.tags import has_tag
from recurring.todos.todo import Todo, is_in_list
from recurring.todos.views import Row, rows_by_id


class DoneToday(NamedTuple):
    rows: list[Row]
    """The latest of them, newest first."""
    total: int


def is_done_today(todo_list: TodoList, today: date) -> sa.ColumnElement[bool]:
    """Returns the condition for a list's to-dos that were done on its `today`."""
    return sa.and_(
        # With the owner, an index leads straight to the day's rows.
        Todo.user_id == todo_list.user_id,
        Todo.state == "done",
        Todo.closed_at >= start_of(today, calendar_of(todo_list).place()),
        is_in_list(todo_list.id),
        Todo.not_deleted(),
    )


def done_today(todo_list: TodoList, scope: Scope, tag: str, most: int) -> DoneToday:
    """Returns what was done today, of the to-dos that the scope and the tag would show if open."""
    query = sa.select(Todo.id).where(
        visible_to(Todo, scope.user_id), is_done_today(todo_list, scope.day_in(todo_list.id))
    )
    if scope.leaves_out_others:
        query = query.where(IS_NOT_ANOTHERS)
    if tag:
        query = query.where(has_tag(Todo.tags, tag))
    ids = session.scalars(query.order_by(Todo.closed_at.desc(), Todo.id.desc()), scope.values).all()
    if not ids:
        return DoneToday([], 0)
    found = rows_by_id(ids[:most])
    # Another member may have erased one between the two queries.
    return DoneToday([found[id] for id in ids[:most] if id in found], len(ids))


def has_done_any(todo_list: TodoList) -> bool:
    """Returns whether anything was ever done in a list."""
    done = sa.exists().where(Todo.list_id == todo_list.id, Todo.state == "done", Todo.not_deleted())
    return bool(session.scalar(sa.select(done)))
