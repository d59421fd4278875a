"""What an item's text asks for: `Fridge: ___ °C (2 to 7)` asks for a number from 2 to 7."""

import re
from functools import lru_cache
from typing import NamedTuple

from recurring.i18n import _
from recurring.i18n.messages import with_decimal_mark
from recurring.invalid import Invalid
from recurring.todos.checklist.numbers import NUMBER, Number, number_text, read_number

BLANK = "___"
_BLANK = re.compile("_{3,}")
_BRACKETS = re.compile(r"\(([^()]*)\)")
_UNIT = r"(?: ?[^\d\s,.;-][^\d\s,;]*)?"
# A stored text must mean the same to everyone, so the words of every language are always read.
_AT_LEAST = (
    "m[ií]n(?:imum|imo|imal)?[.:]?|at least|mind(?:estens|[.])|au moins|al menos|como mínimo"
)
_AT_MOST = (
    "m[aá]x(?:imum|imo|imal)?[.:]?|at most|up to|höchstens|bis(?: zu)?|au plus|jusqu[’']à|hasta"
    "|como máximo"
)
_FROM = "(?:von|de) "
_TO = " (?:to|bis|à|a) "
_ANY_NUMBER = "(?:any )?number|zahl|nombre|número"
_LOW = rf"(?:{_AT_LEAST}|>=|≥) ?(?P<low>{NUMBER}){_UNIT}"
_HIGH = rf"(?:{_AT_MOST}|<=|≤) ?(?P<high>{NUMBER}){_UNIT}"
_RANGES = [
    re.compile(each, re.IGNORECASE)
    for each in (
        rf"(?:{_FROM})?(?P<low>{NUMBER}){_UNIT}?(?:{_TO}| ?[-–—] ?)(?P<high>{NUMBER}){_UNIT}",
        rf"{_LOW}[,;]? {_HIGH}",
        _LOW,
        _HIGH,
        _ANY_NUMBER,
    )
]


class Ask(NamedTuple):
    """The parts of a text that asks for a value."""

    before: str
    """The text up to the blank, as in "Fridge:"."""
    unit: str
    """The text from the blank to the range, or to the end if there is none."""
    is_number: bool = False
    low: Number | None = None
    high: Number | None = None
    after: str = ""
    """Any text after the range."""

    @property
    def label(self) -> str:
        return self.before.rstrip(":： ")

    @property
    def has_range(self) -> bool:
        return self.low is not None or self.high is not None

    @property
    def range_text(self) -> str:
        """The range as the reader would have it in an item's text, without its brackets."""
        if self.low is not None and self.high is not None:
            return _("{low} to {high}", low=_end_text(self.low), high=_end_text(self.high))
        # `_RANGES` reads these two short words in every language.
        if self.low is not None:
            return f"min {_end_text(self.low)}"
        if self.high is not None:
            return f"max {_end_text(self.high)}"
        # Translators: An item's text has this in brackets if it takes any number.
        return _("number") if self.is_number else ""

    @property
    def text(self) -> str:
        """An item's text that asks for this."""
        in_brackets = self.range_text and f"({self.range_text})"
        return " ".join(filter(None, (self.before, BLANK, self.unit, in_brackets, self.after)))

    def excludes(self, value: Number | str | None) -> bool:
        """Says whether a value is out of range. Each end of the range is in it."""
        if value is None or isinstance(value, str):
            return False
        is_low = self.low is not None and value < self.low
        return is_low or (self.high is not None and value > self.high)


def ask_in(text: str) -> Ask | None:
    """Returns what an item's text asks for, or None if it is only to be ticked."""
    return _ask_in(text) if BLANK in text else None


def checked_ask_in(text: str) -> Ask | None:
    """Returns what the text asks for. Raises Invalid if an end of its range is ambiguous."""
    if BLANK not in text:
        return None
    before, rest = _BLANK.split(text, maxsplit=1)
    for brackets in _BRACKETS.finditer(rest):
        if ends := _ends_in(" ".join(brackets[1].split())):
            unit = rest[: brackets.start()].strip() or _last_unit_in(brackets[1])
            return Ask(before.strip(), unit, True, *ends, rest[brackets.end() :].strip())
    return Ask(before.strip(), rest.strip())


def without_range(text: str) -> str:
    """Returns an item's text without its range, so that a new range is no new item."""
    ask = ask_in(text)
    return " ".join((ask.before, ask.unit, ask.after)) if ask else text


@lru_cache(maxsize=1024)
def _ask_in(text: str) -> Ask | None:
    try:
        return checked_ask_in(text)
    except Invalid:
        before, rest = _BLANK.split(text, maxsplit=1)
        return Ask(before.strip(), rest.strip())


def _end_text(end: Number) -> str:
    """Returns an end of a range. It keeps its point where a comma could be read as thousands."""
    text = number_text(end)
    return text if len(text.partition(".")[2]) == 3 else with_decimal_mark(text)


def _last_unit_in(range_text: str) -> str:
    """Returns the unit of a range such as "at least 82°C", or nothing if it has none."""
    found = re.search(rf"\d({_UNIT})$", range_text.strip())
    return found[1].strip() if found else ""


def _ends_in(text: str) -> tuple[Number | None, Number | None] | None:
    found = next(filter(None, (each.fullmatch(text) for each in _RANGES)), None)
    if found is None:
        return None
    ends = {name: read_number(end, "checklist", ".") for name, end in found.groupdict().items()}
    if len(ends) == 2:
        # A freezer's range is often written from the warmer end, as in "-18 to -22".
        return min(ends.values()), max(ends.values())
    return ends.get("low"), ends.get("high")
