"""Detaches open to-dos from tasks that their owners can no longer see.

A "stray" is an open to-do that no account can see together with its task, because the two have
owners that share no list. To "untie" it is to clear its `task_id`.
"""

from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.members import are_in_touch
from recurring.accounts.user import Owner
from recurring.changes import recording
from recurring.engine.next_run import NextRuns
from recurring.storage.db import session
from recurring.tasks import fields
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.todo import Todo
from recurring.verbs.acting import changing


def cut_ties(owner: Owner, now: datetime) -> None:
    """Runs `untie_strays` without recording it, so that Undo does not reverse it."""
    with recording.suspended():
        untie_strays(owner, now)


def untie_strays(owner: Owner, now: datetime) -> None:
    """Detaches open to-dos from their tasks where the two owners no longer share a list.

    Looks at the to-dos and the tasks of `owner`. A task would otherwise wait for, or replace, a
    to-do that the task's owner cannot see.
    """
    with_other_owners = (
        sa.select(Todo.id, Task.id, Todo.user_id, Task.user_id)
        .join_from(Todo, Task, Task.id == Todo.task_id)
        .where(Todo.user_id != Task.user_id, Todo.is_open())
    )
    todo_ids = []
    task_ids = set()
    for owner_column in (Todo.user_id, Task.user_id):
        rows = session.execute(with_other_owners.where(owner_column == owner.id)).all()
        for todo_id, task_id, todos_owner, tasks_owner in rows:
            if not are_in_touch(todos_owner, tasks_owner):
                todo_ids.append(todo_id)
                task_ids.add(task_id)
    with changing(now, Task.id.in_(task_ids)) as tasks:
        store.change_each([{"id": id, "task_id": None} for id in todo_ids])
        for task in filter(fields.workable, tasks):
            NextRuns.of(task, now).follow_todos(task)
