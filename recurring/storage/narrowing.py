"""Lets one request add a condition to statements that were built without it, even long before.

Such a statement is compiled in two ways, each kept in a cache of its own. So a request that is not
narrowed runs the very SQL that it would if none ever were.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.orm import Session, SessionTransaction
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from recurring.storage.db import session
from recurring.storage.expressions import one_of
from recurring.storage.session_state import state_of

_compiled = defaultdict[Hashable, Any](lambda: sa.util.LRUCache(500))


class Narrowing(NamedTuple):
    """What is added to each `narrowable` condition."""

    shape: Hashable
    """All that the added SQL depends on. Its values must be parameters, read at each execution."""
    condition_for: Callable[[sa.Table], sa.ColumnElement[bool]]


def narrowable(
    column: sa.SQLColumnExpression[int], wanted: int | sa.SQLColumnExpression[int]
) -> sa.ColumnElement[bool]:
    """Returns `column = wanted`, or `IN` for a subquery, with any narrowing of its table."""
    return _Narrowable(column, wanted).as_comparison(1, 2)


def narrow(narrowing: Narrowing | None) -> None:
    """Sets the session's narrowing, from its next statement on. None ends it."""
    state = state_of(session)
    if narrowing == state.narrowing:
        return
    state.narrowing = narrowing
    # A transaction whose flush has failed runs nothing more.
    if session().in_transaction() and session.is_active:
        _choose_cache(session.connection(), narrowing)


def _choose_cache(connection: sa.Connection, narrowing: Narrowing | None) -> None:
    connection.execution_options(compiled_cache=_compiled[narrowing and narrowing.shape])


@sa.event.listens_for(session, "after_begin")
def _carry_on(begun: Session, _: SessionTransaction, connection: sa.Connection) -> None:
    if narrowing := state_of(begun).narrowing:
        _choose_cache(connection, narrowing)


class _Narrowable(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Narrowable)
def _compile(element: _Narrowable, compiler: SQLCompiler, **options: Any) -> str:
    column: Any
    column, wanted = element.clauses
    if isinstance(wanted, sa.ScalarSelect):
        wide = compiler.process(one_of(column, wanted), **options)
    else:
        wide = " = ".join(compiler.process(each, **options) for each in (column, wanted))
    narrowing = state_of(session).narrowing
    if narrowing is None:
        return wide
    added = compiler.process(narrowing.condition_for(column.table), **options)
    return f"({wide} AND ({added}))"
