"""What dates mean. Each is a function, since "tomorrow" depends on when it is read."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from recurring.i18n import _
from recurring.i18n.dates import day_of_year, long_date, weekday_name
from recurring.schedule.clock_changes import DAY, MINUTE, resolve, wall_of
from recurring.schedule.days import EARLIEST, HORIZON, later_by, monday_of, month_end
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.elapsed import MINUTES_LIMIT, with_offset
from recurring.schedule.phase import Here
from recurring.schedule.weeks import next_week_of
from recurring.schedule.words import Amount


class Dated(NamedTuple):
    """A date expression, evaluated."""

    day: date
    last_day: date | None = None
    """The last day of a whole week, month or year. `day` is then its first."""
    instant: datetime | None = None
    """The exact time, for words such as "in 2 hours"."""

    @property
    def end(self) -> date:
        """Returns the last day that it covers."""
        return self.last_day or self.day


Date = Callable[[Here, date], Dated]
"""A function that evaluates a date expression, given `Here` and a day called `since`.

A date with no year resolves to its first match on or after `since`.
"""


def _today(here: Here) -> date:
    return here.place.day_of(here.now)


def _checked_date(year: int, month: int, day: int) -> date:
    if not EARLIEST.year <= year <= HORIZON.year:
        raise ScheduleError(
            _(
                "The year must be from {first} to {last}, not {year}.",
                first=EARLIEST.year,
                last=HORIZON.year,
                year=year,
            )
        )
    try:
        return date(year, month, day)
    except (ValueError, OverflowError):
        raise ScheduleError(
            _("There is no such date as {date}.", date=f"{year}-{month:02}-{day:02}")
        ) from None


def on(day: int, month: int, year: int | None) -> Date:
    """Returns the date with this day and month, in `year` or else in the next year to have it."""

    def find(here: Here, since: date) -> Dated:
        if year is not None:
            return Dated(_checked_date(year, month, day))
        # Eight years always reach a 29 February.
        for each in range(since.year, since.year + 9):
            with suppress(ScheduleError):
                found = _checked_date(each, month, day)
                if found >= since:
                    return Dated(found)
        # No year has such a date, and this call raises the error that says so.
        return Dated(_checked_date(since.year, month, day))

    return find


def in_figures(text: str) -> Date:
    """Returns the date that is written in figures, as in 2026-03-09, 3/9 or 9.3.26."""
    parts = re.findall(r"\d+", text)
    first, second, *rest = map(int, parts)
    if len(parts[0]) == 4:
        return on(day=rest[0], month=second, year=first)
    year = None
    if rest:
        year = rest[0]
        if len(parts[2]) == 2:
            year += 2000

    def find(here: Here, since: date) -> Dated:
        # No country that writes "10.02." puts the month first.
        order = "dmy" if text.endswith(".") else here.place.date_order
        if order is None:
            if first != second and 1 <= first <= 12 and 1 <= second <= 12:
                raise ScheduleError(
                    _(
                        "“{text}” could be {day_first} or {month_first}. "
                        "Write the month’s name, or choose a date format in Settings.",
                        text=text,
                        day_first=day_of_year(month=second, day=first),
                        month_first=day_of_year(month=first, day=second),
                    )
                )
            order = "dmy" if first > 12 else "mdy"
        if order == "dmy":
            return on(day=first, month=second, year=year)(here, since)
        return on(day=second, month=first, year=year)(here, since)

    return find


def whole_month(month: int, year: int | None) -> Date:
    def find(here: Here, since: date) -> Dated:
        first = on(1, month, year)(here, since.replace(day=1)).day
        return Dated(first, month_end(first))

    return find


def day_of_month(number: int) -> Date:
    """Returns "the 15th": the next day with that number, counting today."""

    def find(here: Here, since: date) -> Dated:
        day = max(since, _today(here))
        while day.day != number:
            day += DAY
        return Dated(day)

    return find


def coming(weekday: int) -> Date:
    """Returns "Friday": the next such day, counting today."""

    def find(here: Here, since: date) -> Dated:
        since = max(since, _today(here))
        return Dated(since + (weekday - since.weekday()) % 7 * DAY)

    return find


def rest_of(unit: str, ahead: int) -> Date:
    """Returns the rest of this week, month, quarter or year, or with `ahead` all of a later one."""

    def find(here: Here, _since: date) -> Dated:
        today = _today(here)
        if unit == "week":
            present = monday_of(today)
        elif unit == "month":
            present = today.replace(day=1)
        elif unit == "quarter":
            present = today.replace(month=today.month - (today.month - 1) % 3, day=1)
        else:
            present = today.replace(month=1, day=1)
        length, counted_in = (3, "month") if unit == "quarter" else (1, unit)
        first = later_by(present, ahead * length, counted_in, here.place)
        last = later_by(first, length, counted_in, here.place) - DAY
        return Dated(max(first, today), last)

    return find


def numbered_week(number: int) -> Date:
    """Returns what is left of the next week that has this ISO number."""

    def find(_here: Here, since: date) -> Dated:
        monday = next_week_of(frozenset([number]), since)
        return Dated(max(monday, since), monday + 6 * DAY)

    return find


def day_in_week(weekday: int, week: Date) -> Date:
    def find(here: Here, since: date) -> Dated:
        return Dated(monday_of(week(here, since).day) + weekday * DAY)

    return find


def week_of(dated: Date) -> Date:
    def find(here: Here, since: date) -> Dated:
        day = dated(here, since).day
        return Dated(day, monday_of(day) + 6 * DAY)

    return find


def next_week(weekday: int, weeks: int = 1) -> Date:
    """Returns "next Friday": that day of the week that begins next Monday, or of a later one."""
    return day_in_week(weekday, rest_of("week", weeks))


def this_or_next(weekday: int) -> Date:
    """Returns next week's day, but refuses to choose if this week's is still to come."""

    def find(here: Here, since: date) -> Dated:
        sooner = coming(weekday)(here, since)
        later = next_week(weekday)(here, since)
        if _today(here) < sooner.day < later.day:
            raise ScheduleError(_("That could be this week or next week. Say which."))
        return later

    return find


def start_of(span: Date) -> Date:
    return lambda here, since: Dated(span(here, since).day)


def middle_of(month: Date) -> Date:
    return lambda here, since: Dated(month(here, since).day.replace(day=15))


def end_of(span: Date) -> Date:
    return lambda here, since: Dated(span(here, since).end)


def days_from(days: int, start: Date) -> Date:
    """Returns the date `days` after the end of `start` or, if negative, before its beginning."""

    def find(here: Here, since: date) -> Dated:
        found = start(here, since)
        edge = found.end if days > 0 else found.day
        return Dated(edge + days * DAY)

    return find


def looking_back(dated: Date) -> Date:
    """Evaluates a date in the past, as after "since". With no year it is the latest match."""

    def find(here: Here, since: date) -> Dated:
        found = dated(here, since - 364 * DAY)
        if found.day > _today(here) and not here.canonical:
            raise ScheduleError(_("That needs a date that has passed, as in “since feb 20”."))
        return found

    return find


def lately_or_next(dated: Date) -> Date:
    """Evaluates a date after a word that is both "since" and "from", as the Spanish "desde" is.

    With no year it is a match in the last two months, or else the next one.
    """
    return lambda here, since: dated(here, since - 60 * DAY)


def last_weekday(weekday: int) -> Date:
    """Returns "last Friday": the latest such day before today."""

    def find(here: Here, _since: date) -> Dated:
        yesterday = _today(here) - DAY
        return Dated(yesterday - (yesterday.weekday() - weekday) % 7 * DAY)

    return find


def whole_year(year: int) -> Date:
    return lambda _here, _since: Dated(_checked_date(year, 1, 1), _checked_date(year, 12, 31))


def beside(amount: Amount, direction: int, dated: Date) -> Date:
    """Returns "3 days before 9 May" with a `direction` of -1, or "after" with 1."""
    count, unit = amount

    def find(here: Here, since: date) -> Dated:
        day = dated(here, since).day
        return Dated(later_by(day, direction * count, unit, here.place))

    return find


def in_days(days: int) -> Date:
    return lambda here, _since: Dated(_today(here) + days * DAY)


def counted_ahead(amount: Amount, start: Date | None = None) -> Date:
    """Returns "in 3 days" or, with `start`, "3 days from Friday"."""
    number, unit = amount
    most = {"minute": MINUTES_LIMIT, "year": 200}.get(unit, 999)

    def find(here: Here, since: date) -> Dated:
        if number > most:
            raise ScheduleError(
                _("That counts too far ahead. Give the date instead, as in “9 may 2030”.")
            )
        if unit == "minute":
            instant = with_offset(here.now + number * MINUTE, here.place)
            return Dated(instant.date(), instant=instant)
        # An end “in 4 months” counts from the schedule's start, which is `since`.
        day = start(here, since).day if start else max(since, _today(here))
        if number == 0:
            return Dated(day)
        return Dated(later_by(day, number, unit, here.place))

    return find


def at_this_time(days: int) -> Date:
    def find(here: Here, _since: date) -> Dated:
        wall = wall_of(here.now, here.place.zone) + days * DAY
        instant = with_offset(resolve(wall, here.place.zone), here.place)
        return Dated(instant.date(), instant=instant)

    return find


def on_weekday(weekday: int, dated: Date) -> Date:
    """Returns "Friday 9 May": the date, which is refused if it falls on another day."""

    def find(here: Here, since: date) -> Dated:
        found = dated(here, since)
        if found.day.weekday() != weekday:
            raise ScheduleError(
                _(
                    "{date} is a {real_weekday}, not a {typed_weekday}.",
                    date=long_date(found.day),
                    real_weekday=weekday_name(found.day.weekday()),
                    typed_weekday=weekday_name(weekday),
                )
            )
        return found

    return find


def eve_of(find_date: Date) -> Date:
    """Returns the day before the next such date. On a Friday, "before Friday" is next week's."""

    def find(here: Here, since: date) -> Dated:
        eve = find_date(here, since + DAY).day - DAY
        # "Before 4 March", typed on that day, is not next year's.
        if find_date(here, since).day == since and not since <= eve < since + 70 * DAY:
            return Dated(since)
        return Dated(eve)

    return find
