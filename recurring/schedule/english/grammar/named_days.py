"""Days named within a month or a year: "the 1st and 15th", "the last Friday", "31 mar, 30 sep"."""

from typing import NamedTuple

from parsy import Parser, alt, peek, seq

from recurring.i18n import _
from recurring.schedule.english.grammar.basics import (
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
from recurring.schedule.english.grammar.by_country import STAND_INS
from recurring.schedule.english.grammar.choosing import one_of
from recurring.schedule.english.grammar.dates import DAY_NUMBER, PLAIN_NUMBER
from recurring.schedule.english.grammar.facts import flat
from recurring.schedule.errors import ScheduleError
from recurring.schedule.feasts import FIXED, MOVABLE
from recurring.schedule.month_day import MOVING, MonthDay
from recurring.schedule.words import WEEKDAYS


class _Item(NamedTuple):
    """One entry in a list of days, such as "the 1st to the 5th" or "the last Friday"."""

    nths: list[int]
    kinds: list[str]
    """The kinds of day that its noun names. It is empty for a bare ordinal."""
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
    """Returns a parser of a list of `_Item`, whose ordinals `number` reads."""
    span = seq(number, (TO >> THE >> where(number, lambda last: 0 < last <= 31)).optional())
    item = seq(THE >> span.combine(_through), _NOUN.optional([]), _OR_LAST.optional(False))
    return item.combine(_Item).sep_by(AND >> maybe("on"), min=1)


def _through(first: int, last: int | None) -> list[int]:
    if last is None:
        return [first]
    if not 0 < first < last <= 31:
        raise ScheduleError(_("Put the earlier day first, as in “the 1st to the 5th”."))
    return list(range(first, last + 1))


def _days(items: list[_Item]) -> list[MonthDay]:
    """Returns the days that a list names.

    A noun also serves the bare ordinals before it, as in "the first and third Monday", so the
    list is read backwards.
    """
    days = []
    noun = ["day"]
    noun_counts_from_end = False
    for item in reversed(items):
        if item.kinds or item.or_last:
            noun = item.kinds or ["day"]
            noun_counts_from_end = item.nths[0] < 0
        kinds = noun
        if not item.kinds and max(item.nths) > 5:
            if noun[0] in WEEKDAYS:
                # No month has a 15th Friday, so in "the 15th and last Friday" that is a date.
                kinds = ["day"]
            elif noun != ["day"] and noun_counts_from_end:
                # In "the 15th and last workday" it could be either.
                raise ScheduleError(
                    _(
                        "That could count all days or only workdays. "
                        "Write it like “15th day” or “15th workday”."
                    )
                )
        days += [MonthDay(nth, kind, item.or_last) for nth in item.nths for kind in kinds]
    return days


def _within(days: list[MonthDay], months: frozenset[int]) -> list[MonthDay]:
    return [day._replace(month=month) for month in months for day in days]


_BARE = PLAIN_NUMBER << unless(WEEKDAY | SECONDS)
_ORDINALS = _listed(_NTH).map(_days)
_NUMBERS = _listed(_NTH | _BARE).map(_days)
# Only a month has the 15th as its middle.
_OF_A_LONGER_PERIOD = say("of") >> maybe("the|every|each") >> say("quarter|year")
_EDGE = THE >> alt(
    vocabulary({"end": [MonthDay(-1)], "start|beginning": [MonthDay(1)]}),
    say("middle|mid").result([MonthDay(15)]) << unless(_OF_A_LONGER_PERIOD),
)
# With no "of", "end june" gives the schedule's end.
_EDGE_OF = alt(maybe("at|in") >> _EDGE << say("of"), peek(say("mid")) >> _EDGE << maybe("-"))
_EDGE_OF_MONTHS = seq(_EDGE_OF, MONTH_SET).combine(_within)

_DAYS_FIRST = seq(_NUMBERS << maybe("of|in|-|."), MONTH_SET).combine(_within)


def _month_first(
    months: frozenset[int], first: list[int], rest: list[int], or_last: bool
) -> list[MonthDay]:
    """Returns the days of a phrase that names the month first, such as "march 1 and 15"."""
    days = [MonthDay(nth, or_last=or_last) for nth in first + rest]
    return _within(days, months)


# The list of days ends before a day that has its own month, like the 30 in "mar 31, 30 sep".
_FURTHER_DAY = THE >> DAY_NUMBER << unless(maybe("of") >> MONTH)
_MONTH_FIRST = seq(
    MONTH_SET << maybe("on"),
    seq(THE >> DAY_NUMBER, (TO >> _FURTHER_DAY).optional()).combine(_through),
    (AND >> _FURTHER_DAY).many(),
    _OR_LAST.optional(False),
).combine(_month_first)


def _spellings(name: str) -> str:
    """Returns a name as a key for `vocabulary`, with and without its apostrophe."""
    plain = name.lower().replace("’", "'")
    return "|".join({plain, plain.replace("'", "")})


FEAST = vocabulary(
    {_spellings(name): [MonthDay(day, month=month)] for name, (day, month) in FIXED.items()}
    | {_spellings(name): [MonthDay(nth, "feast", month=MOVING)] for nth, name in MOVABLE.items()}
    | {_spellings(name): [day] for name, day in STAND_INS.items()}
    | {
        "thanksgiving day": [STAND_INS["Thanksgiving"]],
        "labor day": [MonthDay(1, "Monday", month=9)],
        "memorial day": [MonthDay(-1, "Monday", month=5)],
        "christmas day|xmas": [MonthDay(25, month=12)],
        "easter sunday|easter day": [MonthDay(0, "feast", month=MOVING)],
    }
)
_PERIOD_END_WORDS = vocabulary(
    {
        "month end|eom": [MonthDay(-1)],
        "mid month|midmonth": [MonthDay(15)],
        "quarter end": [MonthDay(-1, month=month) for month in (3, 6, 9, 12)],
        "year end": [MonthDay(31, month=12)],
    }
)
# In "every month end on 5 May", the word "end" begins the schedule's end.
_AN_END_DATE = maybe("on|in|after") >> THE >> (DAY_NUMBER | MONTH)
PERIOD_END = THE >> _PERIOD_END_WORDS << unless(_AN_END_DATE)
_OF_THE_YEAR = several(FEAST | _MONTH_FIRST | _DAYS_FIRST).map(flat)
_MONTHLY = say("of|every month|each month|monthly")
# "Working day 3".
_NUMBERED_WORKDAY = (WORKDAY | say("wd")) >> where(PLAIN_NUMBER, lambda nth: nth <= 23)
DAYS = one_of(
    (_NUMBERED_WORKDAY << peek(_MONTHLY)).map(lambda nth: [MonthDay(nth, "workday")]),
    _OF_THE_YEAR,
    _ORDINALS,
    maybe("at") >> PERIOD_END,
    _EDGE_OF_MONTHS,
    maybe("at|in") >> _EDGE << peek(say("of")),
    say("at") >> peek(say("the")) >> _EDGE,
)
# Bare numbers are days only where nothing else could stand, such as straight after "every".
DAYS_OR_NUMBERS = _OF_THE_YEAR | (maybe("day|days") >> _NUMBERS) | DAYS
