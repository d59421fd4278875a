"""Writing many rows with one statement.

The rows travel as a single JSON parameter that the database unpacks. That is several times
faster than binding each value, and has no limit on the number of parameters.
"""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from recurring.db import Base, on_sqlite, session

Rows = Sequence[Mapping[str, Any]]
Packed = dict[str, sa.ColumnElement[Any]]


def insert_new(model: type[Base], rows: Rows, *returning: Any) -> Sequence[Any]:
    """Inserts the rows that break no unique index, and gives `returning` for each of those."""
    return insert_packed(model, pack(model, rows), *returning) if rows else []


def insert_packed(model: type[Base], columns: Packed, *returning: Any) -> Sequence[Any]:
    insert = sqlite.insert if on_sqlite() else postgresql.insert
    # Without a WHERE, SQLite reads ON CONFLICT as the start of a join.
    source = sa.select(*columns.values()).where(sa.true())
    statement = insert(model).from_select(list(columns), source).on_conflict_do_nothing()
    return session.connection().execute(statement.returning(*returning)).all()


def update(model: type[Base], rows: Rows) -> None:
    """Updates the rows that have the given ids."""
    if rows:
        columns = pack(model, rows)
        matching = model.__table__.c.id == columns.pop("id")
        session.flush()
        session.connection().execute(sa.update(model).where(matching).values(columns))
        for stale in _loaded(model, (row["id"] for row in rows)):
            session.expire(stale)


def delete(model: type[Base], ids: Collection[int]) -> None:
    if ids:
        session.flush()
        session.connection().execute(sa.delete(model).where(among(model.__table__.c.id, ids)))
        for gone in _loaded(model, ids):
            session.expunge(gone)


def among(column: sa.SQLColumnExpression[Any], ids: Iterable[int]) -> sa.ColumnElement[bool]:
    """As `column.in_(ids)`, for a great many."""
    listed = sa.literal(json.dumps(list(ids)), sa.Text)
    if on_sqlite():
        return column.in_(sa.select(sa.func.json_each(listed).table_valued("value").c.value))
    as_array = sa.cast(sa.func.translate(listed, "[]", "{}"), postgresql.ARRAY(sa.BigInteger))
    return column == sa.any_(as_array)


def _loaded(model: type[Base], ids: Iterable[int]) -> list[Base]:
    """The session's objects for these rows, which a bulk write goes behind the back of."""
    held = {
        sa.inspect(each).identity: each
        for each in session.identity_map.values()
        if type(each) is model
    }
    return [held[id,] for id in ids if (id,) in held] if held else []


def renumbered(column: sa.ColumnElement[Any], ids: Mapping[int, int]) -> sa.ColumnElement[Any]:
    """Puts real ids for the provisional -1, -2 and so on, in rows that are already packed."""
    if not ids:
        return column
    number = sa.cast(column, sa.BigInteger)
    # New ids are nearly always consecutive, and then one branch does for all.
    sums = {provisional + real: provisional for provisional, real in ids.items()}
    runs = [(number >= lowest, total - number) for total, lowest in sums.items()]
    return sa.case((number > 0, number), *runs)


def pack(model: type[Base], rows: Rows) -> Packed:
    """Each column as SQL. This is most of an insert's work, and needs no lock."""
    types = {name: model.__table__.c[name].type for name in rows[0]}
    columns = {name: [row[name] for row in rows] for name in types}
    # What all rows share, such as the time, is sent once. The first column always travels.
    shared = [
        name for name, values in list(columns.items())[1:] if values.count(values[0]) == len(rows)
    ]
    found: dict[str, sa.ColumnElement[Any]] = {
        name: sa.literal(columns.pop(name)[0], types[name]) for name in shared
    }
    keys = [f"c{number}" for number in range(len(columns))]
    records = [
        dict(zip(keys, values, strict=True)) for values in zip(*columns.values(), strict=True)
    ]
    text = json.dumps(records, default=_as_stored, ensure_ascii=False, separators=(",", ":"))
    packed = sa.literal(text, sa.Text)
    if on_sqlite():
        record = sa.func.json_each(packed).table_valued("value").c.value
        unpacked = [sa.func.json_extract(record, f"$.{key}") for key in keys]
        return found | dict(zip(columns, unpacked, strict=True))
    typed = [sa.column(key, types[name]) for key, name in zip(keys, columns, strict=True)]
    table = sa.func.json_to_recordset(sa.cast(packed, sa.JSON)).table_valued(*typed)
    return found | dict(zip(columns, table.render_derived(with_types=True).c, strict=True))


@lru_cache(maxsize=4096)
def _as_stored(value: date | time) -> str:
    """SQLAlchemy's own spelling for SQLite, which compares these as text."""
    if isinstance(value, datetime):
        plain = value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
        return plain.isoformat(" ", "microseconds")
    return value.isoformat("microseconds") if isinstance(value, time) else value.isoformat()
