"""A list's board: today's to-dos, with a column for each member."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import sqlalchemy as sa
from flask import Blueprint, render_template

from recurring.accounts.members import is_away, members_of
from recurring.accounts.ownership import find, owner_of, visible
from recurring.forecast.upcoming import Coming, later_today
from recurring.i18n import _
from recurring.storage.db import session
from recurring.storage.paging import PAGE_SIZE
from recurring.todos import views
from recurring.todos.done_today import is_done_today
from recurring.todos.flexible import can_wait
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo, is_showing
from recurring.verbs.lists.members import owns
from recurring.web.templating.lookups import scope
from recurring.web.visitor import at_a_glance, me, now

_MOST_OF_A_TASK = 4

routes = Blueprint("board", __name__)


@dataclass
class Column:
    name: str
    is_away: bool = False
    open: list[views.Row | Coming] = field(default_factory=list)
    can_wait: list[views.Row | Coming] = field(default_factory=list)
    done: list[views.Row] = field(default_factory=list)
    open_count: int = 0
    done_count: int = 0
    """`open_count` and `done_count` are totals, with the rows that are not displayed.

    What can wait is in neither.
    """


Columns = dict[int | None, Column]


@routes.get("/lists/<int:id>/board")
def show(id: int) -> str:
    todo_list = find(TodoList, me(), id)
    within = scope()._replace(list_id=id, everyone=True, only_today=False)
    owner = owner_of(todo_list)
    today = within.day_in(id)
    members = members_of(id)
    columns: Columns = {each.id: Column(each.name, is_away(each, owner, now())) for each in members}
    columns[None] = Column(_("Anyone"))

    rows = [row for row in views.every_open_row(within) if is_showing(row, today)]
    later = later_today(me(), within, at_a_glance(), now(), PAGE_SIZE, _MOST_OF_A_TASK)
    _add_open(columns, rows, later, today)
    _add_done(columns, todo_list, today)
    for member in members:
        column = columns[member.id]
        has_any = column.open or column.can_wait or column.done
        if member.sits_for_id and column.is_away and not has_any:
            del columns[member.id]
    return render_template(
        "lists/board.html",
        todo_list=todo_list,
        columns=columns,
        more=len(rows[PAGE_SIZE:]),
        owns=owns(me(), members),
    )


def _add_open(
    columns: Columns, rows: list[views.Row], later: Sequence[Coming], today: date
) -> None:
    """Counts every open row in its column, but displays only the first PAGE_SIZE of `rows`."""
    whole = views.rows_by_id([row.id for row in rows[:PAGE_SIZE]])
    for row in rows:
        column = _column_of(columns, row.assignee_id)
        section = column.can_wait
        if not can_wait(row, today):
            section = column.open
            column.open_count += 1
        if row.id in whole:
            section.append(whole[row.id]._replace(older=row.older))
    for coming in later:
        column = _column_of(columns, coming.assignee_id)
        if coming.flexible:
            column.can_wait.append(coming)
        else:
            column.open_count += 1
            column.open.append(coming)


def _add_done(columns: Columns, todo_list: TodoList, today: date) -> None:
    """Counts each to-do done today for whoever did it, and displays the latest page of them."""
    done = visible(Todo, me()).where(is_done_today(todo_list, today))
    latest = views.page_of_rows(done.order_by(Todo.closed_at.desc(), Todo.id), number=1)
    for row in latest.items:
        _column_of(columns, row.done_by_id).done.append(row)
    by_member = done.with_only_columns(Todo.done_by_id, sa.func.count())
    for member_id, number in session.execute(by_member.group_by(Todo.done_by_id)):
        _column_of(columns, member_id).done_count += number


def _column_of(columns: Columns, member_id: int | None) -> Column:
    """Returns the member's column, or "Anyone" if there is no member or they have left."""
    return columns.get(member_id, columns[None])
