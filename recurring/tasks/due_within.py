"""How long after its occurrence a to-do falls due."""

import re
from datetime import date

from recurring.invalid import Invalid
from recurring.schedule import Place
from recurring.schedule.days import later_by
from recurring.schedule.words import plural

LONGEST = 365
_AMOUNT = re.compile(r"([0-9]{1,4}) ?(day|week|(?:work|working|business) ?day)s?")


def clean_due_within(text: str | None) -> str | None:
    """As `3 days` or `5 workdays`."""
    if not (text := (text or "").strip().lower()):
        return None
    found = _AMOUNT.fullmatch(text)
    number = int(found[1]) * (7 if found[2] == "week" else 1) if found else -1
    if not (found and 0 <= number <= LONGEST):
        raise Invalid("due_within", f"Write it like “3 days” or “5 workdays”, up to {LONGEST}.")
    return plural(number, "day" if found[2] in ("day", "week") else "workday") if number else None


def due_day(day: date, due_within: str | None, place: Place) -> date:
    if not due_within:
        return day
    number, unit = due_within.split()
    return later_by(day, int(number), unit.removesuffix("s"), place)
