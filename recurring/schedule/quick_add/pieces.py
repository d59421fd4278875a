"""Searches a line for the runs of words that may be its schedule, or a part of it."""

from collections.abc import Sequence

from recurring.schedule.english.grammar import clauses
from recurring.schedule.english.grammar.basics import KNOWN_WORDS
from recurring.schedule.english.grammar.tokens import REGIONS, Token
from recurring.schedule.errors import ScheduleError
from recurring.schedule.quick_add.ordinary import can_begin, can_end, is_in_the_title
from recurring.schedule.quick_add.words import Piece, Word, tokens_of

# The most words in one piece.
_LONGEST = 40
# The search runs at each keystroke, so it gives up after it has parsed this many tokens.
_MOST_TOKENS = 800
_REGIONS = tuple(f"{name}/" for name in REGIONS)
_REFUSED = frozenset({"refusal"})


class TooTangled(Exception):
    """The line has too many words of time to search."""


def pieces_in(words: Sequence[Word]) -> list[Piece]:
    """Returns the line's pieces from left to right, each as long as it can be."""
    parser = _Parser()
    pieces = []
    first = 0
    while first < len(words):
        piece = _longest_from(words, first, parser)
        if piece is None or is_in_the_title(piece):
            first += 1
        else:
            pieces.append(piece)
            first += len(piece.words)
    return pieces


class _Parser:
    """Parses runs of one line's tokens, and counts the work."""

    def __init__(self) -> None:
        self._tokens_left = _MOST_TOKENS

    def parse(self, tokens: list[Token]) -> tuple[frozenset[str], int]:
        """Returns the names of the tokens' facts, and how many tokens the grammar got through.

        There are no names unless it took all of the tokens.
        """
        reach = 0
        for grammar in (clauses.ONCE, clauses.REPEATING):
            try:
                result = grammar(tokens, 0)
            except ScheduleError:
                self._count(len(tokens))
                return _REFUSED, len(tokens)
            self._count(max(result.index, result.furthest, 0))
            if result.status and result.index == len(tokens):
                names = {name for name, _ in result.value}
                if grammar is clauses.ONCE:
                    names.add("once")
                return frozenset(names), len(tokens)
            reach = max(reach, result.index, result.furthest)
        return frozenset(), reach

    def _count(self, tokens: int) -> None:
        self._tokens_left -= tokens + 4
        if self._tokens_left < 0:
            raise TooTangled


def _longest_from(words: Sequence[Word], first: int, parser: _Parser) -> Piece | None:
    """Returns the longest piece that begins with the word at `first`, if any does."""
    if not tokens_of([words[first]]) or not _is_known(words[first]):
        return None

    def up_to(end: int) -> Piece:
        inside = words[first:end]
        return Piece(words[:first], inside, words[end:], tokens_of(inside))

    furthest = _end_of_known(words, first)
    if not can_begin(up_to(furthest)):
        return None
    refused = None
    reach = _MOST_TOKENS
    for end in range(furthest, first, -1):
        piece = up_to(end)
        if len(piece.tokens) > reach or not tokens_of([words[end - 1]]) or not can_end(piece):
            continue
        facts, reach = parser.parse(piece.tokens)
        if facts is _REFUSED:
            # The grammar stopped at the fault, so the shortest run that has it is the piece.
            refused = piece._replace(facts=facts)
        elif refused:
            break
        elif facts:
            return piece._replace(facts=facts)
    return refused


def _end_of_known(words: Sequence[Word], first: int) -> int:
    """Returns the index of the first word from `first` on that no schedule could have."""
    limit = min(first + _LONGEST, len(words))
    for index in range(first, limit):
        names_a_zone = any(word.text == "time" for word in words[index + 1 : index + 4])
        if not (_is_known(words[index]) or names_a_zone):
            return index
    return limit


def _is_known(word: Word) -> bool:
    # "GST/HST" has the form of a zone's name, but no region.
    if any(each.kind == "zone" and not each.text.startswith(_REGIONS) for each in word.tokens):
        return False
    spelled = (token.text for token in word.tokens if token.kind == "word")
    return not word.is_quoted and KNOWN_WORDS.issuperset(spelled)
