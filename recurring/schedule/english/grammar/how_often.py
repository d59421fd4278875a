"""The clauses that say how often, and on which days."""

from parsy import alt, peek, seq, success

from recurring.i18n import N_
from recurring.schedule.english.grammar import named_days
from recurring.schedule.english.grammar.basics import (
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
    multiply,
    say,
    unless,
    vocabulary,
    where,
)
from recurring.schedule.english.grammar.by_country import EdgeOfWeek
from recurring.schedule.english.grammar.choosing import one_of
from recurring.schedule.english.grammar.dates import YEAR
from recurring.schedule.english.grammar.facts import (
    NOTHING,
    REPEATS,
    Fact,
    both,
    fact,
    flag,
    flat,
    refusal,
)
from recurring.schedule.english.grammar.quota import SO_MANY_TIMES
from recurring.schedule.english.grammar.times import PART, TIMES, Said
from recurring.schedule.month_day import MonthDay
from recurring.schedule.words import MONDAY_TO_FRIDAY, WEEKEND

_OTHER = say("other|alternate|alternating")
_NOT_A_DATE = unless(say("of|in"))
_WORKDAY_UNITS = ("workday", "weekday")
_UNIT_BUT_WORKDAYS = where(UNIT, lambda unit: unit[1] not in _WORKDAY_UNITS)
_UNIT_BUT_DAYS = where(UNIT, lambda unit: unit[1] not in ("day", *_WORKDAY_UNITS))
# "Every third day" is an interval, but "every 15th day" could as well be a date.
_SECOND_OR_THIRD_DAY = where(ORDINAL, lambda nth: nth in (2, 3)) << say("day") << _NOT_A_DATE
# The amount after "every", as in "2 weeks", "other day", "third month" or just "day".
INTERVAL = alt(
    AMOUNT,
    _OTHER >> UNIT.map(lambda unit: multiply(2, unit)),
    seq(ORDINAL, _UNIT_BUT_DAYS).combine(multiply),
    _SECOND_OR_THIRD_DAY.map(lambda nth: (nth, "day")),
    vocabulary({"day of the week": (1, "day"), "full hour": (60, "minute")}),
    _UNIT_BUT_WORKDAYS,
)
ADVERB = vocabulary(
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
# This reads "6 monthly". It leaves out "2 daily", which is more likely a dose.
_SO_MANY = seq(
    where(NUMBER, lambda number: 2 <= number <= 24) << maybe("-"),
    peek(say("hourly|weekly|monthly|yearly")) >> ADVERB,
).combine(multiply)
# The number of weeks in "every other Monday" or "every 3 Mondays".
_WEEKS_OF = alt(_OTHER.result(2), NUMBER << peek(PLURAL_WEEKDAY | say("weekends")))
_RUN_OF_DAYS = seq(WEEKDAY << TO, WEEKDAY)
_OVER_SUNDAY = where(_RUN_OF_DAYS, lambda ends: ends[0] > ends[1]).map(lambda ends: ends[0])
_WEEKDAY_SET = alt(
    refusal(
        where(_RUN_OF_DAYS, lambda ends: ends[0] == ends[1]),
        N_("That begins and ends on one day. Name the last day, as in “friday to thursday”."),
    ),
    both(fact("wraps_from", peek(_OVER_SUNDAY)) | NOTHING, fact("weekdays", WEEKDAY_SET)),
)
_WEEKDAYS = alt(
    fact("workdays", WORKDAY),
    say("weeknight|weeknights").result(
        [("weekdays", MONDAY_TO_FRIDAY), ("times", [Said(part="night")])]
    ),
    # "Friday the 13th".
    both(
        fact("only", ONE_WEEKDAY.map(lambda day: frozenset([day]))),
        fact("days", say("the") >> ORDINAL.map(lambda nth: [MonthDay(nth)])),
    ),
    _WEEKDAY_SET,
)
_ALTERNATE_WEEKS = both(fact("interval", _WEEKS_OF.map(lambda n: (n, "week"))), _WEEKDAY_SET)


def _edge_of_week(shift: int) -> list[Fact]:
    """Returns the facts of "the first workday of the week" for 1, or of "the last" for -1."""
    return [("weekdays", EdgeOfWeek(is_first=shift > 0)), ("shift", shift), ("repeats", True)]


_FIRST_OR_LAST = THE >> vocabulary({"first|1st": 1, "last|final": -1})
_OF_THE_WEEK = say("of the week|of each week|of every week")
_EDGE_OF_WEEK = (_FIRST_OR_LAST << WORKDAY << _OF_THE_WEEK).map(_edge_of_week)
_SECOND_AS_A_UNIT = say("second") << unless(
    AND | TO | WEEKDAY | UNIT | PART | say("of|last|weekend")
)
_DAYS_APART = _OTHER.result(2) | where(ORDINAL, lambda nth: nth in (2, 3))
_EVEN_OR_ODD_DAYS = fact(
    "days",
    vocabulary({"odd|odd numbered": 1, "even|even numbered": 2}).map(
        lambda first: [MonthDay(nth) for nth in range(first, 32, 2)]
    )
    << say("day|days|date|dates"),
)
_AFTER_EVERY = one_of(
    fact("days", named_days.PERIOD_END),
    _EDGE_OF_WEEK,
    refusal(
        (NUMBER >> SECONDS) | _SECOND_AS_A_UNIT,
        N_("The shortest interval is one minute, as in “every minute”."),
    ),
    refusal(
        where(ORDINAL, lambda nth: nth > 3) << say("day") << _NOT_A_DATE << unless(AND | say("or")),
        N_("That could be a date or an interval. Write it like “every 15th” or “every 15 days”."),
    ),
    (where(ORDINAL, lambda nth: nth > 1) << say("weekend") << _NOT_A_DATE).map(
        lambda nth: [("interval", (nth, "week")), ("weekdays", WEEKEND)]
    ),
    fact("interval", unless(say("week end|week ends")) >> INTERVAL),
    _ALTERNATE_WEEKS,
    # "Every other morning", "every third night".
    both(
        fact("interval", _DAYS_APART.map(lambda n: (n, "day"))), fact("times", peek(PART) >> TIMES)
    ),
    _EVEN_OR_ODD_DAYS,
    fact("days", named_days.DAYS_OR_NUMBERS),
    _WEEKDAYS,
    both(fact("months", MONTH_SET), flag("once_in_each")),
    fact("times", TIMES),
    # "Each morning and each evening".
    fact("times", (peek(PART) >> TIMES).sep_by(AND >> EVERY, min=2).map(flat)),
)
_DONE_WORD = say(
    "done|completed|complete|completion|finished|finish|finishing|completing|did|do|ticked"
)
_DONE_FILLER = say(
    "i|i've|you|it|it's|its|is|was|has|have|been|being|the|last|each|previous|one|task"
)
_THE_LAST_ONE = say("the last|the previous|my last|last|each") >> say(
    "one|time|change|dose|clean|wash|service|visit|cut|refill|treatment|watering|appointment"
)
_LAST_SEEN_TO = say("it was last|they were last|i last|it's last|last") >> say(
    "changed|cleaned|washed|serviced|watered|replaced|filled|checked|emptied"
)
WHEN_DONE = say("after|from|since|when") >> alt(
    _DONE_FILLER.many() >> _DONE_WORD << maybe("it|date"),
    _LAST_SEEN_TO << maybe("it|them"),
    _THE_LAST_ONE,
)
# "Twice a week" gives the number of times, and the interval.
_PER = seq(
    vocabulary({"once": 1, "twice": 2, "thrice": 3}) | (NUMBER << say("times|time|x")),
    (say("a|an|per|every|each|in|in every|in each") >> INTERVAL) | ADVERB,
)
_TWICE = vocabulary(
    {"semimonthly|semi monthly": (1, "month"), "biannually|bi annually": (1, "year")}
)
_REPEAT = maybe("repeat|repeats|repeating|repeated|recurring|recurs")
_AT_INTERVALS = alt(
    say("on a|on an|on") >> (ADVERB | _SO_MANY) << say("basis"),
    say("at intervals of") >> AMOUNT,
    say("at") >> (AMOUNT | ADVERB) << say("intervals"),
    # "q6h", as on a prescription.
    say("q") >> NUMBER.map(lambda hours: (60 * hours, "minute")) << say("h"),
)
# "For the next 3 Mondays", "the next 5 nights".
_NEXT_FEW = (maybe("for|on") >> THE >> say("next") >> NUMBER).bind(
    lambda count: alt(
        both(
            peek(PLURAL_WEEKDAY | say("weekends")) >> _WEEKDAY_SET,
            success([("lasting", (count, "week")), ("repeats", True)]),
        ),
        both(fact("times", peek(PART) >> TIMES), success([("lasting", (count, "day"))])),
    )
)
HOW_OFTEN = one_of(
    # "Every! 3 days" is Todoist's way to count from when it was done.
    both(fact("done", say("every !|ev !|each !")), REPEATS, _AFTER_EVERY),
    both(_REPEAT >> maybe("of|in|on") >> EVERY >> REPEATS, _AFTER_EVERY),
    both(fact("interval", _REPEAT >> (ADVERB | _SO_MANY | _AT_INTERVALS)), REPEATS),
    both(say("on") >> _EVEN_OR_ODD_DAYS, REPEATS),
    both(maybe("on") >> say("all days").result([("interval", (1, "day"))]), REPEATS),
    _NEXT_FEW,
    both(say("nightly").result([("times", [Said(part="night")])]), REPEATS),
    SO_MANY_TIMES,
    both(_PER.combine(lambda n, span: [("per", n), ("interval", span)]), REPEATS),
    both(maybe("on") >> peek(say("alternate|alternating")) >> _AFTER_EVERY, REPEATS),
    both(fact("interval", AMOUNT), fact("done", WHEN_DONE), REPEATS),
    both(fact("done", WHEN_DONE), REPEATS),
    both(fact("done", say("after")), fact("interval", AMOUNT), REPEATS),
    # With their days named, these can only mean twice.
    both(_TWICE.map(lambda span: [("per", 2), ("interval", span)]) << peek(say("on|in")), REPEATS),
    refusal(
        say("bimonthly|bi monthly|biannually|bi annually|biannual|semimonthly|semi monthly"),
        N_("That has two meanings. Write it like “every 2 months” or “every 1st and 15th”."),
    ),
)


_OF = (
    say("of|in")
    >> maybe("the|a|every|each")
    >> vocabulary({name: name for name in ("month", "quarter", "year")})
)
# A lone "friday" is one day. A plural, a list or a range of them repeats, even with no "every".
_NOT_A_SINGLE_DAY = alt(
    unless(ONE_WEEKDAY | say("weekend|the weekend")),
    WEEKDAY >> (TO | AND).optional() >> maybe("on") >> WEEKDAY,
)
_LOOSE_WEEKDAYS = alt(both(peek(_NOT_A_SINGLE_DAY) >> REPEATS, _WEEKDAYS), _WEEKDAYS)
_MONTH_DAYS = alt(
    say("on") >> named_days.DAYS_OR_NUMBERS,
    peek(say("the|day")) >> named_days.DAYS_OR_NUMBERS,
    say("at")
    >> peek((say("the") >> (ORDINAL | say("last"))) | (NUMBER >> say(".")))
    >> named_days.DAYS,
    named_days.DAYS,
)
_PLURAL_GROUP = say("weekdays|week days|weekends|workdays|work days|working days|business days")
_ALL_WEEKDAYS = [("weekdays", MONDAY_TO_FRIDAY)]
_OF_EACH_PERIOD = both(fact("of", _OF), REPEATS)
# The days that a phrase names, other than straight after "every".
WHICH_DAYS = one_of(
    maybe("on") >> _EDGE_OF_WEEK,
    both(fact("days", _MONTH_DAYS), _OF_EACH_PERIOD | fact("year", YEAR) | NOTHING),
    _OF_EACH_PERIOD,
    both(say("from") >> peek(WEEKDAY >> TO >> WEEKDAY) >> _WEEKDAYS, REPEATS),
    both(say("from monday until friday|from monday till friday").result(_ALL_WEEKDAYS), REPEATS),
    both(say("all|on all|during") >> peek(PLURAL_WEEKDAY | _PLURAL_GROUP) >> _WEEKDAYS, REPEATS),
    maybe("on|at|on a|of a") >> _LOOSE_WEEKDAYS,
)
