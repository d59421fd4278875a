"""A choice among many parsers that tries only those which can begin with the token in hand.

Quick add parses at each keystroke, and most of a long list of clauses fails at its first word.
"""

from functools import lru_cache
from typing import Any

from parsy import Parser, Result, alt

from recurring.schedule.english.grammar.tokens import Token
from recurring.schedule.errors import ScheduleError

_MIDDLE = 1


class _LookedFurther(Exception):
    """A parser asked for another token than the one that it was tried on."""


class _OneToken:
    """Stands in for every phrase that has this token somewhere in its middle."""

    def __init__(self, token: Token) -> None:
        self._token = token

    def __len__(self) -> int:
        return 100

    def __getitem__(self, index: Any) -> Token:
        if index != _MIDDLE:
            raise _LookedFurther
        return self._token


def _can_begin(parser: Parser, token: Token) -> bool:
    """Returns False only if the parser fails on seeing this token, whatever is around it."""
    try:
        result = parser(_OneToken(token), _MIDDLE)
    except (_LookedFurther, ScheduleError):
        return True
    return bool(result.status or result.furthest > _MIDDLE)


def one_of(*parsers: Parser) -> Parser:
    """Returns a parser that gives what `alt` would: the first of the parsers that matches.

    Each of them must need at least one token.
    """

    @lru_cache(maxsize=2048)
    def choice_for(kind: str, text: str) -> Parser:
        token = Token(kind, text, 0, 0)
        return alt(*(each for each in parsers if _can_begin(each, token)))

    def match(tokens: list[Token], index: int) -> Result:
        if index >= len(tokens):
            return Result.failure(index, "")
        token = tokens[index]
        return choice_for(token.kind, token.text)(tokens, index)

    return Parser(match)
