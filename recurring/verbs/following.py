"""Keeps a task's open to-dos in step with a change. Used by verbs and Undo."""

from collections.abc import Callable, Mapping
from datetime import date, datetime
from functools import cache, partial
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.members import members_of
from recurring.accounts.ownership import calendar_of
from recurring.occurrences.making import Text, following_text
from recurring.storage.expressions import one_of, unindexed
from recurring.tasks.declared import TASK_FIELDS
from recurring.tasks.placeholders import fill
from recurring.tasks.task import Task
from recurring.todos import store
from recurring.todos.checklist.items import has_values
from recurring.todos.declaring.field import Inherit
from recurring.todos.fields import shown_by_its_reminders
from recurring.todos.placing import unnamed_if_a_stranger
from recurring.todos.todo import Todo

_UNREAD = Text("", "", "")
_FOLLOWED = TASK_FIELDS.inherited(Inherit.FOLLOWED)


class Inherited(NamedTuple):
    """A snapshot of the task's values that its open to-dos inherit and are kept in step with."""

    text: Text
    user_id: int
    others: dict[str, Any]
    """The columns that are copied to to-dos unchanged, by name."""

    @classmethod
    def of(cls, task: Task, *, with_text: bool = True) -> "Inherited":
        """Takes the snapshot. Pass `with_text=False` to avoid loading text that will not change."""
        text = Text.of(task) if with_text else _UNREAD
        return cls(text, task.user_id, {name: getattr(task, name) for name in _FOLLOWED})


def copy_to_open_todos(
    task: Task, was: Inherited, now: datetime, *which: sa.ColumnElement[bool]
) -> None:
    """Copies changes in a task to its open to-dos. `was` is the task before the change.

    A to-do's field is updated only if it still has the task's old value, so a person's own edits
    are kept. `which` narrows the to-dos further.
    """
    copy_each_to_open_todos({task: was}, now, *which)


def copy_each_to_open_todos(
    were: Mapping[Task, Inherited], now: datetime, *which: sa.ColumnElement[bool]
) -> None:
    """Does what `copy_to_open_todos` does for several tasks, with the same statements.

    They must all have one owner, and have had one.
    """
    changes_for: dict[int | None, Callable[[Todo], dict[str, Any]]] = {}
    owner_ids: set[int] = set()
    added_bytes = 0
    for task, was in were.items():
        current = Inherited.of(task, with_text=was.text is not _UNREAD)
        if current != was:
            changes_for[task.id] = _following(task, was, current, now)
            owner_ids |= {was.user_id, current.user_id}
            new_texts = _new_text(was, current).values()
            added_bytes = max(added_bytes, sum(len(each.encode()) for each in new_texts))
    if not changes_for:
        return
    # Also update skipped to-dos whose time is still to come, because the skip can be reversed.
    its_todos = sa.select(Todo.id).where(Todo.task_id.in_(changes_for)).correlate(None)
    is_skipped_ahead = (Todo.state == "skipped") & (Todo.scheduled_for > now)
    # Each half of the union has an index. With OR alone, the task's whole history would be read.
    live = sa.union_all(its_todos.where(Todo.is_open()), its_todos.where(is_skipped_ahead))
    conditions = (
        one_of(Todo.id, live.scalar_subquery()),
        Todo.notice_about.is_(None),
        *which,
        # Leave out to-dos that were moved to another owner, who must not see the task's new text.
        unindexed(Todo.user_id).in_(owner_ids),
    )
    for ids in store.pieces(*conditions, growth=added_bytes):
        store.change_by(lambda todo: changes_for[todo.task_id](todo), ids)


def _new_text(was: Inherited, current: Inherited) -> dict[str, str]:
    fields = current.text._asdict()
    return {name: new for name, new in fields.items() if new != getattr(was.text, name)}


def _following(
    task: Task, was: Inherited, current: Inherited, now: datetime
) -> Callable[[Todo], dict[str, Any]]:
    """Returns a function that gives the columns to change in one of the task's to-dos."""
    calendar = calendar_of(task)
    formats = calendar.formats()
    # Fill in placeholders only in the fields that changed. Otherwise, if the owner has switched
    # formats, the dates in the other fields would be rewritten too.
    new_text = _new_text(was, current)
    new_others = {name: new for name, new in current.others.items() if new != was.others[name]}
    members = cache(partial(members_of, task.list_id))

    def changes_to(todo: Todo) -> dict[str, Any]:
        text_for = todo.text_for or todo.filled_for
        assert text_for
        filled = {name: fill(each, text_for, formats) for name, each in new_text.items()}
        values: dict[str, Any] = following_text(todo, was.text, filled, formats)
        if "checklist" in values and _is_a_past_record(todo, calendar.today(now)):
            del values["checklist"]
        if todo.user_id == was.user_id:
            for name, new in new_others.items():
                if getattr(todo, name) == was.others[name]:
                    values[name] = new
        if "list_id" in values:
            values["user_id"] = current.user_id
            values["assignee_id"] = None
            if todo.state != "open":
                values["done_by_id"] = None
                values |= unnamed_if_a_stranger(todo, values, members())
        values |= shown_by_its_reminders(calendar, todo, values)
        return store.differing(todo, values)

    return changes_to


def _is_a_past_record(todo: Todo, today: date) -> bool:
    """Says whether a to-do has readings from a day that is over, and so keeps that day's items."""
    return todo.due_date is not None and todo.due_date < today and has_values(todo.checklist)
