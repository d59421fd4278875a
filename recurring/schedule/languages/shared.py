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
