"""Parses "before", "after" and "by" next to a repeating day, as in "2 days before the 1st"."""

from typing import NamedTuple

from parsy import Parser, Result, alt, peek, seq

from recurring.i18n import N_
from recurring.schedule.english.grammar.basics import (
    AMOUNT,
    EVERY,
    ONE_WEEKDAY,
    UNIT,
    ahead,
    maybe,
    multiply,
    say,
    vocabulary,
    where,
)
from recurring.schedule.english.grammar.bound_clauses import DAY_AFTER, DAY_BEFORE, Edge
from recurring.schedule.english.grammar.facts import DAY_FACTS, REPEATS, Fact, both, fact, flag
from recurring.schedule.english.grammar.how_often import HOW_OFTEN, WHICH_DAYS
from recurring.schedule.english.grammar.times import CLEAR, CLOCK, PART, Said, deadline
from recurring.schedule.english.grammar.tokens import Token
from recurring.schedule.words import WEEKDAYS

_SIDE = vocabulary({"before|prior to|ahead of": -1, "after": 1})
_DAYS_IN = {"day": 1, "week": 7}
_TWO_DAYS: list[Fact] = [
    (
        "refusal",
        N_(
            "One day cannot be counted from another. Write it like “2 workdays before every "
            "25th”, “every 25th or the workday before” or “every monday due within 3 days”."
        ),
    )
]
_NAMED_DAYS = WHICH_DAYS | (peek(EVERY) >> HOW_OFTEN)


def _bare(direction: int, bound: str, bound_date: Parser) -> Parser:
    """Returns a parser for what follows a "before" or "after" that has no amount.

    The words can be repeating days, which are then offset by one day in `direction`. They can also
    match `bound_date`, giving the fact named `bound` ("start" or "until"). The longer match wins.
    If that is the bound, this parser fails so that `BOUND` reads it instead. A tie gives an
    "either" fact, which `settle_offsets` resolves.
    """

    def match(tokens: list[Token], index: int) -> Result:
        as_bound = bound_date(tokens, index)
        as_days = _NAMED_DAYS(tokens, index)
        if not as_days.status or (as_bound.status and as_bound.index > as_days.index):
            return Result.failure(index, "")
        offset_facts = [("moved", (direction, "day")), *as_days.value]
        if as_bound.status and as_bound.index == as_days.index:
            bound_facts = [(bound, Edge(as_bound.value, []))]
            return Result.success(as_days.index, [("either", (bound_facts, offset_facts))])
        return Result.success(as_days.index, offset_facts)

    return Parser(match)


# "2 days", "the week" or just "day", before the word "before" or "after".
_DISTANCE = alt(AMOUNT, maybe("on") >> say("the") >> UNIT, say("day").result((1, "day")))
# "The night before", "the morning after".
_NIGHT_BEFORE = both(
    fact("times", maybe("on") >> say("the") >> PART.map(lambda part: [Said(part=part)])),
    fact("moved", _SIDE.map(lambda side: (side, "day"))),
)
OFFSET = alt(
    fact("moved", seq(_DISTANCE, _SIDE).combine(lambda amount, side: multiply(side, amount))),
    _NIGHT_BEFORE,
    say("before") >> _bare(-1, "until", DAY_BEFORE),
    say("after") >> _bare(1, "start", DAY_AFTER),
)


class Beside(NamedTuple):
    """The "Thursday after" of "the Thursday after the second Tuesday"."""

    weekday: int
    is_inclusive: bool
    """Whether it is "on or after"."""
    side: int


def _names_days(said: list[Fact]) -> bool:
    return "days" in dict(said)


def _names_a_monthly_weekday(said: list[Fact]) -> bool:
    days = dict(said).get("days", [])
    return bool(days) and all(day.kind in WEEKDAYS and not day.month for day in days)


_BESIDE = fact(
    "beside",
    seq(
        ONE_WEEKDAY,
        maybe("on or"),
        _SIDE | vocabulary({"following": 1, "preceding": -1}),
    ).combine(Beside),
)
# With no "the", a date after it is a bound, as in "every Monday after 15 March".
WEEKDAY_BESIDE = ahead("before|after|following|preceding|prior|ahead") >> alt(
    both(maybe("on") >> say("the|the first|first") >> _BESIDE, where(_NAMED_DAYS, _names_days)),
    both((EVERY | maybe("on")) >> _BESIDE, where(_NAMED_DAYS, _names_a_monthly_weekday), REPEATS),
)
BY = say("by|due by|due on|due|no later than") >> alt(
    fact("times", deadline(CLEAR)),
    both(flag("deadline"), _NAMED_DAYS),
    fact("times", deadline(CLOCK)),
)


def settle_offsets(said: list[Fact]) -> list[Fact]:
    """Returns the facts, with each bare “before” or “after” decided as an offset or a bound.

    “Every month before the 15th” is on the 14th. “Every Monday before 15 May” ends then.
    """
    has_days = any(name in DAY_FACTS for name, _ in said)
    units = {value[1] for name, value in said if name == "interval"}
    settled = []
    for name, value in said:
        if name != "either":
            settled.append((name, value))
            continue
        as_bound, as_offset = value
        period = _period_of(as_offset)
        if has_days and period == "month":
            return _TWO_DAYS
        # It is an offset only if it supplies the day that the phrase's interval lacks.
        if units == {period} and not has_days:
            settled += as_offset
        else:
            settled += as_bound
    if _counts_one_day_from_another(settled):
        return _TWO_DAYS
    return _with_one_offset([(name, value) for name, value in settled if name != "deadline"])


def _with_one_offset(said: list[Fact]) -> list[Fact]:
    """Adds up offsets that follow each other, as in "a week before 2 days after Easter"."""
    joined: list[Fact] = []
    for name, value in said:
        if name == "moved" and joined and joined[-1][0] == "moved":
            offsets = [joined[-1][1], value]
            if all(unit in _DAYS_IN for _count, unit in offsets):
                days = sum(count * _DAYS_IN[unit] for count, unit in offsets)
                joined[-1:] = [("moved", (days, "day"))] if days else []
                continue
        joined.append((name, value))
    return joined


def _period_of(said: list[Fact]) -> str:
    """Returns whether the facts name days of the "week", the "month" or the "year"."""
    days = dict(said).get("days")
    if not days:
        return "week"
    return "year" if days[0].month else "month"


def _counts_one_day_from_another(said: list[Fact]) -> bool:
    """Returns whether there are days on both sides of a "before", an "after" or a "by"."""
    names = [name for name, _ in said]
    for index, name in enumerate(names):
        if name not in ("moved", "deadline"):
            continue
        if DAY_FACTS.intersection(names[:index]) and DAY_FACTS.intersection(names[index:]):
            return True
    return False
