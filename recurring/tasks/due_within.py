"""How long after its occurrence a to-do falls due."""

import re
from dataclasses import replace
from datetime import date

from recurring.i18n import _
from recurring.i18n.durations import amount
from recurring.invalid import Invalid
from recurring.schedule import Place, Schedule
from recurring.schedule.days import later_by
from recurring.schedule.typed_lengths import length_in_english
from recurring.schedule.words import Amount, plural

LONGEST = 365
_AMOUNT = re.compile(r"([0-9]{1,4}) ?(day|week|(?:work|working|business) ?day)s?")


def clean_due_within(text: str | None) -> str | None:
    """Normalises an amount to its stored form, such as `3 days`. Blank or zero gives None."""
    text = (text or "").strip().lower()
    if not text:
        return None
    advice = _("Write it like “3 days” or “5 workdays”, up to {most}.", most=LONGEST)
    found = _AMOUNT.fullmatch(text) or _AMOUNT.fullmatch(length_in_english(text[:100]))
    if not found:
        raise Invalid("due_within", advice)
    number = int(found[1])
    unit = found[2]
    if unit == "week":
        number *= 7
        unit = "day"
    elif unit != "day":
        unit = "workday"
    if number > LONGEST:
        raise Invalid("due_within", advice)
    if number == 0:
        return None
    return plural(number, unit)


def within_in_words(due_within: str | None) -> str:
    """Returns a stored amount in the reader's language. `clean_due_within` reads it back."""
    if not due_within:
        return ""
    return amount(*_parsed(due_within))


def due_day(day: date, due_within: str | None, place: Place) -> date:
    """Returns the day on which the to-do of an occurrence on `day` is due."""
    if not due_within:
        return day
    return later_by(day, *_parsed(due_within), place)


def as_range(schedule: Schedule, due_within: str) -> Schedule:
    """Returns a task's schedule with its `due_within` put back, as the length of a range."""
    return replace(schedule, range=_parsed(due_within))


def _parsed(due_within: str) -> Amount:
    number, unit = due_within.split()
    return int(number), unit.removesuffix("s")
