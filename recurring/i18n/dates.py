"""Dates and times as the reader writes them, by Babel."""

import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal

from babel.dates import format_interval, format_skeleton, get_day_names, get_month_names

from recurring.i18n.messages import _, ngettext, pgettext
from recurring.i18n.reader import reader

Width = Literal["wide", "abbreviated", "narrow"]
# A leap year has every day.
_ANY_DAY = date(2000, 1, 1)
# Babel parses the locale at each call.
_day_names = lru_cache(get_day_names)
_month_names = lru_cache(get_month_names)


def clock_time(moment: time | datetime) -> str:
    """Returns "20:00" or "8 PM", by the reader's clock."""
    person = reader()
    return _clock_time(moment.hour, moment.minute, person.clock, person.language)


def time_in_sentence(moment: time | datetime) -> str:
    """Returns a time as it follows "at" or "from": "20:00", "20:00 Uhr" or "las 20:00"."""
    if reader().clock == 24:
        hour = moment.hour
        # Typed back in without its zero, "1:00" could be in the afternoon.
        digits = f"{hour:02}:{moment.minute:02}"
        # Translators: Add any word that follows such a time in a sentence: "{time} Uhr".
        written = pgettext("24-hour clock", "{time}", time=digits)
    else:
        hour = moment.hour % 12 or 12
        written = clock_time(moment)
    # Translators: A time after "at" or "from", with any article. The hour chooses the form:
    # "la 01:00", but "las 02:00".
    return ngettext("{time_of_day}", "{time_of_day}", hour, time_of_day=written)


def time_on_clock(moment: time | datetime, clock: int) -> str:
    """Returns a time on the 12-hour or the 24-hour clock, whichever the reader has."""
    return _clock_time(moment.hour, moment.minute, clock, reader().language)


def time_to_the_minute(moment: datetime) -> str:
    """Returns "20:00" or "8:00 PM", as the face of a clock has it."""
    person = reader()
    skeleton = "Hm" if person.clock == 24 else "hm"
    return _with_plain_spaces(format_skeleton(skeleton, moment, locale=person.language))


def time_to_the_second(moment: datetime) -> str:
    """Returns "20:00:05" or "8:00:05 PM", by the reader's clock."""
    person = reader()
    skeleton = "Hms" if person.clock == 24 else "hms"
    return _with_plain_spaces(format_skeleton(skeleton, moment, locale=person.language))


def day_in_words(day: date, today: date) -> str:
    """Returns "tomorrow" and the like, or else the short date."""
    days_ahead = (day - today).days
    if days_ahead == -1:
        return _("yesterday")
    if days_ahead == 0:
        return _("today")
    if days_ahead == 1:
        return _("tomorrow")
    return short_date(day, today)


def short_date(day: date, today: date) -> str:
    """Returns "Mon 4 Jan", with the year if it is not this one."""
    if day.year == today.year:
        return date_as("MMMEd", day)
    return date_as("yMMMEd", day)


def day_and_time(moment: datetime, today: date) -> str:
    """Returns "tomorrow 09:00" or "Mon, Jan 4 8 PM", for a local time."""
    day = day_in_words(moment.date(), today)
    if abs((moment.date() - today).days) <= 1:
        return _("{day} {time}", day=day, time=clock_time(moment))
    # Without the comma, "May 1 9 AM" reads as May 19.
    return _("{day}, {time}", day=day, time=clock_time(moment))


def long_date(day: date) -> str:
    """Returns "4 January 2027" or "January 4, 2027"."""
    return date_as("yMMMMd", day)


def day_of_year(month: int, day: int) -> str:
    """Returns "4 January" or "January 4"."""
    return date_as("MMMMd", _ANY_DAY.replace(month=month, day=day))


def date_range(first: date, last: date, today: date) -> str:
    """Returns "14 – 20 Apr" or "Jun 27 – Jul 10", with the year if it is not this one."""
    skeleton = "MMMd" if first.year == last.year == today.year else "yMMMd"
    if first == last:
        return date_as(skeleton, first)
    return _with_first_marked(format_interval(first, last, skeleton, locale=reader().locale))


def date_as(skeleton: str, day: date) -> str:
    """Returns the parts of a date that a CLDR skeleton names, such as "MMMd" or "yMMMM"."""
    return _formatted(skeleton, day, reader().locale)


def weekday_name(weekday: int, width: Width = "wide") -> str:
    """Returns a weekday's name. Monday is 0."""
    return str(_day_names(width, "stand-alone", reader().locale)[weekday])


def month_name(month: int, width: Width = "wide") -> str:
    return str(_month_names(width, "stand-alone", reader().locale)[month])


def weekdays_in_order() -> list[int]:
    """Returns the weekdays as the reader's calendar has them. Monday is 0."""
    return [(reader().week_start + each) % 7 for each in range(7)]


def start_of_week(day: date) -> date:
    """Returns the first day of the row that `day` is in, in the reader's calendar."""
    return day - timedelta(days=(day.weekday() - reader().week_start) % 7)


@lru_cache(maxsize=4096)
def _clock_time(hour: int, minute: int, clock: int, language: str) -> str:
    if clock == 24:
        skeleton = "Hm"
    elif minute:
        skeleton = "hm"
    else:
        skeleton = "h"
    moment = datetime.combine(_ANY_DAY, time(hour, minute))
    return _with_plain_spaces(format_skeleton(skeleton, moment, locale=language))


@lru_cache(maxsize=4096)
def _formatted(skeleton: str, day: date, locale: str) -> str:
    written = format_skeleton(skeleton, datetime.combine(day, time()), locale=locale)
    if "MMM" in skeleton:
        return _with_first_marked(written)
    return written


def _with_first_marked(written: str) -> str:
    # Translators: The day in "1 March". CLDR lacks the form that some languages give it: "1er".
    first = pgettext("first of the month", "1")
    return re.sub(r"\b1\b", lambda found: first, written)


def _with_plain_spaces(text: str) -> str:
    # CLDR puts a narrow no-break space before "PM". Search would not find "8 PM" in a title that
    # had one, and some mail and push clients draw it as a box.
    return text.replace("\N{NARROW NO-BREAK SPACE}", " ")
