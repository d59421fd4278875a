"""Turns a text into English by a language's table, and finds the way back.

- part: a stretch of the typed text, with the English that stands for it.
- mask: a made-up word that stands for one that the table lacks, so that the grammar cannot take
  the French "mon" for a Monday.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from typing import Literal, NamedTuple

from recurring.schedule.english.grammar.basics import KNOWN_WORDS
from recurring.schedule.english.grammar.tokens import REGIONS
from recurring.schedule.languages.table import LETTERS, Replacement, Table

Stretch = tuple[int, int]

_QUOTED = re.compile(r"""["“„«]\s*([^"“”„«»]*?)\s*["”“»]|»([^«»]*)«""")
_NOT_WORDS = re.compile(
    rf"\S+://\S+|(?<![^\s,])[#@+][^\W\d_][^\s,]*|\$\{{?[a-z][\w+-]*|(?<!\S)p[1-4]\b"
    rf"|\b(?i:(?:{'|'.join(REGIONS)})/[\w/+-]+|utc|gmt)\b"
)
_PIECE = re.compile(rf"(?P<word>{LETTERS})|\s+|[0-9]+|.", re.DOTALL)
_JOINT = re.compile(r"\s+|[-'’]")
_TO_MASK = re.compile(r"[A-Z]+|_")
_MASK_LETTERS = str.maketrans("0123456789", "bcfgjkqvwx")
_MASK = re.compile("zz[bcfgjkqvwx]+")


class Part(NamedTuple):
    start: int
    end: int
    english: str
    kind: Literal["glossed", "unknown", "kept", "other"]


class Gloss:
    """A text in English. `kept` are stretches of it that must stay as they are."""

    def __init__(self, typed: str, table: Table, kept: Sequence[Stretch] = ()) -> None:
        self.typed = typed
        self.table = table
        self._words = list(_word_for_word(typed, table, kept))
        parts = self._words
        english = _joined(parts)
        for pattern, replacement in table.patterns:
            if pattern.search(english):
                parts = _rewritten(parts, pattern, replacement)
                english = _joined(parts)
        self._unmasked = parts
        self._parts = list(_masked(parts, typed))
        self._starts = _starts_of(self._parts)
        self.english = _joined(self._parts)

    @property
    def leans_to_english(self) -> bool:
        """Returns whether more of its words of time are English than are the table's."""
        if self.question():
            return False
        english = [each for each in self._typed_as("unknown") if each.lower() in KNOWN_WORDS]
        return len("".join(english)) >= len("".join(self._typed_as("glossed")))

    @property
    def is_whole(self) -> bool:
        """Returns whether every word got English, so that there is no mask."""
        return not _TO_MASK.search(_joined(self._unmasked))

    def lacks_a_word_in(self, stretch: Stretch) -> bool:
        """Returns whether a stretch of the typed text has a word that the table lacks."""
        start, end = stretch
        return any(each.kind == "unknown" and start <= each.start < end for each in self._words)

    def question(self) -> tuple[str, list[str]] | None:
        """Returns the first words that have two meanings, and a clear wording of each."""
        return self.table.question_in(
            "".join(
                "§" if each.kind == "kept" else self.typed[each.start : each.end]
                for each in self._words
            )
        )

    def doubted_words(self) -> Iterator[str]:
        """Yields the typed words that may speak of time, and that got no English."""
        for part in self._unmasked:
            typed = self.typed[part.start : part.end]
            if "DOUBT" in part.english:
                yield typed
            elif _TO_MASK.fullmatch(part.english.strip()):
                yield from filter(self.table.may_be_of_time, re.findall(LETTERS, typed))

    def masked_feasts(self) -> Iterator[str]:
        """Yields the typed names of feasts that the patterns left to the title."""
        for word in self._words:
            if "FEAST" in word.english:
                english = self.english[slice(*self.to_english((word.start, word.end)))]
                if _MASK.search(english):
                    yield self.typed[word.start : word.end]

    def to_typed(self, stretch: Stretch) -> Stretch:
        """Returns the stretch of the typed text that a stretch of the English came from."""
        first, last = _covering(self._starts, stretch)
        return self._parts[first].start, self._parts[last].end

    def to_english(self, stretch: Stretch) -> Stretch:
        """Returns where a stretch of the typed text stands in the English."""
        first, last = _covering([each.start for each in self._parts], stretch)
        return self._starts[first], self._starts[last + 1]

    def cut_through(self, taken: Sequence[Stretch]) -> str:
        """Returns typed words of whose English only some is in the stretches, or "" if none."""
        inside = {index for start, end in taken for index in range(start, end)}
        for part, start in zip(self._parts, self._starts, strict=False):
            letters = {index for index, each in enumerate(part.english, start) if each.isalnum()}
            if letters & inside and letters - inside:
                return self.typed[part.start : part.end]
        return ""

    def as_typed(self, english: str) -> str | None:
        """Returns the typed words that some words of the English stand for, if it has them."""
        pattern = r"\s+".join(map(re.escape, english.split()))
        # Words with a mask can stand in only one place, which may be the middle of a longer word.
        if not _MASK.search(english):
            pattern = pattern and rf"(?<!\w){pattern}(?!\w)"
        found = pattern and re.search(pattern, self.english, re.IGNORECASE)
        if not found:
            return None
        return self.typed[slice(*self.to_typed(found.span()))]

    def requoted(self, message: str) -> str:
        """Returns a refusal or a doubt, with the typed words wherever it quotes their English."""

        def requote(quote: re.Match[str]) -> str:
            english = quote[1] or ""
            typed = self.as_typed(english)
            if typed is None:
                # A schedule in several pieces is quoted without the title between them.
                words = [self.as_typed(each) for each in english.split()]
                typed = " ".join(dict.fromkeys(filter(None, words))) if all(words) else english
            return quote[0].replace(english, typed)

        # Quotes within the typed words can hide where a quotation of them ends.
        requoted = _QUOTED.sub(requote, message)
        return _MASK.sub(lambda mask: self.as_typed(mask[0]) or mask[0], requoted)

    def _typed_as(self, kind: str) -> list[str]:
        return [self.typed[each.start : each.end] for each in self._words if each.kind == kind]


def _word_for_word(typed: str, table: Table, kept: Sequence[Stretch]) -> Iterator[Part]:
    """Yields parts that cover the text, with the English for each of the table's phrases."""
    quoted = [each.span(each.lastindex or 0) for each in _QUOTED.finditer(typed)]
    at = 0
    for start, end in sorted([*kept, *quoted, *map(re.Match.span, _NOT_WORDS.finditer(typed))]):
        start = max(start, at)
        if start < end:
            yield from _looked_up(list(_PIECE.finditer(typed, at, start)), table)
            yield Part(start, end, "§", "kept")
            at = end
    yield from _looked_up(list(_PIECE.finditer(typed, at)), table)


def _looked_up(pieces: list[re.Match[str]], table: Table) -> Iterator[Part]:
    index = 0
    while index < len(pieces):
        piece = pieces[index]
        if not piece["word"]:
            yield Part(*piece.span(), " " if piece[0].isspace() else piece[0], "other")
            index += 1
            continue
        length, english = _longest_phrase(pieces[index : index + 2 * table.longest], table)
        index += 2 * length - 1
        end = pieces[index - 1].end()
        if english is None:
            yield Part(piece.start(), end, "_", "unknown")
        elif index < len(pieces) and pieces[index][0] in "'’":
            # The apostrophe of an elision, as in "d'avril", stands for a space.
            yield Part(piece.start(), end + 1, f"{english} ", "glossed")
            index += 1
        else:
            yield Part(piece.start(), end, english, "glossed")


def _longest_phrase(pieces: list[re.Match[str]], table: Table) -> tuple[int, str | None]:
    """Returns how many words the table's longest phrase here has, and its English."""
    words = [pieces[0][0]]
    for joint, word in zip(pieces[1::2], pieces[2::2], strict=False):
        if not (_JOINT.fullmatch(joint[0]) and word["word"]):
            break
        words.append(word[0])
    for length in range(len(words), 0, -1):
        if english := table.english_for(words[:length]):
            return length, english
    return 1, None


def _rewritten(parts: list[Part], pattern: re.Pattern[str], new: Replacement) -> list[Part]:
    """Returns the parts with the pattern applied. Those that one match touches become one."""
    starts = _starts_of(parts)
    parts = list(parts)
    # Going backwards, a change moves nothing that is still to be changed.
    for found in reversed(list(pattern.finditer(_joined(parts)))):
        first, last = _covering(starts, found.span())
        touched = parts[first : last + 1]
        words = found.expand(new) if isinstance(new, str) else new(found)
        if words == found[0] or any(each.kind == "kept" for each in touched):
            continue
        english = _joined(touched)
        before = english[: found.start() - starts[first]]
        after = english[found.end() - starts[first] :]
        whole = Part(touched[0].start, touched[-1].end, before + words + after, "glossed")
        parts[first : last + 1] = [whole]
    return parts


def _masked(parts: list[Part], typed: str) -> Iterator[Part]:
    """Yields the parts as the grammar is given them. No two masks are alike."""
    masks = (f"zz{number}".translate(_MASK_LETTERS) for number in count())
    for part in parts:
        if part.kind == "kept":
            yield part._replace(english=typed[part.start : part.end])
        else:
            yield part._replace(english=_TO_MASK.sub(lambda _found: next(masks), part.english))


def _joined(parts: Sequence[Part]) -> str:
    return "".join(each.english for each in parts)


def _starts_of(parts: Sequence[Part]) -> list[int]:
    """Returns where each part begins in the English, and then where the last one ends."""
    return list(accumulate((len(each.english) for each in parts), initial=0))


def _covering(starts: list[int], stretch: Stretch) -> tuple[int, int]:
    """Returns the indexes of the first and the last part that a stretch touches."""
    start, end = stretch
    return bisect_right(starts, start) - 1, bisect_left(starts, end) - 1
