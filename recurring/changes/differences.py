"""A row as the record holds it, and the edits that tell two readings of it apart."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date, datetime, time
from typing import Any

import sqlalchemy as sa

from recurring.storage import bulk
from recurring.storage.db import Base, Instant, session

Values = dict[str, Any]


def as_recorded(value: Any) -> Any:
    return value.isoformat() if isinstance(value, date | time) else value


def from_recorded(model: type[Base], name: str, value: Any) -> Any:
    column_type = model.__table__.c[name].type
    for stored, kind in ((Instant | sa.DateTime, datetime), (sa.Date, date), (sa.Time, time)):
        if value is not None and isinstance(column_type, stored):
            return kind.fromisoformat(value)
    return value


def columns_for(model: type[Base], written: Collection[str] | None = None) -> set[str]:
    """Those that are needed to record a write of these columns, or of all."""
    names = recorded = set(model.recorded or ())
    if written is not None:
        names = recorded & {*written, "title", "name"}
        names |= model.recorded_together if names & model.recorded_together else set()
    return names | {"user_id"}


def read_rows(model: type[Base], ids: Collection[int], wanted: set[str]) -> dict[int, Values]:
    if not ids:
        return {}
    table, names = model.__table__.c, [name for name in model.recorded or () if name in wanted]
    query = sa.select(table.id, model.owner_id(), *(table[name] for name in names))
    rows = session.connection().execute(query.where(bulk.among(table.id, ids))).all()
    names = ["user_id", *names]
    return {id: dict(zip(names, map(as_recorded, values), strict=True)) for id, *values in rows}


def edits_since(
    model: type[Base], rows: Mapping[int, Values | None], actor_id: int
) -> Iterator[Values]:
    """`rows` has the columns that were to be written, as they were, or None for a new row."""
    everything = columns_for(model)
    wanted = set[str]().union(*(before or everything for before in rows.values()))
    wanted |= model.remarked_on if wanted & model.remarked_on else set()
    current = read_rows(model, rows, wanted)
    for id, before in rows.items():
        after = current.get(id)
        if before and after:
            names = [name for name in after if name in before and before[name] != after[name]]
        else:
            names = [name for name, value in (before or after or {}).items() if value]
        if model.recorded_together.intersection(names):
            names += sorted(model.recorded_together)
        if names:
            pairs = {name: [before and before[name], after and after[name]] for name in names}
            pairs.pop("user_id", None)
            pairs |= model.remarks(before, after) if after else {}
            kind = "added" if not before else "changed" if after else "erased"
            edit = {"kind": kind, "fields": model.without_secrets(pairs)}
            row = {"row_id": id, "table_name": model.__tablename__}
            yield from (row | each for each in _for_each_owner(edit, before, after, actor_id))


def _for_each_owner(
    edit: Values, before: Values | None, after: Values | None, actor_id: int
) -> Iterator[Values]:
    """Of a row that changed hands, a household learns only that it came or went."""

    def owned(side: Values) -> Values:
        title = side.get("title") or side.get("name") if side["user_id"] != actor_id else None
        return {"user_id": side["user_id"], "title": title}

    if not (before and after and before["user_id"] != after["user_id"]):
        yield edit | owned(after or before or {})
        return
    yield edit | {"user_id": actor_id, "title": None}
    for kind, side in (("moved out", before), ("moved in", after)):
        if (its := owned(side))["title"]:
            yield its | {"kind": kind, "fields": {}}
