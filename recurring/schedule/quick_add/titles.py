"""Builds a line's title from the words that nothing else has taken."""

import re
from collections.abc import Sequence

Stretch = tuple[int, int]
"""The start and the end of a part of the text."""

_SEPARATORS = " \t,:;-–—"
_LEADING = re.compile(r"(?:[\s,:;–—-]|[.!?]+(?!\S))*")
_JOINING = {
    *"a an the and or but then to at on in by for from of with until till about around".split(),
    *"every each due please".split(),
}


def blank(text: str, stretches: Sequence[Stretch]) -> str:
    """Returns the text with spaces over the stretches, so that positions in it stay the same."""
    for start, end in stretches:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def without_joining_words(text: str) -> str:
    """Returns the text without the punctuation, and words such as "at" and "the", at its ends."""
    words = text.split()
    while words and _only_joins(words[0]):
        words.pop(0)
    while words and _only_joins(words[-1]):
        words.pop()
    return " ".join(words)


def _only_joins(word: str) -> bool:
    bare = word.strip(f"{_SEPARATORS}.&@()")
    # In capitals it may be a name, as "OR" and "AT" are.
    return not bare or (bare.lower() in _JOINING and not bare.isupper())


def title_outside(text: str, understood: Sequence[Stretch]) -> str:
    """Returns the text without the understood stretches, or the punctuation that they leave.

    Punctuation after a stretch stays if it still has words on both sides.
    """
    parts = []
    at = 0
    for start, end in sorted(understood):
        parts.append(text[at:start])
        at = max(at, end)
    parts.append(text[at:])

    title = parts[0].rstrip(_SEPARATORS).strip()
    for part in parts[1:]:
        leading = _LEADING.match(part)
        assert leading
        words = part[leading.end() :].rstrip(_SEPARATORS)
        if not words:
            continue
        if not title or title[-1] in "([" or words[0] in ")]":
            title += words
        else:
            title += f"{leading[0].rstrip()} {words}"
    # A Spanish question keeps the mark that closes it, though that came after the schedule.
    for opening, closing in (("¿", "?"), ("¡", "!")):
        if opening in title and closing in text and closing not in title:
            title += closing
    return " ".join(title.split())
