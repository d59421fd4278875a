"""Writing many rows with one statement.

The rows travel as JSON that the database unpacks. That is several times faster than binding
each value, and has no limit on the number of parameters.
"""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm.attributes import flag_modified

from recurring.storage import written_owners
from recurring.storage.db import on_sqlite, session
from recurring.storage.many_ids import among
from recurring.storage.model import Base, Instant
from recurring.storage.phrases import PHRASE_TYPES

Rows = Sequence[Mapping[str, Any]]
_TIMES = (Instant, sa.DateTime, sa.Date, sa.Time)
# For this many rows, a savepoint costs less than ON CONFLICT does.
_MANY = 500
_as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
Columns = dict[str, sa.ColumnElement[Any]]


class Shape(NamedTuple):
    """The cache key for a bulk statement: everything that its SQL depends on.

    Statements are cached because building one costs as much as writing 100 rows.
    """

    model: type[Base]
    on_sqlite: bool
    places: tuple[tuple[str, int | None], ...]
    """Each column's name and its index in the JSON. The index is None if all rows share a value."""


class Packed(NamedTuple):
    """Rows as the parameters of one statement."""

    shape: Shape
    values: dict[str, Any]


def insert_new(
    model: type[Base], rows: Rows, *returning: Any, conflicts_are_rare: bool = False
) -> Sequence[Any]:
    """Inserts the rows that break no unique index, and returns `returning` for each of those.

    With `conflicts_are_rare`, many rows are first tried without looking for any. A conflict then
    costs a second try, and an error in PostgreSQL's log.
    """
    if not rows:
        return []
    shape, values = pack(model, rows)
    written_owners.note_values(model, rows)
    connection = session.connection()
    if conflicts_are_rare and len(rows) >= _MANY and not shape.on_sqlite:
        with suppress(IntegrityError), connection.begin_nested():
            plain = _cached_insert(shape, returning, skips_conflicts=False)
            return connection.execute(plain, values).all()
    return connection.execute(_cached_insert(shape, returning), values).all()


def insert_renumbered(packed: Packed, real_ids: Mapping[str, Mapping[int, int]]) -> list[int]:
    """Inserts rows that refer to others by provisional ids, and returns the new ids in order.

    For each column that holds such ids, `real_ids` maps -1, -2 and so on to the real ones.
    """
    shape = packed.shape
    columns = _unpacked(shape)
    real = {name: _renumbered(columns[name], ids) for name, ids in real_ids.items()}
    returning = [shape.model.__table__.c.id, *written_owners.columns_of(shape.model)]
    statement = _insert(shape, columns | real, returning)
    inserted = session.connection().execute(statement, packed.values).all()
    written_owners.note(chain.from_iterable(row[1:] for row in inserted))
    return sorted(row[0] for row in inserted)


def update(model: type[Base], rows: Rows) -> None:
    """Writes each row's values to the stored row that has its `id`. All must have the same keys."""
    if not rows:
        return
    ids = [row["id"] for row in rows]
    shape, values = pack(model, rows)
    session.flush()
    if model.list_column in rows[0]:
        written_owners.note((), model, {row[model.list_column] for row in rows})
    changes_owner = any(name in rows[0] for name in model.owner_columns)
    if changes_owner:
        written_owners.note_stored(model, among(model.__table__.c.id, ids))
    _write(_cached_update(shape), values)
    for stale in _loaded(model, ids):
        session.expire(stale)


def update_unseen(model: type[Base], rows: Rows) -> None:
    """Like `update`, for columns that nobody is shown. It raises no version and no revision."""
    shape, values = pack(model, rows)
    statement = _update(shape).values(version=model.__table__.c.version)
    session.connection().execute(statement, values)


def delete(model: type[Base], ids: Collection[int]) -> None:
    """Deletes the rows that have these ids."""
    if not ids:
        return
    session.flush()
    statement = sa.delete(model).where(among(model.__table__.c.id, ids))
    _write(_returning_owners(model, statement), {})
    for gone in _loaded(model, ids):
        session.expunge(gone)


def _returning_owners(model: type[Base], statement: sa.Update | sa.Delete) -> sa.Executable:
    columns = written_owners.columns_of(model)
    if columns:
        return statement.returning(*columns)
    return statement


def _write(statement: sa.Executable, values: Mapping[str, Any]) -> None:
    """Runs a statement from `_returning_owners`, and notes the owners of the rows that it wrote."""
    result = session.connection().execute(statement, values)
    if result.returns_rows:
        written_owners.note(chain.from_iterable(result.all()))


def as_table(model: type[Base], rows: Rows) -> sa.Subquery:
    """Returns the rows as a table that a query can read. A statement can have only one."""
    shape, values = pack(model, rows)
    columns = _unpacked(shape, values)
    return sa.select(*(column.label(name) for name, column in columns.items())).subquery()


def _loaded(model: type[Base], ids: Iterable[int]) -> list[Base]:
    """Returns the session's objects for these rows, which a bulk write leaves out of date."""
    by_identity = {
        sa.inspect(each).identity: each
        for each in session.identity_map.values()
        if type(each) is model
    }
    if not by_identity:
        return []
    return [by_identity[(id,)] for id in ids if (id,) in by_identity]


def pack(model: type[Base], rows: Rows) -> Packed:
    """Returns the rows as JSON parameters. This is most of an insert's work, and needs no lock."""
    json_columns: list[list[Any]] = []
    places: dict[str, int | None] = {}
    values = {}
    for name in rows[0]:
        column = list(map(itemgetter(name), rows))
        column_type = model.__table__.c[name].type
        if isinstance(column_type, PHRASE_TYPES):
            column = list(map(column_type.as_stored, column))
        # A value that all rows share is sent once. The first column always goes in the JSON,
        # because that is what gives the number of rows.
        if json_columns and column[-1] == column[0] and column.count(column[0]) == len(rows):
            places[name] = None
            values[f"all_{name}"] = column[0]
            continue
        if isinstance(column_type, _TIMES):
            column = list(map(_as_stored, column))
            # Two columns often hold the same times, and then share one place.
            if column in json_columns:
                places[name] = json_columns.index(column)
                continue
        places[name] = len(json_columns)
        json_columns.append(column)

    # SQLite unpacks one array of rows, and PostgreSQL an array for each column.
    if on_sqlite():
        values["records"] = _as_json(list(zip(*json_columns, strict=True)))
    else:
        for place, column in enumerate(json_columns):
            values[f"column_{place}"] = _as_json(column)
    return Packed(Shape(model, on_sqlite(), tuple(places.items())), values)


def _unpacked(shape: Shape, values: Mapping[str, Any] | None = None) -> Columns:
    """Returns, for each column, the SQL that reads its value out of what `pack` made.

    Without `values`, they are given when the statement is run.
    """

    def parameter(name: str, type_: Any) -> sa.BindParameter[Any]:
        if values is None:
            return sa.bindparam(name, type_=type_)
        return sa.bindparam(name, values[name], type_=type_)

    json_values = _json_values(shape, parameter)
    columns: Columns = {}
    for name, place in shape.places:
        column_type = shape.model.__table__.c[name].type
        if place is None:
            columns[name] = parameter(f"all_{name}", column_type)
        elif shape.on_sqlite:
            columns[name] = sa.type_coerce(json_values[place], column_type)
        else:
            columns[name] = sa.cast(json_values[place], column_type)
    return columns


def _json_values(shape: Shape, parameter: Callable[[str, Any], sa.BindParameter[Any]]) -> list[Any]:
    """Returns the SQL for the untyped value at each place in the JSON."""
    count = len({place for _, place in shape.places} - {None})
    if shape.on_sqlite:
        record = sa.func.json_each(parameter("records", sa.Text)).table_valued("value").c.value
        return [sa.func.json_extract(record, f"$[{place}]") for place in range(count)]
    # PostgreSQL zips the set-returning functions of one SELECT into rows.
    elements = []
    for place in range(count):
        array = sa.cast(parameter(f"column_{place}", sa.Text), sa.JSON)
        elements.append(sa.func.json_array_elements_text(array).label(None))
    return list(sa.select(*elements).subquery().c)


def _insert(
    shape: Shape, columns: Columns, returning: Iterable[Any], skips_conflicts: bool = True
) -> sa.Executable:
    insert_into = sqlite.insert if shape.on_sqlite else postgresql.insert
    # Without a WHERE, SQLite reads ON CONFLICT as the start of a join.
    source = sa.select(*columns.values()).where(sa.true())
    insert = insert_into(shape.model).from_select(list(columns), source)
    if skips_conflicts:
        insert = insert.on_conflict_do_nothing()
    return insert.returning(*returning)


@lru_cache(maxsize=512)
def _cached_insert(
    shape: Shape, returning: tuple[Any, ...], skips_conflicts: bool = True
) -> sa.Executable:
    return _insert(shape, _unpacked(shape), returning, skips_conflicts)


def _update(shape: Shape) -> sa.Update:
    columns = _unpacked(shape)
    matching = shape.model.__table__.c.id == columns.pop("id")
    return sa.update(shape.model).where(matching).values(columns)


@lru_cache(maxsize=512)
def _cached_update(shape: Shape) -> sa.Executable:
    return _returning_owners(shape.model, _update(shape))


def _renumbered(column: sa.ColumnElement[Any], ids: Mapping[int, int]) -> sa.ColumnElement[Any]:
    """Returns SQL for the column, with each provisional id replaced by the real one in `ids`."""
    if not ids:
        return column
    number = sa.cast(column, sa.BigInteger)
    # Provisional ids count down as real ones count up, so within a run of consecutive real ids
    # each pair has the same sum. Nearly always there is one run, and so one branch for all.
    lowest_by_sum = {provisional + real: provisional for provisional, real in ids.items()}
    runs = [(number >= lowest, total - number) for total, lowest in lowest_by_sum.items()]
    return sa.case((number >= 0, number), *runs)


@lru_cache(maxsize=4096)
def _as_stored(value: date | time | None) -> str | None:
    """Returns a date or time as SQLAlchemy spells it for SQLite, which compares these as text."""
    if value is None:
        return None
    if isinstance(value, datetime):
        if value.tzinfo:
            value = value.astimezone(UTC).replace(tzinfo=None)
        return value.isoformat(" ", "microseconds")
    if isinstance(value, time):
        return value.isoformat("microseconds")
    return value.isoformat()


def flush_alike(things: Iterable[Base]) -> None:
    """Flushes the changes to objects of one model with a single UPDATE.

    The session starts a new statement wherever a row's changed columns differ from the last
    row's, so every changed object is marked as having changed the same columns.
    """
    changed_things = []
    changed_columns: set[str] = set()
    for thing in things:
        before = sa.inspect(thing).committed_state
        names = {name for name, old in before.items() if old != getattr(thing, name)}
        if names:
            changed_things.append(thing)
            changed_columns |= names
    for name in changed_columns:
        for thing in changed_things:
            flag_modified(thing, name)
    session.flush()
