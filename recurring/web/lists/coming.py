"""The tasks that a list's page shows under "Coming up": those with no row on it already."""

from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.ownership import visible
from recurring.forecast.forecast import Forecast, forecasts
from recurring.storage.paging import page_of
from recurring.tasks.task import IN_TROUBLE, Task
from recurring.todos.done_today import is_done_today
from recurring.todos.lists import TodoList
from recurring.todos.scope import Scope
from recurring.todos.tags import has_tag
from recurring.todos.todo import Todo, is_in_list
from recurring.web.visitor import me, now

_MOST_SHOWN = 20


class ComingUp(NamedTuple):
    forecasts: list[Forecast]
    has_more: bool


NOTHING_COMING = ComingUp([], has_more=False)


def coming_to(todo_list: TodoList, members: list[Member], scope: Scope, tag: str) -> ComingUp:
    """Returns the list's tasks that have no to-do open or done today: failing, then soonest."""
    made_here = sa.select(Todo.task_id).where(
        Todo.user_id == todo_list.user_id, is_in_list(todo_list.id), Todo.task_id.is_not(None)
    )
    still_open = made_here.where(Todo.is_open())
    done = made_here.where(is_done_today(todo_list, scope.day_in(todo_list.id)))
    tasks = visible(Task, me()).where(
        Task.list_id == todo_list.id,
        Task.state != "finished",
        Task.id.not_in(still_open),
        Task.id.not_in(done),
    )
    if tag:
        tasks = tasks.where(has_tag(Task.tags, tag))
    in_order = (sa.case((IN_TROUBLE, 0), else_=1), Task.next_run_at.nulls_last(), Task.id)
    page = page_of(tasks.order_by(*in_order), size=_MOST_SHOWN)
    found = forecasts(page.items, now())
    if scope.leaves_out_others:
        others = {each.id for each in members if each.has_account and each.user_id != me().id}
        found = [each for each in found if _whose_next(each) not in others]
    return ComingUp(list(found), page.has_more)


def _whose_next(forecast: Forecast) -> int | None:
    coming = forecast.first(1)
    return forecast.whose(coming[0]) if coming else None
