"""Parses a sheet's cells that say when, and accounts for those that are not used."""

from datetime import date, datetime, time
from functools import cache

from recurring.i18n import _
from recurring.transfer.columns import Column, Role
from recurring.transfer.dates import due_in
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.sheets import values
from recurring.transfer.formats.sheets.grid import Row
from recurring.transfer.formats.sheets.translating import Translator
from recurring.transfer.importing.starts import needs_a_start
from recurring.transfer.items import Item, Source


class WhenCells:
    """What reading any row of one sheet needs. Each distinct text is parsed only once."""

    def __init__(self, columns: dict[Role, Column], translator: Translator, source: Source) -> None:
        self._columns = columns
        self._translator = translator
        self._source = source
        self.schedule = cache(source.schedule_in)
        self.needs_a_start = cache(lambda text: needs_a_start(text, source.place, source.now))

    def due_in(self, text: str) -> date | datetime:
        return due_in(text, self._source.place, self._source.now, self._translator.language)

    def note(self, item: Item, row: Row, role: Role) -> None:
        """Keeps a cell that is not used in the item's notes."""
        if not values.is_blank(row[role]) and role in self._columns:
            remarks.note_column(item, self._columns[role].noted_as, row[role], self._source)

    def say(self, message: str, role: Role, **others: str) -> None:
        """Adds a remark about the column that has this role, which fills its `{column}`."""
        self._source.remarks[_(message, column=self._columns[role].label, **others)] = 1


def at_time(day: date | datetime, at: time | None) -> date | datetime:
    if at is None or isinstance(day, datetime):
        return day
    return datetime.combine(day, at)
