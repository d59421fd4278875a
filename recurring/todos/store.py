"""The only writer of to-dos, so that every write has its version, record and reminder."""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from recurring.changes import recording
from recurring.changes.differences import Values
from recurring.storage import bulk
from recurring.storage.db import locked, session, size_of
from recurring.storage.session_state import state_of
from recurring.todos.declared import TODO_FIELDS
from recurring.todos.todo import Todo

_GIVEN = [each.name for each in Todo.__table__.columns if each.name not in ("id", "version")]
_NO_PART_OF_A_REMINDER = {
    *("id", "title", "notes", "checklist", "list_id", "assignee_id"),
    *("position", "edited", "touched_at"),
    *(TODO_FIELDS.blanks.keys() - {"remind_before", "nag_every", "escalate_after"}),
}
PIECE_TODOS = 1000
PIECE_BYTES = 2 * 2**20


def add(values: dict[str, Any]) -> Todo:
    [(id,)] = add_new([values])
    return session.get_one(Todo, id)


def add_new(rows: bulk.Rows, *returning: Any) -> Sequence[Any]:
    """Passes over those that a unique index has already. Gives each id, then `returning`."""
    added = bulk.insert_new(Todo, rows, Todo.id, *returning)
    recording.added(Todo, ids := [row[0] for row in added])
    _note_written(ids)
    return added


def values_of(draft: Todo) -> dict[str, Any]:
    """For adding a to-do that was built as an object."""
    return {name: vars(draft).get(name) for name in _GIVEN}


def pack(rows: bulk.Rows) -> bytes:
    """Returns rows for `add_imported`, compressed so that a great many can wait in memory."""
    return zlib.compress(pickle.dumps(bulk.pack(Todo, rows)), 1)


def add_imported(pieces: Iterable[bytes], real_ids: Mapping[str, Mapping[int, int]]) -> list[int]:
    """Gives their ids, in order. `real_ids` says what each column's provisional ids became."""
    found = []
    for piece in pieces:
        found += bulk.insert_renumbered(pickle.loads(zlib.decompress(piece)), real_ids)
    recording.imported(Todo, found)
    # Most of an export is closed, and has no reminder to work out.
    still_open = sa.select(Todo.id).where(bulk.among(Todo.id, found), Todo.is_open())
    _note_written(session.scalars(still_open).all())
    return found


def differing(todo: Todo, values: Values) -> Values:
    return {name: new for name, new in values.items() if getattr(todo, name) != new}


def change(todo: Todo, values: Values) -> None:
    if values := differing(todo, values):
        change_each([{"id": todo.id, **values}])


def change_each(rows: bulk.Rows) -> None:
    """Each row has an id, and the same other columns."""
    if rows:
        recording.watch(Todo, ids := [row["id"] for row in rows], rows[0].keys())
        if not _NO_PART_OF_A_REMINDER.issuperset(rows[0]):
            _note_written(ids)
        bulk.update(Todo, rows)


def change_all(values: Values, *which: sa.ColumnElement[bool]) -> None:
    for ids in pieces(*which):
        change_each([{"id": id, **values} for id in ids])


def change_by(values_for: Callable[[Todo], Values], ids: Collection[int]) -> None:
    """`ids` are one of `pieces`, and `values_for` gives the columns that change."""
    for rows in _by_columns(values_for, ids):
        change_each(rows)


def pieces(*which: sa.ColumnElement[bool], growth: int = 0) -> Iterator[list[int]]:
    """Locks these to-dos, and gives their ids as many at a time as can be changed in memory.

    `growth` is the most bytes that the change itself holds for each.
    """
    sized = sa.select(Todo.id, size_of(Todo.title, Todo.notes, Todo.checklist))
    session.flush()
    found = session.connection().execute(locked(sized.where(*which).order_by(Todo.id))).all()
    ids, total = list[int](), 0
    for id, size in found:
        if len(ids) == PIECE_TODOS or total > PIECE_BYTES:
            yield ids
            recording.write_out(Todo)
            ids, total = [], 0
        ids.append(id)
        total += size + growth
    if ids:
        yield ids


def _by_columns(values_for: Callable[[Todo], Values], ids: Collection[int]) -> Iterable[bulk.Rows]:
    """The objects are let go before the write, which would have to expire each."""
    found = defaultdict(list)
    these = sa.select(Todo).where(bulk.among(Todo.id, ids)).order_by(Todo.id)
    for todo in session.scalars(these.execution_options(populate_existing=True)).all():
        if values := values_for(todo):
            found[tuple(values)].append({"id": todo.id, **values})
    return found.values()


def erase(ids: Collection[int]) -> None:
    """Unlike a deleted to-do, an erased one leaves its occurrence free to arrive again."""
    recording.watch(Todo, ids)
    bulk.delete(Todo, ids)


def _note_written(ids: Collection[int]) -> None:
    state_of(session).uncommitted.todo_ids.update(ids)


@sa.event.listens_for(Todo, "before_insert")
@sa.event.listens_for(Todo, "before_update")
@sa.event.listens_for(Todo, "before_delete")
def _refuse(*_: object) -> None:
    raise TypeError("To-dos are written through recurring.todos.store.")
