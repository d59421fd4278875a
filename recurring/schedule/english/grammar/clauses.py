"""The top level of the grammar. A phrase is a series of clauses in any order, each giving facts."""

from functools import partial
from itertools import pairwise
from typing import Any

from parsy import ParseError, Parser, Result, alt, peek, seq

from recurring.schedule.english.grammar import dates, ranges
from recurring.schedule.english.grammar.basics import (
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
from recurring.schedule.english.grammar.bound_clauses import BOUND, LAST_DONE, SHIFT, ZONE
from recurring.schedule.english.grammar.cycles import CYCLE
from recurring.schedule.english.grammar.facts import NOTHING, Fact, both, fact, flat
from recurring.schedule.english.grammar.how_often import HOW_OFTEN, WHICH_DAYS
from recurring.schedule.english.grammar.offsets import BY, OFFSET, settle_offsets
from recurring.schedule.english.grammar.times import CLOCK, PART, TIMES, Said, deadline
from recurring.schedule.english.grammar.tokens import Token
from recurring.schedule.errors import NotUnderstood

_MINUTES_PAST = alt(
    say(":") >> NUMBER,
    NUMBER << maybe("minutes|mins|min") << say("past|after") << maybe("the hour"),
    vocabulary({"half past": 30, "quarter past": 15}) << maybe("the hour") << unless(CLOCK),
)
_PAST_THE_HOUR = alt(
    say("at") >> several(_MINUTES_PAST),
    vocabulary({"on the hour": [0], "on the half hour": [30]}),
)
_WINDOW = alt(
    seq(say("between") >> CLOCK, say("and") >> CLOCK),
    seq(maybe("from") >> CLOCK, (TO | say("until|till|til")) >> CLOCK),
) << unless(MONTH)


_CLAUSE = alt(
    fact("past", _PAST_THE_HOUR),
    fact("window", _WINDOW),
    LAST_DONE,
    CYCLE,
    ranges.PART_OF_MONTH,
    ranges.DUE_WITHIN,
    HOW_OFTEN,
    fact("shift", SHIFT),
    OFFSET,
    BY,
    WHICH_DAYS,
    fact("times", TIMES),
    BOUND,
    fact("exclusive", say("only")),
)
_ONCE_CLAUSE = alt(
    both(
        fact("date", peek(say("tonight") | (say("this") >> PART)).result(dates.TODAY)),
        fact("times", say("tonight").result([Said(part="night")]) | TIMES),
    ),
    fact("window", _WINDOW),
    ranges.BETWEEN_DATES,
    ranges.DUE_WITHIN,
    fact("date", maybe("on|by|due|due on|due by|at") >> dates.DATE),
    fact("times", TIMES | (say("by") >> deadline(CLOCK))),
    ZONE,
    fact("just_once", say("once|just once|only once") << unless(say("a|an|per"))),
)


def _sequence(clause: Parser) -> Parser:
    """Returns a parser of one or more clauses, with commas or "and" between them if wanted."""
    joint = say(",").many() >> (fact("and", say("and")) | NOTHING)
    return both(say(",").many() >> clause, both(joint, clause).many().map(flat))


_PLUS = both(fact("date", dates.PLUS), fact("times", TIMES) | NOTHING)


def _has_one_date_at_most(said: list[Fact]) -> bool:
    return sum(name == "date" for name, _ in said) <= 1


# A phrase with two dates, such as "mon, wed" or "the 1st and 15th", is a list of days that repeat.
ONCE = _PLUS | where(_sequence(_ONCE_CLAUSE), _has_one_date_at_most)


def _settled(said: list[Fact]) -> list[Fact]:
    """Resolves the facts whose meaning depends on the other facts in the phrase."""
    said = _settle_times(settle_offsets(said))
    found = dict(said)
    # With no offset and no other start, "counting from" is simply the start.
    if "moved" not in found and "start" not in found:
        said = [("start" if name == "counted_from" else name, value) for name, value in said]

    # "Except 9 March for 2 weeks" could be a longer exception, or the end of the schedule.
    names = [name for name, _ in said if name != "loose_exception"]
    for name, following in pairwise(names):
        if name in ("except_days", "except_dates") and following == "lasting":
            unclear = "That could be a range or an end. Write “except from 9 march to 22 march”."
            return [("refusal", unclear)]

    # "At 8am and 8pm for 7 days" is daily, though it has no "every".
    if found.keys() - {"and"} == {"times", "lasting"}:
        _, unit = found["lasting"]
        if unit != "minute":
            return [*said, ("repeats", True)]
    return said


def _settle_times(said: list[Fact], is_timed: bool = False) -> list[Fact]:
    """Attaches a time that follows an exception to that exception.

    This applies only once the rule has a time of its own, or always if `is_timed`. In "every day
    except Sunday at 9am" the rule has no time yet, so 9am belongs to the rule.
    """
    settled: list[Fact] = []
    # While an "except" clause is being read, this is where its facts begin in `settled`.
    exception_start = None
    for name, value in said:
        if name == "except":
            exception_start = len(settled)
        elif name == "times" and is_timed and exception_start is not None:
            excepted = settled[exception_start:]
            del settled[exception_start:]
            settled.append(("except_times", (excepted, value)))
            exception_start = None
        else:
            settled.append((name, value))
            if "except" not in name:
                exception_start = None
            if _gives_times(name, value):
                is_timed = True
    return settled


def _gives_times(name: str, value: Any) -> bool:
    """Returns whether a fact gives the rule clock times. "Morning" alone does not count."""
    if name == "times":
        return any(said.hour is not None for said in value)
    if name == "interval":
        return bool(value[1] == "minute")
    return name == "window"


_WITHOUT_A_RANGE = _sequence(_CLAUSE)
_WITH_A_RANGE = where(_sequence(ranges.RANGE | _CLAUSE), ranges.is_a_range).map(ranges.settle_range)


def _repeating(tokens: list[Token], index: int) -> Result:
    """Reads "between…" or "from…" as a range of days where it can be one, and else as bounds."""
    for at, token in enumerate(tokens):
        if token.text in ranges.RANGE_OPENERS and ranges.RANGE(tokens, at).status:
            result = _WITH_A_RANGE(tokens, index)
            if result.status:
                return result
            break
    return _WITHOUT_A_RANGE(tokens, index)


REPEATING = Parser(_repeating).map(_settled)
# The limits that may follow lines of cron, which have their own times.
BOUNDS = _sequence(BOUND | fact("times", TIMES)).map(partial(_settle_times, is_timed=True))

# The example to show in a parse error, keyed by words that may come just before the error.
_EXAMPLES = {
    "at": "every day at 7:30pm",
    "starting from until ending": "every day starting jan 5 until march 7",
    "except not": "every day except sunday",
    "after": "3 days after done",
    "of the last": "on the last friday of every month",
}


def parse(text: str, tokens: list[Token], *grammars: Parser) -> tuple[Parser, list[Fact]]:
    """Returns the first of the grammars that takes every token, and the facts that it gives.

    Raises NotUnderstood if none does, naming the furthest word that any of them reached.
    """
    furthest = 0
    for grammar in grammars:
        try:
            return grammar, grammar.parse(tokens)
        except ParseError as error:
            furthest = max(furthest, error.index)

    example = _example_after(tokens[:furthest])
    if furthest >= len(tokens):
        missing = "Something is missing"
        if tokens:
            last = tokens[-1]
            missing += f" after “{text[last.start : last.end]}”"
        raise NotUnderstood(f"{missing}. A whole schedule is like “{example}”.")
    start = tokens[furthest].start
    word = text[start:].split()[0].rstrip(",.") or text[start]
    raise NotUnderstood(f"“{word}” is not understood here. A schedule is like “{example}”.")


def _example_after(understood: list[Token]) -> str:
    """Returns an example of a schedule that fits the last words that were understood."""
    last_words = {token.text for token in understood[-2:]}
    for cues, example in _EXAMPLES.items():
        if last_words.intersection(cues.split()):
            return example
    return "every monday and thursday at 9am"
