"""A Record's columns: one for each item that its task has ever had."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from recurring.changes.record import changed_one_of, edits_of
from recurring.records.record import Record
from recurring.storage.db import session
from recurring.todos.checklist import Item, items_in


class Placed(NamedTuple):
    """One row's items."""

    by_column: dict[int, Item]
    others: list[Item]
    """Those that only this to-do has."""


class Columns:
    """Gives each item a column, and puts a row's items in theirs."""

    def __init__(self, record: Record, checklists: Iterable[Sequence[Item]]) -> None:
        """`checklists` are the items of each of the Record's rows."""
        self.headings = _texts_ever(record)
        """Each column's wording by its item's id. It is the last that the Record's days have."""
        self._id_by_text = {text: id for id, text in self.headings.items()}
        latest: dict[int, str] = {}
        uses = Counter[int]()
        for items in checklists:
            placed = self.place(items)
            latest |= {id: wording_of(item) for id, item in placed.by_column.items()}
            latest |= {item.id: wording_of(item) for item in placed.others}
            uses.update(item.id for item in placed.others)
        for id, text in latest.items():
            # To-dos share an id only through their task, whose edits are not always to be had.
            if id in self.headings or uses[id] > 1:
                self.headings[id] = text

    def place(self, items: Sequence[Item]) -> Placed:
        placed = Placed({item.id: item for item in items if item.id in self.headings}, [])
        for item in items:
            if item.id in self.headings:
                continue
            # A to-do that was imported from a sheet has its task's items under other ids.
            id = self._id_by_text.get(item.text)
            if id is None or id in placed.by_column:
                placed.others.append(item)
            else:
                placed.by_column[id] = item
        return placed


def wording_of(item: Item) -> str:
    """Returns an item's text as it was when its value was entered."""
    return item.asked or item.text


def _texts_ever(record: Record) -> dict[int, str]:
    """Returns the last wording of each of a task's items: the present ones, and then the rest."""
    texts = {item.id: item.text for item in items_in(record.task.checklist)}
    edits = edits_of(record.user, record.task).where(changed_one_of("checklist"))
    for edit in session.scalars(edits):
        replaced, _after = edit.fields.get("checklist", (None, None))
        for item in items_in(replaced or ""):
            texts.setdefault(item.id, item.text)
    return texts
