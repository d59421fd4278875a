"""Collects the owners whose rows a transaction has written, for `changes/revisions.py`.

Rows are written in three ways, and each is watched: objects are flushed, statements are given to
the session, and `bulk` writes many at once. A model's `owner_columns` say whose a row is. Each
write is also put before the session's judge, which `accounts/judging.py` sets.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import ORMExecuteState, Session

from recurring.storage.db import session
from recurring.storage.model import Base
from recurring.storage.session_state import state_of


def note(
    owner_ids: Iterable[int | None],
    model: type[Base] | None = None,
    list_ids: Collection[int | None] = (),
) -> None:
    """Notes these owners. Call this directly only when writing to a table with no owner column.

    `list_ids` are the lists that the written rows are in, where that is known.
    """
    state = state_of(session)
    owner_ids = set(owner_ids)
    if state.judge and (owner_ids or model):
        state.judge(model, owner_ids, list_ids)
    state.uncommitted.owner_ids.update(owner_ids)


def take() -> set[int]:
    """Returns the owners that have been noted, and forgets them."""
    noted = state_of(session).uncommitted.owner_ids
    owner_ids = {id for id in noted if id is not None}
    noted.clear()
    return owner_ids


def columns_of(model: type[Base]) -> list[sa.ColumnElement[Any]]:
    """Returns the columns that name the owners of a model's row."""
    columns = model.__table__.c
    return [columns[name] for name in model.owner_columns if name in columns]


def note_values(model: type[Base], rows: Sequence[Mapping[str, Any]]) -> None:
    """Notes the owners that these rows name."""
    owner_ids = {row.get(name) for row in rows for name in model.owner_columns}
    list_ids = {row[model.list_column] for row in rows if model.list_column in row}
    note(owner_ids, model, list_ids)


def note_stored(model: type[Base], which: sa.ColumnElement[bool] | None) -> None:
    """Notes the present owners of the rows that are about to be written, and their lists."""
    columns = columns_of(model)
    # A row that cannot be shared, such as a link, can still be of a list that is.
    its_list = None if model.shareable else model.__table__.c.get(model.list_column)
    lists = [] if its_list is None else [its_list]
    query = sa.select(*columns, *lists).distinct()
    rows = session.execute(query if which is None else query.where(which)).all()
    owner_ids = [id for row in rows for id in row[: len(columns)]]
    note(owner_ids, model, {row[-1] for row in rows} if lists else ())


@sa.event.listens_for(session, "after_flush")
def _note_objects(flushing: Session, _: object) -> None:
    changed = [each for each in flushing.dirty if _has_shown_change(each)]
    for thing in chain(flushing.new, changed):
        _note_object(thing)


@sa.event.listens_for(session, "before_flush")
def _note_deleted_objects(flushing: Session, *_: object) -> None:
    # This runs before the flush, while an expired object's owner can still be read from its row.
    for thing in flushing.deleted:
        _note_object(thing)


def _has_shown_change(thing: Base) -> bool:
    """Returns whether the object has a changed column, other than its `bookkeeping` columns."""
    state = sa.inspect(thing)
    assigned = state.committed_state.keys() - thing.bookkeeping
    return any(state.attrs[name].history.has_changes() for name in assigned)


def _note_object(thing: Base) -> None:
    state = sa.inspect(thing)
    owner_ids = []
    for column in columns_of(type(thing)):
        owner_ids += [getattr(thing, column.name), *state.attrs[column.name].history.deleted]
    list_ids = [getattr(thing, thing.list_column)] if thing.list_column in state.attrs else []
    note(owner_ids, type(thing), list_ids)


@sa.event.listens_for(session, "do_orm_execute")
def _note_statement(execution: ORMExecuteState) -> None:
    statement = execution.statement
    if not isinstance(statement, sa.Insert | sa.Update | sa.Delete) or not execution.bind_mapper:
        return
    model = execution.bind_mapper.class_
    if not columns_of(model) and model.list_column not in model.__table__.c:
        note((), model)
        return
    if not isinstance(statement, sa.Insert):
        note_stored(model, statement.whereclause)
    if not isinstance(statement, sa.Delete):
        given = execution.parameters or statement.compile().params
        note_values(model, [given] if isinstance(given, Mapping) else given)
