"""The rule that names days of the calendar. Most schedules in English are of this kind."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import islice

from recurring.i18n import durations, pgettext
from recurring.schedule import words
from recurring.schedule.bounds import Bounds, Days
from recurring.schedule.clock_changes import Occurrence, fixed_times
from recurring.schedule.days import (
    HORIZON,
    each_day,
    later_by,
    monday_of,
    month_end,
    place_for,
    without_repeats,
    workdays_between,
)
from recurring.schedule.describing import month_days, names, times
from recurring.schedule.kinds.as_cron import cron_days, cron_lines
from recurring.schedule.kinds.rule import MIDNIGHT, Rule, walls
from recurring.schedule.month_day import MOVING, MonthDay, days_in_month, name_days
from recurring.schedule.place import Place
from recurring.schedule.shifts import SHIFT_WORDS, SLIP, describe_shift

# Every feast that moves with Easter falls between February and June.
_FEAST_MONTHS = range(2, 7)


@dataclass(frozen=True)
class CalendarRule(Rule):
    """Certain days of every so many weeks, months or years; or every so many days or workdays.

    Intervals count from the period that the start lies in, so nothing ever drifts.
    """

    unit: str
    interval: int = 1
    weekdays: frozenset[int] = frozenset()
    month_days: frozenset[MonthDay] = frozenset()
    times: tuple[time, ...] = ()
    shift: int = 0
    """How holidays and weekends move a day: 0, or one of those in `shifts`."""
    offset: words.Amount | None = None
    """A count and a unit by which each named day is moved. A negative count moves it earlier."""
    cycle: tuple[int, ...] = ()
    """The days on, then off, and so on, into which an interval of days is divided."""

    def occurrences(self, moment: datetime, place: Place, bounds: Bounds) -> Iterator[Occurrence]:
        days = self.days(place, bounds)
        found = walls(days, self.times or MIDNIGHT, moment, place, bounds, self.shift)
        return fixed_times(found, place.zone)

    def days(self, place: Place, bounds: Bounds) -> Days:
        """Returns a function that yields the rule's days, after its offset and before its shift."""
        if not self.offset:
            start = bounds.start.date() if bounds.start else None
            return self.named(bounds.counted_from or start, place)

        def moved_days(since: date) -> Iterator[date]:
            moves = self.moves(since, place, bounds.counted_from)
            return without_repeats(moved for _, moved in moves)

        return moved_days

    def moves(self, since: date, place: Place, start: date | None) -> Iterator[tuple[date, date]]:
        """Yields (named day, day after the offset) pairs, where the second is on or after `since`.

        `start` is the day that the interval counts from.
        """
        assert self.offset
        count, unit = self.offset
        # An offset can move several days to the same one, so the search begins a little further
        # back than the offset reaches: by one more workday, and then by three days.
        search_from = since
        if count > 0:
            if unit in ("workday", "weekday"):
                count += 1
            search_from = later_by(since, -count, unit, place)
        search_from -= timedelta(days=3)
        if start:
            search_from = max(search_from, start)
        for day in self.named(start, place)(search_from):
            moved = self.offset_from(day, place)
            if moved >= since:
                yield day, moved

    def offset_from(self, day: date, place: Place) -> date:
        """Returns the day that the offset moves a named day to."""
        assert self.offset
        count, unit = self.offset
        moved = later_by(day, count, unit, place)
        if unit != "month" or day != month_end(day):
            return moved
        # A month after "the last day" of February is the last day of March, and not the 28th.
        if MonthDay(-1) in self.month_days or MonthDay(-1, month=day.month) in self.month_days:
            return month_end(moved)
        return moved

    def named(self, start: date | None, place: Place) -> Days:
        """Returns a function that yields the days before any offset, counting from `start`."""
        if self.interval == 1:
            by_cron = cron_days(self.weekdays, self.month_days)
            if by_cron:
                return by_cron
        return partial(self._counted, start=start, place=place)

    def _counted(self, since: date, start: date | None, place: Place) -> Iterator[date]:
        """Yields the named days from `since` on, without walking there from `start`."""
        start = start or since
        if self.cycle:
            return self._counted_in_cycles(since, start)
        if self.unit == "day":
            ahead = (start - since).days % self.interval
            return each_day(since + timedelta(days=ahead), self.interval)
        if self.unit == "week":
            return self._counted_in_weeks(since, start)
        if self.unit in ("month", "year"):
            return self._counted_in_months(since, start, place)
        place = place_for(self.unit, place)
        ahead = -workdays_between(start, since, place) % self.interval
        workdays = filter(place.is_workday, each_day(since))
        return islice(workdays, ahead, None, self.interval)

    def _counted_in_cycles(self, since: date, start: date) -> Iterator[date]:
        days_on = self.days_on
        return (day for day in each_day(since) if (day - start).days % self.interval in days_on)

    def _counted_in_weeks(self, since: date, start: date) -> Iterator[date]:
        step = 7 * self.interval
        this_monday = monday_of(since)
        ahead = (monday_of(start) - this_monday).days % step
        offsets = [timedelta(days=weekday) for weekday in sorted(self.weekdays)]
        for monday in each_day(this_monday + timedelta(days=ahead), step):
            for offset in offsets:
                day = monday + offset
                if day >= since:
                    yield day

    def _counted_in_months(self, since: date, start: date, place: Place) -> Iterator[date]:
        for year, month in self._months(start, since):
            for day in days_in_month(self.month_days, year, month, place):
                if day >= since:
                    yield day

    def _months(self, start: date, since: date) -> Iterator[tuple[int, int]]:
        """Yields the year and number of each month that can have one of the rule's days."""
        step = self.interval
        if self.unit == "year":
            named = {day.month for day in self.month_days}
            if MOVING in named:
                named.remove(MOVING)
                named.update(_FEAST_MONTHS)
            months = sorted(named)
            first_year = since.year + (start.year - since.year) % step
            years = range(first_year, HORIZON.year + 1, step)
            return ((year, month) for year in years for month in months)
        # Months are numbered from January of the year 0.
        start_number = start.year * 12 + start.month - 1
        since_number = since.year * 12 + since.month - 1
        first_number = since_number + (start_number - since_number) % step
        numbers = range(first_number, (HORIZON.year + 1) * 12, step)
        return ((number // 12, number % 12 + 1) for number in numbers)

    def cron(self, bounds: Bounds) -> list[str]:
        if self.interval > 1 or self.shift or self.offset:
            return []
        # A season is the only limit that cron has.
        if bounds != Bounds(months=bounds.months):
            return []
        return cron_lines(self.weekdays, self.month_days, bounds.months, self.times or MIDNIGHT)

    def phrase(self) -> str:
        days = words.every(self.interval, self.unit)
        if self.cycle:
            days = _on_and_off(self.cycle)
        elif self.weekdays and self.interval == 1:
            days = words.every_weekday(self.weekdays)
        elif self.weekdays:
            days += f" on {words.weekday_list(self.weekdays)}"
        elif self.month_days:
            days += f" on {name_days(self.month_days)}"
        if self.offset:
            count, unit = self.offset
            days = f"{words.plural(abs(count), unit)} {_before_or_after(count)} {days}"
        if self.shift:
            days += SHIFT_WORDS[self.shift]
        if not self.times:
            return days
        step = words.even_step(self.times)
        if step:
            first = words.clock(self.times[0])
            last = words.clock(self.times[-1])
            return f"{days}, {words.every_minutes(step)} from {first} to {last}"
        comma = "," if self.shift == SLIP else ""
        return f"{days}{comma} at {words.listing(map(words.clock, self.times))}"

    def describe(self, place: Place) -> str:
        days = self._describe_named_days()
        if self.offset:
            days = _describe_offset(days, *self.offset)
        if self.shift:
            days = describe_shift(days, self.shift)
        if not self.times:
            return days
        return times.at(*self.times).after(days, is_clause=self.shift == SLIP)

    def _describe_named_days(self) -> str:
        if self.cycle:
            return _describe_cycle(self.cycle)
        if self.weekdays and self.interval == 1:
            return names.every_weekday(self.weekdays)
        if self.weekdays:
            return names.every_on_weekdays(self.interval, self.weekdays)
        if self.month_days:
            return month_days.every_on_days(self.interval, self.unit, self.month_days)
        if (self.interval, self.unit) == (15, "day"):
            # Translators: Add a word such as "exactly", if the usual words mean a fortnight.
            return pgettext("schedule", "every 15 days")
        return durations.every(self.interval, self.unit)

    def unbroken(self) -> "CalendarRule":
        rule = self
        # A cycle's days off are like a season: the last day on is as much a chore as the first.
        if self.cycle:
            rule = CalendarRule("week", weekdays=words.ALL_WEEK, times=self.times)
        # A weekly chore is still one when a holiday puts the next 8 days away.
        if rule.shift == SLIP:
            rule = replace(rule, shift=0)
        return rule

    @property
    def days_on(self) -> set[int]:
        """Returns the days of its cycle on which it comes, numbered from 0."""
        days: set[int] = set()
        first = 0
        for on, off in zip(self.cycle[::2], self.cycle[1::2], strict=True):
            days.update(range(first, first + on))
            first += on + off
        return days

    @property
    def names_workdays(self) -> bool:
        """Returns whether it names a day like "the last workday", which holidays can move."""
        return any(day.kind == "workday" for day in self.month_days)

    @property
    def repeats_by_days(self) -> bool:
        return self.unit not in ("month", "year")

    @property
    def whole_day(self) -> bool:
        return not self.times


def _before_or_after(direction: int) -> str:
    return "before" if direction < 0 else "after"


def _on_and_off(cycle: tuple[int, ...]) -> str:
    """Returns words such as "21 days on 7 days off"."""
    parts = []
    for on, off in zip(cycle[::2], cycle[1::2], strict=True):
        parts.append(f"{words.plural(on, 'day')} on {words.plural(off, 'day')} off")
    return " ".join(parts)


def _describe_offset(days: str, count: int, unit: str) -> str:
    amount = durations.amount(abs(count), unit)
    if count < 0:
        # Translators: {days} is a whole schedule, such as "every month on the 1st". If it would
        # need a case here, put it first: "{days}, 3 days earlier".
        return pgettext("schedule", "{amount} before {days}", amount=amount, days=days)
    return pgettext("schedule", "{amount} after {days}", amount=amount, days=days)


def _describe_cycle(cycle: tuple[int, ...]) -> str:
    amounts = [durations.amount(days, "day") for days in cycle]
    text = ""
    for on, off in zip(amounts[::2], amounts[1::2], strict=True):
        # Translators: As in "21 days on 7 days off".
        turn = pgettext("cycle", "{on} on {off} off", on=on, off=off)
        text = pgettext("cycle", "{first} {then}", first=text, then=turn) if text else turn
    return text
