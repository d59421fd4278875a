"""Lengths of time as people type them for a reminder: "30 min", "1 day and 2 hours", "1h 30m"."""

import re
from datetime import time

WITH_NO_TIME = time(9)
"""What the reminders of a whole day count from."""
_MINUTES = {"w": 7 * 1440, "d": 1440, "h": 60, "m": 1}
_WORDS = "one two three four five six seven eight nine ten".split()
_NUMBERS = {"a": 1, "an": 1, "the": 1, "half an": 0.5, "fifteen": 15, "twenty": 20, "thirty": 30}
_NUMBERS |= {word: number for number, word in enumerate(_WORDS, 1)}
_NUMBER = rf"(?:[0-9]{{1,7}}(?:\.[0-9]{{1,2}})? ?|\b(?:{'|'.join(_NUMBERS)}) )"
_UNIT = r"(?:weeks?|wks?|w|days?|d|hours?|hrs?|h|minutes?|mins?|m)(?![a-z])"
_PART = re.compile(rf"({_NUMBER})({_UNIT})")
_BEFORE = r" (?:before|beforehand|ahead|earlier|early|in advance)\b"
_ON_TIME = r"on time|at the time|when (?:it is |it's )?due"
AND = r"(?:,? (?:and|&)(?: again)? |, ?)"

SPAN = rf"(?:{_NUMBER}{_UNIT})(?: ?{_NUMBER}{_UNIT}){{0,2}}"
_ONE = rf"(?:{SPAN}(?:{_BEFORE})?|{_ON_TIME})"
TIMES = rf"(?:{_ONE}{AND}){{0,9}}(?:{SPAN}{_BEFORE}|{_ON_TIME})"
"""A list that ends by saying that it is of times before."""
OFTEN = rf"(?:every (?:{SPAN}|half(?: an)? hour|hour|day|week)|hourly|daily|weekly)"


def minutes_before(text: str) -> list[int] | None:
    """None unless all of it is understood. A bare number is minutes."""
    # Not in `TIMES`, since in a whole line these may be part of the title.
    text = re.sub(r"\b(?:on the day|at its time)\b", "on time", " ".join(text.lower().split()))
    parts = re.split(AND, text)
    if not all(re.fullmatch(rf"{_ONE}|[0-9]{{1,7}}", each) for each in parts):
        return None
    return [int(each) if each.isdigit() else _minutes(each) for each in parts]


def minutes_between(often: str) -> int:
    """Returns the minutes that a text such as "every 2 hours" means. `OFTEN` must match it."""
    often = often.lower()
    if "half" in often:
        return 30
    if _PART.search(often):
        return _minutes(often)
    # With no number it is one unit, as in "every hour" or "daily".
    unit = often.removeprefix("every ")
    return _MINUTES[unit[0]]


def _minutes(span: str) -> int:
    amounts = ((number.strip(), unit) for number, unit in _PART.findall(span))
    return round(sum((_NUMBERS.get(n) or float(n)) * _MINUTES[unit[0]] for n, unit in amounts))
