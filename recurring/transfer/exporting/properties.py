"""Reads the extra iCalendar properties that CalDAV clients have sent, such as LOCATION."""

from typing import Any

import sqlalchemy as sa

from recurring.accounts.user import User
from recurring.occurrences.keys import written_in
from recurring.storage.db import session
from recurring.todos.caldav.kept_lines import KeptLines
from recurring.todos.caldav.synced import KEPT_LINES, Resource
from recurring.todos.todo import Todo

_KEY = sa.func.coalesce(Todo.occurrence_key, "todo-" + sa.cast(Todo.id, sa.Text))


def with_properties(todos: sa.Select[*tuple[Any, ...]]) -> sa.Select[*tuple[Any, ...]]:
    """Adds the `Resource.kept` column to a query of to-dos. It is null for most to-dos."""
    return todos.add_columns(Resource.kept).outerjoin_from(Todo, Resource, Resource.key == _KEY)


def occurrence_properties(user: User, task_ids: sa.Select[int]) -> dict[int, dict[str, str]]:
    """Returns the lines that the account is served for the occurrences that have no to-do.

    They are keyed by task id, and then by the date or time part of the occurrence's key.
    """
    is_its_todo = (Todo.task_id == Resource.task_id) & (Todo.occurrence_key == Resource.key)
    has_a_todo = sa.exists().where(is_its_todo)
    stored = sa.select(Resource.task_id, Resource.key, *KEPT_LINES)
    stored = stored.where(Resource.task_id.in_(task_ids), ~has_a_todo).order_by(Resource.key)
    found: dict[int, dict[str, str]] = {}
    for task_id, key, *columns in session.execute(stored):
        lines = KeptLines._make(columns).given_to(user.id)
        if task_id and lines:
            found.setdefault(task_id, {})[written_in(key)] = lines
    return found
