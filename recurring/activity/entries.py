"""Queries the entries of a list's activity log.

An edit belongs to whoever owned the edited row at the time. So members of a shared list do not see
edits made while an item was private.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from recurring.accounts.access import is_for_some_lists
from recurring.accounts.members import everyone_ever_in
from recurring.accounts.ownership import calendar_of, is_shared
from recurring.activity.pressing import Pressing, pressings_of
from recurring.activity.sentences import Narrator
from recurring.activity.values import Times
from recurring.changes.record import Edit, is_since_its_last_move
from recurring.storage.db import session
from recurring.storage.expressions import one_of, unindexed
from recurring.storage.many_ids import among
from recurring.storage.paging import PAGE_SIZE, Page, page_of
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo

_MODELS: dict[str, type[Todo] | type[Task]] = {"todos": Todo, "tasks": Task}
_MANY_TODOS = 200


class Entry(NamedTuple):
    edit: Edit
    at: datetime
    by: str
    """Whom it is `said` of: whoever pressed, or the member whose tick came through a link."""
    title: str
    """The item's title at the time of the edit in a shared list, or its current title otherwise."""
    said: list[str]
    is_undo: bool


def activity_in(
    todo_list: TodoList, number: int, with_automations: bool = True, size: int = PAGE_SIZE
) -> Page[Entry]:
    """Returns one page of a list's activity, latest first."""
    edits = _edits_in(todo_list)
    if is_for_some_lists():
        edits = edits.where(is_since_its_last_move(Edit))
    if not with_automations:
        automations = sa.select(Task.id).where(Task.list_id == todo_list.id, Task.automation)
        edits = edits.where(~((Edit.table_name == "tasks") & Edit.row_id.in_(automations)))
    page = page_of(edits, number, size)
    return Page(_entries(todo_list, page.items), number, page.has_more)


def all_activity_in(todo_list: TodoList) -> Iterator[list[Entry]]:
    """Yields all of a list's activity for export, a page at a time."""
    found = session.scalars(_edits_in(todo_list).execution_options(yield_per=PAGE_SIZE))
    for edits in found.partitions():
        yield _entries(todo_list, edits, for_export=True)


def _edits_in(todo_list: TodoList) -> sa.Select[Edit]:
    latest_first = sa.select(Edit).order_by(Edit.id.desc())
    of_its_owner = latest_first.where(Edit.user_id == todo_list.user_id)
    if is_shared(todo_list):
        # A household owns one list and nothing else.
        return of_its_owner.where(Edit.table_name.in_((*_MODELS, "lists", "members", "payouts")))
    is_long = _has_many_todos(todo_list)
    in_the_list = [(Edit.table_name == "lists") & (Edit.row_id == todo_list.id)]
    for table, model in _MODELS.items():
        if is_long:
            its_list = sa.select(model.list_id).where(model.id == Edit.row_id).scalar_subquery()
            is_its_edit = its_list == todo_list.id
        else:
            is_its_edit = Edit.row_id.in_(sa.select(model.id).where(model.list_id == todo_list.id))
        in_the_list.append((Edit.table_name == table) & is_its_edit)
    if is_long:
        # Its edits are common among its owner's, so going back through those soon fills a page.
        return of_its_owner.where(sa.or_(*in_the_list))
    # A short list's may be rare among them, so they are found from its rows.
    edit_ids = [sa.select(Edit.id).where(each).correlate(None) for each in in_the_list]
    is_its = one_of(Edit.id, sa.union_all(*edit_ids).scalar_subquery())
    return latest_first.where(is_its, unindexed(Edit.user_id) == todo_list.user_id)


def _has_many_todos(todo_list: TodoList) -> bool:
    its_todos = sa.select(Todo.id).where(Todo.list_id == todo_list.id)
    return session.scalar(its_todos.offset(_MANY_TODOS).limit(1)) is not None


def _entries(
    todo_list: TodoList, edits: Sequence[Edit], *, for_export: bool = False
) -> list[Entry]:
    members = {each.id: each for each in everyone_ever_in(todo_list.id)}
    pressings = pressings_of(edits)
    narrator = Narrator(members, Times(calendar_of(todo_list), for_export), todo_list.points_name)
    titles = _current_titles(todo_list, edits)
    entries = []
    for edit in edits:
        pressing = pressings.get(edit.change_id, Pressing())
        by, said = narrator.told(edit, pressing)
        if said:
            title = edit.title or titles.get((edit.table_name, edit.row_id), "")
            entries.append(Entry(edit, edit.at, by, title, said, pressing.is_undo))
    return entries


def _current_titles(todo_list: TodoList, edits: Sequence[Edit]) -> dict[tuple[str, int], str]:
    """Returns current titles by (table, id), for the edits that did not record a title."""
    titles = {("lists", todo_list.id): todo_list.name}
    for table, model in _MODELS.items():
        ids = {edit.row_id for edit in edits if edit.table_name == table and not edit.title}
        if not ids:
            continue
        query = sa.select(model.id, model.title).where(among(model.id, ids))
        for id, title in session.execute(query):
            titles[table, id] = title
    return titles
