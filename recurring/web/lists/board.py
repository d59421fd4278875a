"""A list's day, with a column for each person."""

from dataclasses import dataclass, field

import sqlalchemy as sa
from flask import Blueprint, render_template

from recurring.accounts.members import is_away, members_of
from recurring.accounts.ownership import calendar_of, find, owner_of, visible
from recurring.forecast.upcoming import Coming, later_today
from recurring.schedule import start_of
from recurring.storage.db import session
from recurring.storage.paging import PAGE_SIZE
from recurring.todos import views
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo, is_showing
from recurring.web.templating.lookups import scope
from recurring.web.visitor import at_a_glance, me, now

routes = Blueprint("board", __name__)


@dataclass
class Column:
    name: str
    is_away: bool = False
    open: list[views.Row | Coming] = field(default_factory=list)
    done: list[views.Row] = field(default_factory=list)
    open_count: int = 0
    done_count: int = 0
    """These two count the rows that there is no room for too."""


@routes.get("/lists/<int:id>/board")
def show(id: int) -> str:
    todo_list = find(TodoList, me(), id)
    within = scope()._replace(list_id=id, everyone=True, only_today=False)
    owner, today = owner_of(todo_list), within.day_in(id)
    columns: dict[int | None, Column] = {
        each.id: Column(each.name, is_away(each, owner, now())) for each in members_of(id)
    }
    columns[None] = anyone = Column("Anyone")
    rows = [row for late in (True, False) for row in views.all_open_rows(within, overdue=late)]
    rows = [row for row in rows if is_showing(row, today)]
    later = later_today(me(), within, at_a_glance(), now(), PAGE_SIZE, 4)
    whole = views.rows_by_id([row.id for row in rows[:PAGE_SIZE]])
    stored = (whole[row.id]._replace(older=row.older) for row in rows if row.id in whole)
    shown: list[views.Row | Coming] = [*stored, *later]
    for each in shown:
        columns.get(each.assignee_id, anyone).open.append(each)
    counted: list[views.Row | Coming] = [*rows, *later]
    for each in counted:
        columns.get(each.assignee_id, anyone).open_count += 1
    since = start_of(today, calendar_of(todo_list).place())
    done = visible(Todo, me()).where(
        Todo.list_id == id, Todo.state == "done", Todo.closed_at >= since
    )
    for row in views.page_of_rows(done.order_by(Todo.closed_at.desc(), Todo.id), 1).items:
        columns.get(row.assignee_id, anyone).done.append(row)
    by_assignee = done.with_only_columns(Todo.assignee_id, sa.func.count())
    for assignee_id, number in session.execute(by_assignee.group_by(Todo.assignee_id)):
        columns.get(assignee_id, anyone).done_count += number
    return render_template(
        "lists/board.html", todo_list=todo_list, columns=columns, more=len(rows[PAGE_SIZE:])
    )
