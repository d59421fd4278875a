"""The grammar's smallest parts: words, numbers, and the names of days, months and units."""

import operator
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from parsy import Parser, Result, alt, fail, seq, success

from recurring.schedule.english.grammar.tokens import Token
from recurring.schedule.words import MONDAY_TO_FRIDAY, MONTHS, WEEKDAYS, WEEKEND, Amount

KNOWN_WORDS: set[str] = set()
"""The words of every `vocabulary`. The only other words in a schedule name a time zone."""


def vocabulary(meanings: Mapping[str, Any]) -> Parser:
    """Returns a parser that matches the longest of some phrases, and gives its meaning.

    The key "a|b c" is the phrase "a" or the phrase "b c". Its words may be joined by hyphens.
    """
    by_first_word: dict[str, list[tuple[list[str], Any]]] = {}
    for phrases, meaning in meanings.items():
        for phrase in phrases.split("|"):
            first, *rest = phrase.split()
            KNOWN_WORDS.update([first, *rest])
            by_first_word.setdefault(first, []).append((rest, meaning))
    for entries in by_first_word.values():
        entries.sort(key=lambda entry: -len(entry[0]))

    def match(tokens: list[Token], index: int) -> Result:
        for rest, meaning in by_first_word.get(_text(tokens, index), ()):
            end = _end_of_words(rest, tokens, index + 1)
            if end is not None:
                return Result.success(end, meaning)
        return Result.failure(index, "")

    return Parser(match)


def _end_of_words(words: list[str], tokens: list[Token], index: int) -> int | None:
    """Returns the index after `words`, if the tokens from `index` on begin with them."""
    for word in words:
        if _text(tokens, index) == "-":
            index += 1
        if _text(tokens, index) != word:
            return None
        index += 1
    return index


def _text(tokens: list[Token], index: int) -> str:
    return tokens[index].text if index < len(tokens) else ""


def say(phrases: str) -> Parser:
    """Returns a parser that requires one of the phrases, as in "and|as well as"."""
    return vocabulary({phrases: True})


def maybe(phrases: str) -> Parser:
    """Returns a parser that takes one of the phrases if it is there, and gives whether it was."""
    return say(phrases) | success(False)


def token(kind: str, convert: Callable[[str], Any] = str) -> Parser:
    """Returns a parser that matches one token of this kind, and gives its converted text."""

    def match(tokens: list[Token], index: int) -> Result:
        if index < len(tokens) and tokens[index].kind == kind:
            return Result.success(index + 1, convert(tokens[index].text))
        return Result.failure(index, "")

    return Parser(match)


def where(parser: Parser, test: Callable[[Any], object]) -> Parser:
    """Returns a parser that matches as `parser` does, but only if its value passes `test`."""

    def match(tokens: list[Token], index: int) -> Result:
        result = parser(tokens, index)
        if result.status and not test(result.value):
            return Result.failure(index, "")
        return result

    return Parser(match)


def unless(following: Parser) -> Parser:
    """Returns a parser that takes nothing, and fails if `following` would match here."""
    return following.should_fail("")


def only_if(test: Callable[[list[Token], int], bool]) -> Parser:
    """Returns a parser that takes nothing, and fails unless `test(tokens, index)` is true."""

    def match(tokens: list[Token], index: int) -> Result:
        if test(tokens, index):
            return Result.success(index, None)
        return Result.failure(index, "")

    return Parser(match)


def ahead(words: str) -> Parser:
    """Returns a parser that takes nothing, and fails unless one of the words is still to come.

    It saves trying a long clause that only those words could complete.
    """
    wanted = frozenset(words.split("|"))
    return only_if(lambda tokens, index: any(each.text in wanted for each in tokens[index:]))


# It guards words that are of time only in a phrase that has begun, such as the "eve" of "Fri eve".
NOT_FIRST = only_if(lambda _tokens, index: index > 0)


def several(item: Parser) -> Parser:
    """Returns a parser of a list of one or more items, joined by "and" or commas."""
    return item.sep_by(AND, min=1)


def cycle(item: Parser, size: int, low: int) -> Parser:
    """Returns a parser of one item or a range of them, as in "mon-fri". It gives a set."""
    return seq(item, (TO >> item).optional()).combine(partial(wrapping_range, size, low))


def wrapping_range(size: int, low: int, first: int, last: int | None) -> frozenset[int]:
    """Returns `first` to `last`, in a cycle of `size` numbers that begins at `low`.

    The range may run over the cycle's end, as nov-feb does.
    """
    if last is None:
        return frozenset([first])
    length = (last - first) % size + 1
    return frozenset((first - low + n) % size + low for n in range(length))


def union(sets: list[frozenset[int]]) -> frozenset[int]:
    return frozenset().union(*sets)


AND = say("and|,|, and|/|plus|n")
TO = say("-|to|through|thru")
EVERY = say("every|each|ev|ea|each and every|every single") << maybe("-")
THE = maybe("the")

_ONES = "one two three four five six seven eight nine".split()
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_FIRSTS = "first second third fourth fifth sixth seventh eighth ninth".split()
_TENTHS = ["tenth", "eleventh", "twelfth", *(f"{teen}th" for teen in _TEENS[3:]), "twentieth"]


def _compounds(ones: list[str], tens: list[str]) -> dict[str, int]:
    """Returns "twenty one" and the like, each with its number. `tens` begins at twenty."""
    compounds = {}
    for tens_digit, ten in enumerate(tens, start=2):
        for ones_digit, one in enumerate(ones, start=1):
            compounds[f"{ten} {one}"] = 10 * tens_digit + ones_digit
    return compounds


NUMBER_WORD = vocabulary(
    {word: n for n, word in enumerate(["zero", *_ONES, *_TEENS])}
    | {word: 10 * t for t, word in enumerate(_TENS, 2)}
    | _compounds(_ONES, _TENS)
)
NUMBER = token("number", int) | NUMBER_WORD
ORDINAL = token("ordinal", lambda text: int(text[:-2])) | vocabulary(
    {word: n for n, word in enumerate([*_FIRSTS, *_TENTHS], 1)}
    | {"thirtieth": 30}
    | _compounds(_FIRSTS, _TENS[:2])
)

_SHORT_DAYS = ("mo", "tu|tues", "we|weds", "th|thur|thurs", "fr", "sa", "su")
ONE_WEEKDAY = vocabulary(
    {f"{name}|{name[:3]}|{_SHORT_DAYS[n]}".lower(): n for n, name in enumerate(WEEKDAYS)}
)
PLURAL_WEEKDAY = vocabulary(
    {f"{name}s|{name}'s|{name[:3]}s".lower(): n for n, name in enumerate(WEEKDAYS)}
)
WEEKDAY = ONE_WEEKDAY | PLURAL_WEEKDAY
_NAMED_GROUP = vocabulary(
    {
        "weekday|weekdays|week day|week days|wkday|wkdays|mtwtf|mtwthf": MONDAY_TO_FRIDAY,
        "mwf": frozenset({0, 2, 4}),
        "tth|tuth": frozenset({1, 3}),
        "weekend|weekends|the weekend|the weekends|week end|week ends|weekend days": WEEKEND,
        "weekend day|wknd|wknds": WEEKEND,
    }
)
_LETTER = vocabulary({"m": 0, "t": 1, "w": 2, "f": 4})
_LETTERS = seq(_LETTER.times(1), (AND.optional() >> (_LETTER | ONE_WEEKDAY)).at_least(1))
# A letter is a day only in a range or a list, as in "M-F" or "T/Th". "M/F" and "T/F" are not days.
_BY_LETTER = alt(
    seq(_LETTER << TO, _LETTER | ONE_WEEKDAY).combine(partial(wrapping_range, 7, 0)),
    where(_LETTERS.combine(operator.add), lambda days: days not in ([0, 4], [1, 4])).map(frozenset),
)
WEEKDAY_GROUP = _NAMED_GROUP | _BY_LETTER
_WEEKDAY_SPAN = WEEKDAY_GROUP | cycle(WEEKDAY, 7, 0)
WEEKDAY_SET = _WEEKDAY_SPAN.sep_by((AND >> maybe("on")) | success(None), min=1).map(union)

MONTH = vocabulary(
    {f"{name}|{name[:3]}".lower(): n for n, name in enumerate(MONTHS, 1)} | {"sept": 9}
)
MONTH_SET = several(cycle(MONTH, 12, 1)).map(union)

_WORK = ("work", "working", "business")
WORKDAY = say("workday|workdays|" + "|".join(f"{kind} day|{kind} days" for kind in _WORK))
OCCASIONS = say(
    "times|time|x|occurrences|occurrence|repeats|repetitions|sessions|doses|lessons|classes"
    "|payments|instalments|installments|visits"
)
MERIDIEM = vocabulary({"am|a": "am", "pm|p": "pm"})
SECONDS = say("second|seconds|sec|secs|s")

# Each word gives an amount, in one of the units that rules count in.
UNIT = alt(
    WORKDAY.result((1, "workday")),
    vocabulary(
        {
            "minute|minutes|min|mins": (1, "minute"),
            "hour|hours|hr|hrs|h": (60, "minute"),
            "day|days|d": (1, "day"),
            "weekday|weekdays|week day|week days": (1, "weekday"),
            "week|weeks|wk|wks|w": (1, "week"),
            "fortnight|fortnights": (2, "week"),
            "month|months|mo|mos|mth|mths": (1, "month"),
            "quarter|quarters": (3, "month"),
            "year|years|yr|yrs|y": (1, "year"),
        }
    ),
)


def multiply(factor: int, amount: Amount) -> Amount:
    count, unit = amount
    return factor * count, unit


_HOURS = say("hour|hours|hr|hrs|h")
_MINUTES = say("minute|minutes|min|mins|m")
_A = vocabulary({"a|an": 1, "a couple of|couple of|a couple|couple": 2})


def _whole_minutes(hours: str) -> Parser:
    """Returns a parser that gives decimal hours in minutes, or fails if those are not whole."""
    minutes = float(hours) * 60
    if minutes < 10**6 and abs(minutes - round(minutes)) < 1e-6:
        return success(round(minutes))
    return fail("")


_AND_A_HALF_HOURS = say("hour and a half|hours and a half|and a half hours")
_HOURS_AND_MINUTES = seq((NUMBER | _A) << _HOURS << maybe("and"), NUMBER << _MINUTES)
# Lengths of time that are not simply a number and a unit. Each gives minutes.
_MIXED_MINUTES = alt(
    vocabulary({"half hour|half an hour|a half hour|half an hr": 30}),
    maybe("a") >> say("quarter hour|quarter of an hour").result(15),
    say("three quarters of an hour|3 quarters of an hour|three quarter hour").result(45),
    ((NUMBER | _A).optional(1) << _AND_A_HALF_HOURS).map(lambda hours: hours * 60 + 30),
    _HOURS_AND_MINUTES.combine(lambda hours, minutes: hours * 60 + minutes),
    token("number", int) << say("m"),
    (token("decimal") << _HOURS).bind(_whole_minutes),
)
# In "every 2 weeks 3 days before Friday", the days are no part of the interval.
_NO_OFFSET = unless(say("before|after|prior|ahead|on|off|early|a"))
# "3 days", "a week", "1.5 hours": a count and its unit.
AMOUNT = alt(
    _MIXED_MINUTES.map(lambda minutes: (minutes, "minute")),
    vocabulary({"half year|half a year": 6, "year and a half|a year and a half|1.5 years": 18}).map(
        lambda months: (months, "month")
    ),
    seq(
        NUMBER << say("week|weeks") << maybe("and"), NUMBER << say("day|days") << _NO_OFFSET
    ).combine(lambda weeks, days: (7 * weeks + days, "day")),
    seq((NUMBER | _A) << maybe("-"), UNIT).combine(multiply),
)
