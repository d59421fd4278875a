"""Days on and off, as in "21 days on 7 days off", and weeks by number, as in "even weeks"."""

from parsy import Parser, alt, peek, seq

from recurring.i18n import _
from recurring.schedule.english.grammar.basics import (
    AND,
    EVERY,
    MERIDIEM,
    MONTH,
    NUMBER,
    UNIT,
    cycle,
    maybe,
    say,
    union,
    unless,
    vocabulary,
    where,
)
from recurring.schedule.english.grammar.facts import REPEATS, both, fact, flat
from recurring.schedule.errors import ScheduleError
from recurring.schedule.weeks import ALL_WEEKS, EVEN_WEEKS, ODD_WEEKS

# Each unit, in days.
_UNIT = vocabulary(
    {"day|days|d|night|nights|shift|shifts": 1, "week|weeks|wk|wks|w": 7, "fortnight": 14}
)
# A count and its unit. The unit is None for a bare number.
_LENGTH = alt(
    seq(NUMBER << maybe("-"), _UNIT.optional()),
    seq(maybe("a").result(1), _UNIT),
)
_THEN = maybe(",|/|-") >> maybe("and|then|and then|followed by|with")
_ON = alt(_LENGTH << maybe("-") << say("on"), say("on for|for") >> _LENGTH)
_OFF = alt(
    _LENGTH << maybe("-") << say("off|break|rest"),
    say("a") >> _LENGTH << say("break|rest"),
    say("off for|stop for|break for|pause for|rest for") >> _LENGTH,
)


def _in_days(on: list[int], off: list[int]) -> list[int]:
    """Returns both lengths in days. A bare number takes the other one's unit."""
    on_count, on_unit = on
    off_count, off_unit = off
    return [on_count * (on_unit or off_unit or 1), off_count * (off_unit or on_unit or 1)]


_TURNS = seq(_ON << _THEN, _OFF).combine(_in_days).sep_by(_THEN, min=1).map(flat)
_AND_REPEAT = (_THEN >> say("repeat|repeating|repeated") << unless(EVERY)).optional()
_NOUN = maybe("cycle|pattern|rota|rotation|shift pattern")
CYCLE = both(
    maybe("every|on a|in a") >> fact("cycle", _TURNS.map(tuple)) << _NOUN << _AND_REPEAT, REPEATS
)


def _checked_week(number: int) -> int:
    if number not in ALL_WEEKS:
        raise ScheduleError(
            _("No year has a week {number}. Weeks are numbered from 1 to 53.", number=number)
        )
    return number


_WEEK_WORD = maybe("iso|calendar") >> say("week|weeks|wk|wks") << maybe("number|numbers|no")
# In "week 12, 9am" and "week 12, 3 March", the second number is no week.
_NUMBER = where(NUMBER, lambda number: number < 100) << unless(
    MERIDIEM | MONTH | UNIT | say("times|time|x|o'clock")
)
_WEEK_NUMBER = _NUMBER.map(_checked_week)
ONE_WEEK = _WEEK_WORD >> _WEEK_NUMBER
_SOME_WEEKS = cycle(_WEEK_NUMBER, len(ALL_WEEKS), 1)
NUMBERED_WEEKS = _WEEK_WORD >> _SOME_WEEKS.sep_by(AND << _WEEK_WORD.optional(), min=1).map(union)
PARITY = vocabulary({"even|even numbered": EVEN_WEEKS, "odd|odd numbered|uneven": ODD_WEEKS})
EVEN_OR_ODD_WEEKS = PARITY << maybe("-") << _WEEK_WORD


def _weeks(opening: Parser, weeks: Parser) -> Parser:
    return fact("weeks", maybe("only") >> opening >> weeks << maybe("only"))


_IN = say("in|on|of|during") >> maybe("the|all")
WEEKS = alt(
    both(_weeks(_IN.optional() >> EVERY.optional(), EVEN_OR_ODD_WEEKS), REPEATS),
    # "Every week 12" could as well be every week at noon.
    _weeks(_IN | peek(say("week|weeks|iso|calendar")), NUMBERED_WEEKS),
)
