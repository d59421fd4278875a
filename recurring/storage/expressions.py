"""SQL expressions that are written differently for SQLite and PostgreSQL."""

import operator
from collections.abc import Iterable
from datetime import date
from functools import lru_cache, reduce
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from recurring.i18n.alphabet import ACCENTS, SPELLED_OUT


class _ByteLength(FunctionElement[int]):
    """The length of a text in bytes, which neither database has to decode the text for."""

    type = sa.Integer()
    inherit_cache = True


@compiles(_ByteLength)
def _compile_byte_length(element: _ByteLength, compiler: SQLCompiler, **options: Any) -> str:
    text = compiler.process(element.clauses, **options)
    if compiler.dialect.name == "sqlite":
        return f"length(CAST({text} AS BLOB))"
    return f"octet_length({text})"


@lru_cache(maxsize=16)
def size_of(*columns: sa.SQLColumnExpression[str]) -> sa.ColumnElement[int]:
    """Returns an expression for the total length of these text columns, in bytes."""
    return reduce(operator.add, map(_ByteLength, columns))


def if_short(
    *columns: sa.SQLColumnExpression[str], or_if: Iterable[sa.ColumnElement[bool]] = ()
) -> list[sa.Case[str]]:
    """Returns an expression for each column that is NULL if together they exceed 2,000 bytes.

    This bounds the memory that many rows take. A row that meets any of `or_if` is read whole.
    """
    is_read = sa.or_(size_of(*columns) <= sa.literal_column("2000"), *or_if)
    return [sa.case((is_read, each)) for each in columns]


def folded_in_sql(text: sa.SQLColumnExpression[str] | str) -> sa.ColumnElement[str]:
    """Returns a text in lower case and with no accents, as `folded` does."""
    return _Folded(text)


class _Folded(FunctionElement[str]):
    type = sa.Text()
    inherit_cache = True


@compiles(_Folded)
def _compile_folded(element: _Folded, compiler: SQLCompiler, **options: Any) -> str:
    text = compiler.process(element.clauses, **options)
    if compiler.dialect.name == "sqlite":
        return f"folded({text})"
    bare = f"normalize(regexp_replace(normalize(lower({text}), NFD), '{ACCENTS}', '', 'g'), NFC)"
    for letter, spelling in SPELLED_OUT.items():
        bare = f"replace({bare}, '{letter}', {compiler.render_literal_value(spelling, sa.Text())})"
    # Plain ASCII is spared the normalising.
    return f"CASE WHEN octet_length({text}) = length({text}) THEN lower({text}) ELSE {bare} END"


def unindexed(column: sa.SQLColumnExpression[Any]) -> sa.ColumnElement[int]:
    """Returns a number column's value, in a form for which the database uses no index.

    SQLite has no statistics here, and may otherwise pick an index that leads through the history.
    """
    return column + sa.literal_column("0")


def one_of(
    column: sa.SQLColumnExpression[int | None], few: sa.ScalarSelect[int]
) -> sa.ColumnElement[bool]:
    """Returns the condition `column IN few`, for a subquery that gives only a few ids.

    PostgreSQL would plan a plain IN as a join, and may then read a whole table.
    """
    return _OneOf(column, few).as_comparison(1, 2)


class _OneOf(FunctionElement[bool]):
    inherit_cache = True


@compiles(_OneOf)
def _compile_one_of(element: _OneOf, compiler: SQLCompiler, **options: Any) -> str:
    column, few = (compiler.process(each, **options) for each in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN {few}"
    return f"{column} = ANY (ARRAY {few})"


class ValuesInJson(FunctionElement[int]):
    """SQLite's subquery for the values of a JSON array. A `select` takes much longer to build."""

    type = sa.BigInteger()
    inherit_cache = True


@compiles(ValuesInJson)
def _compile_values_in_json(element: ValuesInJson, compiler: SQLCompiler, **options: Any) -> str:
    return f"(SELECT value FROM json_each({compiler.process(element.clauses, **options)}))"


def days_between(
    first: sa.SQLColumnExpression[date | None], last: sa.SQLColumnExpression[Any]
) -> sa.ColumnElement[float]:
    """Returns an expression for the number of days from one date to another."""
    return _DaysBetween(first, last)


class _DaysBetween(FunctionElement[float]):
    type = sa.Float()
    inherit_cache = True


@compiles(_DaysBetween)
def _compile_days_between(element: _DaysBetween, compiler: SQLCompiler, **options: Any) -> str:
    first, last = element.clauses
    # Positional parameters must be processed in the order in which they are written.
    later = compiler.process(last, **options)
    earlier = compiler.process(first, **options)
    if compiler.dialect.name == "sqlite":
        return f"(julianday({later}) - julianday({earlier}))"
    return f"CAST(CAST({later} AS date) - {earlier} AS float)"
