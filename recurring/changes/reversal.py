"""Which of a change's edits can be reversed: those that nothing has overtaken."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import sqlalchemy as sa

from recurring import bulk
from recurring.changes.differences import as_recorded, from_recorded
from recurring.changes.record import STANDS, Change, Edit
from recurring.db import Base, session

_IS_WHOLE = Edit.kind.in_(("added", "changed", "erased"))


class Done(NamedTuple):
    """As much of an edit as Undo reads. An import has 50,000."""

    kind: str
    user_id: int
    fields: dict[str, list[Any]]


class Reversal:
    def __init__(self, change: Change) -> None:
        self._edits = defaultdict[str, dict[int, Done]](dict)
        its = sa.select(Edit.table_name, Edit.row_id, Edit.kind, Edit.user_id, Edit.fields)
        its = its.where(Edit.change_id == change.id, _IS_WHOLE)
        for table, id, kind, user_id, fields in session.connection().execute(its).all():
            self._edits[table][id] = Done(kind, user_id, fields)
        self._later = defaultdict[tuple[str, int], set[str]](set)
        later = (
            sa.select(Edit.row_id, Edit.fields).join(Change).where(Change.id > change.id, STANDS)
        )
        # The account's settings bear on every task, so later changes to them always count.
        for table, ids in ({"users": [change.user_id]} | self._edits).items():
            theirs = later.where(Edit.table_name == table, bulk.among(Edit.row_id, ids))
            for id, fields in session.execute(theirs):
                self._later[table, id] |= fields.keys()

    def edits(self, model: type[Base], *kinds: str) -> dict[int, Done]:
        found = self._edits[model.__tablename__]
        return {id: edit for id, edit in found.items() if not kinds or edit.kind in kinds}

    def added(self, thing: Any) -> bool:
        edit = self._edits[thing.__tablename__].get(thing.id)
        return edit is not None and edit.kind == "added"

    def changed_later(self, thing: Any) -> set[str]:
        """By a person, in a change that has not itself been undone."""
        return self._later[thing.__tablename__, thing.id]

    def fields(self, thing: Any) -> dict[str, list[Any]]:
        edit = self._edits[thing.__tablename__].get(thing.id)
        return edit.fields if edit else {}

    def is_overtaken(self, thing: Any, names: Iterable[str]) -> bool:
        """`names` belong together, so a later change to any of them overtakes all."""
        fields, names = self.fields(thing), set(names)
        written = names & fields.keys()
        if written and names & self.changed_later(thing):
            return True
        return any(as_recorded(getattr(thing, name)) != fields[name][1] for name in written)

    def before(self, thing: Any, names: Iterable[str]) -> dict[str, Any]:
        """What those of `names` that the change wrote were before it."""
        return self.row_before(type(thing), thing.id, names)

    def row_before(self, model: type[Base], id: int, names: Iterable[str]) -> dict[str, Any]:
        edit = self._edits[model.__tablename__].get(id)
        fields = edit.fields if edit and edit.kind == "changed" else {}
        return {
            name: from_recorded(model, name, fields[name][0]) for name in names if name in fields
        }
