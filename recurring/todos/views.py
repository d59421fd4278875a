"""Which to-dos each page shows, and in what order."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, time
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring import bulk
from recurring.accounts.ownership import visible_to
from recurring.accounts.user import User
from recurring.db import session
from recurring.paging import PAGE_SIZE, Page
from recurring.todos import folds
from recurring.todos.lists import TodoList, colour_of
from recurring.todos.todo import ON_TODAY, PLACE, TODAY, Todo


class Row(NamedTuple):
    """As much of a to-do as a list shows."""

    id: int
    title: str
    state: str
    flagged: bool
    list_id: int | None
    task_id: int | None
    due_date: date | None
    due_time: time | None
    shows_on: date | None
    snoozed_until: datetime | None
    closed_at: datetime | None
    notice: bool
    checklist: str
    has_notes: bool
    is_repeat: bool
    older: Sequence[int] = ()
    """The ids of the open repeats that are folded behind it."""


class Listed(NamedTuple):
    """A list, as the sidebar shows it."""

    name: str
    colour: str
    open: int


_ROW = (
    *(getattr(Todo, name) for name in Row._fields[:-3]),
    (Todo.notes != "").label("has_notes"),
    folds.IS_REPEAT.label("is_repeat"),
)
_USER = sa.bindparam("user", type_=sa.Integer)


class _View:
    """Overdue first by date, then in the manual order, with each fold as one row.

    Its statements are built once, since building one costs more than running it.
    """

    def __init__(self, which: sa.ColumnElement[bool]) -> None:
        shown = (visible_to(Todo, _USER), Todo.is_open(), which)
        more = (folds.IS_ALONE.label("alone"), folds.HEAD.label("head"), PLACE.label("place"))
        each = sa.select(*_ROW, *more).where(*shown).subquery().c
        self.is_overdue = each.due_date < TODAY
        self.count = sa.select(sa.func.count()).where(each.id == each.head)
        self.rows = (
            sa.select(*list(each)[:-2])
            .where(each.id == each.head)
            .order_by(
                sa.case((self.is_overdue, each.due_date), else_=None).nulls_last(),
                sa.case((self.is_overdue, each.due_time), else_=None).nulls_first(),
                each.place,
                each.id,
            )
        )
        self.page = self.rows.offset(sa.bindparam("skip")).limit(PAGE_SIZE + 1)


_TODAY, _LIST = _View(ON_TODAY), _View(Todo.list_id == sa.bindparam("list"))
_OPEN_IN_LIST = sa.select(sa.func.count()).where(Todo.list_id == TodoList.id, Todo.is_open())
_LISTS = sa.select(
    TodoList.id, TodoList.name, TodoList.colour, _OPEN_IN_LIST.scalar_subquery()
).where(visible_to(TodoList, _USER))


def open_rows(user: User, today: date, number: int, list_id: int | None = None) -> Page[Row]:
    """Today's, or all of one list's."""
    query = (_LIST if list_id else _TODAY).page
    found = _run(query, user, today, list=list_id, skip=(number - 1) * PAGE_SIZE)
    return Page(_folded(found[:PAGE_SIZE], today), number, len(found) > PAGE_SIZE)


def all_open_rows(user: User, today: date, list_id: int | None, overdue: bool) -> list[Row]:
    """One section of a view, from all of its pages."""
    view = _LIST if list_id else _TODAY
    section = view.is_overdue if overdue else view.is_overdue.is_not(True)
    return _folded(_run(view.rows.where(section), user, today, list=list_id), today)


def count_today(user: User, today: date) -> int:
    return int(_run(_TODAY.count, user, today)[0][0])


def listed(user: User) -> dict[int, Listed]:
    found = session.connection().execute(_LISTS, {"user": user.id})
    return {
        id: Listed(name, colour_of(id, colour), open)
        for id, name, colour, open in sorted(found, key=lambda each: each.name.casefold())
    }


def page_of_rows(todos: sa.Select[Todo], number: int) -> Page[Row]:
    query = todos.with_only_columns(*_ROW).offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)
    found = [Row(*each) for each in session.execute(query)]
    return Page(found[:PAGE_SIZE], number, len(found) > PAGE_SIZE)


def rows_by_id(ids: Collection[int]) -> dict[int, Row]:
    found = session.execute(sa.select(*_ROW).where(bulk.among(Todo.id, ids)))
    return {each.id: Row(*each) for each in found}


def coming_between(user: User, today: date, first: date, last: date) -> sa.Select[date, int]:
    """Each one's day and id. Its day is when it is due, or comes back if snoozed past that."""
    is_snoozed = Todo.due_date.is_(None) | (Todo.shows_on > Todo.due_date)
    day = sa.case((is_snoozed, Todo.shows_on), else_=Todo.due_date)
    theirs = (visible_to(Todo, user.id), Todo.is_open(), day > today, day.between(first, last))
    return sa.select(day, Todo.id).where(*theirs).order_by(Todo.due_time.nulls_first(), PLACE)


def _run(query: sa.Executable, user: User, today: date, **values: int | None) -> Sequence[Any]:
    return session.connection().execute(query, {"user": user.id, "today": today, **values}).all()


def _folded(found: Sequence[Any], today: date) -> list[Row]:
    heads = {each.id: each.task_id for each in found if not each.alone}
    older = folds.older_than(heads, today) if heads else {}
    return [Row._make((*each[:-1], tuple(older.get(each[0], ())))) for each in found]
