"""Lays out a Record as tables that are narrow enough for a sheet of paper."""

from collections import Counter
from datetime import date, datetime, tzinfo
from itertools import groupby
from math import ceil
from typing import NamedTuple

from recurring.accounts.access import is_a_link
from recurring.accounts.ownership import calendar_of
from recurring.i18n import _
from recurring.i18n.dates import clock_time, short_date
from recurring.records.columns import Columns, wording_of
from recurring.records.record import Record
from recurring.records.row import Row
from recurring.records.words import about_item, about_row, whole_item
from recurring.tasks.log import has_closing_time
from recurring.todos.checklist import Item

# Beside the day's. The first table gives one of them to the outcome.
_COLUMNS_A_TABLE = 6


class Remark(NamedTuple):
    about: str
    said: str
    is_bad: bool = False


class Cell(NamedTuple):
    item: Item
    signed: str
    remark: Remark | None
    is_reworded: bool


class Line(NamedTuple):
    row: Row
    day: str
    time: str
    signed: str
    cells: dict[int, Cell]
    remarks: list[Remark]

    def remarks_beside(self, ids: list[int], is_first: bool) -> list[Remark]:
        """Returns what is said under it in the table of these items."""
        of_cells = [self.cells[id].remark for id in ids if id in self.cells]
        own = self.remarks if is_first and self.row.todo else []
        return [*own, *filter(None, of_cells)]


class Rewording(NamedTuple):
    """Days on which an item did not read as its heading does."""

    first: date
    last: date
    text: str


class Table:
    def __init__(self, record: Record) -> None:
        self._record = record
        zones = Counter(map(record.zone_of, record.rows))
        self.zone = max(zones, key=zones.__getitem__, default=calendar_of(record.task).place().zone)
        """The zone of most rows. Any other row names its own."""
        rows = list(record.with_items())
        self._columns = Columns(record, (items for _row, items in rows))
        self.headings = self._columns.headings
        self.lines = [self._line_of(row, items) for row, items in rows]
        times = {line.time for line in self.lines}
        self.only_time = times.pop() if len(times) == 1 else ""
        """The time of day that every row has, if they share one."""
        self.totals = Counter(row.state for row in record.rows)
        self.out_of_range = sum(item.out_of_range for _row, items in rows for item in items)

    def bands(self) -> list[list[int]]:
        """Returns the ids of each table's items. The tables are about equally wide."""
        ids = list(self.headings)
        count = len(ids) + 1
        width = ceil(count / ceil(count / _COLUMNS_A_TABLE))
        return [ids[max(start - 1, 0) : start + width - 1] for start in range(0, count, width)]

    def rewordings(self, id: int) -> list[Rewording]:
        lines = (line for line in self.lines if id in line.cells)
        found = []
        for text, group in groupby(lines, lambda line: wording_of(line.cells[id].item)):
            days = [line.row.day for line in group]
            if text != self.headings[id]:
                found.append(Rewording(days[0], days[-1], text))
        return found

    def _line_of(self, row: Row, items: list[Item]) -> Line:
        zone = self._record.zone_of(row)

        def moment(at: datetime) -> str:
            local = at.astimezone(zone)
            if local.date() == row.day:
                return clock_time(local)
            return f"{short_date(local.date(), row.day)} {clock_time(local)}"

        by_column, others = self._columns.place(items)
        cells = {}
        for id, item in by_column.items():
            said = " ".join(about_item(item, moment))
            remark = Remark(item.label, said, item.out_of_range) if said else None
            signed = f"{item.tick.by} {moment(item.tick.at)}" if item.tick else ""
            cells[id] = Cell(item, signed, remark, wording_of(item) != self.headings[id])
        remarks = []
        if zone != self.zone:
            remarks.append(Remark("", _("Times here are in {zone}.", zone=str(zone))))
        if said := " ".join(about_row(self._record.user, row, moment)):
            remarks.append(Remark("", said))
        for item in others:
            said = " ".join(whole_item(item, moment))
            remarks.append(Remark(wording_of(item), said, item.out_of_range))
        time = clock_time(row.local) if row.is_timed else ""
        day = short_date(row.day, self._record.days.last)
        return Line(row, day, time, self._closing_of(row, zone), cells, remarks)

    def _closing_of(self, row: Row, zone: tzinfo) -> str:
        """Says who closed a row's to-do, when, and for whom."""
        todo = row.todo
        if not (todo and todo.closed_at) or todo.has_lapsed:
            return ""
        closed = todo.closed_at.astimezone(zone)
        name = todo.closed_by or row.done_by
        if todo.closed_by and row.done_by and row.done_by != todo.closed_by:
            if is_a_link(todo.presser):
                # As the readings beside it are signed.
                name = f"{row.done_by} ({todo.closed_by})"
            else:
                name = _("{name} for {member}", name=todo.closed_by, member=row.done_by)
        day = closed.date() != row.day and short_date(closed.date(), row.day)
        time = has_closing_time(self._record.user, todo) and clock_time(closed)
        return " ".join(part for part in (name, day, time) if part)
