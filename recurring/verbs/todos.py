"""Changing a to-do, and with it a task that was waiting for it to be done."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Unpack

import sqlalchemy as sa

from recurring import bulk
from recurring.accounts.ownership import hold
from recurring.accounts.user import User
from recurring.db import count, locked, session
from recurring.tasks.after_done import follow_todos, take_back_next, waits_for_done
from recurring.tasks.task import Task
from recurring.todos.fields import TodoFields, change_todo, delete_todo, restore_todo
from recurring.todos.todo import Todo
from recurring.todos.views import fold_day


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


def done_all(user: User, newest: Todo, now: datetime) -> list[int]:
    return _close(user, newest, Todo.id <= newest.id, "done", now)


def skip_older(user: User, newest: Todo, now: datetime) -> list[int]:
    return _close(user, newest, Todo.id < newest.id, "skipped", now)


def reopen(user: User, newest: Todo, ids: Sequence[int]) -> None:
    task = _hold_task(user, newest)
    bulk.update(Todo, [{"id": id, "state": "open", "closed_at": None} for id in ids])
    if task:
        follow_todos(user, task)


def _close(
    user: User, newest: Todo, which: sa.ColumnElement[bool], state: str, now: datetime
) -> list[int]:
    """Gives their ids."""
    task = _hold_task(user, newest)
    day = fold_day(user.today(now))
    same_day = day == session.scalar(sa.select(day).where(Todo.id == newest.id))
    same_task = (Todo.task_id == task.id) & Todo.filled_for.is_not(None) if task else sa.false()
    in_fold = (Todo.id == newest.id) | (same_task & same_day)
    ids = list(session.scalars(locked(sa.select(Todo.id).where(in_fold, which, Todo.is_open()))))
    closed = {"state": state, "closed_at": now, "touched_at": now, "notice": False}
    bulk.update(Todo, [{"id": id, **closed} for id in ids])
    if task:
        session.expire(newest)
        follow_todos(user, task)
    return ids


def _hold_task(user: User, todo: Todo) -> Task | None:
    hold(user)
    return session.scalar(locked(sa.select(Task).where(Task.id == todo.task_id)))
