"""Ranges of days within which a thing is to be done, as in "between the 1st and the 5th".

The same words can be a start and an end: "every day from the 1st to the 5th". They are a range only
if the rest of the phrase repeats by the week, month or year that holds them.
"""

from datetime import date
from typing import NamedTuple

from parsy import Parser, alt, peek, seq

from recurring.i18n import N_
from recurring.schedule.english.grammar import dates, finding
from recurring.schedule.english.grammar.basics import (
    EVERY,
    MONTH,
    MONTH_SET,
    NUMBER,
    ORDINAL,
    THE,
    TO,
    UNIT,
    WEEKDAY,
    WORKDAY,
    maybe,
    say,
    vocabulary,
    where,
    wrapping_range,
)
from recurring.schedule.english.grammar.facts import DAY_FACTS, REPEATS, Fact, both, fact, flag
from recurring.schedule.month_day import MonthDay
from recurring.schedule.phase import Here

_LEAP_DAY = MonthDay(29, month=2)
_UNEVEN = N_(
    "That range is longer in some months or years than in others. Give its first day and its "
    "length, as in “every 25th due within 5 days”, or write “in the last 5 days of every month”."
)


class Range(NamedTuple):
    """A range's first and last days. They are weekday numbers if its period is a week."""

    period: str
    first: MonthDay | int
    last: MonthDay | int


def _of_month(first: int, first_kind: str | None, last: int, last_kind: str | None) -> Range:
    # In "between the 1st and 5th workday", the noun serves both.
    kind = first_kind or (last_kind if last > 0 else None) or "day"
    return Range("month", MonthDay(first, kind), MonthDay(last, last_kind or kind))


def _of_year(first: int, first_month: int | None, last: int, last_month: int) -> Range:
    start = MonthDay(first, month=first_month or last_month)
    return Range("year", start, MonthDay(last, month=last_month))


_KIND = (WORKDAY.result("workday") | vocabulary({"day": "day", "weekday": "weekday"})).optional()
_DAY = THE >> maybe("day|days") >> dates.DAY_NUMBER
_LAST_DAY = _DAY | (THE >> say("last|final|end|month end").result(-1))


def _ends(joint: Parser) -> Parser:
    """Returns a parser of a range of days of the year or the month, with `joint` between them."""
    return alt(
        seq(_DAY, (maybe("of") >> MONTH).optional() << joint, _DAY, maybe("of") >> MONTH).combine(
            _of_year
        ),
        seq(MONTH, _DAY << joint, MONTH.optional(), _DAY).combine(
            lambda month, first, last_month, last: _of_year(first, month, last, last_month or month)
        ),
        seq(_DAY, _KIND << joint, _LAST_DAY, _KIND).combine(_of_month),
    )


_BETWEEN = maybe("sometime|some time|anytime|any time|any day|due") >> say("between")
_AND = say("and") | TO
_OF_WEEK = seq(WEEKDAY << _AND, WEEKDAY).combine(lambda first, last: Range("week", first, last))
RANGE = fact(
    "range",
    alt(
        _BETWEEN >> (_OF_WEEK | _ends(_AND)),
        say("from") >> _ends(TO | say("until|till")),
    ),
)
RANGE_OPENERS = frozenset({"between", "from"})


def _once_between(find_first: finding.Date, find_last: finding.Date) -> finding.Date:
    """Returns what is left of the next range with these ends."""

    def find(here: Here, since: date) -> finding.Dated:
        first = find_first(here, since).day
        last = find_last(here, since).end
        # If its end comes before its next beginning, it has already begun.
        if last < first and find_last(here, first).end > last:
            first = since
        return finding.Dated(first, last)

    return find


_TWO_DATES = dates.IN_ONE_MONTH | seq((dates.DATE | dates.NOW) << _AND, dates.DATE)
BETWEEN_DATES = both(fact("date", _BETWEEN >> _TWO_DATES.combine(_once_between)), flag("between"))


def _days_at_edge(side: int, count: int, kind: str) -> list[Fact]:
    """Returns the facts of "the first 5 days" for a `side` of 1, or of "the last" for -1."""
    first = MonthDay(1 if side > 0 else -count, kind)
    return [("days", [first]), ("due_within", (count - 1, kind))]


def _nth_week(nth: int) -> list[Fact]:
    first = 7 * nth - 6 if nth > 0 else -7
    return [("days", [MonthDay(first)]), ("due_within", (6, "day"))]


def _nth_weekend(nth: int) -> list[Fact]:
    return [("days", [MonthDay(nth, "Saturday")]), ("due_within", (1, "day"))]


def _in_months(said: list[Fact], months: frozenset[int]) -> list[Fact]:
    [first] = dict(said)["days"]
    days = [first._replace(month=month) for month in sorted(months)]
    return [("days", days), ("due_within", dict(said)["due_within"])]


_SIDE = vocabulary({"first|1st": 1, "last|final": -1})
_DAYS = WORKDAY.result("workday") | say("days").result("day")
_WHICH = _SIDE | where(ORDINAL, lambda nth: 1 <= nth <= 4)
# "In the first 5 days" or "the last week", before "of every month".
_PART = alt(
    seq(_SIDE, where(NUMBER, lambda count: 1 < count <= 28), _DAYS).combine(_days_at_edge),
    (_WHICH << say("week")).map(_nth_week),
    (_WHICH << say("weekend")).map(_nth_weekend),
)
_PART_OF = alt(
    seq(_PART, say("of|in") >> MONTH_SET).combine(_in_months),
    _PART << peek(say("of|in|every|each")),
)
PART_OF_MONTH = alt(
    maybe("in|within|during|on") >> THE >> _PART_OF,
    both(EVERY >> REPEATS, _PART << peek(say("of|in") >> say("the month|each month|every month"))),
)
_IN_DAYS = where(UNIT, lambda unit: unit[1] in ("day", "workday", "week"))
DUE_WITHIN = fact(
    "due_within",
    say("due within")
    >> seq(NUMBER | say("a").result(1), _IN_DAYS).combine(lambda n, unit: (n * unit[0], unit[1])),
)


def is_a_range(said: list[Fact]) -> bool:
    """Returns whether the phrase's one "range" fact is a range of days, and not its bounds."""
    ranges = [value for name, value in said if name == "range"]
    if len(ranges) != 1 or any(name in DAY_FACTS for name, _ in said):
        return False
    period = ranges[0].period
    periods = _periods(said)
    if period == "week":
        return bool(periods & {"week", "day", "minute"})
    return period in periods or (period == "month" and "quarter" in periods)


def _periods(said: list[Fact]) -> set[str]:
    """Returns the units by which the phrase repeats."""
    units = {value[1] for name, value in said if name == "interval"}
    return units | {value for name, value in said if name == "of"}


def settle_range(said: list[Fact]) -> list[Fact]:
    """Returns the facts, with the range as its first day and a length, or as each of its days."""
    found: Range = dict(said)["range"]
    others = [(name, value) for name, value in said if name != "range"]
    # "Every day between the 1st and the 5th of each month" comes on each of those days.
    if _periods(said) & {"day", "minute"}:
        daily = ("interval", (1, "day"))
        return [*(each for each in others if each != daily), *_each_day(found)]
    return [*others, *_first_day_and_length(found)]


def _each_day(found: Range) -> list[Fact]:
    _, first, last = found
    if isinstance(first, int):
        assert isinstance(last, int)
        wraps: list[Fact] = [("wraps_from", first)] if first > last else []
        return [*wraps, ("weekdays", wrapping_range(7, 0, first, last))]
    assert isinstance(last, MonthDay)
    if first.month:
        return [("refusal", N_("Name the months, as in “every day in june to august”."))]
    if first.kind != last.kind:
        return [("refusal", _UNEVEN)]
    numbers = wrapping_range(31, 1, first.checked().nth, 31 if last.nth < 0 else last.checked().nth)
    return [("days", [MonthDay(nth, first.kind) for nth in sorted(numbers)])]


def _first_day_and_length(found: Range) -> list[Fact]:
    _, first, last = found
    if first == last:
        return [("refusal", N_("A range must end on a later day than it begins."))]
    if isinstance(first, int):
        assert isinstance(last, int)
        return [("weekdays", frozenset([first])), ("due_within", ((last - first) % 7, "day"))]
    assert isinstance(last, MonthDay)
    length = _length(first.checked(), last.checked())
    if length is None:
        return [("refusal", _UNEVEN)]
    return [("days", [first]), ("due_within", (length, first.kind))]


def _length(first: MonthDay, last: MonthDay) -> int | None:
    """Returns how many days `last` is after `first`, or None if that is not always the same."""
    if first.kind != last.kind or first.kind == "weekday" or last.nth < 0:
        return None
    if not first.month:
        is_in_every_month = first.nth < last.nth <= 28
        return last.nth - first.nth if is_in_every_month else None
    if _LEAP_DAY in (first, last):
        return None
    lengths = set()
    for year in (2023, 2024, 2025):
        begins = date(year, first.month, first.nth)
        ends = date(year, last.month, last.nth)
        if ends < begins:
            ends = ends.replace(year=year + 1)
        lengths.add((ends - begins).days)
    return lengths.pop() if len(lengths) == 1 else None
