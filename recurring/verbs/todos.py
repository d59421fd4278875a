"""What a person can do to a to-do."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from typing import Any, Unpack

import sqlalchemy as sa

from recurring import bulk
from recurring.accounts.ownership import hold, visible
from recurring.accounts.user import Owner, User
from recurring.db import locked, session
from recurring.invalid import Invalid, Missing
from recurring.reminders.assigned import tell_assignees
from recurring.tasks.task import Task
from recurring.todos import folds, store
from recurring.todos.checklist import Identity, as_stored, texts_in, ticks_in, with_ticks
from recurring.todos.fields import TodoFields, blank_todo, clean_todo
from recurring.todos.order import place_beside
from recurring.todos.placing import credit, given_to, kept_by_a_member, moved_to
from recurring.todos.scope import Scope
from recurring.todos.todo import Todo
from recurring.verbs.acting import begin, changing
from recurring.verbs.following import Progress, follow_todos

_EDITS = {"title", "notes", "checklist", "due_date", "due_time", "remind_before", "nag_every"}


def add(user: User, now: datetime, **fields: Unpack[TodoFields]) -> Todo:
    begin(user, now)
    draft = blank_todo(user, now)
    values = store.values_of(draft) | _values(user, draft, {"title": "", **fields}, now)
    todo = store.add(values)
    tell_assignees(user, {todo.id: todo.assignee_id} if todo.assignee_id else {}, now)
    return todo


def edit(user: User, todo: Todo, now: datetime, **fields: Unpack[TodoFields]) -> None:
    _require(edit_each(user, [todo.id], now, lambda _: fields))


def edit_each(
    user: User,
    ids: Collection[int],
    now: datetime,
    fields_for: Callable[[Todo], TodoFields],
    folded: Collection[int] = (),
) -> list[Todo]:
    """`fields_for` is asked once the to-do is locked. Gives those that were found.

    The `folded` ones change too, but only along with their row, so they can stay folded.
    """
    own = set(ids)

    def values_for(todo: Todo) -> dict[str, Any]:
        values = _values(user, todo, fields_for(todo), now)
        is_edit = todo.id in own and not _EDITS.isdisjoint(values)
        return values | {"edited": todo.edited or is_edit}

    return _change(user, own.union(folded), now, values_for)


def tick_item(user: User, todo: Todo, item: Identity, done: bool, now: datetime) -> None:
    def values_for(todo: Todo) -> dict[str, Any]:
        ticks = ticks_in(todo.checklist)
        if item not in ticks:
            raise Invalid("checklist", "That item has been reworded or removed.")
        checklist = as_stored(with_ticks(texts_in(todo.checklist), ticks | {item: done}))
        return {"checklist": checklist, "edited": todo.edited or checklist != todo.checklist}

    _require(_change(user, [todo.id], now, values_for))


def close_each(user: User, ids: Collection[int], state: str, now: datetime) -> list[int]:
    """Leaves alone any that are closed already, and gives the ids of the rest."""
    closed = []

    def fields_for(todo: Todo) -> TodoFields:
        if todo.state != "open":
            return {}
        closed.append(todo.id)
        return {"state": state}

    edit_each(user, ids, now, fields_for)
    return closed


def older_in_its_fold(user: User, todo: Todo, now: datetime) -> list[int]:
    return folds.older_than({todo.id: todo.task_id}, Scope.of(user, now))[todo.id]


def delete(user: User, todo: Todo, now: datetime) -> None:
    _require(delete_each(user, [todo.id], now))


def delete_each(
    user: User, ids: Collection[int], now: datetime, folded: Collection[int] = ()
) -> list[Todo]:
    """The `folded` ones go too, unless they have been closed."""
    own = set(ids)

    def values_for(each: Todo) -> dict[str, Any]:
        goes = each.id in own or each.state == "open"
        return {"deleted_at": now, "notice": False} if goes else {}

    return _change(user, own.union(folded), now, values_for)


def restore(user: User, todo: Todo, now: datetime) -> None:
    _require(_change(user, [todo.id], now, lambda _: {"deleted_at": None}, deleted_too=True))


def move_beside(user: User, todo: Todo, other: Todo, after: bool, now: datetime) -> None:
    begin(user, now)
    if todo is not other:
        hold(user, todo, other)
        store.change(todo, {"position": place_beside(user, todo, other, after), "edited": True})


def hold_todo(user: User, todo: Todo) -> None:
    """For a caller that must see it as it will be changed. Its task's lock comes first."""
    hold(user)
    session.execute(locked(sa.select(Task.id).where(Task.id == todo.task_id)))
    hold(user, todo)


def _values(user: User, todo: Todo, given: TodoFields, now: datetime) -> dict[str, Any]:
    """The columns that `given` changes, read in the calendar of the list that it ends in."""
    values = moved_to(user, todo, list_id := given.get("list_id", todo.list_id))
    values |= given_to(todo, list_id, given.get("assignee_id", todo.assignee_id))
    calendar = session.get_one(Owner, values.get("user_id", todo.user_id)).calendar
    values |= clean_todo(calendar, todo, given, now)
    if todo.state != "open":
        values |= kept_by_a_member(todo, values)
    return values | credit(user, todo, values)


def _change(
    user: User,
    ids: Collection[int],
    now: datetime,
    values_for: Callable[[Todo], dict[str, Any]],
    deleted_too: bool = False,
) -> list[Todo]:
    begin(user, now)
    these = visible(Todo, user, deleted_too=deleted_too).where(bulk.among(Todo.id, ids))
    with changing(now, Task.id.in_(these.with_only_columns(Todo.task_id))) as tasks:
        todos = list(session.scalars(locked(these.order_by(Todo.id))))
        was = {todo: Progress.of(todo) for todo in todos}
        by_columns = defaultdict(list)
        for todo in todos:
            given = values_for(todo).items()
            if values := {name: new for name, new in given if getattr(todo, name) != new}:
                by_columns[tuple(values)].append({"id": todo.id, "touched_at": now, **values})
        for rows in by_columns.values():
            store.change_each(rows)
            tell_assignees(
                user, {n["id"]: n["assignee_id"] for n in rows if n.get("assignee_id")}, now
            )
        # One query, where each would otherwise be read again by itself.
        session.scalars(sa.select(Todo).where(bulk.among(Todo.id, ids))).all()
        follow_todos(tasks, was, now)
    return todos


def _require(found: Sequence[Todo]) -> None:
    if not found:
        raise Missing
