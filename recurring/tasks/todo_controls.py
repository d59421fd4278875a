"""Changing a to-do, and with it a task that was waiting for it to be done."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Unpack

from recurring.accounts.ownership import hold
from recurring.accounts.user import User
from recurring.db import count, session
from recurring.tasks.after_done import follow_todos, take_back_next, waits_for_done
from recurring.tasks.task import Task
from recurring.todos.editing import TodoFields, change_todo, delete_todo, restore_todo
from recurring.todos.todo import Todo


def edit(user: User, todo: Todo, now: datetime, **fields: Unpack[TodoFields]) -> None:
    with _telling_its_task(user, todo):
        change_todo(user, todo, now, **fields)


def delete(user: User, todo: Todo, now: datetime) -> None:
    with _telling_its_task(user, todo):
        delete_todo(user, todo, now)


def restore(user: User, todo: Todo) -> None:
    with _telling_its_task(user, todo):
        restore_todo(user, todo)


@contextmanager
def _telling_its_task(user: User, todo: Todo) -> Iterator[None]:
    hold(user)
    task = session.get(Task, todo.task_id, populate_existing=True) if todo.task_id else None
    if task is None or not waits_for_done(task):
        yield
        if task and todo.filled_for is None and todo.state == "open" and not todo.deleted_at:
            # A reopened notice is again the one that a failure need not repeat.
            todo.notice |= not count(Todo, Todo.task_id == task.id, Todo.notice.is_(True))
        return
    hold(task, todo, deleted_too=True)
    closed = todo.closed_at or todo.deleted_at
    yield
    if (todo.closed_at or todo.deleted_at) != closed:
        if not (todo.closed_at or todo.deleted_at):
            take_back_next(task, todo)
        follow_todos(user, task, just_closed=None if closed else todo)
