"""Turns a grant for some lists into the SQL that `visible_to` adds for it.

Each model says which of its rows are `within` a reach. One that says nothing has none.
"""

from functools import cache, partial
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.accounts.access import Grant
from recurring.storage.db import session
from recurring.storage.expressions import unindexed
from recurring.storage.model import Base
from recurring.storage.narrowing import Narrowing
from recurring.storage.session_state import state_of


class Reach(NamedTuple):
    """A grant's limits as SQL parameters. Those that it does not have are None."""

    list_ids: sa.BindParameter[Any]
    member_id: sa.BindParameter[int] | None
    task_id: sa.BindParameter[int] | None

    def has_list(self, list_id: sa.SQLColumnExpression[int | None]) -> sa.ColumnElement[bool]:
        # The database must keep to the index that it would use with no narrowing.
        return unindexed(list_id).in_(self.list_ids)

    def has_owner(self, owner_id: sa.SQLColumnExpression[int]) -> sa.ColumnElement[bool]:
        """Returns the condition that an account or a household owns one of the lists."""
        lists = Base.metadata.tables["lists"].alias()
        owner_ids = sa.select(lists.c.user_id).where(lists.c.id.in_(self.list_ids))
        return unindexed(owner_id).in_(owner_ids)

    def has_row(self, table: str, id: sa.SQLColumnExpression[int]) -> sa.ColumnElement[bool]:
        """Returns the condition that the table's row with this id is within the reach."""
        rows = Base.metadata.tables[table].alias()
        is_within = _model_of(table).within(self, rows.c)
        return sa.exists().where(rows.c.id == id, is_within).correlate_except(rows)


def narrowing_for(grant: Grant) -> Narrowing | None:
    if grant.list_ids is None:
        return None
    return _narrowing(grant.member_id is not None, grant.task_id is not None)


@cache
def _narrowing(has_member: bool, has_task: bool) -> Narrowing:
    def condition_for(table: sa.Table) -> sa.ColumnElement[bool]:
        reach = Reach(
            _parameter("list_ids", expanding=True),
            _parameter("member_id") if has_member else None,
            _parameter("task_id") if has_task else None,
        )
        condition: sa.ColumnElement[bool] = _model_of(table.name).within(reach, table.c)
        return condition

    return Narrowing((has_member, has_task), condition_for)


def _parameter(name: str, *, expanding: bool = False) -> sa.BindParameter[Any]:
    return sa.bindparam(
        f"reach_{name}",
        callable_=partial(_value_of, name),
        type_=sa.BigInteger,
        expanding=expanding,
        unique=True,
    )


def _value_of(name: str) -> Any:
    value = getattr(state_of(session).grant, name)
    return sorted(value) if name == "list_ids" else value


def _model_of(table: str) -> Any:
    mappers = Base.registry.mappers
    return next(each.class_ for each in mappers if each.class_.__tablename__ == table)
