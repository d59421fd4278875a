"""Groups a task's open repeats into "folds", each shown as one row. Used by pages and verbs."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from recurring.storage.db import session
from recurring.storage.many_ids import among
from recurring.todos.scope import Days, Scope, shown, today_for
from recurring.todos.todo import Todo, on_today

IS_REPEAT = Todo.task_id.is_not(None) & Todo.notice_about.is_(None)
_NEWEST_FIRST = (Todo.filled_for.desc(), Todo.id.desc())


class Folding(NamedTuple):
    """SQL expressions that say where a to-do stands in its fold."""

    head: sa.ColumnElement[int]
    """The id of the to-do shown for the fold, which is its latest occurrence.

    A to-do that a person has flagged, moved or edited is its own head, and so is never hidden.
    """
    is_alone: sa.ColumnElement[bool]
    """True if the to-do has no older repeat in its fold."""


@lru_cache(maxsize=256)
def folding(days: Days) -> Folding:
    today = today_for(days)
    # To-dos fold if all of these are the same. Every page then shows all of a fold or none of it.
    same = (
        sa.case((IS_REPEAT, Todo.task_id), else_=-Todo.id),
        Todo.list_id,
        Todo.assignee_id,
        Todo.tags,
        sa.case((Todo.shows_on > today, Todo.shows_on), else_=None),
        sa.case((Todo.due_date > today, Todo.due_date), else_=None),
        sa.case((on_today(today), 1), else_=0),
    )
    latest = sa.func.first_value(Todo.id).over(partition_by=same, order_by=_NEWEST_FIRST)
    older = sa.func.lead(Todo.id).over(partition_by=same, order_by=_NEWEST_FIRST)
    return Folding(sa.case((Todo.flagged | Todo.edited, Todo.id), else_=latest), older.is_(None))


def older_than(todos: Mapping[int, int | None], scope: Scope) -> dict[int, list[int]]:
    """Returns the ids of the older repeats in each to-do's fold, newest first.

    `todos` maps each to-do's id to its task's id.
    """
    older: dict[int, list[int]] = {id: [] for id in todos}
    task_ids = set(filter(None, todos.values()))
    if not task_ids:
        return older
    repeats = (
        sa.select(Todo.id, folding(scope.days).head)
        .where(among(Todo.task_id, task_ids))
        .where(*shown(is_one_list=False, leaves_out_others=False))
        .order_by(*_NEWEST_FIRST)
    )
    folds = defaultdict[int, list[int]](list)
    for id, head in session.execute(repeats, scope.values):
        folds[head].append(id)
    for fold in folds.values():
        for place, id in enumerate(fold):
            if id in older:
                older[id] = fold[place + 1 :]
    return older
