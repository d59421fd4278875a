"""Writing many rows with one statement.

The rows travel as JSON that the database unpacks. That is several times faster than binding
each value, and has no limit on the number of parameters.
"""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from recurring.storage import written_owners
from recurring.storage.db import Base, Instant, on_sqlite, session
from recurring.storage.phrases import PHRASE_TYPES

Rows = Sequence[Mapping[str, Any]]
_TIMES = (Instant, sa.DateTime, sa.Date, sa.Time)
_as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
Columns = dict[str, sa.ColumnElement[Any]]


class Shape(NamedTuple):
    """All that a statement depends on. They are kept, since building one costs a hundred rows."""

    model: type[Base]
    on_sqlite: bool
    places: tuple[tuple[str, int | None], ...]
    """Each column's place in the JSON, or None if all rows share its value."""


class Packed(NamedTuple):
    shape: Shape
    values: dict[str, Any]


def insert_new(model: type[Base], rows: Rows, *returning: Any) -> Sequence[Any]:
    """Inserts the rows that break no unique index, and gives `returning` for each of those."""
    if not rows:
        return []
    shape, values = pack(model, rows)
    written_owners.note_values(model, rows)
    return session.connection().execute(_kept_insert(shape, returning), values).all()


def insert_renumbered(packed: Packed, real_ids: Mapping[str, Mapping[int, int]]) -> list[int]:
    """Puts real ids for each column's provisional -1, -2 and so on. Gives the new ids, in order."""
    shape, columns = packed.shape, _unpacked(packed.shape)
    real = {name: _renumbered(columns[name], ids) for name, ids in real_ids.items()}
    returning = [shape.model.__table__.c.id, *written_owners.columns_of(shape.model)]
    statement = _insert(shape, columns | real, returning)
    inserted = session.connection().execute(statement, packed.values).all()
    written_owners.note(chain.from_iterable(row[1:] for row in inserted))
    return sorted(row[0] for row in inserted)


def update(model: type[Base], rows: Rows) -> None:
    """Updates the rows that have the given ids."""
    if not rows:
        return
    ids = [row["id"] for row in rows]
    shape, values = pack(model, rows)
    session.flush()
    changes_owner = any(name in rows[0] for name in model.owner_columns)
    if changes_owner:
        written_owners.note_stored(model, among(model.__table__.c.id, ids))
    _write(_kept_update(shape), values)
    for stale in _loaded(model, ids):
        session.expire(stale)


def delete(model: type[Base], ids: Collection[int]) -> None:
    if not ids:
        return
    session.flush()
    statement = sa.delete(model).where(among(model.__table__.c.id, ids))
    _write(_returning_owners(model, statement), {})
    for gone in _loaded(model, ids):
        session.expunge(gone)


def _returning_owners(model: type[Base], statement: sa.Update | sa.Delete) -> sa.Executable:
    if columns := written_owners.columns_of(model):
        return statement.returning(*columns)
    return statement


def _write(statement: sa.Executable, values: Mapping[str, Any]) -> None:
    """Runs a statement from `_returning_owners`, and notes the owners of the rows that it wrote."""
    result = session.connection().execute(statement, values)
    if result.returns_rows:
        written_owners.note(chain.from_iterable(result.all()))


def among(column: sa.SQLColumnExpression[Any], ids: Iterable[int]) -> sa.ColumnElement[bool]:
    """As `column.in_(ids)`, for a great many."""
    listed = json.dumps(list(ids))
    if on_sqlite():
        return column.in_(sa.select(sa.func.json_each(listed).table_valued("value").c.value))
    # With no type of its own it is read once, as an array. Text would be read again for each row.
    array = sa.literal(f"{{{listed[1:-1]}}}", sa.types.NullType())
    return column == sa.any_(array.op("::", precedence=100)(sa.literal_column("bigint[]")))


def _loaded(model: type[Base], ids: Iterable[int]) -> list[Base]:
    """The session's objects for these rows, which a bulk write goes behind the back of."""
    held = {
        sa.inspect(each).identity: each
        for each in session.identity_map.values()
        if type(each) is model
    }
    return [held[id,] for id in ids if (id,) in held] if held else []


def pack(model: type[Base], rows: Rows) -> Packed:
    """This is most of an insert's work, and needs no lock."""
    travelling, places, values = list[list[Any]](), dict[str, int | None](), {}
    for name in rows[0]:
        column = list(map(itemgetter(name), rows))
        column_type = model.__table__.c[name].type
        if isinstance(column_type, PHRASE_TYPES):
            column = list(map(column_type.as_stored, column))
        # What rows share is sent once, and so is a time that columns do. The first always travels.
        if travelling and column[-1] == column[0] and column.count(column[0]) == len(rows):
            places[name], values[f"all_{name}"] = None, column[0]
            continue
        if is_time := isinstance(column_type, _TIMES):
            column = list(map(_as_stored, column))
        places[name] = (
            travelling.index(column) if is_time and column in travelling else len(travelling)
        )
        travelling += [column] if places[name] == len(travelling) else []
    if on_sqlite():
        values["records"] = _as_json(list(zip(*travelling, strict=True)))
    else:
        values |= {f"column_{place}": _as_json(each) for place, each in enumerate(travelling)}
    return Packed(Shape(model, on_sqlite(), tuple(places.items())), values)


def _unpacked(shape: Shape) -> Columns:
    types = {each.name: each.type for each in shape.model.__table__.c}
    count = len({place for _, place in shape.places} - {None})
    if shape.on_sqlite:
        record = sa.func.json_each(sa.bindparam("records")).table_valued("value").c.value
        texts: list[Any] = [sa.func.json_extract(record, f"$[{n}]") for n in range(count)]
    else:
        arrays = (
            sa.cast(sa.bindparam(f"column_{n}", type_=sa.Text), sa.JSON) for n in range(count)
        )
        zipped = (sa.func.json_array_elements_text(n).label(None) for n in arrays)
        texts = list(sa.select(*zipped).subquery().c)

    def column(name: str, place: int | None) -> sa.ColumnElement[Any]:
        if place is None:
            return sa.bindparam(f"all_{name}", type_=types[name])
        return (
            sa.type_coerce(texts[place], types[name])
            if shape.on_sqlite
            else sa.cast(texts[place], types[name])
        )

    return {name: column(name, place) for name, place in shape.places}


def _insert(shape: Shape, columns: Columns, returning: Iterable[Any]) -> sa.Executable:
    insert = (sqlite.insert if shape.on_sqlite else postgresql.insert)(shape.model)
    # Without a WHERE, SQLite reads ON CONFLICT as the start of a join.
    source = sa.select(*columns.values()).where(sa.true())
    return insert.from_select(list(columns), source).on_conflict_do_nothing().returning(*returning)


@lru_cache(maxsize=512)
def _kept_insert(shape: Shape, returning: tuple[Any, ...]) -> sa.Executable:
    return _insert(shape, _unpacked(shape), returning)


@lru_cache(maxsize=512)
def _kept_update(shape: Shape) -> sa.Executable:
    columns = _unpacked(shape)
    matching = shape.model.__table__.c.id == columns.pop("id")
    statement = sa.update(shape.model).where(matching).values(columns)
    return _returning_owners(shape.model, statement)


def _renumbered(column: sa.ColumnElement[Any], ids: Mapping[int, int]) -> sa.ColumnElement[Any]:
    if not ids:
        return column
    number = sa.cast(column, sa.BigInteger)
    # New ids are nearly always consecutive, and then one branch does for all.
    sums = {provisional + real: provisional for provisional, real in ids.items()}
    runs = [(number >= lowest, total - number) for total, lowest in sums.items()]
    return sa.case((number > 0, number), *runs)


@lru_cache(maxsize=4096)
def _as_stored(value: date | time | None) -> str | None:
    """SQLAlchemy's own spelling for SQLite, which compares these as text."""
    if value is None:
        return None
    if isinstance(value, datetime):
        plain = value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
        return plain.isoformat(" ", "microseconds")
    return value.isoformat("microseconds") if isinstance(value, time) else value.isoformat()
