"""The grammar's smallest parts: words, numbers, and the names of days, months and units."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from parsy import Parser, Result, alt, fail, seq, success

from recurring.schedule.english.tokens import Token
from recurring.schedule.words import MONDAY_TO_FRIDAY, MONTHS, WEEKDAYS, WEEKEND


def vocabulary(meanings: Mapping[str, Any]) -> Parser:
    """Matches the longest of some phrases, and gives its meaning.

    "a|b c" is "a" or "b c", and the words of a phrase may be joined by hyphens.
    """
    by_first_word: dict[str, list[tuple[list[str], Any]]] = {}
    for phrases, meaning in meanings.items():
        for phrase in phrases.split("|"):
            first, *rest = phrase.split()
            by_first_word.setdefault(first, []).append((rest, meaning))
    for entries in by_first_word.values():
        entries.sort(key=lambda entry: -len(entry[0]))

    def match(tokens: list[Token], index: int) -> Result:
        for rest, meaning in by_first_word.get(_text(tokens, index), ()):
            end = index + 1
            for word in rest:
                end += _text(tokens, end) == "-"
                if _text(tokens, end) != word:
                    break
                end += 1
            else:
                return Result.success(end, meaning)
        return Result.failure(index, "")

    return Parser(match)


def _text(tokens: list[Token], index: int) -> str:
    return tokens[index].text if index < len(tokens) else ""


def say(phrases: str) -> Parser:
    return vocabulary({phrases: True})


def maybe(phrases: str) -> Parser:
    return say(phrases) | success(False)


def token(kind: str, convert: Callable[[str], Any] = str) -> Parser:
    def match(tokens: list[Token], index: int) -> Result:
        if index < len(tokens) and tokens[index].kind == kind:
            return Result.success(index + 1, convert(tokens[index].text))
        return Result.failure(index, "")

    return Parser(match)


def where(parser: Parser, test: Callable[[Any], object]) -> Parser:
    """Fails at the start of what `parser` matched, unless that passes `test`."""

    def match(tokens: list[Token], index: int) -> Result:
        result = parser(tokens, index)
        return result if not result.status or test(result.value) else Result.failure(index, "")

    return Parser(match)


def unless(following: Parser) -> Parser:
    return following.should_fail("")


def several(item: Parser) -> Parser:
    return item.sep_by(AND, min=1)


def cycle(item: Parser, size: int, low: int) -> Parser:
    """One of something, or a range of them."""
    return seq(item, (TO >> item).optional()).combine(partial(wrapping_range, size, low))


def wrapping_range(size: int, low: int, first: int, last: int | None) -> frozenset[int]:
    """Among `size` numbers from `low`. It may run over the end, as nov-feb does."""
    count = 0 if last is None else (last - first) % size
    return frozenset((first - low + n) % size + low for n in range(count + 1))


def union(sets: list[frozenset[int]]) -> frozenset[int]:
    return frozenset().union(*sets)


AND = say("and|,|, and|/|plus")
TO = say("-|to|through|thru")
EVERY = say("every|each|ev") << maybe("-")
THE = maybe("the")

_ONES = "one two three four five six seven eight nine".split()
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_FIRSTS = "first second third fourth fifth sixth seventh eighth ninth".split()
_TENTHS = ["tenth", "eleventh", "twelfth", *(f"{teen}th" for teen in _TEENS[3:]), "twentieth"]


def _compounds(ones: list[str], tens: list[str]) -> dict[str, int]:
    return {
        f"{ten} {one}": 10 * t + n for t, ten in enumerate(tens, 2) for n, one in enumerate(ones, 1)
    }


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
WEEKDAY_GROUP = vocabulary(
    {
        "weekday|weekdays|week day|week days": MONDAY_TO_FRIDAY,
        "mwf": frozenset({0, 2, 4}),
        "tth|tuth": frozenset({1, 3}),
        "weekend|weekends|the weekend|the weekends|week end|week ends|weekend days": WEEKEND,
    }
)
_WEEKDAY_SPAN = WEEKDAY_GROUP | cycle(WEEKDAY, 7, 0)
WEEKDAY_SET = _WEEKDAY_SPAN.sep_by((AND >> maybe("on")) | success(None), min=1).map(union)

MONTH = vocabulary(
    {f"{name}|{name[:3]}".lower(): n for n, name in enumerate(MONTHS, 1)} | {"sept": 9}
)
MONTH_SET = several(cycle(MONTH, 12, 1)).map(union)

_WORK = ("work", "working", "business")
WORKDAY = say("workday|workdays|" + "|".join(f"{kind} day|{kind} days" for kind in _WORK))
MERIDIEM = vocabulary({"am|a": "am", "pm|p": "pm"})
SECONDS = say("second|seconds|sec|secs|s")

# Each is a multiple of a unit that rules count in.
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


def times(count: int, span: tuple[int, str]) -> tuple[int, str]:
    return count * span[0], span[1]


_HOURS = say("hour|hours|hr|hrs|h")
_MINUTES = say("minute|minutes|min|mins|m")
_A = say("a|an").result(1)


def _whole_minutes(hours: str) -> Parser:
    minutes = float(hours) * 60
    return (
        success(round(minutes))
        if minutes < 10**6 and abs(minutes - round(minutes)) < 1e-6
        else fail("")
    )


_MIXED_MINUTES = alt(
    vocabulary({"half hour|half an hour|a half hour": 30, "quarter hour|quarter of an hour": 15}),
    seq(
        (NUMBER | _A).optional(1), say("hour and a half|hours and a half|and a half hours")
    ).combine(lambda hours, _: hours * 60 + 30),
    seq((NUMBER | _A) << _HOURS << maybe("and"), NUMBER << _MINUTES).combine(
        lambda h, m: h * 60 + m
    ),
    token("number", int) << say("m"),
    (token("decimal") << _HOURS).bind(_whole_minutes),
)
# "3 days", "a week", "1.5 hours": a count and its unit.
AMOUNT = alt(
    _MIXED_MINUTES.map(lambda minutes: (minutes, "minute")),
    say("half year|half a year").result((6, "month")),
    seq((NUMBER | _A) << maybe("-"), UNIT).combine(times),
)
