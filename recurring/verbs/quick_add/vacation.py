"""Reads a line such as "Vacation May 16-23", so that the box can offer to plan that vacation."""

import re
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

from recurring.accounts.user import User
from recurring.schedule import Place, ScheduleError, start_of
from recurring.schedule.kinds.once import Once
from recurring.schedule.languages.small_words import (
    in_english,
    pattern_of,
)
from recurring.schedule.quick_add import vocabulary
from recurring.schedule.reading import read
from recurring.verbs.quick_add.rewrites import MONTH_NAME

_LONGEST_GUESS = timedelta(days=90)
_YEAR = re.compile(r"\b\d{4}\b")
_UNTIL = re.compile(r" ?[-–] ?| (?:to|until|till|through|by) ", re.IGNORECASE)


def vacation_in(user: User, text: str, now: datetime) -> tuple[date, date] | None:
    """Returns the first and last days of a line such as "Vacation May 16-23"."""
    opening = re.match(rf"{pattern_of(vocabulary.vacation)}\b ?:? ?", text, re.IGNORECASE)
    if opening is None:
        return None
    days = re.sub("(?i)^from ", "", in_english(text[opening.end() :]))
    ends = _UNTIL.split(re.sub("(?i)^(?:until|by) ", "today to ", days), maxsplit=1)
    if month := MONTH_NAME.search(days):
        ends = [_in_month(each, month[0]) for each in ends]
    if (year := _YEAR.search(ends[-1])) and not _YEAR.search(ends[0]):
        ends[0] += f" {year[0]}"
    place = user.calendar.place()
    first = _day_in(ends[0], place, now)
    last = _last_day_in(ends[-1], place, now)
    if first is None or last is None:
        return None
    if first <= last:
        return first, last
    # The first day has passed and was read as next year's, or else the last is the one that
    # follows it, as in "Monday to Friday" on a Tuesday.
    for start, end in (
        (first - relativedelta(years=1), last),
        (first, _last_day_in(ends[-1], place, start_of(first, place))),
    ):
        if end and start <= end <= start + _LONGEST_GUESS:
            return max(start, user.calendar.today(now)), end
    return None


def _in_month(words: str, month: str) -> str:
    """Returns "May 16" for "16". Words that have a month, or no figure, stay as they are."""
    if MONTH_NAME.search(words) or not re.search("[0-9]", words):
        return words
    return f"{month} {words}"


def _last_day_in(words: str, place: Place, now: datetime) -> date | None:
    """Returns the day that the words name or, for words such as "next week", the last of them."""
    if end := _day_in(f"the end of {words}", place, now):
        return end
    day = _day_in(words, place, now)
    # A weekend is read as its Saturday.
    if day and "weekend" in words.lower():
        return day + timedelta(days=1)
    return day


def _day_in(words: str, place: Place, now: datetime) -> date | None:
    try:
        rule = read(words, place, now).rule
    except ScheduleError:
        return None
    return rule.day if isinstance(rule, Once) else None
