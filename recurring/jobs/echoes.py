"""A server that echoes a request must not make its header values readable, however it escapes."""

import html
import re
from collections.abc import Iterable

_SHORTEST = 6
# One character as JSON, a URL or HTML writes it, or as itself.
_CHARACTER = re.compile(
    r"\\u(?P<code>[0-9a-fA-F]{4})|%(?P<byte>[0-9a-fA-F]{2})|(?P<entity>&#?\w{1,8};)|(?s:.)"
)


def without_echoes(text: str, secrets: Iterable[str], length: int) -> str:
    """The first `length` characters. A secret that starts among them is hidden whole."""
    wanted = {_plain(each)[0] for each in secrets if len(each) >= _SHORTEST} - {""}
    if not wanted:
        return text[:length]
    (plain, places), shown, at = _plain(text), [], 0
    spans = (found.span() for each in wanted for found in re.finditer(re.escape(each), plain))
    for start, end in sorted((places[start][0], places[end - 1][1]) for start, end in spans):
        if at <= start < length:
            shown += [text[at:start], "[hidden]"]
        at = max(at, end) if start < length else at
    return "".join(shown) + text[at:length]


def _plain(text: str) -> tuple[str, list[tuple[int, int]]]:
    """With escapes read and backslashes left out, and where each character stood."""
    characters, places = [], []
    for found in _CHARACTER.finditer(text):
        digits = found["code"] or found["byte"]
        read = chr(int(digits, 16)) if digits else html.unescape(found[0])
        # A query writes a space as a plus.
        for each in read.replace("\\", "").replace("+", " ").replace("\t", "t"):
            characters.append(each)
            places.append(found.span())
    return "".join(characters), places
