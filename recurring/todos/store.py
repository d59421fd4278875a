"""The only writer of to-dos, so that every write has its version, record and reminder."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC
from typing import Any

import sqlalchemy as sa

from recurring import bulk
from recurring.changes import recording
from recurring.db import locked, session
from recurring.todos.todo import Todo

_GIVEN = [each.name for each in Todo.__table__.columns if each.name not in ("id", "version")]
_PLAIN = {"imported": [None, True]}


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


def pack(rows: bulk.Rows) -> tuple[bulk.Packed, list[dict[str, Any]]]:
    """For `add_imported`. Beside the rows is what the record will say of each."""
    said = [
        _PLAIN | ({"touched_at": [None, at.astimezone(UTC).isoformat()]} if at else {})
        for at in (row["touched_at"] for row in rows)
    ]
    return bulk.pack(Todo, rows), [_PLAIN if each == _PLAIN else each for each in said]


def add_imported(
    pieces: Sequence[tuple[bulk.Packed, list[dict[str, Any]]]],
    real_ids: Mapping[str, Mapping[int, int]],
) -> list[int]:
    """Gives their ids, in order. `real_ids` says what each column's provisional ids became."""
    found = []
    for packed, said in pieces:
        ids = bulk.insert_renumbered(packed, real_ids)
        recording.added_as(Todo, zip(ids, said, strict=True))
        found += ids
    _note_written(found)
    return found


def change(todo: Todo, values: dict[str, Any]) -> None:
    if differing := {name: new for name, new in values.items() if getattr(todo, name) != new}:
        change_each([{"id": todo.id, **differing}])


def change_each(rows: bulk.Rows) -> None:
    """Each row has an id, and the same other columns."""
    recording.watch(Todo, ids := [row["id"] for row in rows])
    _note_written(ids)
    bulk.update(Todo, rows)


def change_all(values: dict[str, Any], *which: sa.ColumnElement[bool]) -> list[int]:
    ids = list(session.scalars(locked(sa.select(Todo.id).where(*which).order_by(Todo.id))))
    change_each([{"id": id, **values} for id in ids])
    return ids


def erase(ids: Collection[int]) -> None:
    """Unlike a deleted to-do, an erased one leaves its occurrence free to arrive again."""
    recording.watch(Todo, ids)
    bulk.delete(Todo, ids)


def take_written() -> set[int]:
    """The ids of those that have been added or changed since this was last asked."""
    written: set[int] = session.info.pop("written", set())
    return written


def _note_written(ids: Collection[int]) -> None:
    session.info.setdefault("written", set()).update(ids)


@sa.event.listens_for(Todo, "before_insert")
@sa.event.listens_for(Todo, "before_update")
@sa.event.listens_for(Todo, "before_delete")
def _refuse(*_: object) -> None:
    raise TypeError("To-dos are written through recurring.todos.store.")
