"""A task's Record as a spreadsheet, a row for each occurrence."""

import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal

from recurring.accounts.ownership import calendar_of
from recurring.records.columns import Columns, wording_of
from recurring.records.record import Record
from recurring.records.row import Row
from recurring.records.words import Moment, about_item, about_row, whole_item
from recurring.tasks.log import has_closing_time, received_late_at
from recurring.todos.checklist import Item
from recurring.transfer.formats.sheets.writing import csv_line

_BEFORE_ITEMS = ("day", "time", "state")
_AFTER_ITEMS = (
    *("out of range", "other items", "remarks"),
    *("closed by", "closed at", "done by", "received at", "zone"),
)
_OF_EACH_ITEM = ("by", "at", "remarks")
# Such a text is no formula, and is a reading whose item has no range.
_BELOW_ZERO = re.compile(r"-(0|[1-9][0-9]{0,14})(\.[0-9]{1,6})?")


def name_of(record: Record) -> str:
    return f"recurring-record-{record.task.id}-{record.days.first}-{record.days.last}.csv"


def write_record(record: Record) -> Iterator[str]:
    """Yields the lines of a CSV file. The items' values come first, and then who entered each."""
    calendar = calendar_of(record.task)

    def moment(at: datetime) -> str:
        return calendar.local(at).isoformat(" ", "minutes")

    columns = Columns(record, (items for _row, items in record.with_items()))
    headings = columns.headings
    details = [f"{text}: {each}" for text in headings.values() for each in _OF_EACH_ITEM]
    yield "\ufeff" + csv_line([*_BEFORE_ITEMS, *headings.values(), *_AFTER_ITEMS, *details])
    remarks = record.remarks
    for row, items in record.with_items():
        by_column, others = columns.place(items)
        cells: list[str | Decimal] = [str(row.day), f"{row.local:%H:%M}" * row.is_timed, row.state]
        cells += [_value_of(by_column.get(id)) for id in headings]
        cells.append("; ".join(item.label for item in items if item.out_of_range))
        cells.append(" ".join(_other(item, moment) for item in others))
        cells.append(" ".join([*about_row(record.user, row, moment), *remarks]))
        cells += [*_closing_of(record, row, moment), calendar.zone]
        for id, heading in headings.items():
            cells += _details_of(by_column.get(id), heading, moment)
        yield csv_line(cells)
        remarks = []


def _value_of(item: Item | None) -> str | Decimal:
    if item is None:
        return ""
    if item.value is None:
        return "yes" if item.done else "" if item.ask else "no"
    if isinstance(item.value, str) and not _BELOW_ZERO.fullmatch(item.value):
        return item.value
    return Decimal(item.value_text)


def _other(item: Item, moment: Moment) -> str:
    return " ".join([f"{wording_of(item)}:", *whole_item(item, moment)])


def _closing_of(record: Record, row: Row, moment: Moment) -> list[str]:
    todo = row.todo
    if not (todo and todo.closed_at):
        return ["", "", "", ""]
    closed = moment(todo.closed_at)
    if not has_closing_time(record.user, todo):
        closed, _space, _time = closed.partition(" ")
    arrived_at = received_late_at(todo)
    received = moment(arrived_at) if arrived_at else ""
    return [todo.closed_by or "", closed, row.done_by or "", received]


def _details_of(item: Item | None, heading: str, moment: Moment) -> list[str]:
    if item is None:
        return ["", "", ""]
    said = about_item(item, moment)
    if wording_of(item) != heading:
        said.append(f"It read “{wording_of(item)}”.")
    if item.tick is None:
        return ["", "", " ".join(said)]
    return [item.tick.by, moment(item.tick.at), " ".join(said)]
