"""A line as a list of words, and a run of them that may be part of its schedule."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from recurring.schedule.english.grammar.tokens import Token

# The grammar's tokens for the punctuation that may stand around a schedule.
_PUNCTUATION = set(",.:!?-[]")
_QUOTED = re.compile(r"""["“„«][^"“”„«»]*["”“»]|(?<!\S)['‘]\w[^'‘’]*['’](?!\w)""")


class Word(NamedTuple):
    """What stands between two spaces."""

    typed: str
    start: int
    end: int
    tokens: list[Token]
    is_quoted: bool

    @property
    def text(self) -> str:
        """Returns the word in lower case, with no punctuation around it."""
        return self.typed.lower().replace("’", "'").strip(",.:;!?()[]")

    @property
    def is_capitalised(self) -> bool:
        return self.typed[0].isupper()


def words_of(line: str, tokens: list[Token]) -> list[Word]:
    quotations = [each.span() for each in _QUOTED.finditer(line)]
    words = []
    taken = 0
    for found in re.finditer(r"\S+", line):
        first = taken
        while taken < len(tokens) and tokens[taken].start < found.end():
            taken += 1
        is_quoted = any(start <= found.start() < end for start, end in quotations)
        words.append(Word(found[0], found.start(), found.end(), tokens[first:taken], is_quoted))
    return words


def tokens_of(words: Sequence[Word]) -> list[Token]:
    """Returns the words' tokens, without the punctuation at either end."""
    tokens = [token for word in words for token in word.tokens]
    while tokens and tokens[-1].text in _PUNCTUATION:
        tokens.pop()
    while tokens and tokens[0].text in _PUNCTUATION:
        tokens.pop(0)
    return tokens


class Piece(NamedTuple):
    """A run of words that the grammar can parse, with the rest of the line on either side."""

    before: Sequence[Word]
    words: Sequence[Word]
    after: Sequence[Word]
    tokens: list[Token]
    facts: frozenset[str] = frozenset()
    """The names of the facts that it gives. They include "once" if it names a single time."""

    @property
    def stretch(self) -> tuple[int, int]:
        """Returns where it stands in the line. That includes brackets only if it has both."""
        typed = "".join(word.typed for word in self.words)
        is_bracketed = typed[0] in "([" and typed.rstrip(",.:;!?")[-1] in ")]"
        start = self.words[0].start if is_bracketed else self.tokens[0].start
        end = self.tokens[-1].end
        if is_bracketed or typed.count("(") == typed.count(")") > 0:
            end = self.words[-1].end
        elif self.after and self.after[0].is_capitalised and self.words[-1].typed.count(".") == 1:
            # A word's token takes in a full stop, which here ends the title's sentence.
            end = min(end, self.words[-1].start + len(self.words[-1].typed.removesuffix(".")))
        return start, end

    @property
    def said(self) -> list[str]:
        return [token.text for token in self.tokens]

    @property
    def previous(self) -> str:
        """Returns the word before it, or "" if there is none or punctuation comes between."""
        if not self.before or _is_break(self.before[-1], self.words[0]):
            return ""
        return self.before[-1].text

    @property
    def following(self) -> str:
        """Returns the word after it, or "" if there is none or punctuation comes between."""
        if not self.after or _is_break(self.words[-1], self.after[0]):
            return ""
        return self.after[0].text


def _is_break(left: Word, right: Word) -> bool:
    if left.typed in ("-", "–", "—") or right.typed in ("-", "–", "—"):
        return True
    return left.typed[-1] in ",.:;!?)]" or right.typed[0] in "(["
