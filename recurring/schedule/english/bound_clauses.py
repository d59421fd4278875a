"""The clauses that limit a rule: start, end, season, exceptions and zone."""

from datetime import timedelta, timezone
from functools import partial
from typing import NamedTuple

from parsy import Parser, alt, peek, seq, success

from recurring.schedule.english import dates, named_days
from recurring.schedule.english.basics import (
    AMOUNT,
    MONTH,
    MONTH_SET,
    NUMBER,
    THE,
    TO,
    UNIT,
    WEEKDAY,
    WEEKDAY_GROUP,
    WEEKDAY_SET,
    WORKDAY,
    cycle,
    maybe,
    say,
    several,
    token,
    unless,
    vocabulary,
    wrapping_range,
)
from recurring.schedule.english.facts import both, fact, flat, refusal
from recurring.schedule.english.times import TIMES, Said
from recurring.schedule.errors import ScheduleError


class Edge(NamedTuple):
    """A start or an end."""

    date: dates.Date | None
    times: list[Said]


def _day_edge(day: Parser) -> Parser:
    return day.map(lambda found: Edge(found, []))


def _offset(text: str) -> timezone:
    digits = text.lstrip("utcgmz+-").replace(":", "")
    hours, minutes = (digits[:-2], digits[-2:]) if len(digits) > 2 else (digits or "0", "0")
    if int(hours) > 15 or int(minutes) > 59:
        raise ScheduleError(f"There is no such offset as “{text}”.")
    return timezone((-1 if "-" in text else 1) * timedelta(hours=int(hours), minutes=int(minutes)))


ZONE = alt(
    fact("offset", token("offset", _offset)),
    fact("zone", maybe("in") >> (token("zone") | say("utc|gmt").result("UTC")) << maybe("time")),
    fact("zone", say("in") >> token("word") << say("time")),
)


EDGE_DATE = maybe("on|at") >> alt(
    dates.DATE, dates.NOW, dates.LAST_WEEKDAY, maybe("in|of") >> dates.WHOLE_MONTH
)
_EDGE = alt(
    seq(EDGE_DATE, (maybe(",") >> TIMES).optional([])).combine(Edge),
    seq(TIMES, EDGE_DATE.optional()).combine(lambda saids, day: Edge(day, saids)),
)
_STARTING = say("starting|start|starts|beginning|begins|from|commencing|effective|as of") >> maybe(
    "from"
)
_UNTIL = say("until|till|til|through|thru|ending|ends|end|up to|up until|to|until and including")
_COUNT = NUMBER << say("times|time|x|occurrences|occurrence|repeats|repetitions")
_FIRST_DAY = THE >> (dates.CALENDAR | dates.NEAR)
_LAST_DAY = dates.DATE << unless(maybe("of") >> MONTH)
# With no "from", "until" gives the schedule's own end.
_RANGE = alt(
    seq(say("between") >> _FIRST_DAY, say("and") >> _LAST_DAY),
    seq(say("from") >> _FIRST_DAY, (TO | say("until|till")) >> _LAST_DAY),
    seq(_FIRST_DAY, TO >> _LAST_DAY),
    dates.SPAN.map(lambda span: [span, span]),
)
_EXCEPTED = alt(
    fact("except_spans", _RANGE),
    refusal(
        # Our own text has its end as 2026-03-09.
        _FIRST_DAY >> say("until|till") >> unless(token("date")) >> dates.CALENDAR,
        "That could be a range or an end. Write “except from 5 march to 9 march”, or put a comma "
        "before “until”.",
    ),
    fact("except_holidays", THE >> maybe("public|bank") >> say("holidays|holiday")),
    fact("except_dates", dates.WITH_YEAR | dates.NEAR),
    fact("except_days", named_days.DAYS << say("of the month|of each month|of every month")),
    both(fact("except_days", named_days.DAYS), success([("loose_exception", True)])),
    fact("except_weekdays", WEEKDAY_GROUP | cycle(WEEKDAY, 7, 0)),
    fact("except_months", cycle(MONTH, 12, 1)),
)
_MONTHS_ONLY = unless(dates.DAY_NUMBER)
BOUND = alt(
    both(
        fact("except", say("except|excluding|but not|not|other than|apart from|skip|skipping|but")),
        several(maybe("on|in|for|during|at") >> _EXCEPTED).map(flat),
    ),
    fact("months", maybe("only") >> say("in|during") >> MONTH_SET << _MONTHS_ONLY << maybe("only")),
    fact("months", maybe("from") >> peek(MONTH >> TO >> MONTH) >> MONTH_SET << _MONTHS_ONLY),
    fact(
        "months",
        seq(say("between") >> MONTH, say("and") >> MONTH << _MONTHS_ONLY).combine(
            partial(wrapping_range, 12, 1)
        ),
    ),
    say("only") >> maybe("on") >> (fact("workdays", WORKDAY) | fact("only", WEEKDAY_SET)),
    fact("count", say("for|for the next|ending after|ends after|end after|stop after") >> _COUNT),
    both(fact("count", _COUNT), success([("bare_count", True)])),
    fact("lasting", say("for|for the next") >> (AMOUNT | UNIT)),
    (say("from|between") >> dates.IN_ONE_MONTH).combine(
        lambda first, last: [("start", Edge(first, [])), ("until", Edge(last, []))]
    ),
    both(fact("start", say("between") >> _EDGE), fact("until", say("and") >> _EDGE)),
    fact("start", _STARTING >> _EDGE),
    fact("counted_from", say("counting from") >> _day_edge(EDGE_DATE)),
    fact("start", say("since") >> _day_edge(EDGE_DATE.map(dates.looking_back))),
    fact("start", say("after") >> _day_edge(EDGE_DATE.map(partial(dates.days_from, 1)))),
    fact("until", _UNTIL >> (_EDGE | _day_edge(dates.WHOLE_YEAR))),
    fact("until", say("before") >> _day_edge(EDGE_DATE.map(partial(dates.days_from, -1)))),
    dates.SPAN.map(lambda span: [("start", Edge(span, [])), ("until", Edge(span, []))]),
    fact("endless", say("forever|indefinitely")),
    ZONE,
)
LAST_DONE = fact("last_done", say("last done") >> EDGE_DATE.map(dates.looking_back))
SHIFT = (
    say("or")
    >> maybe("on")
    >> THE
    >> alt(
        WORKDAY >> vocabulary({"before": -1, "after": 1}),
        vocabulary({"previous|preceding|prior": -1, "next|following": 1}) << WORKDAY,
    )
)
