"""Picking rows by any number of ids, which travel as one parameter."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar

import sqlalchemy as sa

from recurring.storage.db import on_sqlite
from recurring.storage.expressions import ValuesInJson

Query = TypeVar("Query", bound=sa.Select[*tuple[Any, ...]])


def among(column: sa.SQLColumnExpression[Any], ids: Iterable[int]) -> sa.ColumnElement[bool]:
    """Returns the condition `column IN ids`, with one parameter however many ids there are."""
    return among_parameter(column, None, ids_parameter(ids))


@lru_cache(maxsize=256)
def _with_ids(query: Query, column: sa.SQLColumnExpression[Any], _is_sqlite: bool) -> Query:
    return query.where(among_parameter(column, "ids"))


def for_ids(
    query: Query, column: sa.SQLColumnExpression[Any], ids: Iterable[int]
) -> tuple[Query, dict[str, str]]:
    """Returns a query that is built once, narrowed to `column IN ids`, and its parameters.

    The narrowed query is kept too. Building one costs more than running it for a few rows.
    """
    return _with_ids(query, column, on_sqlite()), {"ids": ids_parameter(ids)}


def ids_parameter(ids: Iterable[int]) -> str:
    """Returns the ids as the value of `among_parameter`'s parameter."""
    listed = json.dumps(list(ids))
    if on_sqlite():
        return listed
    return "{" + listed[1:-1] + "}"


def among_parameter(
    column: sa.SQLColumnExpression[Any], name: str | None, value: str = ""
) -> sa.ColumnElement[bool]:
    """Returns `among`'s condition with a named parameter, for a statement that is built once."""
    if on_sqlite():
        return column.bool_op("IN")(ValuesInJson(sa.bindparam(name, value)))
    # PostgreSQL parses an untyped parameter once, as an array. One that is typed as text would be
    # parsed again for each row.
    array = sa.bindparam(name, value, sa.types.NullType())
    return column == sa.any_(array.op("::", precedence=100)(sa.literal_column("bigint[]")))
