"""Single dates. Each parses to a function, since "tomorrow" depends on when it is read."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import count
from typing import NamedTuple

from parsy import alt, peek, seq

from recurring.schedule import words
from recurring.schedule.clock_changes import DAY, MINUTE
from recurring.schedule.days import EARLIEST, HORIZON, later_by, monday_of, month_end
from recurring.schedule.english.basics import (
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
    maybe,
    say,
    token,
    unless,
    vocabulary,
    where,
)
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.elapsed import MINUTES_LIMIT, with_offset
from recurring.schedule.phase import Here
from recurring.schedule.words import month_name


class Dated(NamedTuple):
    day: date
    last_day: date | None = None
    """For a month or a week, which an end runs through."""
    instant: datetime | None = None
    """For "in 2 hours"."""


Date = Callable[[Here, date], Dated]
"""A date with no year is the first such on or after the given day."""


def _today(here: Here) -> date:
    return here.place.day_of(here.now)


def _real(year: int, month: int, day: int) -> date:
    if not EARLIEST.year <= year <= HORIZON.year:
        raise ScheduleError(f"The year must be from {EARLIEST.year} to {HORIZON.year}, not {year}.")
    try:
        return date(year, month, day)
    except (ValueError, OverflowError):
        raise ScheduleError(f"There is no such date as {year}-{month:02}-{day:02}.") from None


def on(day: int, month: int, year: int | None) -> Date:
    def find(here: Here, since: date) -> Dated:
        if year is None:
            # Eight years always reach a 29 February.
            for each in range(since.year, since.year + 9):
                with suppress(ScheduleError):
                    if (found := _real(each, month, day)) >= since:
                        return Dated(found)
        return Dated(_real(since.year if year is None else year, month, day))

    return find


def _numeric(text: str) -> Date:
    parts = re.findall(r"\d+", text)
    one, two, *rest = map(int, parts)
    if len(parts[0]) == 4:
        return on(rest[0], two, one)
    year = rest[0] + (2000 if len(parts[2]) == 2 else 0) if rest else None

    def find(here: Here, since: date) -> Dated:
        order = here.place.date_order
        if order is None and one != two and max(one, two) <= 12 and min(one, two) >= 1:
            raise ScheduleError(
                f"“{text}” could be {one} {month_name(two)} or {two} {month_name(one)}. "
                "Write the month’s name, or choose a date format in settings."
            )
        day_first = order == "dmy" if order else one > 12
        return (on(one, two, year) if day_first else on(two, one, year))(here, since)

    return find


def _whole_month(month: int, year: int | None) -> Date:
    def find(here: Here, since: date) -> Dated:
        first = on(1, month, year)(here, since.replace(day=1)).day
        return Dated(first, month_end(first))

    return find


def _day_of_month(day: int) -> Date:
    def find(here: Here, since: date) -> Dated:
        since = max(since, _today(here))
        return Dated(next(each for n in count() if (each := since + n * DAY).day == day))

    return find


def _coming(weekday: int) -> Date:
    def find(here: Here, since: date) -> Dated:
        since = max(since, _today(here))
        return Dated(since + (weekday - since.weekday()) % 7 * DAY)

    return find


def _next_week(weekday: int) -> Date:
    return lambda here, _: Dated(monday_of(_today(here)) + timedelta(7 + weekday))


def _period(unit: str, ahead: int) -> Date:
    def find(here: Here, _: date) -> Dated:
        today = _today(here)
        first = {"week": monday_of(today), "month": today.replace(day=1)}.get(unit)
        first = later_by(first or date(today.year, 1, 1), ahead, unit, here.place)
        return Dated(max(first, today), later_by(first, 1, unit, here.place) - DAY)

    return find


def _end_of(span: Date) -> Date:
    return lambda here, since: Dated((found := span(here, since)).last_day or found.day)


def days_from(days: int, start: Date) -> Date:
    def find(here: Here, since: date) -> Dated:
        found = start(here, since)
        return Dated(((days > 0 and found.last_day) or found.day) + days * DAY)

    return find


def looking_back(dated: Date) -> Date:
    """For "since": a date with no year is the latest such."""

    def find(here: Here, since: date) -> Dated:
        found = dated(here, since - 364 * DAY)
        if found.day > _today(here):
            raise ScheduleError("That needs a date that has passed, as in “since feb 20”.")
        return found

    return find


def _last(weekday: int) -> Date:
    return lambda here, _: Dated(_today(here) - ((_today(here).weekday() - weekday) % 7 or 7) * DAY)


def _whole_year(year: int) -> Date:
    return lambda *_: Dated(_real(year, 1, 1), _real(year, 12, 31))


def _beside(amount: tuple[int, str], side: int, dated: Date) -> Date:
    def find(here: Here, since: date) -> Dated:
        return Dated(later_by(dated(here, since).day, side * amount[0], amount[1], here.place))

    return find


def _in_days(days: int) -> Date:
    return lambda here, _: Dated(_today(here) + days * DAY)


def _ahead(amount: tuple[int, str], start: Date | None = None) -> Date:
    number, unit = amount

    def find(here: Here, since: date) -> Dated:
        if number > (MINUTES_LIMIT if unit == "minute" else 999) or (
            unit == "year" and number > 200
        ):
            raise ScheduleError(f"{words.plural(number, unit)} is too far ahead.")
        if unit == "minute":
            instant = with_offset(here.now + number * MINUTE, here.place)
            return Dated(instant.date(), instant=instant)
        # An end “in 4 months” counts from the start, which is `since`.
        day = start(here, since).day if start else max(since, _today(here))
        return Dated(later_by(day, number, unit, here.place) if number else day)

    return find


def _on_weekday(weekday: int, dated: Date) -> Date:
    def find(here: Here, since: date) -> Dated:
        found = dated(here, since)
        if found.day.weekday() != weekday:
            real, said = words.WEEKDAYS[found.day.weekday()], words.WEEKDAYS[weekday]
            raise ScheduleError(f"{words.long_date(found.day)} is a {real}, not a {said}.")
        return found

    return find


# A number that is not the start of a time or an amount.
PLAIN_NUMBER = NUMBER << unless(MERIDIEM | UNIT | say("times|time|x|o'clock|oclock|noon|midnight"))
DAY_NUMBER = ORDINAL | where(PLAIN_NUMBER, lambda number: number < 100)
YEAR = maybe(",|-") >> where(token("number"), lambda text: len(text) == 4 and text > "1").map(int)
_DAY_THEN_MONTH = seq(THE >> DAY_NUMBER << maybe("of|-|."), MONTH)
_DAY_AND_MONTH = alt(
    _DAY_THEN_MONTH,
    seq(MONTH << maybe("the|-"), DAY_NUMBER).map(lambda pair: pair[::-1]),
)
_NUMERIC = token("date", _numeric)
WITH_YEAR = _NUMERIC | seq(_DAY_AND_MONTH, YEAR).combine(
    lambda pair, year: on(pair[0], pair[1], year)
)
CALENDAR = WITH_YEAR | _DAY_AND_MONTH.combine(lambda day, month: on(day, month, None))


def _in_one_month(first: int, last: tuple[int, int], year: int | None) -> tuple[Date, Date]:
    day, month = last
    if first > day:
        raise ScheduleError("Give both months, as in “from 25 may to 5 june”.")
    return on(first, month, year), on(day, month, year)


# "The 10th to the 20th of June".
IN_ONE_MONTH = seq(
    THE >> DAY_NUMBER << (TO | say("and|until|till")), _DAY_THEN_MONTH, YEAR.optional()
).combine(_in_one_month)
_OF_ANY_MONTH = where(THE >> ORDINAL, lambda day: 1 <= day <= 31).map(_day_of_month)
TODAY = _in_days(0)
NEAR = vocabulary(
    {
        "today|tod": TODAY,
        "tomorrow|tom|tmr|tmrw": _in_days(1),
        "day after tomorrow|the day after tomorrow": _in_days(2),
        "yesterday": _in_days(-1),
    }
)
_COMING = maybe("this|this coming|the coming|coming") >> ONE_WEEKDAY.map(_coming)
_PERIOD = vocabulary({"week": "week", "month": "month", "year": "year"})
_NEXT_PERIOD = say("next") >> _PERIOD.map(lambda unit: _period(unit, 1))
WHOLE_MONTH = seq(MONTH, YEAR.optional()).combine(_whole_month)
_THIS_PERIOD = maybe("the|this") >> _PERIOD.map(lambda unit: _period(unit, 0))

LAST_WEEKDAY = say("last") >> ONE_WEEKDAY.map(_last)
WHOLE_YEAR = YEAR.map(_whole_year)
SPAN = _NEXT_PERIOD | (peek(say("this")) >> _THIS_PERIOD)
# "+5 days": a plus sign reads as "and".
PLUS = say("and") >> AMOUNT.map(_ahead)


def _is_days(amount: tuple[int, str]) -> bool:
    return amount[1] != "minute" and 0 < amount[0] < (100 if amount[1] == "year" else 1000)


DATE = alt(
    CALENDAR,
    seq(ONE_WEEKDAY << maybe(","), CALENDAR | _OF_ANY_MONTH).combine(_on_weekday),
    NEAR,
    say("next week") >> maybe("on") >> ONE_WEEKDAY.map(_next_week),
    ONE_WEEKDAY.map(_next_week) << say("next week"),
    say("next") >> ONE_WEEKDAY.map(_next_week),
    say("next") >> WORKDAY.result(_ahead((1, "workday"))),
    say("next weekend").result(_next_week(5)),
    say("this weekend|the weekend").result(_coming(5)),
    _NEXT_PERIOD,
    _COMING,
    THE >> say("end of") >> (_NEXT_PERIOD | _THIS_PERIOD | WHOLE_MONTH).map(_end_of),
    say("mid") >> maybe("-") >> MONTH.map(lambda month: on(15, month, None)),
    say("in") >> AMOUNT.map(_ahead) << maybe("time|' time"),
    AMOUNT.map(_ahead) << say("from now"),
    seq(where(AMOUNT, _is_days), vocabulary({"before": -1, "after": 1}), CALENDAR).combine(_beside),
    seq(where(AMOUNT, lambda amount: amount[1] == "week") << say("on"), _COMING).combine(_ahead),
    seq(where(AMOUNT, lambda amount: amount[1] != "minute") << say("from"), NEAR | _COMING).combine(
        _ahead
    ),
    _OF_ANY_MONTH,
)
NOW = say("now").result(_ahead((0, "minute")))
