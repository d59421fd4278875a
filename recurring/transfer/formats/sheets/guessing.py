"""Giving each of a sheet's columns a role: as chosen, or by its heading, or by its values."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from recurring.i18n import _
from recurring.schedule import ScheduleError
from recurring.transfer.columns import (
    DATE_ROLES,
    SHARED_ROLES,
    Column,
    ColumnsNeeded,
    Role,
    column_name,
)
from recurring.transfer.dates import day_of, due_in
from recurring.transfer.formats.sheets import values
from recurring.transfer.formats.sheets.headings import PLAIN, rank_as, says_when, words_of
from recurring.transfer.items import Source

# What a column's cells must mostly be, for a heading that is not a plain one to be believed.
_HOLDS: dict[Role, tuple[Callable[[str], bool], ...]] = {
    Role.SCHEDULE: (values.is_frequency, values.is_weekdays, values.is_length, values.is_number),
    Role.UNIT: (values.is_unit,),
    Role.TIME: (values.is_time,),
    Role.POINTS: (values.is_points,),
    Role.DUE: (values.is_date,),
    Role.LAST_DONE: (values.is_date,),
    Role.START: (values.is_date,),
    Role.CLOSED: (values.is_date,),
}


class Guesser:
    """Sets the `role` of each column. The remarks name each guess that no heading supports."""

    def __init__(self, columns: list[Column], source: Source) -> None:
        self._columns = columns
        self._source = source

    def guess(self) -> None:
        self._take_choices()
        self._find_grid()
        for role in Role:
            self._find_by_heading(role)
        self._find_by_values(Role.SCHEDULE, values.is_frequency)
        self._find_by_values(Role.DAY, values.is_weekdays)
        self._find_by_values(Role.TIME, values.is_time, only_unheaded=True)
        self._settle_days()
        self._find_dates()
        self._find_title()
        self._find_names()

    def _free(self) -> list[Column]:
        return [each for each in self._columns if each.role is Role.OTHER and not each.is_chosen]

    def _with(self, role: Role) -> list[Column]:
        return [each for each in self._columns if each.role is role]

    def _take_choices(self) -> None:
        for column in self._columns:
            role = self._source.choices.columns.get(column.name)
            if role is None:
                continue
            column.role = role
            column.is_chosen = True
        for role in set(Role) - SHARED_ROLES:
            if len(chosen := self._with(role)) > 1:
                message = _(
                    "“{first}” and “{second}” cannot both be “{role}”. Choose one.",
                    first=chosen[0].label,
                    second=chosen[1].label,
                    role=_(role.label),
                )
                raise ColumnsNeeded(message, self._columns)

    def _find_grid(self) -> None:
        days = [each for each in self._free() if says_when(each.meaning)]
        if len(days) + len(self._with(Role.GRID)) > 1:
            for column in days:
                column.role = Role.GRID

    def _find_by_heading(self, role: Role) -> None:
        ranked = []
        for column in self._free():
            rank = rank_as(role, column.meaning)
            if rank is not None and self._can_hold(role, column):
                ranked.append((rank, column))
        ranked.sort(key=lambda each: each[0])
        for _rank, column in ranked:
            if role in SHARED_ROLES or not self._with(role):
                column.role = role
            elif role is Role.SCHEDULE and column.values:
                used = self._with(role)[0].label
                self._say(
                    _(
                        "“{column}” may also say how often, but only “{used}” is used.",
                        column=column.label,
                        used=used,
                    )
                )

    def _can_hold(self, role: Role, column: Column) -> bool:
        """Returns whether the column's cells bear out what its heading suggests."""
        cells = column.values
        is_dates = values.mostly(cells, values.is_date)
        if role is Role.TITLE:
            return not (words_of(column.meaning) == "name" and self._grid_holds_text())
        if role is Role.FLAGGED and words_of(column.meaning) == "priority":
            return any(map(values.is_high, cells))
        if role is Role.ACTIVE:
            return all(values.is_blank(cell) or values.is_mark(cell) for cell in cells)
        if role in (Role.STATE, Role.DAY):
            return not is_dates
        if role is Role.SCHEDULE and cells and all(map(values.is_yes_or_no, cells)):
            return False
        if role not in _HOLDS or column_name(column.meaning) in PLAIN.get(role, ()):
            return True
        is_first_rank = rank_as(role, column.meaning) == 0
        if is_first_rank and role in (Role.DUE, Role.LAST_DONE):
            return True
        if role is Role.SCHEDULE and words_of(column.meaning) == "how often":
            return True
        return values.mostly(cells, *_HOLDS[role])

    def _grid_holds_text(self) -> bool:
        cells = [cell for column in self._with(Role.GRID) for cell in column.values]
        return values.mostly(cells, lambda cell: not (values.is_mark(cell) or values.is_time(cell)))

    def _find_by_values(
        self, role: Role, test: Callable[[str], bool], only_unheaded: bool = False
    ) -> None:
        for column in self._free():
            if self._with(role) or (only_unheaded and column.heading):
                continue
            if values.mostly(column.values, test):
                self._give(column, role)

    def _settle_days(self) -> None:
        """Takes a column of numbers headed "Days" as how often, if no other column says that."""
        for column in self._with(Role.DAY):
            if column.is_chosen or self._with(Role.SCHEDULE):
                continue
            if words_of(column.meaning) == "days" and values.mostly(
                column.values, values.is_number
            ):
                self._give(column, Role.SCHEDULE)

    def _find_dates(self) -> None:
        """Finds the dates under no heading, or under one that usually has words."""
        repeats = bool(self._with(Role.SCHEDULE))
        dated = [each for each in self._free() if values.mostly(each.values, values.is_date)]
        for column in dated:
            if rank_as(Role.STATE, column.meaning) is not None:
                role = Role.LAST_DONE if repeats else Role.CLOSED
            elif rank_as(Role.DAY, column.meaning) is not None:
                role = Role.DUE
            elif column.heading:
                # It could as well be when something was bought or written down.
                continue
            elif repeats and self._is_past(column):
                role = Role.LAST_DONE
            else:
                role = Role.DUE
            if not self._with(role):
                self._give(column, role)
        for column in self._with(Role.CLOSED):
            is_sure = column.is_chosen or column_name(column.meaning) in PLAIN[Role.CLOSED]
            if repeats and not is_sure and not self._with(Role.LAST_DONE):
                self._give(column, Role.LAST_DONE)

    def _is_past(self, column: Column) -> bool:
        place = self._source.place
        now = self._source.now
        latest = date.min
        for cell in column.values:
            with suppress(ScheduleError):
                latest = max(latest, day_of(due_in(cell, place, now)))
        return latest <= place.day_of(now)

    def _find_title(self) -> None:
        """Takes the most varied column of words as the titles, if the sheet says when."""
        timed = (Role.SCHEDULE, Role.DAY, Role.GRID, *DATE_ROLES)
        if self._with(Role.TITLE) or not any(each.role in timed for each in self._columns):
            return
        candidates = [each for each in self._free() if self._holds_words(each)]
        if self._is_rota(candidates):
            return
        if not (candidates or self._grid_holds_text()):
            candidates = [each for each in self._with(Role.NOTES) if not each.is_chosen]
        if candidates:
            self._give(max(candidates, key=lambda each: len(set(each.values))), Role.TITLE)

    def _holds_words(self, column: Column) -> bool:
        if words_of(column.meaning) == "name" and self._with(Role.GRID):
            return False
        if values.mostly(column.values, values.is_date, values.is_time, values.is_yes_or_no):
            return False
        return values.mostly(column.values, lambda cell: any(map(str.isalpha, cell)))

    def _is_rota(self, columns: list[Column]) -> bool:
        """Returns whether the same names or chores go round from one column to another."""
        times = Counter(cell for column in columns for cell in set(column.values))
        return any(values.mostly(each.values, lambda cell: times[cell] > 1) for each in columns)

    def _find_names(self) -> None:
        """Takes "Name" as whose it is, if it stands beside the chores."""
        titles = self._with(Role.TITLE)
        has_chores = any(rank_as(Role.TITLE, each.meaning) for each in titles)
        if self._with(Role.WHO) or not (has_chores or self._with(Role.GRID)):
            return
        for column in self._free():
            if words_of(column.meaning) == "name":
                column.role = Role.WHO
                return

    def _give(self, column: Column, role: Role) -> None:
        column.role = role
        self._say(
            _(
                "“{column}” is read as “{role}”, going by what is in it.",
                column=column.label,
                role=_(role.label),
            )
        )

    def _say(self, remark: str) -> None:
        self._source.remarks[remark] = 1
