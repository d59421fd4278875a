"""Writing many rows with one statement.

The rows travel as a single JSON parameter that the database unpacks. That is several times
faster than binding each value, and has no limit on the number of parameters.
"""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, time
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from recurring.db import Base, on_sqlite, session

Rows = Sequence[Mapping[str, Any]]


def insert_new(model: type[Base], rows: Rows, *returning: Any) -> Sequence[Any]:
    """Inserts the rows that break no unique index, and gives `returning` for each of those."""
    if not rows:
        return []
    columns = _unpacked(model, rows)
    insert = sqlite.insert if on_sqlite() else postgresql.insert
    # Without a WHERE, SQLite reads ON CONFLICT as the start of a join.
    source = sa.select(*columns.values()).where(sa.true())
    statement = insert(model).from_select(list(columns), source).on_conflict_do_nothing()
    return session.connection().execute(statement.returning(*returning)).all()


def update(model: type[Base], rows: Rows) -> None:
    """Updates the rows that have the given ids."""
    if rows:
        columns = _unpacked(model, rows)
        matching = model.__table__.c.id == columns.pop("id")
        session.connection().execute(sa.update(model).where(matching).values(columns))


def _unpacked(model: type[Base], rows: Rows) -> dict[str, sa.ColumnElement[Any]]:
    names = list(rows[0])
    packed = sa.literal(json.dumps(rows, default=_as_stored, ensure_ascii=False), sa.Text)
    if on_sqlite():
        row = sa.func.json_each(packed).table_valued("value").c.value
        return {name: sa.func.json_extract(row, f"$.{name}") for name in names}
    typed = [sa.column(name, model.__table__.c[name].type) for name in names]
    records = sa.func.json_to_recordset(sa.cast(packed, sa.JSON)).table_valued(*typed)
    return dict(records.render_derived(with_types=True).c.items())


@lru_cache(maxsize=4096)
def _as_stored(value: date | time) -> str:
    """SQLAlchemy's own spelling for SQLite, which compares these as text."""
    if isinstance(value, datetime):
        plain = value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
        return plain.isoformat(" ", "microseconds")
    return value.isoformat("microseconds") if isinstance(value, time) else value.isoformat()
