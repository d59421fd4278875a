"""The top level of the grammar. A phrase is a series of clauses in any order, each giving facts."""

from functools import partial

from parsy import ParseError, Parser, Result, alt, peek, seq

from recurring.i18n import N_, _
from recurring.schedule.english.grammar import dates, finding, firsts, named_dates, ranges, settling
from recurring.schedule.english.grammar.basics import (
    MONTH,
    NUMBER,
    TO,
    ahead,
    maybe,
    only_if,
    say,
    several,
    unless,
    vocabulary,
    where,
)
from recurring.schedule.english.grammar.bound_clauses import (
    BOUND,
    LAST_DONE,
    ONWARDS,
    SHIFT,
    TWO_DATES,
)
from recurring.schedule.english.grammar.choosing import one_of
from recurring.schedule.english.grammar.cycles import CYCLE
from recurring.schedule.english.grammar.facts import NOTHING, REPEATS, Fact, both, fact, flag, flat
from recurring.schedule.english.grammar.how_often import HOW_OFTEN, WHICH_DAYS
from recurring.schedule.english.grammar.offsets import BY, OFFSET, WEEKDAY_BESIDE
from recurring.schedule.english.grammar.roughly import ROUGHLY
from recurring.schedule.english.grammar.times import (
    AFTER_A_DAY,
    CLEAR,
    CLOCK,
    END_OF_DAY,
    FIRST_THING,
    HALF_OF_THE_DAY,
    PART,
    PARTS,
    TIMES,
    Said,
    deadline,
)
from recurring.schedule.english.grammar.tokens import Token
from recurring.schedule.english.grammar.zones import ZONE
from recurring.schedule.errors import NotUnderstood

_MINUTES_PAST = alt(
    say(":") >> NUMBER,
    NUMBER << maybe("minutes|mins|min") << say("past|after") << maybe("the hour") << unless(CLOCK),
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


def _speaks_of_hours(tokens: list[Token], _index: int) -> bool:
    """Returns whether the phrase has a word such as "hourly" or "minutes"."""
    return any(each.text.startswith(("hour", "hr", "min")) for each in tokens)


_IN_HOURS = only_if(_speaks_of_hours)
_CLAUSE = one_of(
    ROUGHLY,
    fact("past", _PAST_THE_HOUR),
    fact("window", _WINDOW),
    LAST_DONE,
    CYCLE,
    ONWARDS,
    TWO_DATES,
    firsts.NEXT_ONE,
    firsts.AFTER_THAT,
    fact("times", FIRST_THING),
    END_OF_DAY.result([]),
    WEEKDAY_BESIDE,
    ranges.PART_OF_MONTH,
    ranges.DUE_WITHIN,
    HOW_OFTEN,
    fact("shift", SHIFT),
    OFFSET,
    BY,
    WHICH_DAYS,
    fact("times", TIMES),
    BOUND,
    fact("that_day", _IN_HOURS >> maybe("on") >> (dates.NEAR | dates.WITH_YEAR)),
    fact("before_time", say("before") >> deadline(CLEAR)),
    fact("exclusive", say("only")),
    say("always") >> one_of(HOW_OFTEN, both(WHICH_DAYS, REPEATS)),
)
_TONIGHT = say("tonight|tonite|later tonight")
_DUE = maybe(
    "on|by|due|due on|due by|at|no later than|on or before|latest by|sometime|some time"
    "|sometime on|later|latest|latest on"
)
_ONE_DATE = alt(named_dates.IN_A_NEAR_MONTH, dates.DATE_THEN_WEEKDAY, dates.DATE)
# What is due before Friday is due on Thursday, but before Friday at 5pm or its end, on the day.
_DEADLINE = alt(
    _ONE_DATE << peek(maybe(",") >> TIMES),
    peek(maybe("the") >> say("end|eow|eom|eoq|eoy|month end|year end|quarter end")) >> _ONE_DATE,
    _ONE_DATE.map(finding.eve_of),
)
_BY_MIDNIGHT_OF = both(
    fact("date", say("by|due|due on|due by|before|no later than|latest by") >> _ONE_DATE),
    fact("times", maybe(",") >> maybe("at") >> peek(say("midnight")) >> deadline(CLEAR)),
)
_ONCE_CLAUSE = one_of(
    _BY_MIDNIGHT_OF,
    both(
        fact("date", maybe("by") >> peek(_TONIGHT | (say("this") >> PART)).result(dates.TODAY)),
        fact("times", _TONIGHT.result([Said(part="night")]) | TIMES),
    ),
    fact("window", _WINDOW),
    ranges.BETWEEN_DATES,
    ranges.DUE_WITHIN,
    both(fact("times", FIRST_THING), flag("needs_a_date")),
    both(fact("times", say("after") >> CLEAR.times(1)), flag("needs_a_date")),
    fact("end_of_day", END_OF_DAY),
    fact("date", _DUE >> _ONE_DATE << maybe("at the latest|latest")),
    fact("date", say("before") >> _DEADLINE),
    fact("times", TIMES | (say("by") >> deadline(CLOCK))),
    fact("times", say("before|no later than|due|due by|due at") >> deadline(CLEAR)),
    fact("instead_of", say("not|instead of|rather than") >> maybe("on") >> dates.DATE),
    ZONE,
    fact("just_once", say("once|just once|only once") << unless(say("a|an|per|in"))),
)


def _sequence(clause: Parser, opening: Parser | None = None) -> Parser:
    """Returns a parser of one or more clauses, with commas or "and" between them if wanted.

    `opening` is a clause that can only come first.
    """
    joint = say(",").many() >> (fact("and", say("and")) | NOTHING)
    first = opening | clause if opening else clause
    later = clause | fact("times", AFTER_A_DAY | HALF_OF_THE_DAY)
    return both(say(",").many() >> first, both(joint, later).many().map(flat))


_PLUS = both(fact("date", dates.PLUS), fact("times", TIMES) | NOTHING)


_PLURAL_PARTS = ahead("|".join(f"{part}s" for part in (*PARTS, "lunchtime")))


# "Monday evenings" repeats.
ONCE = unless(_PLURAL_PARTS) >> alt(
    _PLUS, where(_sequence(_ONCE_CLAUSE), settling.comes_once).map(settling.today_by_default)
)


_WITHOUT_A_RANGE = _sequence(_CLAUSE, opening=firsts.FIRST_AND_THEN)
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


REPEATING = both((_PLURAL_PARTS >> REPEATS) | NOTHING, Parser(_repeating)).map(settling.settle)
# The limits that may follow lines of cron, which have their own times.
BOUNDS = _sequence(BOUND | fact("times", TIMES)).map(partial(settling.settle_times, is_timed=True))

# The advice to give with a parse error, keyed by words that may come just before the error.
_EXAMPLES = {
    "at": N_("Write it like “every day at 7:30pm”."),
    "starting from until ending": N_("Write it like “every day starting jan 5 until march 7”."),
    "except not": N_("Write it like “every day except sunday”."),
    "after": N_("Write it like “3 days after done”."),
    "of the last": N_("Write it like “on the last friday of every month”."),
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

    fault = _fault_at(furthest, text, tokens)
    example = _example_after(tokens[:furthest])
    raise NotUnderstood(f"{fault} {example}")


def _fault_at(index: int, text: str, tokens: list[Token]) -> str:
    """Returns a sentence that names the word at which parsing stopped."""
    if not tokens:
        return _("Something is missing.")
    if index >= len(tokens):
        last = tokens[-1]
        return _("Something is missing after “{word}”.", word=text[last.start : last.end])
    start = tokens[index].start
    word = text[start:].split()[0].rstrip(",.") or text[start]
    return _("“{word}” is not understood here.", word=word)


def _example_after(understood: list[Token]) -> str:
    """Returns a sentence with an example that fits the last words that were understood."""
    last_words = {token.text for token in understood[-2:]}
    for cues, example in _EXAMPLES.items():
        if last_words.intersection(cues.split()):
            return _(example)
    return _("Write it like “every monday and thursday at 9am”.")
