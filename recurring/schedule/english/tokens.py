"""Splitting a phrase into words, numbers, dates and times."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      (?P<date>    \d{4} (?P<mark>[-/.]) \d\d? (?P=mark) \d\d? (?:t(?=\d))?
                 | \d\d? / \d\d? (?: / (?:\d{4}|\d\d) )? (?!\d)
                 | \d\d? \. \d\d? \. (?:\d{4}|\d\d) (?!\d)
                 | \d\d? - \d\d? - \d{4} )
    | (?P<offset>  (?:utc|gmt) [-+] \d\d? (?::?\d\d)? | (?<=:\d\d) (?: z\b | \+\d\d:\d\d )
                 | (?:(?<=t\d\d:\d\d)|(?<=:\d\d:\d\d)) -\d\d:\d\d )
    | (?P<clock>   \d\d? : \d\d (?::\d\d)? (?!\d) | \d\d? h \d\d (?![\dm]) )
    | (?P<decimal> \d+ \. \d+ )
    | (?P<ordinal> \d+ (?:st|nd|rd|th) \b )
    | (?P<number>  \d+ )
    | (?P<zone>    [a-z]+ (?: / [a-z] [a-z0-9_+-]* )+ )
    | (?P<word>    [ap] \. m \b \.? | [a-z]+ (?: ['’] [a-z]+ )? (?:\.(?!\d))? )
    | (?P<other>   \S )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_SAME = {"–": "-", "—": "-", "&": "and", "+": "and", "@": "at", ";": ",", "(": ",", ")": ","}


_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


class Token(NamedTuple):
    kind: str
    text: str
    """In lower case, and one spelling for each mark."""
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        kind, word = str(found.lastgroup), found[0].lower()
        if kind == "word":
            word = word.replace(".", "").replace("’", "'")
        if kind == "zone" and all(len(part) < 10 and part[:3] in _DAYS for part in word.split("/")):
            # mon/wed/fri is a list.
            tokens += [Token("word", part, found.start(), found.end()) for part in word.split("/")]
        elif not word.isspace():
            tokens.append(Token(kind, _SAME.get(word, word), found.start(), found.end()))
    while tokens and tokens[-1].text in (".", ",", "!"):
        tokens.pop()
    return tokens
