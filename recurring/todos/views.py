"""Which to-dos each page shows, and in what order."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.ownership import owned
from recurring.accounts.user import User
from recurring.db import session
from recurring.invalid import clean_text
from recurring.paging import PAGE_SIZE, Page
from recurring.todos.lists import TodoList
from recurring.todos.todo import PLACE, SHOWS_ON, Todo


class Row(NamedTuple):
    todo: Todo
    older: int = 0
    """How many open repeats of the same task are folded behind it."""
    list_name: str | None = None


def fold_day(today: date | sa.BindParameter[date]) -> sa.ColumnElement[date]:
    """Repeats fold together if this is the same: today, unless theirs is still to come."""
    later = ((Todo.due_date > today, Todo.due_date), (Todo.shows_on > today, Todo.shows_on))
    return sa.case(*later, else_=today)


def _rows_where(which: sa.ColumnElement[bool]) -> sa.Select[Todo, int, str]:
    """Overdue first, then in the manual order, with each task's repeats as one row."""
    repeat = Todo.task_id.is_not(None) & Todo.filled_for.is_not(None)
    folds = (
        sa.select(sa.func.max(Todo.id).label("id"), sa.func.count().label("size"))
        .where(Todo.user_id == sa.bindparam("user"), Todo.is_open(), which)
        .group_by(sa.case((repeat, Todo.task_id), else_=-Todo.id), fold_day(_TODAY))
        .subquery()
    )
    return (
        sa.select(Todo, folds.c.size - 1, TodoList.name)
        .join(folds, folds.c.id == Todo.id)
        .outerjoin(TodoList)
        .order_by(sa.case((Todo.due_date < _TODAY, 0), else_=1), PLACE, Todo.id)
        .offset(sa.bindparam("skip"))
        .limit(PAGE_SIZE + 1)
    )


_TODAY = sa.bindparam("today", type_=sa.Date)
# A to-do with no date is on Today too, unless it has been put away in a list.
_UNDATED = SHOWS_ON.is_(None) & (Todo.list_id.is_(None) | Todo.flagged)
_ON_TODAY = _rows_where((SHOWS_ON <= _TODAY) | _UNDATED)
_IN_LIST = _rows_where(Todo.list_id == sa.bindparam("list"))


def open_rows(user: User, today: date, number: int, list_id: int | None = None) -> Page[Row]:
    """Today's, or all of one list's."""
    values = {"user": user.id, "today": today, "list": list_id, "skip": (number - 1) * PAGE_SIZE}
    found = session.execute(_IN_LIST if list_id else _ON_TODAY, values).all()
    return Page([Row(*row) for row in found[:PAGE_SIZE]], number, len(found) > PAGE_SIZE)


def coming_between(user: User, today: date, first: date, last: date) -> sa.Select[date, Todo]:
    """Each with its day: when it comes back if it is snoozed, and otherwise when it is due."""
    day = sa.case((Todo.shows_on > today, Todo.shows_on), else_=Todo.due_date)
    theirs = (Todo.user_id == user.id, Todo.is_open(), day > today, day.between(first, last))
    return sa.select(day, Todo).where(*theirs).order_by(Todo.due_time.nulls_first(), PLACE)


def closed(user: User, state: str) -> sa.Select[Todo]:
    return (
        owned(Todo, user).where(Todo.state == state).order_by(Todo.closed_at.desc(), Todo.id.desc())
    )


def matching(text: str, *columns: sa.SQLColumnExpression[str]) -> sa.ColumnElement[bool]:
    """Every word is somewhere in `columns`, in any case."""
    words = clean_text("q", text, 200, "A search").split()[:10]
    found = (sa.or_(*(each.icontains(word, autoescape=True) for each in columns)) for word in words)
    return sa.and_(sa.true(), *found)


def found_by(text: str) -> sa.ColumnElement[bool]:
    return matching(text, Todo.title, Todo.notes, Todo.checklist)
