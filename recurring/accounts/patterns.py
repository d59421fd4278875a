"""Reads the schedule of the days on which a member is here."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from recurring.i18n import _
from recurring.invalid import Invalid, clean_text
from recurring.schedule import Here, Place, Schedule, ScheduleError, read, stored, understand
from recurring.schedule.languages.small_words import in_english
from recurring.schedule.reading import TEXT_LIMIT

# For a task this is one day in each fortnight, but a person stays for the week.
_EVERY_OTHER_WEEK = re.compile(
    r"(?:every (?:other|second|2nd|2th) week|every (?:2|two) weeks|alternate weeks)"
    r"(?=,? (?:starting|from|since|until)\b|$)",
    re.IGNORECASE,
)
_HALF_A_YEAR = timedelta(days=183)


def clean_pattern(text: str | None, current: str | None, place: Place, now: datetime) -> str | None:
    """Returns the canonical text of a member's `here`, or None for every day. Raises Invalid."""
    text = clean_text("here", text or "", TEXT_LIMIT).strip()
    if not text:
        return None
    # What is stored stays, even if its days are over.
    if text == current:
        return current
    weekly = _EVERY_OTHER_WEEK.match(text) or _EVERY_OTHER_WEEK.match(in_english(text))
    if weekly:
        text = "7 days on 7 days off" + weekly.string[weekly.end() :]
    try:
        schedule = _with_nearest_start(text, read(text, place, now), place, now)
    except ScheduleError as error:
        raise Invalid("here", str(error)) from None
    _require_days(schedule)
    return schedule.text


def clean_stored_pattern(text: str | None) -> str | None:
    """Returns a pattern from an export, whose days may be over. Raises Invalid."""
    if not text:
        return None
    try:
        schedule = stored(clean_text("here", text, TEXT_LIMIT))
    except ScheduleError as error:
        raise Invalid("here", str(error)) from None
    _require_days(schedule)
    return schedule.text


def _with_nearest_start(text: str, schedule: Schedule, place: Place, now: datetime) -> Schedule:
    """Returns the schedule with last year's start, if it names no year and that one is nearer.

    A task's "starting 15 jan" is still to come. A person's routine has usually begun already.
    """
    start = schedule.bounds.start
    if start is None or schedule.bounds.until or start.date() - place.day_of(now) < _HALF_A_YEAR:
        return schedule
    then = now - _HALF_A_YEAR
    with suppress(ScheduleError):
        earlier = understand(text, Here(place, then, then))
        if earlier.bounds.start == start - relativedelta(years=1):
            return earlier
    return schedule


def _require_days(schedule: Schedule) -> None:
    if schedule.waits_for_done or schedule.is_undated or schedule.is_once:
        raise Invalid(
            "here",
            _("Say which days repeat, as in “every tue to sat” or “7 days on 7 days off”."),
        )
    if not schedule.rule.whole_day or schedule.zone:
        raise Invalid(
            "here", _("Name whole days, with no time or zone, as in “every other weekend”.")
        )
