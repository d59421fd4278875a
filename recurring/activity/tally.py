"""Who did how much."""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.storage.db import session
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo


def tally(todo_list: TodoList, since: datetime) -> list[tuple[str, int]]:
    """Most first. Someone who has left is there only if they did any."""
    done = (Todo.user_id == todo_list.user_id, Todo.state == "done", Todo.closed_at >= since)
    query = sa.select(Todo.credited_id, sa.func.count()).where(*done, Todo.not_deleted())
    counts = dict(session.execute(query.group_by(Todo.credited_id)).all())
    members = session.scalars(
        sa.select(Member).where(Member.list_id == todo_list.id).order_by(Member.id)
    )
    found = [
        (each.name + (" (left)" if each.left_at else ""), counts.get(each.id, 0))
        for each in members
        if each.id in counts or not each.left_at
    ]
    return sorted(found, key=lambda each: -each[1])
