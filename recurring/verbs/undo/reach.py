"""Works out which rows an Undo may touch: since the change, some may have left the user's view."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from recurring.accounts.ownership import Owned, owned_by, visible, visible_to
from recurring.accounts.user import User
from recurring.changes.reversal import Reversal
from recurring.i18n import _
from recurring.storage.db import count, session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.run import Run
from recurring.tasks.task import Task
from recurring.todos.lists import TodoList
from recurring.todos.todo import Todo
from recurring.verbs.undo.task_fields import DERIVED_COLUMNS

CALENDAR_COLUMNS = {"zone", "holidays", "week_starts", "vacations"}
"""The columns of an account whose change moves all of its tasks."""


def out_of_reach(user: User, reversal: Reversal) -> list[str]:
    """Returns a sentence, in a list, if the change wrote rows that the user can no longer see."""
    lists = reversal.edits(TodoList, "changed")
    if lists and count(TodoList, among(TodoList.id, lists), TodoList.in_reach()) < len(lists):
        return [_("The list has been deleted since.")]
    untied = _untied(user, reversal)
    for model in (Todo, Task, TodoList):
        # Ignore tasks in which only derived columns changed, since those are worked out again.
        ids = {
            id
            for id, edit in reversal.edits(model, "added", "changed").items()
            if model is not Task or edit.fields.keys() - DERIVED_COLUMNS
        }
        if model is Todo and untied:
            # Also ignore a to-do that a task added to replace one that was detached from it.
            ids -= set(session.scalars(sa.select(Todo.id).where(among(Todo.task_id, untied))))
        still_there = (among(model.id, ids), model.in_reach())
        if ids and count(model, *still_there) > len(visible_ids(user, model, ids)):
            return [_("Some of it is no longer in a list of yours.")]
    return []


def visible_ids(user: User, model: type[Owned], ids: Collection[int]) -> set[int]:
    found = sa.select(model.id).where(among(model.id, ids), visible_to(model, user.id))
    return set(session.scalars(found))


def rows_written(user: User, reversal: Reversal, model: type[Any], kind: str) -> list[Any]:
    """Locks and returns the visible rows that the change "added" or "changed"."""
    edits = reversal.edits(model, kind)
    if not edits:
        return []
    query = visible(model, user, deleted_too=True).where(among(model.id, edits))
    return list(session.scalars(locked(query.order_by(model.id))))


def tasks_it_bears_on(user: User, reversal: Reversal) -> sa.ColumnElement[bool]:
    """Returns a condition for the tasks that undoing the change has to lock.

    It includes a task that the person cannot see, if they can see one of its changed to-dos.
    """
    ids = visible_ids(user, Task, reversal.edits(Task)) | _untied(user, reversal)
    which = among(Task.id, ids)
    if CALENDAR_COLUMNS & reversal.fields(user).keys():
        which |= owned_by(Task, user) & Task.not_deleted()
    for model in (Todo, Run):
        theirs = sa.select(model.task_id).where(among(model.id, reversal.edits(model)))
        which |= Task.id.in_(theirs.where(visible_to(model, user.id)))
    return which


def _untied(user: User, reversal: Reversal) -> set[int]:
    """Returns the ids of the tasks from which the change detached a to-do by moving it away."""
    edits = reversal.of_rows(reversal.written("task_id")).edits(Todo, "changed")
    old_task_ids = {}
    for todo_id, edit in edits.items():
        if "task_id" in edit.fields:
            old_task_ids[todo_id] = edit.fields["task_id"][0]
    if not old_task_ids:
        return set()
    return {old_task_ids[id] for id in visible_ids(user, Todo, old_task_ids) if old_task_ids[id]}
