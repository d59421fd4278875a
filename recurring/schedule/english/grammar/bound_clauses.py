"""The clauses that limit a rule: start, end, season, exceptions and zone."""

from functools import partial
from typing import NamedTuple

from parsy import Parser, alt, eof, peek, seq

from recurring.i18n import N_
from recurring.schedule.english.grammar import dates, finding, named_dates, named_days
from recurring.schedule.english.grammar.basics import (
    AMOUNT,
    MONTH,
    MONTH_SET,
    NOT_FIRST,
    NUMBER,
    OCCASIONS,
    THE,
    TO,
    UNIT,
    WEEKDAY,
    WEEKDAY_GROUP,
    WEEKDAY_SET,
    WORKDAY,
    ahead,
    cycle,
    maybe,
    multiply,
    only_if,
    say,
    several,
    token,
    unless,
    vocabulary,
    wrapping_range,
)
from recurring.schedule.english.grammar.choosing import one_of
from recurring.schedule.english.grammar.cycles import EVEN_OR_ODD_WEEKS, NUMBERED_WEEKS, WEEKS
from recurring.schedule.english.grammar.facts import Fact, both, fact, flag, flat, refusal
from recurring.schedule.english.grammar.times import PARTS, TIMES, Said
from recurring.schedule.english.grammar.tokens import Token
from recurring.schedule.english.grammar.zones import ZONE
from recurring.schedule.shifts import SLIP

_OFTEN = {*PARTS, "day", "daily", "everyday", "nightly", "weekday", "weekdays"}


class Edge(NamedTuple):
    """A start or an end, as parsed. It has a date, times of day, or both."""

    date: finding.Date | None
    times: list[Said]


def _day_fact(name: str, day: Parser) -> Parser:
    """Returns a parser that gives the date of `day` as a start or an end with no time."""
    return fact(name, day.map(_whole_day))


def _whole_day(day: finding.Date) -> Edge:
    return Edge(day, [])


def _tonight_at(saids: list[Said]) -> Edge:
    return Edge(dates.TODAY, [said._replace(part="night") for said in saids])


def _start_and_end(first: finding.Date, last: finding.Date) -> list[Fact]:
    return [("start", _whole_day(first)), ("until", _whole_day(last))]


def _is_daily(tokens: list[Token], index: int) -> bool:
    """Returns whether the phrase so far has a word such as "daily" or "morning"."""
    return any(each.text in _OFTEN for each in tokens[:index])


EDGE_DATE = maybe("on|at") >> alt(
    named_dates.IN_A_NEAR_MONTH,
    dates.DATE,
    dates.NOW,
    dates.LAST_WEEKDAY,
    maybe("in|of") >> (dates.WHOLE_MONTH | dates.NUMBERED_WEEK),
)
_EDGE_DAY = alt(
    maybe("on|at") >> named_dates.OF_THE_YEAR,
    EDGE_DATE,
    dates.SPAN,
)
_EDGE = alt(
    seq(_EDGE_DAY, (maybe(",") >> TIMES).optional([])).combine(Edge),
    (TIMES << say("tonight")).map(_tonight_at),
    seq(TIMES, EDGE_DATE.optional()).combine(lambda saids, day: Edge(day, saids)),
    say("tonight").result(Edge(dates.TODAY, [])),
)
_START_WORD = say(
    "starting|start|starts|beginning|begins|begin|from|commencing|effective|as of|as from"
    "|with effect from|wef|w e f|start date|to start"
)
_STARTING = _START_WORD >> maybe("from|:")
_ONWARDS = say("onward|onwards|forward|going forward")
_UNTIL = say(
    "until|till|til|untill|through|thru|ending|ends|end|up to|up until|upto|up till|to|through to"
    "|until and including|up to and including|end date|stop|stops|stopping|finishing|finishes"
) >> maybe(":")
_COUNT = NUMBER << maybe("more") << OCCASIONS
_FOR = say("for|for the next|for next|for another|over the next|for a total of|for a further")
_STOPS_AFTER = say("ending after|ends after|end after|stop after|stops after|stopping after")
_NIGHTS = NUMBER << say("nights|mornings|evenings")
_HOW_LONG = alt(
    AMOUNT,
    UNIT,
    seq(NUMBER << say("more"), UNIT).combine(multiply),
    _NIGHTS.map(lambda count: (count, "day")),
) << maybe("straight|in a row|running|only|in total")
_FIRST_DAY = THE >> (dates.CALENDAR | dates.NEAR)
_LAST_DAY = dates.DATE << unless(maybe("of") >> MONTH)
# A range takes "until" only after a "from". Otherwise "until" gives the schedule's own end.
_RANGE = alt(
    seq(say("between") >> _FIRST_DAY, say("and") >> _LAST_DAY),
    seq(say("from") >> _FIRST_DAY, (TO | say("until|till")) >> _LAST_DAY),
    seq(_FIRST_DAY, TO >> _LAST_DAY),
    dates.SPAN.map(lambda span: [span, span]),
)
_EXCEPTED = one_of(
    fact("except_spans", _RANGE),
    refusal(
        # An end written as 2026-03-09 is let through, because the canonical text has that form.
        _FIRST_DAY >> say("until|till") >> unless(token("date")) >> dates.CALENDAR,
        N_(
            "That could be days to skip, or when it ends. "
            "Write it like “except from 5 march to 9 march”, or put a comma before “until”."
        ),
    ),
    fact("except_holidays", THE >> maybe("public|bank|federal") >> say("holidays|holiday")),
    fact("except_weeks", NUMBERED_WEEKS | EVEN_OR_ODD_WEEKS),
    fact("except_dates", dates.WITH_YEAR | dates.NEAR),
    fact("except_days", named_days.DAYS << say("of the month|of each month|of every month")),
    both(fact("except_days", named_days.DAYS), flag("loose_exception")),
    fact("except_weekdays", WEEKDAY_GROUP | cycle(WEEKDAY, 7, 0)),
    fact("except_months", cycle(MONTH, 12, 1)),
)
_NO_DAY_FOLLOWS = unless(dates.DAY_NUMBER)
_EXCEPT = say(
    "except|excluding|excl|exclude|but not|not|other than|apart from|skip|skipping|but|never"
    "|not including|aside from|bar|minus|without"
) | (NOT_FIRST >> say("no"))
_EXCEPTIONS = both(
    fact("except", _EXCEPT), several(maybe("on|in|for|during|at") >> _EXCEPTED).map(flat)
)
_BETWEEN_MONTHS = seq(say("between") >> MONTH, say("and") >> MONTH << _NO_DAY_FOLLOWS)
_SEASON = alt(
    maybe("only")
    >> say("in|during|throughout|for the month of")
    >> MONTH_SET
    << _NO_DAY_FOLLOWS
    << maybe("only"),
    maybe("from") >> peek(MONTH >> TO >> MONTH) >> MONTH_SET << _NO_DAY_FOLLOWS,
    _BETWEEN_MONTHS.combine(partial(wrapping_range, 12, 1)),
)
DAY_AFTER = EDGE_DATE.map(partial(finding.days_from, 1))
DAY_BEFORE = EDGE_DATE.map(partial(finding.days_from, -1))
_ENDLESS = say(
    "forever|indefinitely|ongoing|until further notice|no end date|with no end date|going forward"
    "|all year|all year round|year round"
)
_IN_ONE_MONTH = unless(ahead("and")) >> dates.IN_ONE_MONTH
# "10 March - 14 April" or "March 10-14", after a repeat. "Every year on 10-14 March" names days.
TWO_DATES = (
    NOT_FIRST
    >> alt(
        seq(dates.CALENDAR << TO, dates.CALENDAR),
        only_if(_is_daily) >> unless(ahead("year|yearly|annually")) >> _IN_ONE_MONTH,
    )
).combine(_start_and_end)
# "Monday onwards", with no "from".
ONWARDS = ahead("onward|onwards") >> fact("start", _EDGE << _ONWARDS)
BOUND = one_of(
    say("from now on|from now onwards").result([]),
    _EXCEPTIONS,
    fact("months", _SEASON),
    WEEKS,
    say("only") >> maybe("on") >> (fact("workdays", WORKDAY) | fact("only", WEEKDAY_SET)),
    fact("count", (_FOR | _STOPS_AFTER) >> _COUNT << maybe("only|in total|in all")),
    fact("count", _COUNT << say("in total|in all|total|only")),
    both(fact("count", _COUNT), flag("bare_count")),
    fact("count", say("x") >> NUMBER << unless(UNIT)),
    fact("lasting", (_FOR | _STOPS_AFTER) >> _HOW_LONG),
    fact("lasting", NOT_FIRST >> THE >> say("next") >> peek(NUMBER) >> AMOUNT),
    _day_fact("until", say("for the rest of") >> (dates.THIS_PERIOD | dates.WHOLE_MONTH)),
    (say("from|between") >> dates.IN_ONE_MONTH).combine(_start_and_end),
    both(fact("start", say("between") >> _EDGE), fact("until", say("and") >> _EDGE)),
    fact("start", _STARTING >> _EDGE << (_ONWARDS | (say("on") << eof)).optional()),
    _day_fact("counted_from", say("counting from") >> EDGE_DATE),
    _day_fact("start", say("since or from") >> dates.CALENDAR.map(finding.lately_or_next)),
    _day_fact("start", say("since") >> EDGE_DATE.map(finding.looking_back)),
    _day_fact("start", say("after") >> DAY_AFTER),
    fact("until", _UNTIL >> (_EDGE | dates.WHOLE_YEAR.map(_whole_day)) << maybe("inclusive")),
    _day_fact("until", say("before") >> DAY_BEFORE),
    maybe("all|for") >> dates.SPAN.map(lambda span: _start_and_end(span, span)),
    fact("endless", _ENDLESS),
    ZONE,
)
LAST_DONE = fact("last_done", say("last done") >> EDGE_DATE.map(finding.looking_back))
_WHICH_WORKDAY = alt(
    WORKDAY >> vocabulary({"before": -1, "after": 1}),
    vocabulary({"previous|preceding|prior": -1, "next|following": 1}) << WORKDAY,
)
_A_DAY_LATER = maybe("or|but|moved|shifted") >> say(
    "a day later|one day later|1 day later|the day later|day later|a day late|one day late"
    "|delayed a day|delayed by a day|delayed one day|delayed by one day|slipping a day|slips a day"
)
_A_HOLIDAY = maybe("a|the|any") >> maybe("public|bank|federal") >> say("holiday|holidays")
_IN_THAT_CASE = say("after|following|in|on|during|in weeks with|if there is|if there's")
_SLIP = _A_DAY_LATER >> _IN_THAT_CASE >> _A_HOLIDAY << maybe("week|weeks|that week")
_ON_A_WORKDAY = maybe("on") >> THE >> _WHICH_WORKDAY
_OR_A_WORKDAY = say("or") >> _ON_A_WORKDAY
_A_DAY_OFF = maybe("on|a|the|on a|on the") >> (say("weekend|non working day") | _A_HOLIDAY)
_IF_A_DAY_OFF = (
    maybe(",")
    >> say("if|when")
    >> maybe("it's|it is|that's|that is|it falls|that falls|it lands")
    >> _A_DAY_OFF.sep_by(say("or|/"), min=1)
)
# It gives one of the shifts in `shifts`.
SHIFT = alt(
    _OR_A_WORKDAY << _IF_A_DAY_OFF.optional(),
    _IF_A_DAY_OFF >> maybe(",") >> maybe("then|use|move to|do it") >> _ON_A_WORKDAY,
    _SLIP.result(SLIP),
)
