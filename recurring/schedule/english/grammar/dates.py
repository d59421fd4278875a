"""Single dates. Each parses to a function, since "tomorrow" depends on when it is read."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from parsy import alt, peek, seq

from recurring.schedule import words
from recurring.schedule.clock_changes import DAY, MINUTE, resolve, wall_of
from recurring.schedule.days import EARLIEST, HORIZON, later_by, monday_of, month_end
from recurring.schedule.english.grammar.basics import (
    AMOUNT,
    MERIDIEM,
    MONTH,
    NUMBER,
    ONE_WEEKDAY,
    ORDINAL,
    THE,
    TO,
    UNIT,
    WORKDAY,
    Amount,
    maybe,
    say,
    token,
    unless,
    vocabulary,
    where,
)
from recurring.schedule.english.grammar.choosing import one_of
from recurring.schedule.english.grammar.cycles import ONE_WEEK
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.elapsed import MINUTES_LIMIT, with_offset
from recurring.schedule.phase import Here
from recurring.schedule.weeks import next_week_of
from recurring.schedule.words import month_name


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
        raise ScheduleError(f"The year must be from {EARLIEST.year} to {HORIZON.year}, not {year}.")
    try:
        return date(year, month, day)
    except (ValueError, OverflowError):
        raise ScheduleError(f"There is no such date as {year}-{month:02}-{day:02}.") from None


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


def _numeric(text: str) -> Date:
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
        order = here.place.date_order
        if order is None:
            if first != second and 1 <= first <= 12 and 1 <= second <= 12:
                raise ScheduleError(
                    f"“{text}” could be {first} {month_name(second)} or {second} "
                    f"{month_name(first)}. "
                    "Write the month’s name, or choose a date format in settings."
                )
            order = "dmy" if first > 12 else "mdy"
        if order == "dmy":
            return on(day=first, month=second, year=year)(here, since)
        return on(day=second, month=first, year=year)(here, since)

    return find


def _whole_month(month: int, year: int | None) -> Date:
    def find(here: Here, since: date) -> Dated:
        first = on(1, month, year)(here, since.replace(day=1)).day
        return Dated(first, month_end(first))

    return find


def _day_of_month(number: int) -> Date:
    """Returns "the 15th": the next day with that number, counting today."""

    def find(here: Here, since: date) -> Dated:
        day = max(since, _today(here))
        while day.day != number:
            day += DAY
        return Dated(day)

    return find


def _coming(weekday: int) -> Date:
    """Returns "Friday": the next such day, counting today."""

    def find(here: Here, since: date) -> Dated:
        since = max(since, _today(here))
        return Dated(since + (weekday - since.weekday()) % 7 * DAY)

    return find


def _period(unit: str, ahead: int) -> Date:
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


def _numbered_week(number: int) -> Date:
    """Returns what is left of the next week that has this ISO number."""

    def find(_here: Here, since: date) -> Dated:
        monday = next_week_of(frozenset([number]), since)
        return Dated(max(monday, since), monday + 6 * DAY)

    return find


def _day_in_week(weekday: int, week: Date) -> Date:
    def find(here: Here, since: date) -> Dated:
        return Dated(monday_of(week(here, since).day) + weekday * DAY)

    return find


def _week_of(dated: Date) -> Date:
    def find(here: Here, since: date) -> Dated:
        day = dated(here, since).day
        return Dated(day, monday_of(day) + 6 * DAY)

    return find


def _next_week(weekday: int, weeks: int = 1) -> Date:
    """Returns "next Friday": that day of the week that begins next Monday, or of a later one."""
    return _day_in_week(weekday, _period("week", weeks))


def _start_of(span: Date) -> Date:
    return lambda here, since: Dated(span(here, since).day)


def _middle_of(month: Date) -> Date:
    return lambda here, since: Dated(month(here, since).day.replace(day=15))


def _end_of(span: Date) -> Date:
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
            raise ScheduleError("That needs a date that has passed, as in “since feb 20”.")
        return found

    return find


def _last(weekday: int) -> Date:
    """Returns "last Friday": the latest such day before today."""

    def find(here: Here, _since: date) -> Dated:
        yesterday = _today(here) - DAY
        return Dated(yesterday - (yesterday.weekday() - weekday) % 7 * DAY)

    return find


def _whole_year(year: int) -> Date:
    return lambda *_: Dated(_checked_date(year, 1, 1), _checked_date(year, 12, 31))


def _beside(amount: Amount, direction: int, dated: Date) -> Date:
    """Returns "3 days before 9 May" with a `direction` of -1, or "after" with 1."""
    count, unit = amount

    def find(here: Here, since: date) -> Dated:
        day = dated(here, since).day
        return Dated(later_by(day, direction * count, unit, here.place))

    return find


def _in_days(days: int) -> Date:
    return lambda here, _: Dated(_today(here) + days * DAY)


def _ahead(amount: Amount, start: Date | None = None) -> Date:
    """Returns "in 3 days" or, with `start`, "3 days from Friday"."""
    number, unit = amount
    most = {"minute": MINUTES_LIMIT, "year": 200}.get(unit, 999)

    def find(here: Here, since: date) -> Dated:
        if number > most:
            raise ScheduleError(f"{words.plural(number, unit)} is too far ahead.")
        if unit == "minute":
            instant = with_offset(here.now + number * MINUTE, here.place)
            return Dated(instant.date(), instant=instant)
        # An end “in 4 months” counts from the schedule's start, which is `since`.
        day = start(here, since).day if start else max(since, _today(here))
        if number == 0:
            return Dated(day)
        return Dated(later_by(day, number, unit, here.place))

    return find


def _at_this_time(days: int) -> Date:
    def find(here: Here, _since: date) -> Dated:
        wall = wall_of(here.now, here.place.zone) + days * DAY
        instant = with_offset(resolve(wall, here.place.zone), here.place)
        return Dated(instant.date(), instant=instant)

    return find


def _on_weekday(weekday: int, dated: Date) -> Date:
    """Returns "Friday 9 May": the date, which is refused if it falls on another day."""

    def find(here: Here, since: date) -> Dated:
        found = dated(here, since)
        if found.day.weekday() != weekday:
            real = words.WEEKDAYS[found.day.weekday()]
            said = words.WEEKDAYS[weekday]
            raise ScheduleError(f"{words.long_date(found.day)} is a {real}, not a {said}.")
        return found

    return find


# A number that is not the start of a time or an amount.
PLAIN_NUMBER = NUMBER << unless(MERIDIEM | UNIT | say("times|time|x|o'clock|oclock|noon|midnight"))
DAY_NUMBER = ORDINAL | where(PLAIN_NUMBER, lambda number: number < 100)
YEAR = maybe(",|-") >> where(token("number"), lambda text: len(text) == 4 and text > "1").map(int)
_DAY_THEN_MONTH = seq(THE >> DAY_NUMBER << maybe("of|-|."), MONTH)
# In either order, it gives the day and then the month.
_DAY_AND_MONTH = alt(
    _DAY_THEN_MONTH,
    seq(MONTH << maybe("the|-"), DAY_NUMBER).combine(lambda month, day: [day, month]),
)
_NUMERIC = token("date", _numeric)
WITH_YEAR = alt(
    _NUMERIC,
    seq(_DAY_AND_MONTH, YEAR).combine(lambda pair, year: on(pair[0], pair[1], year)),
)
CALENDAR = WITH_YEAR | _DAY_AND_MONTH.combine(lambda day, month: on(day, month, None))


def _in_one_month(first: int, last: tuple[int, int], year: int | None) -> tuple[Date, Date]:
    day, month = last
    if first > day:
        raise ScheduleError("Give both months, as in “from 25 may to 5 june”.")
    return on(first, month, year), on(day, month, year)


# "The 10th to the 20th of June", or "June 10-20".
_UP_TO = TO | say("and|until|till")
IN_ONE_MONTH = alt(
    seq(THE >> DAY_NUMBER << _UP_TO, _DAY_THEN_MONTH, YEAR.optional()).combine(_in_one_month),
    seq(MONTH, DAY_NUMBER << _UP_TO, THE >> DAY_NUMBER << unless(MONTH), YEAR.optional()).combine(
        lambda month, first, last, year: _in_one_month(first, (last, month), year)
    ),
)
OF_ANY_MONTH = where(THE >> ORDINAL, lambda day: 1 <= day <= 31).map(_day_of_month)
TODAY = _in_days(0)
NEAR = vocabulary(
    {
        "today|tod|later today": TODAY,
        "tomorrow|tom|tmr|tmrw|tmw|tomoz|tomo|2 moro|2 morrow": _in_days(1),
        "day after tomorrow|the day after tomorrow": _in_days(2),
        "yesterday": _in_days(-1),
    }
)
_THIS = maybe("this|this coming|the coming|coming|upcoming|this upcoming")
_COMING = _THIS >> ONE_WEEKDAY.map(_coming) << maybe("coming")
_PERIOD = vocabulary({name: name for name in ("week", "month", "quarter", "year")})
_NEXT_PERIOD = alt(
    say("next") >> _PERIOD.map(lambda unit: _period(unit, 1)),
    THE >> _PERIOD.map(lambda unit: _period(unit, 2)) << say("after next"),
)
WHOLE_MONTH = seq(MONTH, YEAR.optional()).combine(_whole_month)
THIS_PERIOD = maybe("the|this") >> _PERIOD.map(lambda unit: _period(unit, 0))

NUMBERED_WEEK = ONE_WEEK.map(_numbered_week)
NEAR_MONTH = vocabulary(
    {
        "this month": _period("month", 0),
        "next month": _period("month", 1),
        "the month after next|month after next": _period("month", 2),
    }
)
LAST_WEEKDAY = say("last") >> ONE_WEEKDAY.map(_last)
WHOLE_YEAR = YEAR.map(_whole_year)
SPAN = _NEXT_PERIOD | (peek(say("this")) >> THIS_PERIOD)
# "+5 days": a plus sign reads as "and".
PLUS = say("and") >> AMOUNT.map(_ahead)


def _is_days(amount: Amount) -> bool:
    """Returns whether a date can be moved by this amount."""
    count, unit = amount
    if unit == "minute":
        return False
    if unit == "year":
        return 0 < count < 100
    return 0 < count < 1000


_WEEKS = where(AMOUNT, lambda amount: amount[1] == "week")
_DAYS_OR_LONGER = where(AMOUNT, lambda amount: amount[1] != "minute")


_WEEK_OF = THE >> say("week of|week commencing|week beginning|w/c")
_A_WEEK = alt(
    vocabulary(
        {
            "this week": _period("week", 0),
            "next week": _period("week", 1),
            "the week after next|week after next": _period("week", 2),
        }
    ),
    say("in") >> _WEEKS.map(_ahead) << maybe("time|' time"),
    maybe("in") >> NUMBERED_WEEK,
)
_DAY_OF_A_WEEK = alt(
    seq(maybe("this") >> ONE_WEEKDAY << maybe("of|,"), _A_WEEK).combine(_day_in_week),
    seq(_A_WEEK << maybe(",") << maybe("on"), ONE_WEEKDAY).combine(
        lambda week, weekday: _day_in_week(weekday, week)
    ),
)
_LATER_WEEKDAY = alt(
    say("next") >> ONE_WEEKDAY.map(_next_week),
    THE >> ONE_WEEKDAY.map(lambda day: _next_week(day, 2)) << say("after next"),
    THE >> say("next") >> WORKDAY.result(_ahead((1, "workday"))),
    vocabulary(
        {
            "this weekend|the weekend|this coming weekend|over the weekend": _coming(5),
            "next weekend": _next_week(5),
            "the weekend after next|weekend after next": _next_week(5, 2),
        }
    ),
)
_LATER_PERIOD = _NEXT_PERIOD | WHOLE_MONTH
_EDGE_OF_A_PERIOD = alt(
    THE >> say("end of") >> (_NEXT_PERIOD | THIS_PERIOD | WHOLE_MONTH).map(_end_of),
    say("end") >> maybe("-") >> WHOLE_MONTH.map(_end_of) << unless(DAY_NUMBER),
    THE >> say("start of|beginning of") >> _LATER_PERIOD.map(_start_of),
    THE >> say("middle of|mid") >> maybe("-") >> (NEAR_MONTH | WHOLE_MONTH).map(_middle_of),
    (THE >> _PERIOD << maybe("-") << say("end")).map(lambda unit: _end_of(_period(unit, 0))),
    vocabulary({"eow": "week", "eom": "month", "eoq": "quarter", "eoy": "year"}).map(
        lambda unit: _end_of(_period(unit, 0))
    ),
)
_COUNTED = alt(
    say("in|within|within the next|in about") >> AMOUNT.map(_ahead) << maybe("time|' time"),
    AMOUNT.map(_ahead) << say("from now"),
    seq(where(AMOUNT, _is_days), vocabulary({"before": -1, "after": 1}), CALENDAR).combine(_beside),
    # "A week on Friday", "two weeks today".
    seq(_WEEKS << maybe("on"), NEAR | _COMING).combine(_ahead),
    seq(_DAYS_OR_LONGER << say("from"), NEAR | _COMING | _LATER_WEEKDAY | CALENDAR).combine(_ahead),
)
# "Friday week" is a week after the coming Friday.
_WEEK_LATER = seq(NEAR | _COMING, vocabulary({"week": 1, "fortnight": 2})).combine(
    lambda day, weeks: _ahead((weeks, "week"), day)
)
DATE = one_of(
    CALENDAR,
    seq(
        maybe("this|next|this coming") >> ONE_WEEKDAY << maybe(","), CALENDAR | OF_ANY_MONTH
    ).combine(_on_weekday),
    _DAY_OF_A_WEEK,
    say("this") >> CALENDAR,
    vocabulary({"this time tomorrow": 1, "this time next week": 7}).map(_at_this_time),
    _WEEK_LATER,
    NEAR,
    _LATER_WEEKDAY,
    _NEXT_PERIOD,
    _COMING,
    _EDGE_OF_A_PERIOD,
    _COUNTED,
    say("in") >> NUMBERED_WEEK,
    _WEEK_OF >> CALENDAR.map(_week_of),
    OF_ANY_MONTH,
)
# "10 March, Tuesday". Within a repeat, that Tuesday could be the rule's own.
DATE_THEN_WEEKDAY = seq((CALENDAR | NEAR) << maybe(","), ONE_WEEKDAY).combine(
    lambda dated, weekday: _on_weekday(weekday, dated)
)
NOW = say("now").result(_ahead((0, "minute")))
