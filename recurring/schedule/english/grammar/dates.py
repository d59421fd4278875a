"""The words for single dates. Each parses to one of the functions in `finding`."""

from parsy import alt, peek, seq

from recurring.i18n import _
from recurring.schedule.english.grammar import finding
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
    maybe,
    say,
    token,
    unless,
    vocabulary,
    where,
)
from recurring.schedule.english.grammar.choosing import one_of
from recurring.schedule.english.grammar.cycles import ONE_WEEK
from recurring.schedule.english.grammar.finding import Date
from recurring.schedule.errors import ScheduleError
from recurring.schedule.words import Amount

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
_NUMERIC = token("date", finding.in_figures)
WITH_YEAR = alt(
    _NUMERIC,
    seq(_DAY_AND_MONTH, YEAR).combine(lambda pair, year: finding.on(pair[0], pair[1], year)),
)
CALENDAR = WITH_YEAR | _DAY_AND_MONTH.combine(lambda day, month: finding.on(day, month, None))


def _in_one_month(first: int, last: tuple[int, int], year: int | None) -> tuple[Date, Date]:
    day, month = last
    if first > day:
        raise ScheduleError(_("Give both months, as in “from 25 may to 5 june”."))
    return finding.on(first, month, year), finding.on(day, month, year)


# "The 10th to the 20th of June", or "June 10-20".
_UP_TO = TO | say("and|until|till")
IN_ONE_MONTH = alt(
    seq(THE >> DAY_NUMBER << _UP_TO, _DAY_THEN_MONTH, YEAR.optional()).combine(_in_one_month),
    seq(MONTH, DAY_NUMBER << _UP_TO, THE >> DAY_NUMBER << unless(MONTH), YEAR.optional()).combine(
        lambda month, first, last, year: _in_one_month(first, (last, month), year)
    ),
)
OF_ANY_MONTH = where(THE >> ORDINAL, lambda day: 1 <= day <= 31).map(finding.day_of_month)
TODAY = finding.in_days(0)
NEAR = vocabulary(
    {
        "today|tod|later today": TODAY,
        "tomorrow|tom|tmr|tmrw|tmw|tomoz|tomo|2 moro|2 morrow": finding.in_days(1),
        "day after tomorrow|the day after tomorrow": finding.in_days(2),
        "yesterday": finding.in_days(-1),
    }
)
_THIS = maybe("this|this coming|the coming|coming|upcoming|this upcoming")
_COMING = _THIS >> ONE_WEEKDAY.map(finding.coming) << maybe("coming")
_PERIOD = vocabulary({name: name for name in ("week", "month", "quarter", "year")})
_NEXT_PERIOD = alt(
    say("next") >> _PERIOD.map(lambda unit: finding.rest_of(unit, 1)),
    THE >> _PERIOD.map(lambda unit: finding.rest_of(unit, 2)) << say("after next"),
)
WHOLE_MONTH = seq(MONTH, YEAR.optional()).combine(finding.whole_month)
THIS_PERIOD = maybe("the|this") >> _PERIOD.map(lambda unit: finding.rest_of(unit, 0))

NUMBERED_WEEK = ONE_WEEK.map(finding.numbered_week)
NEAR_MONTH = vocabulary(
    {
        "this month": finding.rest_of("month", 0),
        "next month": finding.rest_of("month", 1),
        "the month after next|month after next": finding.rest_of("month", 2),
    }
)
LAST_WEEKDAY = say("last") >> ONE_WEEKDAY.map(finding.last_weekday)
WHOLE_YEAR = YEAR.map(finding.whole_year)
SPAN = _NEXT_PERIOD | (peek(say("this")) >> THIS_PERIOD)
# "+5 days": a plus sign reads as "and".
PLUS = say("and") >> AMOUNT.map(finding.counted_ahead)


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
            "this week": finding.rest_of("week", 0),
            "next week": finding.rest_of("week", 1),
            "the week after next|week after next": finding.rest_of("week", 2),
        }
    ),
    say("in") >> _WEEKS.map(finding.counted_ahead) << maybe("time|' time"),
    maybe("in") >> NUMBERED_WEEK,
)
_DAY_OF_A_WEEK = alt(
    seq(maybe("this") >> ONE_WEEKDAY << maybe("of|,"), _A_WEEK).combine(finding.day_in_week),
    seq(_A_WEEK << maybe(",") << maybe("on"), ONE_WEEKDAY).combine(
        lambda week, weekday: finding.day_in_week(weekday, week)
    ),
)
_LATER_WEEKDAY = alt(
    say("next") >> ONE_WEEKDAY.map(finding.next_week),
    # Other languages' "next Friday" leads here, if their speakers disagree about it.
    say("this or next") >> (ONE_WEEKDAY | say("weekend").result(5)).map(finding.this_or_next),
    THE >> ONE_WEEKDAY.map(lambda day: finding.next_week(day, 2)) << say("after next"),
    THE >> say("next") >> WORKDAY.result(finding.counted_ahead((1, "workday"))),
    vocabulary(
        {
            "this weekend|the weekend|this coming weekend|over the weekend": finding.coming(5),
            "next weekend": finding.next_week(5),
            "the weekend after next|weekend after next": finding.next_week(5, 2),
        }
    ),
)
_LATER_PERIOD = _NEXT_PERIOD | WHOLE_MONTH
_EDGE_OF_A_PERIOD = alt(
    THE >> say("end of") >> (_NEXT_PERIOD | THIS_PERIOD | WHOLE_MONTH).map(finding.end_of),
    say("end") >> maybe("-") >> WHOLE_MONTH.map(finding.end_of) << unless(DAY_NUMBER),
    THE >> say("start of|beginning of") >> _LATER_PERIOD.map(finding.start_of),
    THE >> say("middle of|mid") >> maybe("-") >> (NEAR_MONTH | WHOLE_MONTH).map(finding.middle_of),
    (THE >> _PERIOD << maybe("-") << say("end")).map(
        lambda unit: finding.end_of(finding.rest_of(unit, 0))
    ),
    vocabulary({"eow": "week", "eom": "month", "eoq": "quarter", "eoy": "year"}).map(
        lambda unit: finding.end_of(finding.rest_of(unit, 0))
    ),
)
_COUNTED = alt(
    say("in|within|within the next|in about")
    >> AMOUNT.map(finding.counted_ahead)
    << maybe("time|' time"),
    AMOUNT.map(finding.counted_ahead) << say("from now"),
    seq(where(AMOUNT, _is_days), vocabulary({"before": -1, "after": 1}), CALENDAR).combine(
        finding.beside
    ),
    # "A week on Friday", "two weeks today".
    seq(_WEEKS << maybe("on"), NEAR | _COMING).combine(finding.counted_ahead),
    seq(_DAYS_OR_LONGER << say("from"), NEAR | _COMING | _LATER_WEEKDAY | CALENDAR).combine(
        finding.counted_ahead
    ),
)
# "Friday week" is a week after the coming Friday.
_WEEK_LATER = seq(NEAR | _COMING, vocabulary({"week": 1, "fortnight": 2})).combine(
    lambda day, weeks: finding.counted_ahead((weeks, "week"), day)
)
DATE = one_of(
    CALENDAR,
    seq(
        maybe("this|next|this coming") >> ONE_WEEKDAY << maybe(","), CALENDAR | OF_ANY_MONTH
    ).combine(finding.on_weekday),
    _DAY_OF_A_WEEK,
    say("this") >> CALENDAR,
    vocabulary({"this time tomorrow": 1, "this time next week": 7}).map(finding.at_this_time),
    _WEEK_LATER,
    NEAR,
    _LATER_WEEKDAY,
    _NEXT_PERIOD,
    _COMING,
    _EDGE_OF_A_PERIOD,
    _COUNTED,
    say("in") >> NUMBERED_WEEK,
    _WEEK_OF >> CALENDAR.map(finding.week_of),
    OF_ANY_MONTH,
)
# "10 March, Tuesday". Within a repeat, that Tuesday could be the rule's own.
DATE_THEN_WEEKDAY = seq((CALENDAR | NEAR) << maybe(","), ONE_WEEKDAY).combine(
    lambda dated, weekday: finding.on_weekday(weekday, dated)
)
NOW = say("now").result(finding.counted_ahead((0, "minute")))
