"""Redacts secret request header values that a server echoes in its response, even if escaped."""

import html
import re
from collections.abc import Iterable

# A shorter value is hidden only as a whole word, since it may well be part of other words.
_HIDDEN_ANYWHERE = 6
_FOLLOWS_A_LETTER = re.compile(r"(?<=[^\W_])(?<!\\[a-z])(?<!%\w\w)(?<!\\u\w{4})")
# Matches one character: as a JSON escape, a percent-escape, an HTML entity or a literal.
_CHARACTER = re.compile(
    r"\\u(?P<code>[0-9a-fA-F]{4})|%(?P<byte>[0-9a-fA-F]{2})|(?P<entity>&#?\w{1,8};)|(?s:.)"
)


def without_echoes(text: str, secrets: Iterable[str], length: int) -> str:
    """Returns the first `length` characters of `text`, with secrets replaced by "[hidden]".

    A secret that starts before the cut and ends after it is hidden too.
    """
    pieces = []
    position = 0
    for start, end in _spans_of(secrets, text):
        if start >= length:
            break
        # Overlapping secrets share one "[hidden]".
        if start >= position:
            pieces.append(text[position:start])
            pieces.append("[hidden]")
        position = max(position, end)
    pieces.append(text[position:length])
    return "".join(pieces)


def _spans_of(secrets: Iterable[str], text: str) -> list[tuple[int, int]]:
    """Returns where the secrets start and end in the text, in order."""
    wanted = {_unescaped(each)[0] for each in secrets} - {""}
    if not wanted:
        return []
    plain, places = _unescaped(text)
    spans = []
    for secret in wanted:
        for found in re.finditer(re.escape(secret), plain):
            start, _ = places[found.start()]
            _, end = places[found.end() - 1]
            if len(secret) >= _HIDDEN_ANYWHERE or _is_whole_word(text, start, end):
                spans.append((start, end))
    return sorted(spans)


def _is_whole_word(text: str, start: int, end: int) -> bool:
    """Returns whether no letter or digit adjoins this part. The end of an escape is neither."""
    return not (_FOLLOWS_A_LETTER.match(text, start) or text[end : end + 1].isalnum())


def _unescaped(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Returns the text with escapes decoded and backslashes removed, and a list of source spans.

    The list gives the (start, end) in `text` of each character in the result.
    """
    characters = []
    places = []
    for found in _CHARACTER.finditer(text):
        digits = found["code"] or found["byte"]
        read = chr(int(digits, 16)) if digits else html.unescape(found[0])
        # Normalise two more escapes: a query string writes a space as "+", and JSON writes a tab as
        # a backslash followed by "t".
        for character in read.replace("\\", "").replace("+", " ").replace("\t", "t"):
            characters.append(character)
            places.append(found.span())
    return "".join(characters), places
