"""The clauses that give a number of times in a week or a month, beyond "3 times a week"."""

from parsy import alt, seq

from recurring.i18n import N_
from recurring.schedule.english.grammar.basics import NUMBER, TO, maybe, say, vocabulary, where
from recurring.schedule.english.grammar.facts import Fact, refusal

_IN_WORDS = vocabulary({"once": 1, "twice": 2, "thrice": 3, "a couple of times": 2})
_TIMES = say("times|time|x|×")
_DAYS = say("days|day|nights|evenings|mornings|afternoons|midafternoons|lateafternoons")
# The "+" of "3+ times" is the word "and" by now.
_COUNT = _IN_WORDS | (NUMBER << maybe("-|and|or more") << (_TIMES | _DAYS))
_UNIT = vocabulary({"week|wk": "week", "month|mo|mth": "month"})
_PERIOD = alt(
    say("a|per|/|every|each|in a|in each") >> _UNIT,
    maybe("-") >> vocabulary({"weekly": "week", "monthly": "month"}),
)
_RANGE = (_IN_WORDS | NUMBER) >> (TO | say("or")) >> _COUNT
_AT_MOST = say("at most|up to|no more than|not more than|max|maximum") >> _COUNT
_AT_LEAST = maybe("at least|minimum|min|a minimum of|any|about|around|roughly")


def _facts(times: int, unit: str) -> list[Fact]:
    return [("per", times), ("interval", (1, unit)), ("repeats", True)]


SO_MANY_TIMES = alt(
    say("7 days a week|seven days a week").result([("interval", (1, "day")), ("repeats", True)]),
    refusal(
        _RANGE >> _PERIOD,
        N_("Give one number, as in “3 times a week”. You can always do it more often."),
    ),
    refusal(
        _AT_MOST >> _PERIOD,
        N_("You can set a goal but not a limit. Write it like “at least 3 times a week”."),
    ),
    _AT_LEAST
    >> seq(where(_COUNT, bool), _PERIOD).combine(_facts)
    << maybe("at least|minimum|on any days|on any day|any days|, on any days|, any days"),
)
