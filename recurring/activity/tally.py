"""Counts the to-dos that each member of a list has completed."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from recurring.accounts.members import everyone_ever_in
from recurring.i18n import _
from recurring.storage.db import session
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo


def tally(todo_list: TodoList, since: datetime) -> list[tuple[str, int]]:
    """Returns each member's name and how many to-dos they have done, most first.

    Someone who has left is listed only if they did any.
    """
    query = sa.select(Todo.done_by_id, sa.func.count()).where(_is_counted(todo_list, since))
    counts = dict(session.execute(query.group_by(Todo.done_by_id)).all())
    found = []
    for member in everyone_ever_in(todo_list.id):
        if not member.left_at:
            found.append((member.name, counts.get(member.id, 0)))
        elif member.id in counts:
            # Translators: In a chart, the name of someone who is no longer in the list.
            name = _("{name} (left)", name=member.name)
            found.append((name, counts[member.id]))
    return sorted(found, key=lambda each: -each[1])


def tally_falls_at(todo_list: TodoList, now: datetime, days: int) -> datetime | None:
    """Returns when the oldest to-do in a tally of the last `days` will be too old for it."""
    span = timedelta(days=days)
    counted = sa.select(Todo.closed_at).where(_is_counted(todo_list, now - span))
    oldest = session.scalar(counted.order_by(Todo.closed_at).limit(1))
    return oldest + span if oldest else None


def _is_counted(todo_list: TodoList, since: datetime) -> sa.ColumnElement[bool]:
    is_done = (Todo.user_id == todo_list.user_id) & (Todo.state == "done")
    return is_done & (Todo.closed_at >= since) & Todo.not_deleted()
