"""Working out a row's schedule and due date, from the cells that say when."""

import re
from contextlib import suppress
from datetime import time

from recurring.i18n import N_, _
from recurring.i18n.languages import ENGLISH
from recurring.schedule import Here, ScheduleError, understand
from recurring.transfer.columns import Column, Role, Translated, as_typed, column_name
from recurring.transfer.dates import as_iso
from recurring.transfer.formats.sheets import frequencies, values
from recurring.transfer.formats.sheets.grid import Row
from recurring.transfer.formats.sheets.phase import Phase
from recurring.transfer.formats.sheets.translating import Translator
from recurring.transfer.formats.sheets.when_cells import WhenCells, at_time
from recurring.transfer.formats.years import with_years
from recurring.transfer.items import Item, Source
from recurring.transfer.our_words import our_text

# Under these headings, an empty cell is the usual way to say that a row does not repeat.
_OFTEN_EMPTY = ("schedule", "repeat", "repeats", "recurrence")


class Timing:
    """Sets the schedule and dates of a sheet's items."""

    def __init__(self, columns: dict[Role, Column], translator: Translator, source: Source) -> None:
        self._translator = translator
        self._columns = columns
        self._source = source
        self._cells = WhenCells(columns, translator, source)
        self._phase = Phase(columns, self._cells, source)
        frequency = columns.get(Role.SCHEDULE)
        self._is_all_repeats = bool(
            frequency and column_name(frequency.meaning) not in _OFTEN_EMPTY
        )
        self._has_period_codes = bool(frequency and frequencies.has_period_codes(frequency.values))

    def read(self, item: Item, row: Row) -> None:
        item.due_is_owed = True
        at = self._time_in(item, row)
        says_nothing = not (row[Role.SCHEDULE] or row[Role.DAY] or row[Role.DUE])
        if says_nothing and self._is_all_repeats:
            # The cell may have been merged with the one above it.
            self._cells.say(
                N_("A row with nothing under “{column}” arrives as a to-do."), Role.SCHEDULE
            )
        if frequencies.is_once(row[Role.SCHEDULE]):
            row[Role.SCHEDULE] = ""
            if not (row[Role.DUE] or frequencies.is_no_day(row[Role.DAY])):
                row[Role.DUE] = row[Role.DAY]
                row[Role.DAY] = ""
        if values.is_blank(row[Role.SCHEDULE]):
            row[Role.SCHEDULE] = ""
        _settle_days_of_month(row)
        # Beside a date, a day only says which weekday that is.
        if frequencies.is_no_day(row[Role.DAY]) or (row[Role.DUE] and not row[Role.SCHEDULE]):
            self._cells.note(item, row, Role.DAY)
            row[Role.DAY] = ""
        item.schedule = row[Role.SCHEDULE]
        item.schedule_as_written = as_typed(row[Role.SCHEDULE] or row[Role.DUE])
        if not item.is_our_export and (row[Role.SCHEDULE] or row[Role.DAY]):
            self._read_schedule(item, row, at)
        self._read_due(item, row, at)
        if item.schedule and not item.unreadable_because and not item.schedule_is_due_cell:
            self._phase.read(item, row, at)
            return
        for role in (Role.LAST_DONE, Role.START):
            self._cells.note(item, row, role)
        if at and not item.due:
            self._cells.note(item, row, Role.TIME)

    def _time_in(self, item: Item, row: Row) -> time | None:
        if not row[Role.TIME]:
            return None
        # A spreadsheet adds seconds to a time.
        text = re.sub(r"(?<=:[0-9]{2}):00\b", "", row[Role.TIME])
        once = self._cells.schedule(f"tomorrow {text}")
        if once and once.is_once and not once.rule.whole_day:
            return next(once.all(self._source.place)).wall.time()
        self._cells.note(item, row, Role.TIME)
        return None

    def _read_schedule(self, item: Item, row: Row, at: time | None) -> None:
        """Sets the item's schedule from the cells for how often, which day and what time."""
        parts = (row[Role.SCHEDULE], row[Role.UNIT], row[Role.DAY], row[Role.TIME])
        item.schedule_as_written = ", ".join(map(as_typed, filter(None, parts)))
        try:
            for role in (Role.SCHEDULE, Role.DAY):
                self._translator.require_one_meaning(row[role])
        except ScheduleError as error:
            item.schedule = item.schedule_as_written
            item.unreadable_because = str(error)
            return
        text = self._how_often(row)
        if row[Role.DAY]:
            text = self._on_its_days(item, text, row)
        with suppress(ScheduleError):
            text = with_years(text, self._source, as_typed(row[Role.SCHEDULE]))
        text = self._repeating_or_dated(text)
        if at:
            text = f"{text} at {at:%H:%M}"
        item.schedule = text
        if self._translator.language != ENGLISH and not self._cells.schedule(text):
            self._read_as_typed(item)

    def _read_as_typed(self, item: Item) -> None:
        """Reads what has no whole English, such as a follower, or refuses it in its own words."""
        source = self._source
        here = Here(source.place, source.now, source.now, language=self._translator.language)
        try:
            schedule = understand(item.schedule_as_written, here)
        except ScheduleError as error:
            item.unreadable_because = str(error)
            return
        # Any other schedule's text would fix its start, which the row's dates are to give.
        if schedule.is_undated:
            item.schedule = schedule.text

    def _on_its_days(self, item: Item, frequency: str, row: Row) -> str:
        said = self._source.remarks
        days = row[Role.DAY]
        cell = row[Role.SCHEDULE]
        shown = cell.typed if isinstance(cell, Translated) else frequency
        if not frequencies.can_name_days(frequency):
            item.notes.append(our_text(N_("Day: {text}"), text=as_typed(days)))
            remark = _(
                "{where}: “{frequency}” cannot keep to a day, so its day is in the notes.",
                where=item.where,
                frequency=shown,
            )
            said[remark] = 1
            return frequency
        text = frequencies.on_days(frequency, days)
        if not frequency:
            remark = _(
                "A row that gives only a day, such as “Monday”, repeats every time that day comes."
            )
            said[remark] = 1
        elif text != frequency and (
            frequencies.is_daily(frequency) or frequencies.is_a_stretch(days)
        ):
            remark = _(
                "“{frequency}” with “{days}” repeats on each of those days only.",
                frequency=shown[:40],
                days=as_typed(days)[:40],
            )
            said[remark] = 1
        return text

    def _how_often(self, row: Row) -> str:
        cell = row[Role.SCHEDULE]
        column = self._columns.get(Role.SCHEDULE)
        heading = column.meaning if column else ""
        has_unit = row[Role.UNIT] or frequencies.unit_in(heading)
        if column and values.is_number(cell) and not has_unit:
            self._cells.say(
                N_("A bare number under “{column}” is a number of days."), Role.SCHEDULE
            )
        if cell.lower() in frequencies.PERIOD_CODES:
            return self._initial(cell, has_day=bool(row[Role.DAY]))
        if re.match("(?i)bi[- ]?weekly", cell):
            self._source.remarks[_("“Biweekly” is taken as every 2 weeks, not twice a week.")] = 1
        if cell == "fortnightly" and isinstance(cell, Translated):
            remark = _("“{cell}” is taken as every 2 weeks, not twice a month.", cell=cell.typed)
            self._source.remarks[remark] = 1
        return frequencies.how_often(cell, heading, row[Role.UNIT])

    def _initial(self, cell: str, *, has_day: bool) -> str:
        """Returns what one letter stands for, and says so, since "M" is Monday or monthly."""
        text = frequencies.how_often(cell, "", "")
        if self._has_period_codes or has_day:
            text = frequencies.PERIOD_CODES[cell.lower()]
        self._cells.say(
            N_("“{cell}” under “{column}” is taken as “{text}”."),
            Role.SCHEDULE,
            cell=cell,
            text=text,
        )
        return text

    def _repeating_or_dated(self, text: str) -> str:
        """Returns text that would come only once as a date or, if it is no date, as a repeat."""
        # Parsing is slow, so pass over the text that plainly repeats.
        if re.search(r"(?i)every|each|\*|=", text):
            return text
        schedule = self._cells.schedule(text)
        if schedule and not schedule.is_once:
            return text
        is_a_date = values.is_date(text) or re.match("(?i)(on|in|next|this|to)", text)
        if schedule and not is_a_date:
            # Under a frequency, "Monday 7pm" or "15th" does not mean only the next one.
            return f"every {text}"
        with suppress(ScheduleError):
            return as_iso(self._cells.due_in(text))
        return text

    def _read_due(self, item: Item, row: Row, at: time | None) -> None:
        """Sets the item's due date. With no schedule, a cell that is not a date may be one."""
        cell = row[Role.DUE]
        if values.is_blank(cell):
            return
        if item.schedule and frequencies.is_no_day(cell):
            # "TBD" says no more than an empty cell, so the preview asks for the date.
            self._cells.note(item, row, Role.DUE)
            return
        try:
            item.due = at_time(self._cells.due_in(cell), at)
        except ScheduleError as error:
            if item.schedule:
                # Without its due date, an interval would silently count from another day.
                column = self._columns[Role.DUE]
                label = column.heading if isinstance(column.meaning, Translated) else "due"
                item.schedule_as_written += f", {label} {as_typed(cell)}"
                item.unreadable_because = str(error)
            else:
                item.schedule = cell
                item.schedule_is_due_cell = True
            return
        if item.schedule:
            item.start = item.due


def _settle_days_of_month(row: Row) -> None:
    """Reads "Monthly" that is due on "17", and "Fortnightly" on "15 and 30", as those days."""
    due = row[Role.DUE].removesuffix(" of every month")
    # "17th" by itself is a date, which also says which month's is open.
    is_a_day = frequencies.is_days_of_month(due) and not re.fullmatch(r"\d+[a-z]+", row[Role.DUE])
    if is_a_day and row[Role.SCHEDULE] and not row[Role.DAY]:
        row[Role.DAY] = Translated(due, as_typed(row[Role.DUE]))
        row[Role.DUE] = ""
    is_two_days = frequencies.is_days_of_month(row[Role.DAY]) and " and " in row[Role.DAY]
    if row[Role.SCHEDULE] == "fortnightly" and is_two_days:
        row[Role.SCHEDULE] = Translated("monthly", as_typed(row[Role.SCHEDULE]))
