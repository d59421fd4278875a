"""Carries out `if_open: replace`: when an occurrence's time comes, older to-dos become missed."""

from collections.abc import Iterable, Mapping
from datetime import datetime, time

import sqlalchemy as sa

from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.todos import store
from recurring.todos.todo import Todo


def replace_reached(since: Mapping[int, datetime], now: datetime) -> None:
    """Marks as missed the open to-dos that each task's latest to-do, up to `now`, replaces.

    `since` maps task ids to times. A to-do scheduled before its task's time replaces nothing.
    """
    if not since:
        return
    reached = (
        sa.select(Todo.task_id, sa.func.max(Todo.scheduled_for).label("at"))
        .where(among(Todo.task_id, since), Todo.state != "skipped", Todo.not_deleted())
        .where(Todo.scheduled_for.between(min(since.values()), now))
        .group_by(Todo.task_id)
        .subquery()
    )
    is_latest = (Todo.task_id == reached.c.task_id) & (Todo.scheduled_for == reached.c.at)
    latest = sa.select(Todo.task_id, Todo.id, Todo.filled_for, Todo.scheduled_for).where(is_latest)
    newest = {}
    for task_id, id, seen, at in session.execute(latest):
        if task_id and seen and at and at >= since[task_id]:
            newest[task_id] = (id, seen)
    replace_older(newest, now)


def replace_older(newest: Mapping[int, tuple[int, datetime]], now: datetime) -> None:
    """Marks as missed each task's other open to-dos that are undated or due by its newest.

    `newest` maps a task's id to the id and the local time of its newest to-do.
    """
    theirs = sa.select(Todo.id, Todo.task_id, Todo.due_date, Todo.due_time)
    theirs = theirs.where(among(Todo.task_id, newest), Todo.is_open())
    missed = []
    for id, task_id, day, hour in session.execute(locked(theirs)):
        new_id, seen = newest[task_id or 0]
        if id == new_id:
            continue
        if day is None or datetime.combine(day, hour or time()) <= seen:
            missed.append(id)
    mark_missed(missed, now)


def mark_missed(ids: Iterable[int], now: datetime) -> None:
    """Closes to-dos that were replaced or have lapsed. That is nobody's doing, so names nobody."""
    store.change_each([{"id": id, "state": "missed", "closed_at": now} for id in ids], were="open")
