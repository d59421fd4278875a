"""Reads rows before and after a change, and turns the differences into values for `Edit` rows."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date, datetime, time
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from recurring.storage.db import session
from recurring.storage.many_ids import for_ids
from recurring.storage.model import Base, Instant

Values = dict[str, Any]


def as_recorded(value: Any) -> Any:
    """Returns a column's value in the JSON-compatible form in which an edit stores it."""
    if isinstance(value, date | time):
        return value.isoformat()
    return value


def from_recorded(model: type[Base], name: str, value: Any) -> Any:
    """The inverse of `as_recorded`: converts a stored value back to the type of column `name`."""
    column_type = model.__table__.c[name].type
    if value is None:
        return None
    if isinstance(column_type, Instant | sa.DateTime):
        return datetime.fromisoformat(value)
    if isinstance(column_type, sa.Date):
        return date.fromisoformat(value)
    if isinstance(column_type, sa.Time):
        return time.fromisoformat(value)
    return value


def columns_for(model: type[Base], written: Collection[str] | None = None) -> set[str]:
    """Returns the columns to read to record a write to `written`. None means any column."""
    names = set(model.recorded or ())
    if written is not None:
        # Also read the title or name, which is stored in the edits that belong to a household.
        names &= {*written, "title", "name"}
        if names & model.recorded_together:
            names |= model.recorded_together
    return names | {"user_id"}


def read_rows(model: type[Base], ids: Collection[int], wanted: set[str]) -> dict[int, Values]:
    """Returns, by id, each row's owner and `wanted` columns, as the record stores them."""
    if not ids:
        return {}
    names = tuple(name for name in model.recorded or () if name in wanted)
    query, values = for_ids(_reading(model, names), model.__table__.c.id, ids)
    rows = session.connection().execute(query, values).all()
    keys = ["user_id", *names]
    return {id: dict(zip(keys, map(as_recorded, row), strict=True)) for id, *row in rows}


# Every change runs this query twice. Building it costs more than running it.
@lru_cache(maxsize=256)
def _reading(model: type[Base], names: tuple[str, ...]) -> sa.Select[*tuple[Any, ...]]:
    columns = model.__table__.c
    return sa.select(columns.id, model.owner_id(), *(columns[name] for name in names))


def edits_since(
    model: type[Base], rows: Mapping[int, Values | None], actor_id: int
) -> Iterator[Values]:
    """Reads the rows again, and yields an edit for each row that has changed.

    `rows` maps each id to the earlier values of the columns being written, or to None for a new
    row.
    """
    everything = columns_for(model)
    wanted: set[str] = set()
    for before in rows.values():
        wanted.update(before or everything)
    if wanted & model.remarked_on:
        wanted |= model.remarked_on
    current = read_rows(model, rows, wanted)
    for id, before in rows.items():
        after = current.get(id)
        edit = _edit_between(model, before, after)
        if edit is None:
            continue
        row = {"row_id": id, "table_name": model.__tablename__}
        for owned_edit in _for_each_owner(edit, before, after, actor_id):
            yield row | owned_edit


def _edit_between(model: type[Base], before: Values | None, after: Values | None) -> Values | None:
    """Returns the kind and the fields of the edit from one reading to another, if they differ."""
    if before and after:
        kind = "changed"
        names = [name for name in after if name in before and before[name] != after[name]]
    elif before:
        kind = "erased"
        names = [name for name, value in before.items() if value]
    elif after:
        kind = "added"
        names = [name for name, value in after.items() if value]
    else:
        # The row was added and erased within one change.
        return None
    if not names:
        return None
    if model.recorded_together.intersection(names):
        names += sorted(model.recorded_together)

    pairs = {}
    for name in names:
        old = before[name] if before else None
        new = after[name] if after else None
        pairs[name] = [old, new]
    pairs.pop("user_id", None)
    if after:
        pairs |= model.remarks(before, after)
    return {"kind": kind, "fields": model.without_secrets(pairs)}


def _for_each_owner(
    edit: Values, before: Values | None, after: Values | None, actor_id: int
) -> Iterator[Values]:
    """Yields the edit with its owner filled in, or several edits if the row changed owner."""
    has_moved = before and after and before["user_id"] != after["user_id"]
    if not has_moved:
        yield edit | _owner_and_title(after or before or {}, actor_id)
        return
    assert before and after
    # The full edit belongs to the actor. A household gets only a "moved out" or "moved in" edit
    # with no fields.
    yield edit | {"user_id": actor_id, "title": None}
    for kind, row in (("moved out", before), ("moved in", after)):
        if row["user_id"] != actor_id:
            yield _owner_and_title(row, actor_id) | {"kind": kind, "fields": {}}


def _owner_and_title(row: Values, actor_id: int) -> Values:
    """Returns an edit's `user_id` and `title`. The title is None if the actor owns the row."""
    title = None
    if row["user_id"] != actor_id:
        title = row.get("title") or row.get("name")
    return {"user_id": row["user_id"], "title": title}
