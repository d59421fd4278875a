"""Finding which of a sheet's first rows holds its headings."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

from recurring.transfer.columns import Role, as_typed, column_name
from recurring.transfer.formats.sheets import values
from recurring.transfer.formats.sheets.headings import PLAIN, says_when, usual_role

Rows = Sequence[Sequence[str]]

# Todoist's titles are under CONTENT.
_SURE_TITLES = {"content", *PLAIN[Role.TITLE]}
_KINDS_OF_VALUE = (values.is_frequency, values.is_weekdays, values.is_date, values.is_time)
# Only this many of a row's cells are tried as headings.
WIDEST = 60


class Week(NamedTuple):
    """A run of headings that are the initials of weekdays, as a slice of the row."""

    start: int
    end: int
    from_sunday: bool


def header_by_headings(top: Rows) -> int | None:
    """Returns the index of the first row with a heading for titles, or with two other headings."""
    for index, row in enumerate(top):
        if (_has_title(row) or _known(row) > 1) and not _is_filled_in(row):
            return _past_captions(top, _before_todoist_type(top, index))
    return None


def header_by_values(top: Rows, named: Collection[str]) -> int | None:
    """Returns the index of the header of a sheet with unusual headings, or None if it has none.

    `named` are the columns that a person has chosen, so a row that has one of them is the header.
    """
    first = first_of_table(top)
    row = top[first]
    if _known(row) or any(column_name(as_typed(cell)) in named for cell in row):
        return first
    grid = [number for number, cell in enumerate(row) if says_when(cell)]
    below = list(zip_longest(*top[first + 1 :], fillvalue=""))
    kinds_below = [values.mostly(cells, *_KINDS_OF_VALUE) for cells in below]
    # "Bins, Weekly, Monday" looks like a grid's header, but has more of the same below it.
    if len(grid) > 2 or (len(grid) == 2 and below and not any(kinds_below)):
        return first
    headings = [cell for cell, has_kind in zip(row, kinds_below, strict=False) if has_kind]
    if headings and all(map(_could_be_heading, headings)):
        return first
    return None


def first_of_table(top: Rows) -> int:
    """Returns the index of the first row that is neither blank nor a caption above wider rows."""
    widths = [0 if _is_filled_in(row) else _filled(row) for row in top]
    wide = [index for index, width in enumerate(widths) if width > 1]
    if len(wide) * 2 >= sum(map(bool, widths)) > 0:
        return wide[0]
    return next((index for index, width in enumerate(widths) if width), 0)


def _could_be_heading(cell: str) -> bool:
    if values.is_blank(cell) or any(map(str.isdigit, cell)):
        return False
    return not any(is_kind(cell) for is_kind in _KINDS_OF_VALUE)


def _before_todoist_type(top: Rows, index: int) -> int:
    """Returns the row with TYPE above `index`, if "task" in that row is one of Todoist's types."""
    for earlier in range(index):
        for above, cell in zip(top[earlier], top[index], strict=False):
            if column_name(above) == "type" and cell.strip('" \r\n') == "task":
                return earlier
    return index


def _past_captions(top: Rows, index: int) -> int:
    """Returns the header below `index`, if that row is a caption such as "Chores" or "Name:"."""
    caption = top[index]
    if _known(caption) > 1:
        return index
    is_sure = any(column_name(cell) in _SURE_TITLES for cell in caption)
    for later in range(index + 1, len(top)):
        row = top[later]
        is_wider = _filled(row) > _filled(caption)
        if is_wider and (_known(row) > 1 or (_known(row) and _filled(caption) == 1)):
            return later
        if is_wider and ((_has_title(row) and _filled(row) > 2) or sum(map(says_when, row)) > 4):
            return later
        if later == index + 1 and not is_sure and _known(row) > 1:
            return later
        if _filled(row) > 2:
            break
    return index


def _is_filled_in(row: Sequence[str]) -> bool:
    """Returns whether the row is a form's line, such as "Name:, Mia, Date:, 3 May"."""
    cells = [name for name in map(column_name, row) if name]
    return len(cells) > 1 and cells[0].endswith(":") and not cells[1].endswith(":")


def _has_title(row: Sequence[str]) -> bool:
    return any(
        column_name(cell) in _SURE_TITLES or usual_role(cell) is Role.TITLE for cell in row[:WIDEST]
    )


def _known(row: Sequence[str]) -> int:
    """Returns how many different roles the row's cells are usual headings for."""
    return len({usual_role(cell) for cell in row[:WIDEST]} - {None})


def _filled(row: Sequence[str]) -> int:
    return sum(bool(column_name(cell)) for cell in row)
