"""What the tables of all languages have in common: the English that they lead to."""

import re
from collections.abc import Callable, Iterable

from recurring.schedule import words

DAYS = [name.lower() for name in words.WEEKDAYS]
MONTHS = [name.lower() for name in words.MONTHS]

# Pieces of patterns. None has a group that captures.
DAY = f"(?:{'|'.join(DAYS)})"
MONTH = f"(?:{'|'.join(MONTHS)})"
UNIT = r"(?:minute|hour|day|workday|weekday|week|month|quarter|year)s?"
PART = r"(?:morning|afternoon|evening|night)"


def paired(names: str, english: Iterable[object]) -> dict[str, str]:
    """Returns `words` for names that have spaces between them, and their English in that order."""
    return dict(zip(names.split(), map(str, english), strict=True))


def if_line_has(pattern: str, then: str, otherwise: str) -> Callable[[re.Match[str]], str]:
    """Returns a replacement that depends on whether the whole line has a pattern."""
    wanted = re.compile(rf"(?<!\w)(?:{pattern})(?!\w)")
    return lambda found: found.expand(then if wanted.search(found.string) else otherwise)


def listed(entries: str) -> dict[str, str]:
    """Returns `words` for entries such as `demain|dmn = tomorrow`, parted by `;` or by lines.

    A comment is a line with no `=` in it.
    """
    return dict(re.findall(r"(\w[^=;\n]*) = ([^;\n]+)", entries))


def after(words: str) -> str:
    """Returns a pattern that takes nothing, and needs one of some words to come just before."""
    return "(?:" + "|".join(rf"(?<=\b{word} )" for word in words.split("|")) + ")"


_NAMED_DAYS = "|".join([*DAYS, *(f"{day}s" for day in DAYS), "today|tomorrow|tonight|evening"])
_AFTER_A_DATE = rf"(?:{after('|'.join([_NAMED_DAYS, *MONTHS]))}|(?<=[./]\d\d )|(?<=\d\. ))"
_BEFORE_A_DATE = rf"(?= (?:on |this )?(?:the )?(?:{_NAMED_DAYS}|\d+(?:st|nd|rd|th| {MONTH}|/)))"
MIDNIGHT_ENDS_ITS_DAY = (
    rf"{_AFTER_A_DATE}(?:at )?midnight|at midnight{_BEFORE_A_DATE}",
    "at 23:59",
)
"""A late pattern for a language in which "Friday at midnight" is Friday's end, not its start."""
