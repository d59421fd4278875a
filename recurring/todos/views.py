"""Which to-dos each page shows, and in what order."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import visible, visible_to
from recurring.accounts.user import User
from recurring.db import session
from recurring.invalid import clean_text
from recurring.paging import PAGE_SIZE, Page
from recurring.todos import folds
from recurring.todos.lists import TodoList
from recurring.todos.todo import ON_TODAY, PLACE, TODAY, Todo


class Row(NamedTuple):
    todo: Todo
    older: Sequence[int] = ()
    """The ids of the open repeats that are folded behind it."""
    list_name: str | None = None


def _rows_where(which: sa.ColumnElement[bool]) -> sa.Select[Todo, int, str]:
    """Overdue first, then in the manual order, with each fold as one row."""
    shown = (visible_to(Todo, sa.bindparam("user")), Todo.is_open(), which)
    heads = sa.select(folds.HEAD.label("id")).where(*shown).subquery()
    sizes = sa.select(heads.c.id, sa.func.count().label("size")).group_by(heads.c.id).subquery()
    return (
        sa.select(Todo, sizes.c.size, TodoList.name)
        .join(sizes, sizes.c.id == Todo.id)
        .outerjoin(TodoList)
        .order_by(sa.case((Todo.due_date < TODAY, 0), else_=1), PLACE, Todo.id)
        .offset(sa.bindparam("skip"))
        .limit(PAGE_SIZE + 1)
    )


_ON_TODAY = _rows_where(ON_TODAY)
_IN_LIST = _rows_where(Todo.list_id == sa.bindparam("list"))


def open_rows(user: User, today: date, number: int, list_id: int | None = None) -> Page[Row]:
    """Today's, or all of one list's."""
    values = {"user": user.id, "today": today, "list": list_id, "skip": (number - 1) * PAGE_SIZE}
    found = session.execute(_IN_LIST if list_id else _ON_TODAY, values).all()
    older = folds.older_than([todo for todo, size, _ in found if size > 1], today)
    rows = [Row(todo, older.get(todo.id, ()), name) for todo, _, name in found[:PAGE_SIZE]]
    return Page(rows, number, len(found) > PAGE_SIZE)


def coming_between(user: User, today: date, first: date, last: date) -> sa.Select[date, Todo]:
    """Each with its day: when it is due, or when it comes back if it is snoozed past that."""
    is_snoozed = Todo.due_date.is_(None) | (Todo.shows_on > Todo.due_date)
    day = sa.case((is_snoozed, Todo.shows_on), else_=Todo.due_date)
    theirs = (visible_to(Todo, user.id), Todo.is_open(), day > today, day.between(first, last))
    return sa.select(day, Todo).where(*theirs).order_by(Todo.due_time.nulls_first(), PLACE)


def closed(user: User, state: str) -> sa.Select[Todo]:
    in_state = visible(Todo, user).where(Todo.state == state)
    return in_state.order_by(Todo.closed_at.desc(), Todo.id.desc())


def matching(text: str, *columns: sa.SQLColumnExpression[str]) -> sa.ColumnElement[bool]:
    """Every word is somewhere in `columns`, in any case."""
    words = clean_text("q", text, 200, "A search").split()[:10]
    found = (sa.or_(*(each.icontains(word, autoescape=True) for each in columns)) for word in words)
    return sa.and_(sa.true(), *found)


def found_by(text: str) -> sa.ColumnElement[bool]:
    return matching(text, Todo.title, Todo.notes, Todo.checklist)
