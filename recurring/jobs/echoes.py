"""Hiding a request's header values in an answer that repeats them, however it escapes them."""

import html
import re
from collections.abc import Iterable

_SHORTEST = 6
# One character as JSON, a URL or HTML writes it, or as itself.
_CHARACTER = re.compile(
    r"\\u(?P<code>[0-9a-fA-F]{4})|%(?P<byte>[0-9a-fA-F]{2})|(?P<entity>&#?\w{1,8};)|(?s:.)"
)


def without_echoes(text: str, secrets: Iterable[str], length: int) -> str:
    """Returns the first `length` characters, with each secret that starts among them hidden."""
    pieces = []
    position = 0
    for start, end in _spans_of(secrets, text):
        if start >= length:
            break
        # One that overlaps the last is hidden along with it.
        if start >= position:
            pieces.append(text[position:start])
            pieces.append("[hidden]")
        position = max(position, end)
    pieces.append(text[position:length])
    return "".join(pieces)


def _spans_of(secrets: Iterable[str], text: str) -> list[tuple[int, int]]:
    """Returns where the secrets start and end in the text, in order."""
    wanted = {_unescaped(each)[0] for each in secrets if len(each) >= _SHORTEST} - {""}
    if not wanted:
        return []
    plain, places = _unescaped(text)
    spans = []
    for secret in wanted:
        for found in re.finditer(re.escape(secret), plain):
            start, _ = places[found.start()]
            _, end = places[found.end() - 1]
            spans.append((start, end))
    return sorted(spans)


def _unescaped(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Returns the text with escapes read and backslashes left out, and each character's span."""
    characters = []
    places = []
    for found in _CHARACTER.finditer(text):
        digits = found["code"] or found["byte"]
        read = chr(int(digits, 16)) if digits else html.unescape(found[0])
        # A query writes a space as a plus, and JSON writes a tab as a backslash and a t.
        for character in read.replace("\\", "").replace("+", " ").replace("\t", "t"):
            characters.append(character)
            places.append(found.span())
    return "".join(characters), places
