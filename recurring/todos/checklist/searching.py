"""The parts of a stored checklist that SQL reads."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from recurring.todos.checklist.items import DETAILS, MARKS, VALUE_KEY


def searched_text(stored: sa.SQLColumnExpression[str]) -> sa.ColumnElement[str]:
    """Returns the items' texts in SQL, without their marks, ids or ticks."""
    text: sa.ColumnElement[str] = "\n" + _Lines(stored)
    for mark in MARKS:
        text = sa.func.replace(text, f"\n{mark}", "\n", type_=sa.Text)
    return text


def has_had_a_value(stored: sa.SQLColumnExpression[str]) -> sa.ColumnElement[bool]:
    return stored.like(f"%{DETAILS}%{VALUE_KEY}%")


class _Lines(FunctionElement[str]):
    """The column's text up to the `DETAILS` separator."""

    type = sa.Text()
    inherit_cache = True


@compiles(_Lines)
def _spell_lines(element: _Lines, compiler: SQLCompiler, **options: Any) -> str:
    column = compiler.process(element.clauses, **options)
    if compiler.dialect.name == "sqlite":
        end = f"char({ord(DETAILS)})"
        return f"substr({column}, 1, instr({column} || {end}, {end}) - 1)"
    return f"split_part({column}, chr({ord(DETAILS)}), 1)"
