"""Reads a length of time that is typed by itself, as in a form's box."""

import re

from recurring.i18n import _
from recurring.i18n.alphabet import reads_the_same
from recurring.i18n.durations import amount
from recurring.schedule.languages.small_words import in_english

_UNITS = ("minute", "hour", "day", "week", "workday")


def length_in_english(typed: str) -> str:
    """Returns a text such as "3 Tage" or "1 heure avant" in English, or else as it was typed."""
    # The words that a form shows come first. They must read back as the same length, even in a
    # language that has no table, or whose table takes "2 heures" for a time of day.
    if reads_the_same(typed, _("on time")):
        return "on time"
    digits = re.search(r"[0-9]{1,7}", typed)
    count = int(digits[0]) if digits else 1
    for unit in _UNITS:
        length = amount(count, unit)
        if reads_the_same(typed, length):
            return f"{count} {unit}"
        if reads_the_same(typed, _("{span} before", span=length)):
            return f"{count} {unit} before"
    return in_english(typed)
