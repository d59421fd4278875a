"""All writes to to-dos go through this module.

That ensures that every write raises the to-do's version, is recorded for Undo, has its
reminders worked out again, sends its events, and leaves the search index right.
"""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm.util import identity_key

from recurring.changes import recording
from recurring.changes.differences import Values
from recurring.storage import bulk
from recurring.storage.db import session
from recurring.storage.expressions import size_of
from recurring.storage.locks import locked
from recurring.storage.many_ids import among, for_ids
from recurring.storage.session_state import state_of
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.todo import Todo

_NEVER_GIVEN = ("id", "version", "search_text_id")
_GIVEN = [each.name for each in Todo.__table__.columns if each.name not in _NEVER_GIVEN]
_BEAR_ON_THE_INDEX = {
    *("title", "notes", "checklist", "tags"),
    *("user_id", "state", "deleted_at", "notice_about"),
}
_IRRELEVANT_TO_REMINDERS = {
    *("id", "title", "notes", "checklist", "list_id", "assignee_id", "passed_from_id"),
    *("position", "edited", "touched_at", "progress", "pressing_on"),
    *(TODO_FIELDS.blanks.keys() - {"remind_before", "nag_every", "escalate_after", "flexible"}),
}
_AFRESH = sa.select(Todo).order_by(Todo.id).execution_options(populate_existing=True)
_STATES = sa.select(Todo.id, Todo.state)
PIECE_TODOS = 1000
PIECE_BYTES = 2 * 2**20


def add(values: dict[str, Any]) -> Todo:
    [(id,)] = add_new([values])
    return session.get_one(Todo, id)


def add_new(rows: bulk.Rows, *returning: Any) -> Sequence[Any]:
    """Inserts rows, skipping any that violate a unique index.

    Returns the id and the `returning` columns of each inserted row.
    """
    added = bulk.insert_new(Todo, rows, Todo.id, *returning, conflicts_are_rare=True)
    ids = [row[0] for row in added]
    recording.added(Todo, ids)
    _note_written(ids)
    state_of(session).uncommitted.new_todo_ids += ids
    return added


def values_of(draft: Todo) -> dict[str, Any]:
    """Returns the columns of a to-do that was built as an object, for `add`."""
    return {name: vars(draft).get(name) for name in _GIVEN}


def pack(rows: bulk.Rows) -> bytes:
    """Returns rows for `add_imported`, compressed so that a great many can wait in memory."""
    return zlib.compress(pickle.dumps(bulk.pack(Todo, rows)), 1)


def add_imported(pieces: Iterable[bytes], real_ids: Mapping[str, Mapping[int, int]]) -> list[int]:
    """Inserts the results of `pack`, and returns the new ids in order.

    `real_ids` maps provisional ids to real ids, for each column that holds them.
    """
    found = []
    for piece in pieces:
        found += bulk.insert_renumbered(pickle.loads(zlib.decompress(piece)), real_ids)
    recording.imported(Todo, found)
    uncommitted = state_of(session).uncommitted
    uncommitted.new_todo_ids += found
    uncommitted.is_an_import = True
    # Only open to-dos need reminders worked out, and most to-dos in an imported file are closed.
    still_open = sa.select(Todo.id).where(among(Todo.id, found), Todo.is_open())
    _note_written(session.scalars(still_open).all())
    return found


def amend_imported(rows: bulk.Rows) -> None:
    """Writes what could not be known before `add_imported`. It is recorded as no edit."""
    if rows:
        _update(rows)


def differing(todo: Todo, values: Values) -> Values:
    """Returns those of the values that the to-do does not have already."""
    return {name: new for name, new in values.items() if getattr(todo, name) != new}


def change(todo: Todo, values: Values) -> None:
    changed = differing(todo, values)
    if changed:
        change_each([{"id": todo.id, **changed}])


def change_each(rows: bulk.Rows, were: str | None = None) -> None:
    """Updates to-dos in one statement. Each row has an id, and the same other columns.

    A caller that writes `state`, and knows the one that all `were` in, saves a query by giving it.
    """
    if not rows:
        return
    ids = [row["id"] for row in rows]
    columns = rows[0].keys()
    recording.watch(Todo, ids, columns)
    if not _IRRELEVANT_TO_REMINDERS.issuperset(columns):
        _note_written(ids)
    if "state" in columns:
        _note_states(ids, were)
    _update(rows)


def change_all(values: Values, *which: sa.ColumnElement[bool]) -> None:
    """Writes the same values to every to-do that meets the conditions."""
    for ids in pieces(*which):
        change_each([{"id": id, **values} for id in ids])


def change_by(values_for: Callable[[Todo], Values], ids: Collection[int]) -> None:
    """Writes the columns that `values_for` returns for each to-do. `ids` come from `pieces`."""
    for rows in _by_columns(values_for, ids):
        change_each(rows)


def pieces(*which: sa.ColumnElement[bool], growth: int = 0) -> Iterator[list[int]]:
    """Locks the matching to-dos, and yields their ids in batches small enough to edit in memory.

    `growth` is the most extra bytes that the caller's change holds for each to-do.
    """
    sized = sa.select(Todo.id, size_of(Todo.title, Todo.notes, Todo.checklist))
    session.flush()
    found = session.connection().execute(locked(sized.where(*which).order_by(Todo.id))).all()
    ids: list[int] = []
    total = 0
    for id, size in found:
        if len(ids) == PIECE_TODOS or total > PIECE_BYTES:
            yield ids
            recording.write_out(Todo)
            ids = []
            total = 0
        ids.append(id)
        total += size + growth
    if ids:
        yield ids


def _by_columns(values_for: Callable[[Todo], Values], ids: Collection[int]) -> Iterable[bulk.Rows]:
    """Returns the rows to write, in groups that change the same columns.

    The objects are freed when this returns, so the write does not have to expire each of them.
    """
    found = defaultdict(list)
    for todo in session.scalars(*for_ids(_AFRESH, Todo.id, ids)).all():
        values = values_for(todo)
        if "state" in values:
            _note_states([todo.id], todo.state)
        if values:
            found[tuple(values)].append({"id": todo.id, **values})
    return found.values()


def erase(ids: Collection[int]) -> None:
    """Hard-deletes to-dos. Unlike a soft delete, this lets their occurrences arrive again."""
    recording.watch(Todo, ids)
    bulk.delete(Todo, ids)


def point_at_texts(text_ids: Mapping[int, int]) -> None:
    """Stores each to-do's text in the search index. That is no edit, and raises no version."""
    rows = [{"id": id, "search_text_id": text_id} for id, text_id in text_ids.items()]
    bulk.update_unseen(Todo, rows)


def _update(rows: bulk.Rows) -> None:
    if not _BEAR_ON_THE_INDEX.isdisjoint(rows[0]):
        rows = [{**row, "search_text_id": None} for row in rows]
    bulk.update(Todo, rows)


def _note_written(ids: Collection[int]) -> None:
    """Notes to-dos whose reminders must be worked out again before the commit."""
    state_of(session).uncommitted.todo_ids.update(ids)


def _note_states(ids: Collection[int], known: str | None) -> None:
    """Notes the states that to-dos have before these are first written, for their events."""
    earlier = state_of(session).uncommitted.earlier_states
    unread = []
    for id in ids:
        if id in earlier:
            continue
        if state := known or _loaded_state(id):
            earlier[id] = state
        else:
            unread.append(id)
    if unread:
        earlier.update(session.execute(*for_ids(_STATES, Todo.id, unread)).all())


def _loaded_state(id: int) -> str | None:
    todo = session.identity_map.get(identity_key(Todo, id))
    # `vars`, because reading an attribute of an expired row would take a query.
    return vars(todo).get("state") if todo else None


@sa.event.listens_for(Todo, "before_insert")
@sa.event.listens_for(Todo, "before_update")
@sa.event.listens_for(Todo, "before_delete")
def _refuse(*_: object) -> None:
    raise TypeError("To-dos are written through recurring.todos.store.")
