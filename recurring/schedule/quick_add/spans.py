"""Lengths of time as people type them for a reminder: "30 min", "1 day and 2 hours", "1h 30m"."""

import re
from datetime import time

WITH_NO_TIME = time(9)
"""The time of day that reminders count back from, for a to-do with no due time."""
MINUTES_IN_A_DAY = 24 * 60
# The minutes in each unit, by the unit's first letter.
_MINUTES = {"w": 7 * MINUTES_IN_A_DAY, "d": MINUTES_IN_A_DAY, "h": 60, "m": 1}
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
"""Matches a list of reminder times that ends in a word like "before", or in "on time"."""
OFTEN = rf"(?:every (?:{SPAN}|half(?: an)? hour|hour|day|week)|hourly|daily|weekly)"


def minutes_before(text: str) -> list[int] | None:
    """Returns each time in a list as minutes, or None unless all of it is understood.

    A bare number is minutes.
    """
    text = " ".join(text.lower().split())
    # These words are not in `TIMES`, because in a whole line they may be part of the title.
    text = re.sub(r"\b(?:on the day|at its time)\b", "on time", text)
    found = []
    for part in re.split(AND, text):
        if re.fullmatch(r"[0-9]{1,7}", part):
            found.append(int(part))
        elif re.fullmatch(_ONE, part):
            found.append(_minutes(part))
        else:
            return None
    return found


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
    """Returns the total of the amounts in a text such as "1h 30m", or 0 if it has none."""
    total = 0.0
    for number, unit in _PART.findall(span):
        number = number.strip()
        count = _NUMBERS[number] if number in _NUMBERS else float(number)
        total += count * _MINUTES[unit[0]]
    return round(total)
