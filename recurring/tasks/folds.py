"""Closing several open repeats of one task at once."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from recurring import bulk
from recurring.accounts.ownership import hold
from recurring.accounts.user import User
from recurring.db import locked, session
from recurring.tasks.after_done import follow_todos
from recurring.tasks.task import Task
from recurring.todos.todo import Todo
from recurring.todos.views import fold_day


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
