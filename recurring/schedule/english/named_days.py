"""Days named within a month or a year: "the 1st and 15th", "the last Friday", "31 mar, 30 sep"."""

from typing import NamedTuple

from parsy import Parser, alt, peek, seq

from recurring.schedule.english.basics import (
    AND,
    MONTH,
    MONTH_SET,
    ORDINAL,
    SECONDS,
    THE,
    TO,
    WEEKDAY,
    WORKDAY,
    maybe,
    say,
    several,
    unless,
    vocabulary,
    where,
)
from recurring.schedule.english.by_country import STAND_INS
from recurring.schedule.english.dates import DAY_NUMBER, PLAIN_NUMBER
from recurring.schedule.errors import ScheduleError
from recurring.schedule.feasts import FIXED, MOVABLE
from recurring.schedule.month_day import MOVING, MonthDay
from recurring.schedule.words import WEEKDAYS, ordinal


class _Item(NamedTuple):
    nths: list[int]
    kinds: list[str]
    or_last: bool


_LAST = say("last|final") << unless(say("done"))
_NTH = alt(
    (ORDINAL << maybe("-") << maybe("to|from") << maybe("-|the") << _LAST).map(lambda nth: -nth),
    say("penultimate|next to last|last but one").result(-2),
    _LAST.result(-1),
    ORDINAL,
)
_NOUN = alt(
    WORKDAY.result(["workday"]),
    vocabulary({"weekday|weekdays|week day": ["weekday"], "day|days": ["day"]}),
    several(WEEKDAY.map(WEEKDAYS.__getitem__)),
)
_OR_LAST = say("or the last day|or last day|or the last|or last|or on the last day")


def _listed(number: Parser) -> Parser:
    span = seq(number, (TO >> THE >> where(number, lambda last: 0 < last <= 31)).optional())
    item = seq(THE >> span.combine(_through), _NOUN.optional([]), _OR_LAST.optional(False))
    return item.combine(_Item).sep_by(AND >> maybe("on"), min=1)


def _through(first: int, last: int | None) -> list[int]:
    if last is not None and not 0 < first < last <= 31:
        raise ScheduleError("A range of days must run forward, as in “the 1st to the 5th”.")
    return list(range(first, (last or first) + 1))


def _days(items: list[_Item]) -> list[MonthDay]:
    """A noun serves the bare ordinals before it, as in "the first and third Monday"."""
    days, kinds, noun_is_last = [], ["day"], False
    for item in reversed(items):
        if item.kinds or item.or_last:
            kinds, noun_is_last = item.kinds or ["day"], item.nths[0] < 0
        own = kinds
        if not item.kinds and max(item.nths) > 5 and kinds[0] in WEEKDAYS:
            own = ["day"]
        elif not item.kinds and max(item.nths) > 5 and kinds != ["day"] and noun_is_last:
            nth = ordinal(item.nths[0])
            raise ScheduleError(f"Write “{nth} day” or “{nth} {kinds[0]}”, to say which is meant.")
        days += [MonthDay(nth, kind, item.or_last) for nth in item.nths for kind in own]
    return days


def _within(days: list[MonthDay], months: frozenset[int]) -> list[MonthDay]:
    return [day._replace(month=month) for month in months for day in days]


_BARE = PLAIN_NUMBER << unless(WEEKDAY | SECONDS)
_ORDINALS = _listed(_NTH).map(_days)
_NUMBERS = _listed(_NTH | _BARE).map(_days)
_EDGE = THE >> vocabulary({"end": [MonthDay(-1)], "start|beginning": [MonthDay(1)]})

_DAYS_FIRST = seq(_NUMBERS << maybe("of|in|-"), MONTH_SET).combine(_within)
# The days stop short of one that has its own month, as the 30 does in "mar 31, 30 sep".
_MONTH_FIRST = seq(
    MONTH_SET << maybe("on"),
    seq(
        THE >> DAY_NUMBER, (TO >> THE >> DAY_NUMBER << unless(maybe("of") >> MONTH)).optional()
    ).combine(_through),
    (AND >> THE >> DAY_NUMBER << unless(maybe("of") >> MONTH)).many(),
    _OR_LAST.optional(False),
).combine(
    lambda months, first, rest, or_last: _within(
        [MonthDay(nth, or_last=or_last) for nth in (*first, *rest)], months
    )
)


def _spellings(name: str) -> str:
    plain = name.lower().replace("’", "'")
    return "|".join({plain, plain.replace("'", "")})


_FEAST = vocabulary(
    {_spellings(name): [MonthDay(day, month=month)] for name, (day, month) in FIXED.items()}
    | {_spellings(name): [MonthDay(nth, "feast", month=MOVING)] for nth, name in MOVABLE.items()}
    | {_spellings(name): [day] for name, day in STAND_INS.items()}
    | {
        "thanksgiving day": [STAND_INS["Thanksgiving"]],
        "christmas day|xmas": [MonthDay(25, month=12)],
        "easter sunday|easter day": [MonthDay(0, "feast", month=MOVING)],
    }
)
PERIOD_END = (
    THE
    >> vocabulary(
        {
            "month end": [MonthDay(-1)],
            "quarter end": [MonthDay(-1, month=month) for month in (3, 6, 9, 12)],
            "year end": [MonthDay(31, month=12)],
        }
    )
    << unless(maybe("on|in|after") >> THE >> (DAY_NUMBER | MONTH))
)
_OF_THE_YEAR = several(_FEAST | _MONTH_FIRST | _DAYS_FIRST).map(
    lambda groups: [day for group in groups for day in group]
)
# Bare numbers are days only where nothing else could stand, such as straight after "every".
DAYS = alt(
    _OF_THE_YEAR,
    _ORDINALS,
    maybe("at") >> PERIOD_END,
    (maybe("at") >> _EDGE << peek(say("of"))) | (say("at") >> peek(say("the")) >> _EDGE),
)
DAYS_OR_NUMBERS = _OF_THE_YEAR | (maybe("day|days") >> _NUMBERS) | DAYS
