"""The ways in which holidays and weekends move a day that a rule names."""

from datetime import date

from recurring.i18n import pgettext
from recurring.schedule.clock_changes import DAY
from recurring.schedule.days import nearest_workday
from recurring.schedule.place import Place

# A shift that moves a day later is positive.
WORKDAY_BEFORE = -1
WORKDAY_AFTER = 1
SLIP = 2
"""A day later, if a public holiday falls from that week's Monday to that day."""

SHIFT_WORDS = {
    WORKDAY_BEFORE: " or the workday before",
    WORKDAY_AFTER: " or the workday after",
    SLIP: ", a day later after a holiday",
}


def describe_shift(days: str, shift: int) -> str:
    """Returns the description of some days, with how they are moved."""
    if shift == WORKDAY_BEFORE:
        # Translators: A day that is not a workday moves to one.
        return pgettext("schedule", "{days} or the workday before", days=days)
    if shift == WORKDAY_AFTER:
        return pgettext("schedule", "{days} or the workday after", days=days)
    # Translators: As with bins, which are collected a day late in the week of a public holiday.
    return pgettext("schedule", "{days}, a day later after a holiday", days=days)


def shifted(day: date, shift: int, place: Place) -> date:
    """Returns the day that `shift` moves a named day to. With 0 it stays."""
    if shift != SLIP:
        return nearest_workday(day, shift, place)
    week_so_far = (day - back * DAY for back in range(day.weekday() + 1))
    if any(map(place.is_holiday, week_so_far)):
        return day + DAY
    return day
