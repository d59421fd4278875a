"""Finds out whether calendars may have changed, in a small part of the time of listing them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from recurring.accounts.ownership import visible_to
from recurring.dav.collections import Collection, list_number, listed_since
from recurring.dav.queries import is_hidden_from, is_taken_since
from recurring.storage.db import session
from recurring.tasks.task import Task
from recurring.todos.caldav.synced import Resource
from recurring.todos.todo import Todo

Source = tuple[str, int, int, int | None]
"""A row's part in a calendar, its id, its version, and a count of clients' writes of its files."""


def _sources_query() -> sa.Executable:
    user = sa.bindparam("user", type_=sa.BigInteger)

    def is_held(model: type[Todo] | type[Task]) -> sa.ColumnElement[bool]:
        is_in_a_list = list_number(model).in_(sa.bindparam("lists", expanding=True))
        return visible_to(model, user) & (model.user_id == sa.bindparam("owner")) & is_in_a_list

    writes = sa.select(sa.func.sum(Resource.puts + 1))
    own_key = "todo-" + sa.cast(Todo.id, sa.Text)
    of_a_todo = writes.where(Resource.key.in_([Todo.occurrence_key, own_key])).scalar_subquery()
    todos = sa.select(Todo.list_id, sa.literal("listed"), Todo.id, Todo.version, of_a_todo)
    todos = todos.where(is_held(Todo), ~is_hidden_from(user))
    listed = [todos.where(each) for each in listed_since(sa.bindparam("closed_since"))]

    of_a_task = writes.where(Resource.task_id == Task.id).scalar_subquery()
    tasks = sa.select(Task.list_id, sa.literal("task"), Task.id, Task.version, of_a_task)
    tasks = tasks.where(is_held(Task))

    def bearing_on_a_forecast(
        part: str, its_tasks: sa.ColumnElement[bool], which: sa.ColumnElement[bool]
    ) -> sa.Select[int | None, str, int, int, None]:
        # These to-dos count for their task's calendar, although they may be in another by now.
        its_list = sa.select(Task.list_id).where(Task.id == Todo.task_id).scalar_subquery()
        task_ids = sa.select(Task.id).where(is_held(Task), its_tasks)
        found = sa.select(its_list, sa.literal(part), Todo.id, Todo.version, sa.null())
        return found.where(Todo.task_id.in_(task_ids), which)

    awaited = bearing_on_a_forecast("awaited", Task.if_open == "wait", Todo.is_open())
    taken = bearing_on_a_forecast("taken", sa.true(), is_taken_since(sa.bindparam("today")))
    return sa.union_all(*listed, tasks, awaited, taken)


# Building it costs more than running it.
_SOURCES = _sources_query()


def sources_of(collections: Sequence[Collection], now: datetime) -> dict[int | None, list[Source]]:
    """Returns, by list, every row that one account's calendars are made from.

    While these, the day and the owner's settings stay the same, so does `entries_in`.
    """
    by_owner = defaultdict[int, list[Collection]](list)
    for each in collections:
        by_owner[each.owner_id].append(each)
    found = {each.list_id: list[Source]() for each in collections}
    for owner_id, theirs in by_owner.items():
        values = {
            "user": theirs[0].user.id,
            "owner": owner_id,
            "lists": [each.list_id or 0 for each in theirs],
            "today": theirs[0].start_of_today(now),
            "closed_since": theirs[0].closed_since(now),
        }
        for list_id, part, id, version, writes in session.connection().execute(_SOURCES, values):
            found[list_id].append((part, id, version, writes))
    return {list_id: sorted(rows) for list_id, rows in found.items()}
