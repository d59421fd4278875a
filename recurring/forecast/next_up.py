"""Finds what is next for each of some tasks: an open to-do, or else its next occurrence."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.members import names_of
from recurring.accounts.user import User
from recurring.forecast.forecast import Expected, Forecast
from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.tasks.log import STANDS_AT, WITHOUT_TEXT, todos_of
from recurring.todos.todo import Todo


class NextUp(NamedTuple):
    """What is next for one task."""

    todo: Todo | None
    """Its open to-do, unless an occurrence comes before that."""
    older: int
    """How many earlier to-dos are open too."""
    expected: Expected | None
    """Its next occurrence that has no to-do yet."""
    who: str | None
    """The name of the member who has `todo`, or else `expected`."""

    @property
    def day(self) -> date | None:
        if self.todo:
            return self.todo.due_date
        if self.expected:
            return self.expected.day
        return None


class _Open(NamedTuple):
    todo: Todo
    older: int


def next_up(user: User, forecasts: Sequence[Forecast], now: datetime) -> list[NextUp]:
    """Returns what is next for each forecast's task, with two queries at most."""
    task_ids = [each.task.id for each in forecasts if not each.task.automation]
    open_todos = _open_todos(user, task_ids, now)
    found = []
    member_ids = []
    for forecast in forecasts:
        expected = next(iter(forecast), None)
        is_open = open_todos.get(forecast.task.id)
        if is_open and not _comes_after(is_open.todo, expected):
            found.append(NextUp(is_open.todo, is_open.older, expected, None))
            member_ids.append(is_open.todo.assignee_id)
        else:
            found.append(NextUp(None, 0, expected, None))
            member_ids.append(forecast.whose(expected) if expected else None)
    names = names_of(set(filter(None, member_ids)))
    return [each._replace(who=names.get(id)) for each, id in zip(found, member_ids, strict=True)]


def _comes_after(todo: Todo, expected: Expected | None) -> bool:
    """Says whether a to-do was taken so far ahead that another occurrence comes first."""
    return bool(expected and todo.scheduled_for and todo.scheduled_for > expected.at)


def _open_todos(user: User, task_ids: list[int], now: datetime) -> dict[int | None, _Open]:
    """Returns one open to-do of each task that has any.

    That is the latest whose time has come, which is the one that Today shows, or else the first.
    """
    if not task_ids:
        return {}
    has_come = sa.case((now >= STANDS_AT, STANDS_AT))
    order = (has_come.desc().nulls_last(), STANDS_AT, Todo.id.desc())
    place = sa.func.row_number().over(partition_by=Todo.task_id, order_by=order)
    come_count = sa.func.count(has_come).over(partition_by=Todo.task_id)
    ranked = (
        sa.select(Todo.id, place.label("place"), come_count.label("come_count"))
        .where(among(Todo.task_id, task_ids), Todo.is_open(), *todos_of(user))
        .subquery()
    )
    query = sa.select(Todo, ranked.c.come_count).join(ranked, ranked.c.id == Todo.id)
    rows = session.execute(query.where(ranked.c.place == 1).options(*WITHOUT_TEXT))
    return {todo.task_id: _Open(todo, max(count - 1, 0)) for todo, count in rows}
