"""The clauses of a flexible chore: "about every 10 days", and "every 5 to 7 days"."""

from datetime import date

from parsy import alt, seq

from recurring.i18n import _
from recurring.schedule.days import later_by
from recurring.schedule.english.grammar.basics import (
    AMOUNT,
    EVERY,
    NUMBER,
    UNIT,
    maybe,
    multiply,
    say,
    unless,
    where,
)
from recurring.schedule.english.grammar.facts import Fact, fact
from recurring.schedule.english.grammar.finding import Date, Dated
from recurring.schedule.english.grammar.how_often import ADVERB, INTERVAL, WHEN_DONE
from recurring.schedule.errors import ScheduleError
from recurring.schedule.kinds.rule import INTERVAL_LIMIT
from recurring.schedule.phase import Here
from recurring.schedule.words import Amount

ABOUT = "about"
"""The value of the "flexible" fact when the phrase does not say when the window opens."""

_ABOUT = say("about|roughly|around|approximately|approx|circa|more or less|~")
_OR_SO = maybe("-|,") >> say("or so|ish|or thereabouts|give or take|more or less|roughly")
_EVERY = maybe("repeat|repeats|repeating") >> maybe("once") >> EVERY << maybe("!")
_TO = say("-|to|or")
_ONCE_A = say("once a|once an|once per|once in") >> INTERVAL
_PLAIN = (_EVERY >> INTERVAL) | _ONCE_A | ADVERB | (AMOUNT << WHEN_DONE)


def _is_over_a_day(amount: Amount) -> bool:
    # A day leaves no room for a window, and "Walk around every day" has no estimate in it.
    return amount != (1, "day")


_ESTIMATE = where(
    alt(
        # "Ask about weekly reports" has no estimate in it.
        unless(say("about|around") >> ADVERB) >> _ABOUT >> _PLAIN << _OR_SO.optional(),
        _EVERY >> _ABOUT >> AMOUNT,
        _EVERY >> seq(NUMBER << _OR_SO, UNIT).combine(multiply),
        _PLAIN << _OR_SO,
    ),
    _is_over_a_day,
)


def _in_one_unit(first: int, last: int, unit: Amount) -> tuple[Amount, Amount]:
    return multiply(first, unit), multiply(last, unit)


_RANGE = alt(
    seq(NUMBER << _TO, NUMBER, UNIT).combine(_in_one_unit),
    seq(INTERVAL << _TO, AMOUNT),
    # "Every week or two".
    seq(UNIT << say("or"), NUMBER << unless(UNIT)).combine(
        lambda unit, last: _in_one_unit(1, last, unit)
    ),
)
_BETWEEN = _ABOUT.optional() >> alt(
    _EVERY >> _ABOUT.optional() >> _RANGE << _OR_SO.optional(), _RANGE << WHEN_DONE
)


def _facts(earliest: Amount | str, latest: Amount) -> list[Fact]:
    return [("flexible", earliest), ("interval", latest), ("repeats", True)]


def _ago(amount: Amount) -> Date:
    count, unit = amount

    def find(here: Here, _since: date) -> Dated:
        if unit == "minute" or not 1 <= count <= (99 if unit == "year" else INTERVAL_LIMIT):
            raise ScheduleError(_("Say on which day it was last done, as in “last done 10 jan”."))
        today = here.place.day_of(here.origin)
        return Dated(later_by(today, -count, unit, here.place))

    return find


ROUGHLY = alt(
    _BETWEEN.combine(_facts),
    _ESTIMATE.map(lambda latest: _facts(ABOUT, latest)),
    fact("last_done", say("last done") >> AMOUNT.map(_ago) << say("ago")),
)
