"""What a cell's text looks like. These tests are quick and rough: the grammar has the last word."""

import re
from collections.abc import Callable, Sequence

from recurring.todos.points.amounts import MOST_POINTS, from_text

YES = ("yes", "y", "true", "x", "1")
NO = ("no", "n", "false", "0", "none", "never", "-", "–", "—", "n/a")
TICKS = (*"✓✔☑✅√", "[x]")
EMPTY_BOXES = ("☐", "[ ]")

WEEKDAY = r"(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?\b\.?"
MONTH = r"(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\.?"
UNIT = r"(?:hour|day|week|fortnight|month|quarter|year)"
NUMBER = r"[0-9]{1,4}(?:[.,][0-9]{1,2})?(?: ?(?:-|–|to) ?[0-9]{1,4})?"
_ADVERB = (
    r"(?:(?:bi|semi|half)[- ]?)?(?:(?:dai|night|week|fortnight|month|quarter|year)ly|annual(?:ly)?)"
)
_BETWEEN = r"(?: ?[,;/&+–-] ?| (?:and|to) | )"

_WEEKDAYS = re.compile(rf"(?i){WEEKDAY}(?:{_BETWEEN}{WEEKDAY})*|weekends?")
_FREQUENCY = re.compile(
    rf"(?i)(?:every\b|each |{_ADVERB}\b|weekdays$|(?:as|when) (?:needed|required)"
    rf"|(?:once|twice|[0-9]+ ?(?:x|times)) ?(?:a |per |/ ?|every )?(?:{UNIT}|{_ADVERB}))"
)
_LENGTH = re.compile(rf"(?i){NUMBER} ?{UNIT}s?")
_DATE = re.compile(
    rf"(?i)(?:{WEEKDAY},? )?(?:[0-9]{{4}}[/.-][0-9]{{1,2}}[/.-][0-9]|[0-9]{{1,2}}/[0-9]"
    rf"|[0-9]{{1,2}}[.-][0-9]{{1,2}}[.-][0-9]{{2}}|{MONTH} [0-9]|[0-9]{{1,2}}\w{{0,2}}[ -]{MONTH})"
)
# A length such as 0:20 is not a time of day.
_TIME = re.compile(
    r"(?i)[0-9]{1,2}(?:[:.][0-9]{2}){0,2} ?[ap]\.?m\.?|(?!0?0:)[0-9]{1,2}(?::[0-9]{2}){1,2}"
    r"|morning|noon|(?:mid|late)?afternoon|evening|night"
)
_PERIOD_HEADING = re.compile(
    rf"(?i)({_ADVERB}|every (?:other |[0-9]+ )?{UNIT}s?)(?: (?:chores|tasks|jobs|cleaning))?:?"
)
_LONGEST = 100


def plain(text: str) -> str:
    """Returns text in lower case, without the variation selector that can follow ✔."""
    return text.lower().replace("\ufe0f", "").replace("’", "'")


def is_blank(text: str) -> bool:
    return not text or plain(text) in (*NO, *EMPTY_BOXES)


def is_mark(text: str) -> bool:
    return plain(text) in (*YES, *TICKS, *"✗✘×•●*")


def is_high(text: str) -> bool:
    """Returns whether a priority is the highest. A number could count either way."""
    return plain(text) in ("high", "highest", "urgent")


def is_yes_or_no(text: str) -> bool:
    return is_blank(text) or (is_mark(text) and text != "1")


def is_weekdays(text: str) -> bool:
    return bool(_WEEKDAYS.fullmatch(text.strip()[:_LONGEST]))


def is_frequency(text: str) -> bool:
    return bool(_FREQUENCY.match(text))


def is_length(text: str) -> bool:
    """Returns whether the text is a length of time, such as "3 months"."""
    return bool(_LENGTH.fullmatch(text))


def is_number(text: str) -> bool:
    """Returns whether the text is a small number, or a range such as "2-3"."""
    return bool(re.fullmatch(NUMBER, text))


def is_unit(text: str) -> bool:
    return bool(re.fullmatch(rf"(?i){UNIT}(?:s|\(s\))?", text))


def is_date(text: str) -> bool:
    # A spreadsheet can save a date as its count of days.
    return bool(_DATE.match(text) or re.fullmatch("4[0-9]{4}", text))


def is_time(text: str) -> bool:
    return bool(_TIME.fullmatch(text))


def period_heading(text: str) -> str:
    """Returns "Weekly" for a heading such as "Weekly chores", and "" for any other text."""
    found = _PERIOD_HEADING.fullmatch(text.strip())
    if found is None:
        return ""
    return found[1]


def mostly(cells: Sequence[str], *tests: Callable[[str], bool]) -> bool:
    """Returns whether over half of the cells that say something pass one of the tests."""
    said = [cell for cell in cells if not is_blank(cell)]
    passed = sum(any(test(cell) for test in tests) for cell in said)
    return passed * 2 > len(said)


def points_in(cell: str) -> float | None:
    """Returns what a cell such as "5" or "$0.50" says that a chore is worth, if it does."""
    try:
        points = from_text(cell)
    except ValueError:
        return None
    return points if points <= MOST_POINTS else None


def is_points(cell: str) -> bool:
    return points_in(cell) is not None
