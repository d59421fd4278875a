"""The grammar's top. A phrase is clauses in any order, and each gives facts."""

from itertools import pairwise

from parsy import ParseError, Parser, alt, peek, seq

from recurring.schedule.english import dates
from recurring.schedule.english.basics import (
    MONTH,
    NUMBER,
    TO,
    maybe,
    say,
    several,
    unless,
    vocabulary,
    where,
)
from recurring.schedule.english.bound_clauses import BOUND, LAST_DONE, SHIFT, ZONE
from recurring.schedule.english.exceptions import settle_times
from recurring.schedule.english.facts import NOTHING, Fact, both, fact, flat
from recurring.schedule.english.how_often import HOW_OFTEN, WHICH_DAYS
from recurring.schedule.english.offsets import BY, OFFSET, settle_offsets
from recurring.schedule.english.times import CLOCK, PART, TIMES, Said, as_a_deadline
from recurring.schedule.english.tokens import Token
from recurring.schedule.errors import NotUnderstood

_PAST_THE_HOUR = say("at") >> several(
    alt(
        say(":") >> NUMBER,
        NUMBER << maybe("minutes|mins|min") << say("past|after") << maybe("the hour"),
        vocabulary({"half past": 30, "quarter past": 15}) << maybe("the hour") << unless(CLOCK),
    )
) | vocabulary({"on the hour": [0], "on the half hour": [30]})
_WINDOW = alt(
    seq(say("between") >> CLOCK, say("and") >> CLOCK),
    seq(maybe("from") >> CLOCK, (TO | say("until|till|til")) >> CLOCK),
) << unless(MONTH)


_CLAUSE = alt(
    fact("past", _PAST_THE_HOUR),
    fact("window", _WINDOW),
    LAST_DONE,
    HOW_OFTEN,
    OFFSET,
    BY,
    WHICH_DAYS,
    fact("times", TIMES),
    fact("shift", SHIFT),
    BOUND,
    fact("exclusive", say("only")),
)
_ONCE_CLAUSE = alt(
    both(
        fact("date", peek(say("tonight") | (say("this") >> PART)).result(dates.TODAY)),
        fact("times", say("tonight").result([Said(part="night")]) | TIMES),
    ),
    fact("window", _WINDOW),
    fact("date", maybe("on|by|due|due on|due by|at") >> dates.DATE),
    fact("times", TIMES | (say("by") >> CLOCK.map(lambda said: [as_a_deadline(said)]))),
    ZONE,
    fact("just_once", say("once|just once|only once") << unless(say("a|an|per"))),
)


def _sequence(clause: Parser) -> Parser:
    joint = say(",").many() >> (fact("and", say("and")) | NOTHING)
    return both(say(",").many() >> clause, both(joint, clause).many().map(flat))


_PLUS = both(fact("date", dates.PLUS), fact("times", TIMES) | NOTHING)
# With two dates, as in "mon, wed" or "the 1st and 15th", it is a list of days that repeat.
ONCE = _PLUS | where(
    _sequence(_ONCE_CLAUSE), lambda facts: sum(name == "date" for name, _ in facts) < 2
)


def _settled(said: list[Fact]) -> list[Fact]:
    """Gives the words whose meaning depends on their neighbours the one that fits."""
    said = settle_times(settle_offsets(said))
    found = dict(said)
    if not found.keys() & {"moved", "start"}:
        said = [("start" if name == "counted_from" else name, value) for name, value in said]
    names = [name for name, _ in said if name != "loose_exception"]
    if {("except_days", "lasting"), ("except_dates", "lasting")} & set(pairwise(names)):
        unclear = "That could be a range or an end. Write “except from 9 march to 22 march”."
        return [("refusal", unclear)]
    # "At 8am and 8pm for 7 days" is daily.
    is_course = found.keys() - {"and"} == {"times", "lasting"} and found["lasting"][1] != "minute"
    return [*said, ("repeats", True)] if is_course else said


REPEATING = _sequence(_CLAUSE).map(_settled)
BOUNDS = _sequence(BOUND | fact("times", TIMES)).map(lambda said: settle_times(said, is_timed=True))

# The example that a refusal shows, by the words just before the trouble.
_EXAMPLES = {
    "at": "every day at 7:30pm",
    "starting from until ending": "every day starting jan 5 until march 7",
    "except not": "every day except sunday",
    "after": "3 days after done",
    "of the last": "on the last friday of every month",
}


def parse(text: str, tokens: list[Token], *grammars: Parser) -> tuple[Parser, list[Fact]]:
    """By the first grammar that takes every token. Fails at the furthest word that any reached."""
    furthest = 0
    for grammar in grammars:
        try:
            return grammar, grammar.parse(tokens)
        except ParseError as error:
            furthest = max(furthest, error.index)
    before = {each.text for each in tokens[max(0, furthest - 2) : furthest]}
    fitting = (example for cues, example in _EXAMPLES.items() if before & set(cues.split()))
    example = next(fitting, "every monday and thursday at 9am")
    if furthest >= len(tokens):
        last = f" after “{text[tokens[-1].start : tokens[-1].end]}”" if tokens else ""
        raise NotUnderstood(f"Something is missing{last}. A whole schedule is like “{example}”.")
    start = tokens[furthest].start
    word = text[start:].split()[0].rstrip(",.") or text[start]
    raise NotUnderstood(f"“{word}” is not understood here. A schedule is like “{example}”.")
