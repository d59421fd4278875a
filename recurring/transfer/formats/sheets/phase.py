"""Works out where a row's series has got to, from when it began or was last done."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from recurring.i18n import N_, _
from recurring.schedule import Here, Schedule, ScheduleError, start_of, understand
from recurring.transfer.columns import Column, Role, as_typed
from recurring.transfer.dates import REAL_YEARS, day_of, first_from
from recurring.transfer.formats.sheets import values
from recurring.transfer.formats.sheets.grid import Row
from recurring.transfer.formats.sheets.when_cells import WhenCells, at_time
from recurring.transfer.items import Item, Source
from recurring.transfer.our_words import our_text

_FROM_COMPLETION = N_(
    "A repeat such as “every 2 weeks” counts from when it is done, since the sheet records that. "
    "For fixed dates instead, change the column “{column}” to “Counted from”."
)
_BY_CALENDAR = N_(
    "Some repeats keep to fixed dates instead of counting from “{column}”: daily ones, those on "
    "named days, and those whose due date does not follow from it."
)
# How far from its day a chore can be done, and still be taken as that day's.
_NEAR = timedelta(3)
_DAY = timedelta(1)


class Phase:
    """Sets the start and the open occurrence of a sheet's repeating items."""

    def __init__(self, columns: dict[Role, Column], cells: WhenCells, source: Source) -> None:
        self._columns = columns
        self._cells = cells
        self._source = source
        self._today = source.place.day_of(source.now)

    def read(self, item: Item, row: Row, at: time | None) -> None:
        if Role.START not in self._columns and Role.LAST_DONE not in self._columns:
            return
        schedule = self._cells.schedule(item.schedule)
        if schedule is None or schedule.is_once:
            self._cells.note(item, row, Role.LAST_DONE)
            self._cells.note(item, row, Role.START)
            return
        if Role.LAST_DONE in self._columns:
            self._count_from_last_done(item, schedule, self._last_done(item, row), at)
        if item.start is None and (start := self._date_in(item, row, Role.START)):
            item.start = at_time(start, at)
            item.schedule_as_written += f", from {start}"

    def _date_in(self, item: Item, row: Row, role: Role) -> date | None:
        """Returns the date in a cell. One that cannot be read is named, and kept in the notes."""
        if values.is_blank(row[role]):
            return None
        try:
            day = day_of(self._cells.due_in(row[role]))
        except ScheduleError as error:
            self._leave_unused(item, row, role, str(error))
            return None
        if day.year not in REAL_YEARS:
            self._leave_unused(item, row, role, _("That date is too far from today."))
            return None
        return day

    def _leave_unused(self, item: Item, row: Row, role: Role, cause: str) -> None:
        column = self._columns[role]
        item.notes.append(f"{column.label_in_notes}: {as_typed(row[role])}")
        remark = _(
            "{where}: its “{column}” is kept in the notes. {cause}",
            where=item.where,
            column=column.label,
            cause=cause,
        )
        self._source.remarks[remark] = 1

    def _last_done(self, item: Item, row: Row) -> date | None:
        day = self._date_in(item, row, Role.LAST_DONE)
        if day is None or day <= self._today:
            return day
        cell = row[Role.LAST_DONE]
        if values.is_date(cell) and len(re.findall("[0-9]+|[a-zA-Z]{3,}", cell)) == 2:
            # It has no year, and the nearest such date is still to come.
            with suppress(ValueError):
                return day.replace(year=day.year - 1)
        self._leave_unused(item, row, Role.LAST_DONE, _("It is in the future."))
        return None

    def _count_from_last_done(
        self, item: Item, schedule: Schedule, last: date | None, at: time | None
    ) -> None:
        if last and item.state == "done" and not (item.due and day_of(item.due) <= last):
            # "Done" is about the last time, so the next is still open.
            item.state = "open"
        if schedule.is_flexible:
            self._count_flexibly(item, schedule, last)
            return
        if not schedule.waits_for_done:
            rolling = self._rolling(item, last)
            if rolling is None:
                self._cells.say(_BY_CALENDAR, Role.LAST_DONE)
                self._follow_calendar(item, last)
                return
            self._cells.say(_FROM_COMPLETION, Role.LAST_DONE)
            item.schedule += " when done"
            schedule = rolling
        if last and item.due is None and (day := self._day_after(schedule, last)):
            item.start = at_time(day, at)
            item.due = item.start

    def _count_flexibly(self, item: Item, schedule: Schedule, last: date | None) -> None:
        if last is None:
            return
        if not schedule.rule.has_window:
            item.notes.append(our_text(N_("Last done: {text}"), text=last))
            self._cells.say(
                N_("A goal such as “3 times a week” starts from zero, whatever “{column}” says."),
                Role.LAST_DONE,
            )
            return
        # Its window is counted from that day, so a date in the sheet adds nothing.
        item.schedule += f" last done {last}"
        item.schedule_as_written += f", last done {last}"
        item.start = None
        item.due = None

    def _rolling(self, item: Item, last: date | None) -> Schedule | None:
        """Returns the item's interval counted from completion, if that is how the sheet uses it."""
        if re.search(rf"(?i)\b{values.WEEKDAY}|weekend", item.schedule):
            return None
        rolling = self._cells.schedule(f"{item.schedule} when done")
        if not (rolling and rolling.waits_for_done) or not self._cells.needs_a_start(item.schedule):
            return None
        if not (last and item.due):
            return rolling
        expected = self._day_after(rolling, last)
        if expected is None:
            return None
        # A sheet's formula may add 30 days for a month, so allow a twentieth of the interval.
        if abs(day_of(item.due) - expected) > (expected - last) / 20:
            return None
        return rolling

    def _day_after(self, rolling: Schedule, last: date) -> date | None:
        """Returns the day on which it is next due, if it was done on `last`."""
        place = self._source.place
        # The schedule starts today, but it may have been due before that.
        unstarted = replace(rolling, bounds=replace(rolling.bounds, start=None))
        following = unstarted.after_done(start_of(last, place), place)
        if following is None:
            return None
        return following.wall.date()

    def _follow_calendar(self, item: Item, last: date | None) -> None:
        """Makes the occurrence after the one that was done on `last` the open one."""
        if last is None or item.due:
            return
        schedule = self._in_phase_with(item.schedule, last)
        if schedule is None:
            # That was near no day of the series, so the preview asks when it is next due.
            return
        done_through = last
        if self._cells.needs_a_start(item.schedule):
            done_through = max(last, day_of(self._first_due_from(schedule, last - _NEAR) or last))
        item.due = self._first_due_from(schedule, done_through + _DAY)
        item.start = item.due
        todays = self._first_due_from(schedule, self._today)
        if item.due and todays and day_of(item.due) < self._today == day_of(todays):
            # Today's to-do stands for those that were missed.
            item.due_is_owed = False

    def _in_phase_with(self, text: str, last: date) -> Schedule | None:
        """Returns the schedule, counted so that it has an occurrence on `last` or near it."""
        place = self._source.place
        for since, until in ((last, last), (last - _NEAR, last + _NEAR)):
            moment = start_of(since, place)
            with suppress(ScheduleError):
                schedule = understand(text, Here(place, moment, moment))
                first = self._first_due_from(schedule, since)
                if not self._cells.needs_a_start(text) or (first and day_of(first) <= until):
                    return schedule
        return None

    def _first_due_from(self, schedule: Schedule, day: date) -> date | datetime | None:
        first = first_from(schedule, day, self._source.place)
        if first is None:
            return None
        if schedule.rule.whole_day:
            return first.wall.date()
        return first.wall
