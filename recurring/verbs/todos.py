"""What a person can do to a to-do.

A "repeat" is a to-do made by a task. Several open repeats of one task are shown as one row, a
"fold". A repeat that is marked `edited` is kept out of folds, and has a row of its own.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, Unpack

import sqlalchemy as sa

from recurring.accounts.judging import already_judged
from recurring.accounts.ownership import lock, visible_to
from recurring.accounts.user import User
from recurring.invalid import Invalid, Missing
from recurring.notices.stopped import why_it_stays, would_lose_it
from recurring.reminders.assigned import tell_assignees
from recurring.reminders.readings import ReadingAlerts
from recurring.storage.db import session
from recurring.storage.locks import locked
from recurring.storage.many_ids import among
from recurring.tasks.task import Task
from recurring.todos import folds, store
from recurring.todos.checklist import Entry, with_entries
from recurring.todos.checklist.ticks import with_new_ticks_by
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.fields import TodoFields, blank_todo, clean_todo, late_arrival
from recurring.todos.finishing import Unfinished, require_finished
from recurring.todos.order import place_beside
from recurring.todos.placing import Placing
from recurring.todos.scope import Scope
from recurring.todos.ticking import may_replace, require_allowed
from recurring.todos.todo import Todo
from recurring.verbs.acting import begin, changing
from recurring.verbs.progress import Progress
from recurring.wording import Phrase

# Changing one of these columns marks a repeat as `edited`, which takes it out of its fold.
_EDITS = {"due_time", *(each.name for each in TODO_FIELDS.all if each.unfolds)}


def add(user: User, now: datetime, **fields: Unpack[TodoFields]) -> Todo:
    [todo] = add_each(user, now, [fields])
    return todo


def add_each(user: User, now: datetime, given: Iterable[TodoFields]) -> Sequence[Todo]:
    """Adds to-dos in order, with one insert. Each is checked before the next is taken."""
    begin(user, now)
    placing = Placing(user)
    rows = []
    for fields in given:
        draft = blank_todo(user, now)
        values = _changed_columns(user, placing, draft, {"title": "", **fields}, now)
        require_finished(draft, values)
        rows.append(store.values_of(draft) | values)
    ids = [id for (id,) in store.add_new(rows)]
    added = session.scalars(sa.select(Todo).where(among(Todo.id, ids)).order_by(Todo.id)).all()
    tell_assignees(user, {todo.id: todo.assignee_id for todo in added if todo.assignee_id}, now)
    alerts = ReadingAlerts()
    for todo in added:
        alerts.note_new(todo)
    alerts.send(now)
    return added


def edit(user: User, todo: Todo, now: datetime, **fields: Unpack[TodoFields]) -> None:
    _require(edit_each(user, [todo.id], now, lambda _: fields))


def edit_each(
    user: User,
    ids: Collection[int],
    now: datetime,
    fields_for: Callable[[Todo], TodoFields],
    folded: Collection[int] = (),
    may_fold: bool = False,
    left_open: dict[int, Phrase] | None = None,
) -> list[int]:
    """Locks each to-do, and applies the fields that `fields_for` returns for it.

    Returns the ids that were found. `folded` are the ids of to-dos hidden under the rows in `ids`.
    They get the same change, but are not marked `edited`, so they stay folded.

    Changing the due date of a single repeat also takes it out of folds, unless `may_fold` is set.

    A to-do that is missing an item that it needs raises Unfinished. With `left_open`, it is left
    as it is instead, and the reason is put there under its id. So is a stopped job's notice
    that is one of several.
    """
    own = set(ids)
    placing = Placing(user)
    unfolding = _EDITS
    if len(own) == 1 and not folded and not may_fold:
        unfolding = _EDITS | {"due_date"}

    acted_at: dict[int, datetime] = {}

    def values_for(todo: Todo) -> dict[str, Any]:
        fields = fields_for(todo)
        if "acted_at" in fields:
            acted_at[todo.id] = fields["acted_at"]
        values = _changed_columns(user, placing, todo, fields, now)
        is_edit = todo.id in own and not unfolding.isdisjoint(values)
        return values | {"edited": todo.edited or is_edit}

    return _change(user, own.union(folded), now, values_for, acted_at=acted_at, left_open=left_open)


def enter(
    user: User,
    todo: Todo,
    entries: Mapping[int, Entry],
    now: datetime,
    acted_at: datetime | None = None,
) -> None:
    """Ticks or unticks some items of a to-do's checklist, or gives them values or notes."""

    def fields_for(todo: Todo) -> TodoFields:
        checklist = with_entries(todo.checklist, entries)
        return {"checklist": checklist, "acted_at": acted_at or now}

    _require(edit_each(user, [todo.id], now, fields_for))


def close_each(
    user: User,
    ids: Collection[int],
    state: str,
    now: datetime,
    left_open: dict[int, Phrase] | None = None,
) -> list[int]:
    """Closes those of the to-dos that are open, and returns their ids. See `edit_each`."""
    closed = []

    def fields_for(todo: Todo) -> TodoFields:
        if todo.state != "open":
            return {}
        closed.append(todo.id)
        return {"state": state}

    edit_each(user, ids, now, fields_for, left_open=left_open)
    return [id for id in closed if id not in (left_open or ())]


def older_in_its_fold(user: User, todo: Todo, now: datetime) -> list[int]:
    """Returns the ids of the older repeats that are folded under this to-do's row."""
    if todo.task_id is None:
        return []
    return folds.older_than({todo.id: todo.task_id}, Scope.of(user, now))[todo.id]


def delete(user: User, todo: Todo, now: datetime) -> None:
    _require(delete_each(user, [todo.id], now))


def delete_each(
    user: User,
    ids: Collection[int],
    now: datetime,
    folded: Collection[int] = (),
    left_open: dict[int, Phrase] | None = None,
) -> list[int]:
    """Deletes the to-dos, and the `folded` ones that are open. Returns the ids of those deleted.

    For `left_open`, see `edit_each`.
    """
    own = set(ids)

    def values_for(each: Todo) -> dict[str, Any]:
        if each.id in own or each.state == "open":
            return {"deleted_at": now, "notice": False}
        return {}

    found = _change(user, own.union(folded), now, values_for, left_open=left_open)
    return [id for id in found if id not in (left_open or ())]


def restore(user: User, todo: Todo, now: datetime) -> None:
    _require(_change(user, [todo.id], now, lambda _: {"deleted_at": None}, deleted_too=True))


def move_beside(user: User, todo: Todo, other: Todo, after: bool, now: datetime) -> None:
    """Puts a to-do just before or `after` another in the list's own order."""
    begin(user, now)
    if todo is not other:
        lock(user, todo, other)
        position = place_beside(user, todo, other, after)
        is_by_itself = not older_in_its_fold(user, todo, now)
        store.change(todo, {"position": position, "edited": todo.edited or is_by_itself})


def lock_todo(user: User, todo: Todo) -> None:
    """Locks a to-do, for a caller that reads it before changing it. Its task is locked first."""
    lock(user)
    session.execute(locked(sa.select(Task.id).where(Task.id == todo.task_id)))
    lock(user, todo)


def _changed_columns(
    user: User, placing: Placing, todo: Todo, given: TodoFields, now: datetime
) -> dict[str, Any]:
    """Returns the columns that `given` changes. Dates use the calendar of the to-do's new list."""
    list_id = given.get("list_id", todo.list_id)
    values = placing.moved_to(todo, list_id)
    values |= placing.given_to(todo, list_id, given.get("assignee_id", todo.assignee_id))
    owner_id = values.get("user_id", todo.user_id)
    values |= clean_todo(placing.calendar_of(owner_id), todo, given, now)
    checklist = values.get("checklist")
    if checklist:
        at = given.get("acted_at", now)
        values["checklist"] = with_new_ticks_by(
            user,
            owner_id,
            at,
            late_arrival(at, now),
            todo.checklist,
            checklist,
            may_replace=lambda item: may_replace(user, todo, item, at),
        )
    if todo.state != "open":
        values |= placing.unassigned_if_gone(todo, values)
    return values | placing.credit(todo, values, given)


def _change(
    user: User,
    ids: Collection[int],
    now: datetime,
    values_for: Callable[[Todo], dict[str, Any]],
    *,
    deleted_too: bool = False,
    acted_at: Mapping[int, datetime] | None = None,
    left_open: dict[int, Phrase] | None = None,
) -> list[int]:
    """Writes the columns that `values_for` returns for each to-do, and updates their tasks.

    Returns the ids that were found. `acted_at` has, by id, when a late change was really made.
    """
    begin(user, now)
    is_there = sa.true() if deleted_too else Todo.not_deleted()
    these = (visible_to(Todo, user.id), among(Todo.id, ids), is_there)
    found: list[int] = []
    new_assignees: dict[int, int] = {}
    progress = Progress()
    alerts = ReadingAlerts()

    def changes(todo: Todo) -> dict[str, Any]:
        values = store.differing(todo, values_for(todo))
        require_allowed(user, todo, values, (acted_at or {}).get(todo.id, now), now)
        if would_lose_it(todo, values):
            if left_open is None or len(ids) == 1:
                raise Invalid("state", why_it_stays())
            left_open[todo.id] = Phrase("change.notices_stay", count=1)
            return {}
        try:
            require_finished(todo, values)
        except Unfinished as error:
            if left_open is None:
                raise
            left_open[todo.id] = error.said
            return {}
        progress.note(todo, values)
        alerts.note(todo, values)
        if values.get("assignee_id"):
            new_assignees[todo.id] = values["assignee_id"]
        if not values:
            return {}
        return {"touched_at": now, **values}

    its_tasks = Task.id.in_(sa.select(Todo.task_id).where(*these))
    with already_judged(), changing(now, its_tasks) as tasks:
        for piece in store.pieces(*these):
            store.change_by(changes, piece)
            found += piece
        tell_assignees(user, new_assignees, now)
        alerts.send(now)
        progress.update_tasks(tasks, now)
    return found


def _require(found: Sequence[int]) -> None:
    if not found:
        raise Missing
