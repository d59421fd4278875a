"""Working out a row's schedule and its phase, from the cells that say when."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import cache

from recurring.i18n import N_, _
from recurring.i18n.languages import ENGLISH
from recurring.schedule import JUST, Here, Schedule, ScheduleError, start_of, understand
from recurring.transfer.columns import Column, Role, Translated, as_typed, column_name
from recurring.transfer.dates import REAL_YEARS, day_of, due_in
from recurring.transfer.formats.apps import remarks
from recurring.transfer.formats.sheets import frequencies, values
from recurring.transfer.formats.sheets.grid import Row
from recurring.transfer.formats.sheets.translating import Translator
from recurring.transfer.formats.years import with_years
from recurring.transfer.importing.starts import needs_a_start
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
# Under these headings, an empty cell is the usual way to say that a row does not repeat.
_OFTEN_EMPTY = ("schedule", "repeat", "repeats", "recurrence")


class Timing:
    """Sets the schedule and dates of a sheet's items. Each distinct text is parsed only once."""

    def __init__(self, columns: dict[Role, Column], translator: Translator, source: Source) -> None:
        self._translator = translator
        self._columns = columns
        self._source = source
        self._today = source.place.day_of(source.now)
        frequency = columns.get(Role.SCHEDULE)
        self._is_all_repeats = bool(
            frequency and column_name(frequency.meaning) not in _OFTEN_EMPTY
        )
        self._has_period_codes = bool(frequency and frequencies.has_period_codes(frequency.values))
        self._schedule = cache(self._understood)
        self._needs_a_start = cache(lambda text: needs_a_start(text, source.place, source.now))

    def read(self, item: Item, row: Row) -> None:
        item.due_is_owed = True
        at = self._time_in(item, row)
        says_nothing = not (row[Role.SCHEDULE] or row[Role.DAY] or row[Role.DUE])
        if says_nothing and self._is_all_repeats:
            # The cell may have been merged with the one above it.
            self._say(N_("A row with nothing under “{column}” arrives as a to-do."), Role.SCHEDULE)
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
            self._note(item, row, Role.DAY)
            row[Role.DAY] = ""
        item.schedule = row[Role.SCHEDULE]
        item.schedule_as_written = as_typed(row[Role.SCHEDULE] or row[Role.DUE])
        if not item.is_our_export and (row[Role.SCHEDULE] or row[Role.DAY]):
            self._read_schedule(item, row, at)
        self._read_due(item, row, at)
        if item.schedule and not item.unreadable_because and not item.schedule_is_due_cell:
            self._read_phase(item, row, at)
            return
        for role in (Role.LAST_DONE, Role.START):
            self._note(item, row, role)
        if at and not item.due:
            self._note(item, row, Role.TIME)

    def _understood(self, text: str) -> Schedule | None:
        source = self._source
        with suppress(ScheduleError):
            return understand(text, Here(source.place, source.now, source.now))
        return None

    def _due_in(self, text: str) -> date | datetime:
        return due_in(text, self._source.place, self._source.now, self._translator.language)

    def _note(self, item: Item, row: Row, role: Role) -> None:
        """Keeps a cell that is not used in the item's notes."""
        if not values.is_blank(row[role]) and role in self._columns:
            remarks.note_column(item, self._columns[role].noted_as, row[role], self._source)

    def _say(self, message: str, role: Role, **others: str) -> None:
        """Adds a remark about the column that has this role, which fills its `{column}`."""
        self._source.remarks[_(message, column=self._columns[role].label, **others)] = 1

    def _time_in(self, item: Item, row: Row) -> time | None:
        if not row[Role.TIME]:
            return None
        # A spreadsheet adds seconds to a time.
        text = re.sub(r"(?<=:[0-9]{2}):00\b", "", row[Role.TIME])
        once = self._schedule(f"tomorrow {text}")
        if once and once.is_once and not once.rule.whole_day:
            return next(once.all(self._source.place)).wall.time()
        self._note(item, row, Role.TIME)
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
        if self._translator.language != ENGLISH and not self._schedule(text):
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
            self._say(N_("A bare number under “{column}” is a number of days."), Role.SCHEDULE)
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
        self._say(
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
        schedule = self._schedule(text)
        if schedule and not schedule.is_once:
            return text
        is_a_date = values.is_date(text) or re.match("(?i)(on|in|next|this|to)", text)
        if schedule and not is_a_date:
            # Under a frequency, "Monday 7pm" or "15th" does not mean only the next one.
            return f"every {text}"
        with suppress(ScheduleError):
            return self._due_in(text).isoformat()[:16]
        return text

    def _read_due(self, item: Item, row: Row, at: time | None) -> None:
        """Sets the item's due date. With no schedule, a cell that is not a date may be one."""
        cell = row[Role.DUE]
        if values.is_blank(cell):
            return
        if item.schedule and frequencies.is_no_day(cell):
            # "TBD" says no more than an empty cell, so the preview asks for the date.
            self._note(item, row, Role.DUE)
            return
        try:
            item.due = _at(self._due_in(cell), at)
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

    def _read_phase(self, item: Item, row: Row, at: time | None) -> None:
        """Sets where a series has got to, from when it began or was last done."""
        if Role.START not in self._columns and Role.LAST_DONE not in self._columns:
            return
        schedule = self._schedule(item.schedule)
        if schedule is None or schedule.is_once:
            self._note(item, row, Role.LAST_DONE)
            self._note(item, row, Role.START)
            return
        if Role.LAST_DONE in self._columns:
            self._count_from_last_done(item, schedule, self._last_done(item, row), at)
        if item.start is None and (start := self._date_in(item, row, Role.START)):
            item.start = _at(start, at)
            item.schedule_as_written += f", from {start}"

    def _date_in(self, item: Item, row: Row, role: Role) -> date | None:
        """Returns the date in a cell. One that cannot be read is named, and kept in the notes."""
        if values.is_blank(row[role]):
            return None
        try:
            day = day_of(self._due_in(row[role]))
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
                self._say(_BY_CALENDAR, Role.LAST_DONE)
                self._follow_calendar(item, last)
                return
            self._say(_FROM_COMPLETION, Role.LAST_DONE)
            item.schedule += " when done"
            schedule = rolling
        if last and item.due is None and (day := self._day_after(schedule, last)):
            item.start = _at(day, at)
            item.due = item.start

    def _count_flexibly(self, item: Item, schedule: Schedule, last: date | None) -> None:
        if last is None:
            return
        if not schedule.rule.has_window:
            item.notes.append(our_text(N_("Last done: {text}"), text=last))
            self._say(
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
        rolling = self._schedule(f"{item.schedule} when done")
        if not (rolling and rolling.waits_for_done) or not self._needs_a_start(item.schedule):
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
        if self._needs_a_start(item.schedule):
            done_through = max(last, day_of(self._first_from(schedule, last - _NEAR) or last))
        item.due = self._first_from(schedule, done_through + _DAY)
        item.start = item.due
        todays = self._first_from(schedule, self._today)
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
                first = self._first_from(schedule, since)
                if not self._needs_a_start(text) or (first and day_of(first) <= until):
                    return schedule
        return None

    def _first_from(self, schedule: Schedule, day: date) -> date | datetime | None:
        place = self._source.place
        first = next(schedule.after(start_of(day, place) - JUST, place), None)
        if first is None:
            return None
        if schedule.rule.whole_day:
            return first.wall.date()
        return first.wall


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


def _at(day: date | datetime, at: time | None) -> date | datetime:
    if at is None or isinstance(day, datetime):
        return day
    return datetime.combine(day, at)
