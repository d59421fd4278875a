"""Splitting a phrase into words, numbers, dates and times."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"""
      (?P<date>    \d{4} (?P<mark>[-/.]) \d\d? (?P=mark) \d\d? (?:t(?=\d))?
                 | \d\d? / \d\d? (?: / (?:\d{4}|\d\d) )? (?!\d)
                 | \d\d? \. \d\d? \. (?:\d{4}|\d\d) (?!\d)
                 | (?<!at\ ) (?:[12]\d|3[01]|0?[1-9]) \. (?:1[0-2]|0?[1-9]) \. (?!\d)
                 | \d\d? - \d\d? - \d{4} )
    | (?P<offset>  (?:utc|gmt) [-+] \d\d? (?::?\d\d)? | (?<=:\d\d) (?: z\b | \+\d\d:\d\d )
                 | (?:(?<=t\d\d:\d\d)|(?<=:\d\d:\d\d)) -\d\d:\d\d )
    | (?P<clock>   \d\d? : \d\d (?::\d\d)? (?!\d) | \d\d? h \d\d (?![\dm]) )
    | (?P<decimal> \d+ \. \d+ )
    | (?P<ordinal> \d+ (?:st|nd|rd|th) \b )
    | (?P<texted>  \b 2nite \b )
    | (?P<number>  \d+ )
    | (?P<zone>    (?! (?:x|times?|days?|once|twice|thrice) / ) [a-z]+ (?: / [a-z] [a-z0-9_+-]* )+ )
    | (?P<word>    [ap] \. m \b \.? | [a-z]+ (?: ['’] [a-z]+ )? (?:\.(?!\d))? )
    | (?P<other>   \S )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# Marks that the grammar knows by another spelling.
_SAME = {"–": "-", "—": "-", "&": "and", "+": "and", "@": "at", ";": ",", "(": ",", ")": ","}
# So are words that people shorten.
_SAME |= {"nxt": "next", "wkly": "weekly", "mthly": "monthly", "yrly": "yearly", "qtr": "quarter"}
_SAME |= {"qtrly": "quarterly", "btw": "between", "btwn": "between", "abt": "about"}
_SAME |= {"2nite": "tonight", "tnite": "tonight", "tdy": "today", "tomoro": "tomorrow"}

REGIONS = (
    "africa america antarctica arctic asia atlantic australia brazil canada chile etc europe "
    "indian mexico pacific us".split()
)
"""How the names of time zones begin."""

_DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_SHORT_DAYS = ("m", "mo", "t", "tu", "w", "we", "th", "f", "fr", "sa", "su")


class Token(NamedTuple):
    """A piece of a phrase. Its `kind` is the name of its group in `_TOKEN`."""

    kind: str
    text: str
    """The token in lower case, with one spelling for each mark."""
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    """Returns the phrase's tokens, without any punctuation at its end."""
    tokens = []
    for found in _TOKEN.finditer(text):
        kind = str(found.lastgroup)
        word = found[0].lower()
        if kind == "texted":
            kind = "word"
        if kind == "word":
            word = word.replace(".", "").replace("’", "'")
        if kind == "zone" and _is_list_of_days(word):
            for day in word.split("/"):
                tokens.append(Token("word", day, found.start(), found.end()))
        elif not word.isspace():
            tokens.append(Token(kind, _SAME.get(word, word), found.start(), found.end()))
    while tokens and tokens[-1].text in (".", ",", "!"):
        tokens.pop()
    return tokens


def _is_list_of_days(word: str) -> bool:
    """Returns whether a word with slashes is like mon/wed/fri, and not like Europe/Berlin."""
    return all(map(_is_a_day, word.split("/")))


def _is_a_day(word: str) -> bool:
    return word in _SHORT_DAYS or (len(word) <= len("wednesday") and word[:3] in _DAYS)
