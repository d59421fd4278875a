"""A list's activity. An edit belongs to whoever owned its row then, so members see only theirs."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.members import Member
from recurring.accounts.ownership import calendar_of, is_shared
from recurring.activity.sentences import Telling
from recurring.changes.record import Edit
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.paging import PAGE_SIZE, Page, page_of
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo

_MODELS: dict[str, type[Todo] | type[Task]] = {"todos": Todo, "tasks": Task}


class Entry(NamedTuple):
    edit: Edit
    at: datetime
    by: str
    title: str
    """As it was then, if the list was shared."""
    said: list[str]


def activity_in(todo_list: TodoList, number: int, with_automations: bool = True) -> Page[Entry]:
    edits = _edits_in(todo_list)
    if not with_automations:
        automations = sa.select(Task.id).where(Task.list_id == todo_list.id, Task.automation)
        edits = edits.where(~((Edit.table_name == "tasks") & Edit.row_id.in_(automations)))
    page = page_of(edits, number)
    return Page(_entries(todo_list, page.items), number, page.has_more)


def all_activity_in(todo_list: TodoList) -> Iterator[Entry]:
    found = session.scalars(_edits_in(todo_list).execution_options(yield_per=PAGE_SIZE))
    for edits in found.partitions():
        yield from _entries(todo_list, edits)


def _edits_in(todo_list: TodoList) -> sa.Select[Edit]:
    its = sa.select(Edit).where(Edit.user_id == todo_list.user_id).order_by(Edit.id.desc())
    if is_shared(todo_list):
        return its.where(Edit.table_name.in_((*_MODELS, "lists", "members")))
    in_it = (
        (Edit.table_name == name)
        & Edit.row_id.in_(sa.select(model.id).where(model.list_id == todo_list.id))
        for name, model in _MODELS.items()
    )
    return its.where(sa.or_(*in_it, (Edit.table_name == "lists") & (Edit.row_id == todo_list.id)))


def _entries(todo_list: TodoList, edits: Sequence[Edit]) -> list[Entry]:
    names = sa.select(Member.id, Member.name).where(Member.list_id == todo_list.id)
    telling = Telling(dict(session.execute(names).all()), calendar_of(todo_list))
    titles = {("lists", todo_list.id): todo_list.name}
    for name, model in _MODELS.items():
        if ids := {each.row_id for each in edits if each.table_name == name and not each.title}:
            found = sa.select(model.id, model.title).where(bulk.among(model.id, ids))
            titles |= {(name, id): title for id, title in session.execute(found)}
    return [
        Entry(n, n.at, n.by_name, n.title or titles.get((n.table_name, n.row_id), ""), said)
        for n in edits
        if (said := telling.sentences(n))
    ]
