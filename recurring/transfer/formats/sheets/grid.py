"""Reading a chart whose headings say when: a column for each weekday, or for each frequency."""

import re
from collections import defaultdict
from collections.abc import Iterator

from recurring.i18n import N_, _
from recurring.transfer.columns import Column, Role, Translated, as_typed
from recurring.transfer.formats.sheets import values
from recurring.transfer.items import Source

Row = dict[Role, str]

_MARKS = N_("A mark in a day’s column means that it repeats on that day, and not that it was done.")
_NAMES = N_(
    "Words in a day’s column are read as names. Each person gets their own repeating to-do."
)
_OTHER = N_(
    "Text in a day’s column that is not a mark, a time or a name goes in the notes of that day’s "
    "to-do."
)
_CHORES = N_("With no column of titles, each cell under a day or a frequency is taken as a chore.")


def rows_of_grid(
    row: Row, marked: list[tuple[Column, str]], has_titles: bool, source: Source
) -> Iterator[Row]:
    """Yields a row for each thing that the cells in `marked` say, with the days that say it."""
    days = defaultdict[tuple[str, str], list[Column]](list)
    for column, cell in marked:
        period = values.period_heading(column.meaning)
        for said in _said_in(cell, has_titles):
            days[said, period].append(column)
    for (said, period), columns in days.items():
        one = dict(row)
        if period:
            one[Role.SCHEDULE] = period
        else:
            role = Role.DAY if row[Role.SCHEDULE] else Role.SCHEDULE
            one[role] = _days_of(columns)
        if not has_titles:
            one[Role.TITLE] = said
            source.remarks[_(_CHORES)] = 1
        elif not said:
            source.remarks[_(_MARKS)] = 1
        elif values.is_time(said):
            one[Role.TIME] = said
        elif period and values.is_weekdays(said):
            one[Role.DAY] = said
        elif len(as_typed(said).split()) > 3 or any(map(str.isdigit, said)):
            one[Role.NOTES] = f"{row[Role.NOTES]}\n\n{as_typed(said)}".strip()
            source.remarks[_(_OTHER)] = 1
        else:
            one[Role.WHO] = as_typed(said)
            source.remarks[_(_NAMES)] = 1
        yield one


def _days_of(columns: list[Column]) -> str:
    typed = ", ".join(each.label_in_notes for each in columns)
    if any(isinstance(each.meaning, Translated) for each in columns):
        return Translated(", ".join(each.meaning for each in columns), typed)
    return typed


def _said_in(cell: str, has_titles: bool) -> list[str]:
    """Returns what a cell says: a chore on each line, or else one thing, which is "" for a mark."""
    if not has_titles:
        return [line.strip() for line in re.split(r"[\r\n]+", as_typed(cell)) if line.strip()]
    if values.is_mark(cell):
        return [""]
    return [cell]
