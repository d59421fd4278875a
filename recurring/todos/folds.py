"""Which open repeats of a task share one row. Pages and verbs both ask here."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date

import sqlalchemy as sa

from recurring import bulk
from recurring.db import session
from recurring.todos.todo import ON_TODAY, TODAY, Todo

IS_REPEAT = Todo.task_id.is_not(None) & Todo.filled_for.is_not(None)
_LATER_DAY = sa.case((Todo.shows_on > TODAY, Todo.shows_on), else_=None)
_LATER_DUE = sa.case((Todo.due_date > TODAY, Todo.due_date), else_=None)

# To-dos fold if all of these are the same. Every page then shows all of a fold or none of it.
_SAME = (
    sa.case((IS_REPEAT, Todo.task_id), else_=-Todo.id),
    Todo.list_id,
    _LATER_DAY,
    _LATER_DUE,
    sa.case((ON_TODAY, 1), else_=0),
)
_NEWEST_FIRST = (Todo.filled_for.desc(), Todo.id.desc())
_LATEST = sa.func.first_value(Todo.id).over(partition_by=_SAME, order_by=_NEWEST_FIRST)
IS_ALONE = sa.func.lead(Todo.id).over(partition_by=_SAME, order_by=_NEWEST_FIRST).is_(None)
"""No older repeat could fold behind it."""
HEAD = sa.case((Todo.flagged | Todo.edited, Todo.id), else_=_LATEST)
"""The id of the to-do that stands for the fold: its latest occurrence.

One that a person has flagged, moved or written on stands for itself, and is never hidden.
"""


def older_than(todos: Mapping[int, int | None], today: date) -> dict[int, list[int]]:
    """For each to-do's id, given with its task's, the older repeats in its fold, newest first."""
    task_ids = set(filter(None, todos.values()))
    theirs = sa.select(Todo.id, HEAD).where(bulk.among(Todo.task_id, task_ids), Todo.is_open())
    folds, fold_of = defaultdict[int, list[int]](list), {}
    if task_ids:
        for id, head in session.execute(theirs.order_by(*_NEWEST_FIRST), {"today": today}):
            fold_of[id] = folds[head], len(folds[head]) + 1
            folds[head].append(id)
    places = {id: fold_of.get(id, ([], 0)) for id in todos}
    return {id: fold[after:] for id, (fold, after) in places.items()}
