"""The clauses that say how often, and on which days."""

from parsy import alt, peek, seq, success

from recurring.schedule.english import named_days
from recurring.schedule.english.basics import (
    AMOUNT,
    AND,
    EVERY,
    MONTH_SET,
    NUMBER,
    ONE_WEEKDAY,
    ORDINAL,
    PLURAL_WEEKDAY,
    SECONDS,
    THE,
    TO,
    UNIT,
    WEEKDAY,
    WEEKDAY_SET,
    WORKDAY,
    maybe,
    say,
    times,
    unless,
    vocabulary,
    where,
)
from recurring.schedule.english.by_country import EdgeOfWeek
from recurring.schedule.english.dates import YEAR
from recurring.schedule.english.facts import NOTHING, REPEATS, both, fact, refusal
from recurring.schedule.english.times import PART, TIMES, Said
from recurring.schedule.month_day import MonthDay
from recurring.schedule.words import MONDAY_TO_FRIDAY

_OTHER = say("other|alternate|alternating")
_NOT_A_DATE = unless(say("of|in"))
_INTERVAL = alt(
    AMOUNT,
    _OTHER >> UNIT.map(lambda unit: times(2, unit)),
    seq(ORDINAL, where(UNIT, lambda unit: unit[1] not in ("day", "workday", "weekday"))).combine(
        times
    ),
    # "Every third day" is an interval, but "every 15th day" could as well be a date.
    (where(ORDINAL, lambda nth: nth in (2, 3)) << say("day") << _NOT_A_DATE).map(
        lambda n: (n, "day")
    ),
    maybe("single") >> where(UNIT, lambda unit: unit[1] not in ("workday", "weekday")),
)
_ADVERB = vocabulary(
    {
        "hourly": (60, "minute"),
        "half hourly": (30, "minute"),
        "daily|everyday": (1, "day"),
        "weekly": (1, "week"),
        "fortnightly|biweekly|bi weekly": (2, "week"),
        "monthly": (1, "month"),
        "quarterly": (3, "month"),
        "semiannually|semi annually|semiannual|semi annual|half yearly": (6, "month"),
        "yearly|annually|annual": (1, "year"),
        "biennially": (2, "year"),
    }
)
# "6 monthly". "2 daily" is more likely a dose.
_SO_MANY = seq(
    where(NUMBER, lambda number: 2 <= number <= 24) << maybe("-"),
    peek(say("hourly|weekly|monthly|yearly")) >> _ADVERB,
).combine(times)
_WEEKS_OF = alt(_OTHER.result(2), NUMBER << peek(PLURAL_WEEKDAY | say("weekends")))
_WEEKDAYS = alt(
    fact("workdays", WORKDAY),
    say("weeknight|weeknights").result(
        [("weekdays", MONDAY_TO_FRIDAY), ("times", [Said(part="night")])]
    ),
    both(
        fact("only", ONE_WEEKDAY.map(lambda day: frozenset([day]))),
        fact("days", say("the") >> ORDINAL.map(lambda nth: [MonthDay(nth)])),
    ),
    fact("weekdays", WEEKDAY_SET),
)
_ALTERNATE_WEEKS = both(
    fact("interval", _WEEKS_OF.map(lambda n: (n, "week"))), fact("weekdays", WEEKDAY_SET)
)
_EDGE_OF_WEEK = (
    THE
    >> vocabulary({"first|1st": 1, "last|final": -1})
    << WORKDAY
    << say("of the week|of each week|of every week")
).map(lambda shift: [("weekdays", EdgeOfWeek(shift > 0)), ("shift", shift), ("repeats", True)])
_AFTER_EVERY = alt(
    fact("days", named_days.PERIOD_END),
    _EDGE_OF_WEEK,
    refusal(
        (NUMBER >> SECONDS)
        | (say("second") << unless(AND | TO | WEEKDAY | UNIT | say("of|last|weekend"))),
        "The shortest interval is one minute, as in “every minute”.",
    ),
    refusal(
        where(ORDINAL, lambda nth: nth > 3) << say("day") << _NOT_A_DATE << unless(AND | say("or")),
        "That could be a date or an interval. Write “every 15th” or “every 15 days”.",
    ),
    fact("interval", say("2nd weekend|second weekend").result((2, "week"))).map(
        lambda facts: [*facts, ("weekdays", frozenset({5, 6}))]
    ),
    fact("interval", unless(say("week end|week ends")) >> _INTERVAL),
    _ALTERNATE_WEEKS,
    both(fact("interval", _OTHER.result((2, "day"))), fact("times", peek(PART) >> TIMES)),
    fact("days", named_days.DAYS_OR_NUMBERS),
    _WEEKDAYS,
    both(fact("months", MONTH_SET), success([("once_in_each", True)])),
    fact("times", TIMES),
)
_DONE_WORD = say(
    "done|completed|complete|completion|finished|finish|finishing|completing|did|do|ticked"
)
_DONE_FILLER = say(
    "i|i've|you|it|it's|its|is|was|has|have|been|being|the|last|each|previous|one|task"
)
_WHEN_DONE = say("after|from|since|when") >> _DONE_FILLER.many() >> _DONE_WORD << maybe("it|date")
_PER = seq(
    vocabulary({"once": 1, "twice": 2, "thrice": 3}) | (NUMBER << say("times|x")),
    (say("a|an|per|every|each") >> _INTERVAL) | _ADVERB,
)
HOW_OFTEN = alt(
    both(fact("done", say("every !|ev !|each !")), REPEATS, _AFTER_EVERY),
    both(maybe("repeat|repeats|repeating|of|in|on") >> EVERY >> REPEATS, _AFTER_EVERY),
    both(fact("interval", maybe("repeat|repeats|repeating") >> _ADVERB), REPEATS),
    both(fact("interval", _SO_MANY), REPEATS),
    both(say("nightly").result([("times", [Said(part="night")])]), REPEATS),
    both(_PER.combine(lambda n, span: [("per", n), ("interval", span)]), REPEATS),
    both(maybe("on") >> peek(say("alternate|alternating")) >> _AFTER_EVERY, REPEATS),
    both(fact("interval", AMOUNT), fact("done", _WHEN_DONE), REPEATS),
    both(fact("done", _WHEN_DONE), REPEATS),
    both(fact("done", say("after")), fact("interval", AMOUNT), REPEATS),
    refusal(
        say("bimonthly|bi monthly|biannually|bi annually|biannual|semimonthly|semi monthly"),
        "That has two meanings. Write, say, “every 2 months” or “every 1st and 15th”.",
    ),
)


_OF = (
    say("of|in")
    >> maybe("the|a|every|each")
    >> vocabulary({name: name for name in ("month", "quarter", "year")})
)
_LOOSE_WEEKDAYS = alt(
    # A lone "friday" is one day. A plural, a list or a range of them repeats.
    both(
        peek(
            unless(ONE_WEEKDAY | say("weekend|the weekend"))
            | (WEEKDAY >> (TO | AND).optional() >> maybe("on") >> WEEKDAY)
        )
        >> REPEATS,
        _WEEKDAYS,
    ),
    _WEEKDAYS,
)
WHICH_DAYS = alt(
    maybe("on") >> _EDGE_OF_WEEK,
    both(
        fact(
            "days",
            (say("on") >> named_days.DAYS_OR_NUMBERS)
            | (peek(say("the|day")) >> named_days.DAYS_OR_NUMBERS)
            | named_days.DAYS,
        ),
        both(fact("of", _OF), REPEATS) | fact("year", YEAR) | NOTHING,
    ),
    both(fact("of", _OF), REPEATS),
    both(say("from") >> peek(WEEKDAY >> TO >> WEEKDAY) >> _WEEKDAYS, REPEATS),
    maybe("on|at") >> _LOOSE_WEEKDAYS,
)
