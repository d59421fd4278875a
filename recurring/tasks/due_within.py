"""How long after its occurrence a to-do falls due."""

import re
from dataclasses import replace
from datetime import date

from recurring.i18n import _, ngettext
from recurring.i18n.alphabet import reads_the_same
from recurring.i18n.durations import amount, count_in
from recurring.invalid import Invalid
from recurring.schedule import Place, Schedule
from recurring.schedule.days import later_by
from recurring.schedule.languages.small_words import in_english
from recurring.schedule.words import plural

LONGEST = 365
_AMOUNT = re.compile(r"([0-9]{1,4}) ?(day|week|(?:work|working|business) ?day)s?")


def clean_due_within(text: str | None) -> str | None:
    """Normalises an amount to its stored form, such as `3 days`. Blank or zero gives None."""
    text = (text or "").strip().lower()
    if not text:
        return None
    advice = _("Write it like “3 days” or “5 workdays”, up to {most}.", most=LONGEST)
    found = _AMOUNT.fullmatch(text) or _AMOUNT.fullmatch(_in_english(text))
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
    number, unit = due_within.split()
    return _in_words(int(number))[unit.removesuffix("s")]


def _in_words(count: int) -> dict[str, str]:
    workdays = ngettext("{count} workday", "{count} workdays", count)
    return {"day": amount(count, "day"), "week": amount(count, "week"), "workday": workdays}


def _in_english(typed: str) -> str:
    count = count_in(typed)
    for unit, words in _in_words(count).items():
        if reads_the_same(typed, words):
            return f"{count} {unit}"
    return in_english(typed[:100])


def due_day(day: date, due_within: str | None, place: Place) -> date:
    """Returns the day on which the to-do of an occurrence on `day` is due."""
    if not due_within:
        return day
    number, unit = due_within.split()
    return later_by(day, int(number), unit.removesuffix("s"), place)


def as_range(schedule: Schedule, due_within: str) -> Schedule:
    """Returns a task's schedule with its `due_within` put back, as the length of a range."""
    number, unit = due_within.split()
    return replace(schedule, range=(int(number), unit.removesuffix("s")))
