"""Loads a change's edits for Undo, and works out which can still be reversed.

A column is "overtaken" if it has been written again since the change, by a later change or by the
tick. Undo leaves such columns alone.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring.changes.differences import as_recorded, from_recorded
from recurring.changes.record import STANDS, Change, Edit, changed_one_of
from recurring.storage.db import session
from recurring.storage.expressions import size_of
from recurring.storage.many_ids import among
from recurring.storage.model import Base

_IS_WHOLE = Edit.kind.in_(("added", "changed", "erased"))


class LoadedEdit(NamedTuple):
    """The parts of an `Edit` that Undo needs. Kept small, since an import can have 50,000."""

    kind: str
    user_id: int
    fields: dict[str, list[Any]]


class Edits:
    """Some of a change's edits, and what later changes wrote in their rows."""

    def __init__(self, change: Change) -> None:
        self._change = change
        self._edits = defaultdict[str, dict[int, LoadedEdit]](dict)
        self._later = defaultdict[tuple[str, int], set[str]](set)
        self._its = (Edit.change_id == change.id, _IS_WHOLE)

    def _read(self, *which: sa.ColumnElement[bool]) -> None:
        """Reads those of the change's edits that meet the conditions."""
        query = sa.select(Edit.table_name, Edit.row_id, Edit.kind, Edit.user_id, Edit.fields)
        for table, id, kind, user_id, fields in _rows(query.where(*self._its, *which)):
            # A row can have two edits in one change, if `recording.write_out` was used.
            earlier = self._edits[table].get(id)
            if earlier:
                fields = _merged(earlier.fields, fields)
            self._edits[table][id] = LoadedEdit(kind, user_id, fields)

    def _read_later(self, rows: Mapping[str, Collection[int]]) -> None:
        """Reads which columns later changes wrote in these rows, which are given by table."""
        later = sa.select(Edit.row_id, Edit.fields).join(Change)
        later = later.where(Change.id > self._change.id, STANDS)
        for table, ids in rows.items():
            if not ids:
                continue
            theirs = later.where(Edit.table_name == table, among(Edit.row_id, ids))
            for id, fields in session.execute(theirs):
                self._later[table, id] |= fields.keys()

    def edits(self, model: type[Base], *kinds: str) -> dict[int, LoadedEdit]:
        """Returns a model's edits by row id, limited to `kinds` if any are given."""
        found = self._edits[model.__tablename__]
        return {id: edit for id, edit in found.items() if not kinds or edit.kind in kinds}

    def added(self, thing: Any) -> bool:
        """Says whether the change added the row."""
        edit = self._edits[thing.__tablename__].get(thing.id)
        return edit is not None and edit.kind == "added"

    def changed_later(self, thing: Any) -> set[str]:
        """Returns the row's columns that later changes wrote, ignoring changes that were undone."""
        return self._later[thing.__tablename__, thing.id]

    def fields(self, thing: Any) -> dict[str, list[Any]]:
        """Returns the values, before and after, of the row's columns that the change wrote."""
        edit = self._edits[thing.__tablename__].get(thing.id)
        return edit.fields if edit else {}

    def is_overtaken(self, thing: Any, names: Iterable[str]) -> bool:
        """Says whether what the change wrote in these columns has been overwritten since.

        The columns are treated as a group: a later change to any of them overtakes them all.
        """
        fields = self.fields(thing)
        group = set(names)
        written = group & fields.keys()
        if written and group & self.changed_later(thing):
            return True
        # The tick's writes are not recorded, so the present values are compared too.
        for name in written:
            _, after = fields[name]
            if as_recorded(getattr(thing, name)) != after:
                return True
        return False

    def before(self, thing: Any, names: Iterable[str]) -> dict[str, Any]:
        """Returns the values from before the change, for the columns in `names` that it wrote."""
        return self.row_before(type(thing), thing.id, names)

    def row_before(self, model: type[Base], id: int, names: Iterable[str]) -> dict[str, Any]:
        """Returns the same as `before`, for a row that has not been loaded."""
        edit = self._edits[model.__tablename__].get(id)
        if edit is None or edit.kind != "changed":
            return {}
        values = {}
        for name in names:
            if name in edit.fields:
                before, _ = edit.fields[name]
                values[name] = from_recorded(model, name, before)
        return values


class Reversal(Edits):
    """All of a change's edits.

    One model, `many` (in practice `Todo`), can have more "changed" edits than fit in memory. Those
    edits are loaded with empty `fields`. Use `of_rows` to read them in full, a few rows at a time.
    """

    def __init__(self, change: Change, many: type[Base]) -> None:
        super().__init__(change)
        self._is_many = Edit.table_name == many.__tablename__
        self._read(~(self._is_many & (Edit.kind == "changed")))
        # The account's settings affect every task, so always load later changes to them.
        rows: dict[str, Collection[int]] = {"users": [change.user_id], **self._edits}
        rows.pop(many.__tablename__, None)
        self._read_later(rows)
        self._not_loaded = (*self._its, self._is_many, Edit.kind == "changed")
        for id, user_id in _rows(sa.select(Edit.row_id, Edit.user_id).where(*self._not_loaded)):
            self._edits[many.__tablename__].setdefault(id, LoadedEdit("changed", user_id, {}))

    def of_rows(self, ids: Collection[int]) -> Edits:
        """Returns the edits of these rows of `many`, with their fields loaded."""
        some = Edits(self._change)
        some._read(self._is_many, among(Edit.row_id, ids))
        some._read_later(some._edits)
        return some

    def largest(self) -> int:
        """Returns the size in bytes of the largest edit whose fields were not loaded."""
        size = size_of(sa.cast(Edit.fields, sa.Text))
        return session.scalar(sa.select(sa.func.max(size)).where(*self._not_loaded)) or 0

    def written(self, name: str) -> list[int]:
        """Returns the ids of the rows of `many` in which the change may have written column `name`.

        It searches the JSON as text, so there can be false positives.
        """
        query = sa.select(Edit.row_id).where(*self._not_loaded, changed_one_of(name))
        return list(session.scalars(query))


def _merged(first: dict[str, list[Any]], second: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Merges two edits of a row, keeping each column's earliest old and latest new value."""
    merged = dict(second)
    for name, (before, after) in first.items():
        if name in second:
            _, after = second[name]
        merged[name] = [before, after]
    return merged


def _rows(query: sa.Select[*tuple[Any, ...]]) -> Sequence[Any]:
    return session.connection().execute(query.order_by(Edit.id)).all()
