"""The to-do that an occurrence makes."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any, Protocol

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from recurring.accounts.user import User
from recurring.clock import minute_of
from recurring.db import session
from recurring.schedule import wall_of, zone_named
from recurring.tasks.placeholders import fill
from recurring.todos.todo import Todo


class Template(Protocol):
    """A task, or the columns of one that a tick reads."""

    @property
    def id(self) -> int: ...
    @property
    def user_id(self) -> int: ...
    @property
    def title(self) -> str: ...
    @property
    def notes(self) -> str: ...
    @property
    def checklist(self) -> str: ...
    @property
    def list_id(self) -> int | None: ...
    @property
    def days_early(self) -> int: ...


def filled_text(task: Template, wall: datetime, date_format: str) -> dict[str, Any]:
    return {
        "title": fill(task.title, wall, date_format),
        "notes": fill(task.notes, wall, date_format),
        "checklist": fill(task.checklist, wall, date_format),
    }


def todo_values(
    user: User, task: Template, at: datetime, now: datetime, whole_day: date | None
) -> dict[str, Any]:
    wall = _minute_in(user.zone, at)
    # A whole day is a date, which no zone moves.
    due = whole_day or wall.date()
    return {
        **filled_text(task, wall, user.date_format),
        "user_id": task.user_id,
        "task_id": task.id,
        "scheduled_for": at,
        "filled_for": wall,
        "due_date": due,
        "due_time": None if whole_day else wall.time(),
        "shows_on": due - timedelta(task.days_early) if task.days_early else None,
        "list_id": task.list_id,
        "created_at": now,
    }


@lru_cache(maxsize=4096)
def _minute_in(zone: str, at: datetime) -> datetime:
    return minute_of(wall_of(at, zone_named(zone)))


def replace_older(newest: Collection[int], now: datetime) -> None:
    """Marks as missed the other open to-dos of the tasks that made the `newest` to-dos."""
    if newest:
        new = aliased(Todo)
        # One that appears early replaces only those whose day has passed.
        passed = sa.func.coalesce(Todo.due_date < new.shows_on, sa.true())
        session.execute(
            sa.update(Todo)
            .where(new.id.in_(newest), Todo.task_id == new.task_id, Todo.id != new.id)
            .where(Todo.is_open(), passed)
            .values(state="missed", closed_at=now),
            execution_options={"synchronize_session": False},
        )
