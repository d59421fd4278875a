"""Where a flexible to-do stands on a page, and how badly it needs doing.

One that "can wait" is under "When you have time", and is in no count of what is due. It stands
with a day's to-dos only if a person moved it to that day, which leaves it with no `shows_on`, or if
it is a quota's and no day can be spared.
"""

from datetime import date
from typing import Any

import sqlalchemy as sa

from recurring.storage.expressions import days_between
from recurring.todos.todo import Todo


def can_wait(todo: Any, today: date) -> bool:
    """Returns whether a to-do can wait. Takes a `Todo` or a row."""
    if not todo.flexible:
        return False
    if todo.pressing_on and todo.pressing_on <= today:
        return False
    return not (todo.shows_on is None and todo.due_date == today)


def can_wait_on(today: sa.ColumnElement[date]) -> sa.ColumnElement[bool]:
    """Returns `can_wait` as an SQL condition, which is never NULL."""
    is_for_today = Todo.shows_on.is_(None) & Todo.due_date.is_not_distinct_from(today)
    is_pressing = Todo.pressing_on.is_not(None) & (Todo.pressing_on <= today)
    return Todo.flexible & ~is_for_today & ~is_pressing


def need_on(today: sa.ColumnElement[date]) -> sa.ColumnElement[float]:
    """Returns SQL for the share of a to-do's time that has passed: 1 on its window's last day."""
    passed = days_between(Todo.counted_from, today)
    allowed = days_between(Todo.counted_from, Todo.due_date)
    return sa.case((allowed > 0, passed / allowed))


def starts_on(todo: Any) -> date | None:
    """Returns the day that other apps are given for a flexible to-do. Takes a `Todo` or a row."""
    day: date | None = todo.shows_on or todo.due_date
    return day
