"""A task's Record as a spreadsheet, a row for each occurrence."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo
from decimal import Decimal
from functools import partial

from recurring.i18n import _, pgettext
from recurring.i18n.messages import decimal_mark, with_decimal_mark
from recurring.records.columns import Columns, wording_of
from recurring.records.record import Record
from recurring.records.row import Row
from recurring.records.words import Moment, about_item, about_row, whole_item
from recurring.tasks.log import has_closing_time, received_late_at
from recurring.todos.checklist import Item
from recurring.transfer.formats.sheets.writing import csv_line

# Such a text is no formula, and is a reading whose item has no range.
_BELOW_ZERO = re.compile(r"-(0|[1-9][0-9]{0,14})(\.[0-9]{1,6})?")


def name_of(record: Record) -> str:
    return f"recurring-record-{record.task.id}-{record.days.first}-{record.days.last}.csv"


def write_record(record: Record) -> Iterator[str]:
    """Yields the lines of a CSV file. The items' values come first, and then who entered each."""
    columns = Columns(record, (items for _row, items in record.with_items()))
    headings = columns.headings
    yield "\ufeff" + csv_line(_header(list(headings.values())), decimal_mark())
    states = _states()
    remarks = record.remarks
    for row, items in record.with_items():
        zone = record.zone_of(row)
        moment = partial(_local_time, zone)
        by_column, others = columns.place(items)
        cells: list[str | Decimal] = [str(row.day), f"{row.local:%H:%M}" * row.is_timed]
        cells.append(states[row.state])
        cells += [_value_of(by_column.get(id)) for id in headings]
        cells.append("; ".join(item.label for item in items if item.out_of_range))
        cells.append(" ".join(_other(item, moment) for item in others))
        cells.append(" ".join([*about_row(record.user, row, moment), *remarks]))
        cells += [*_closing_of(record, row, moment), str(zone)]
        for id, heading in headings.items():
            cells += _details_of(by_column.get(id), heading, moment)
        yield csv_line(cells, decimal_mark())
        remarks = []


def _local_time(zone: tzinfo, at: datetime) -> str:
    return at.astimezone(zone).replace(tzinfo=None).isoformat(" ", "minutes")


def _header(items: list[str]) -> Iterator[str]:
    yield pgettext("record sheet", "day")
    yield pgettext("record sheet", "time")
    yield pgettext("record sheet", "state")
    yield from items
    yield pgettext("record sheet", "out of range")
    yield pgettext("record sheet", "other items")
    yield pgettext("record sheet", "remarks")
    yield pgettext("record sheet", "closed by")
    yield pgettext("record sheet", "closed at")
    yield pgettext("record sheet", "done by")
    yield pgettext("record sheet", "received at")
    yield pgettext("record sheet", "zone")
    for item in items:
        yield pgettext("record sheet", "{item}: by", item=item)
        yield pgettext("record sheet", "{item}: at", item=item)
        yield pgettext("record sheet", "{item}: remarks", item=item)


def _states() -> dict[str, str]:
    return {
        "done": pgettext("record sheet", "done"),
        "open": pgettext("record sheet", "open"),
        "missed": pgettext("record sheet", "missed"),
        "skipped": pgettext("record sheet", "skipped"),
        "deleted": pgettext("record sheet", "deleted"),
        "moved": pgettext("record sheet", "moved"),
        "unknown": pgettext("record sheet", "unknown"),
    }


def _value_of(item: Item | None) -> str | Decimal:
    if item is None:
        return ""
    if item.value is None:
        if item.done:
            return pgettext("record sheet", "yes")
        return "" if item.ask else pgettext("record sheet", "no")
    if not isinstance(item.value, str):
        return Decimal(item.value_text)
    with_a_point = item.value.replace(decimal_mark(), ".")
    # A text such as "-1.250" has a mark that is not the reader's, and may mean thousands.
    is_as_read = with_decimal_mark(with_a_point) == item.value
    if is_as_read and _BELOW_ZERO.fullmatch(with_a_point):
        return Decimal(with_a_point)
    return item.value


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
        said.append(_("It read “{text}”.", text=wording_of(item)))
    if item.tick is None:
        return ["", "", " ".join(said)]
    return [item.tick.by, moment(item.tick.at), " ".join(said)]
