"""Compares the words that were taken for a schedule with the dates that came of them."""

import re
from collections.abc import Iterator
from datetime import timedelta

from recurring.i18n import _
from recurring.i18n.dates import clock_time
from recurring.schedule.doubts import patterns
from recurring.schedule.doubts.patterns import (
    ANY_DAY,
    COUNT,
    DAY_NAMES,
    LONG_UNIT,
    MONTH,
    MONTH_NAMES,
    UNIT,
    pattern,
)
from recurring.schedule.doubts.result import Result

_IS_CODE = re.compile(r"\*|rrule:")
_END = pattern(
    r"(?:until|till)(?! further)|ending", rf"for (?:the next )?{COUNT} (?:{LONG_UNIT}s?|times)"
)
_ANY_END = pattern("until|till|ending|for|times|to|through|every|each|after")
_HOURS_OF_THE_DAY = pattern(rf"(?:until|till) (?:{patterns.CLOCK.pattern}|\d\d?(?!\S))")
# From one of these on, a phrase may name days and times on which nothing happens.
_ASIDE = pattern(
    r"starting|starts?|beginning|from|since|until|till?|through|thru|to|ending|ends|between",
    r"except|excluding|not|but|skip|skipping|other than|apart|last done|or|after|before|prior",
    r"ahead|week of|w/c|bar|barring|save|without|minus",
)
_MOVES = pattern("before|after|except|not|but|excluding|last done")
# With a start on such a day, "every fourth Monday" most likely counts weeks.
_NTH_FROM = pattern(
    rf"every (?:second|third|fourth|2nd|3rd|4th) {ANY_DAY}"
    r"(?= (?!of|in )(?:\S+ )*?(?:from|start|begin))"
)
_AFTER_A_WHILE = pattern(rf"after {COUNT} ?{UNIT}s?")
_DONE = pattern(r"done|complet\w+|finish\w*|last|every|each|repeat\w*")
_IN_A_ZONE = re.compile(r" time\)|UTC")
_DAY = pattern(rf"({ANY_DAY})s?")
_MONTH = pattern(MONTH)
_RANGE_IN_A_WEEK = pattern(
    rf"({patterns.FULL_DAY}) (?:to|until) ({patterns.FULL_DAY}),? (?:this|next) week"
)
# A number by itself: no amount, week or end of a range, and no part of a time or a date in figures.
_NUMBER = re.compile(
    rf"(?<![-–:./\w])(?<![-–] )(?<!week )(\d\d?)(?:st|nd|rd|th)?\b"
    rf"(?![-:./]| ?(?:{UNIT}|[a-z]\b|\w+s\b|time|and a))"
)
_HOUR_ALONE = pattern(r"(?:[7-9]|1[01])(?:[:.]\d\d)?(?! ?[ap]\.?m)|seven|eight|nine|ten|eleven")
_IN_THE_MORNING = re.compile(r"\d ?a\.?m\b|\b(?:am|mornings?)\b", re.IGNORECASE)
_CLOCK = re.compile(r"(?<![-–\d:.])(?<![-–] )(\d\d?)(?:[:.](\d\d))? ?([ap])\.?m\b")
# With nothing to say that it is a time, this may be a price.
_DOTTED = re.compile(
    r"(?<![\w.–-])(?<!at )(?<!by )(?<!@ )\d\d?\.\d\d(?![\w.–-]| (?:[ap]\.?m|h|to ))"
)
_MONEY = pattern(r"pay\w*|owes?|repay|refund|reimburse|transfer|venmo|lend|charge|fees?|costs?")
_SOME_HOURS = pattern(rf"(?:every|each|q) ?(?!1 ?h){COUNT} ?(?:hours|hrs?|h)|\d+[ -]hourly")
_GIVES_A_START = pattern(r"start\w*|begin\w*|from|between|at|midnight")
_A_DOSE = pattern(
    r"take|give|apply|feed|ice|doses?|meds|medic\w+|pills?|tablets?|drops|\d* ?(?:mg|ml)|inhaler",
    r"antibiotics?|painkillers?|ibuprofen|paracetamol|tylenol|advil|calpol|\w+cillin",
)
_FRACTION = pattern("half|quarter|past")
_INTERVAL = pattern(rf"(?:every|in) (\d+) ?{UNIT}s?")


def mismatch(result: Result) -> str:
    """Returns a doubt if the schedule lacks something that its words say, and otherwise ""."""
    phrase = result.phrase
    # Cron has no words to compare, and a task that follows another has no dates.
    if _IS_CODE.search(phrase) or not result.times:
        return ""
    repeat = patterns.REPEAT.search(phrase)
    if repeat and not result.repeats:
        return _(
            "“{words}” sounds like a repeat, but this would happen only once.", words=repeat[0]
        )
    end = _END.search(_HOURS_OF_THE_DAY.sub("", phrase))
    if end and not result.ends:
        return _("“{words}” sounds like an end, but this would repeat forever.", words=end[0])
    if _is_one_day_of_many_times(result) and not patterns.DAY.search(phrase):
        return _(
            "“{words}” could mean every day, but this would happen on one day only.", words=phrase
        )
    if _AFTER_A_WHILE.match(phrase) and result.repeats and not _DONE.search(phrase):
        return _("“{words}” could mean just once, or again each time it’s done.", words=phrase)
    late = patterns.LATE_IN_THE_DAY.search(result.title)
    if late and _is_taken_for_morning(result):
        return _(
            "“{words}” sounds like the evening, but this would be at {time}.",
            words=late[0],
            time=clock_time(result.times[0]),
        )
    if "lunchtime" in phrase and not any(11 <= each.hour <= 15 for each in result.times):
        return _(
            "Lunchtime is around noon, but this would be at {time}.",
            time=clock_time(result.times[0]),
        )
    hours = _SOME_HOURS.search(phrase)
    if hours and _is_a_course_from_midnight(result):
        return _("“{words}” could count from now, or from midnight.", words=hours[0])
    dotted = _DOTTED.search(phrase)
    if dotted and _may_be_a_sum(dotted[0], result):
        return _("“{words}” could be a time or an amount.", words=dotted[0])
    nth = _NTH_FROM.search(phrase)
    is_monthly = "month" in result.description
    if nth and is_monthly and result.times[0].day not in _numbers_in(phrase[nth.end() :]):
        return _("“{words}” could mean every few weeks, or one day of each month.", words=nth[0])
    for words in _unmet(phrase, result):
        return _(
            "You typed “{words}”, but this was read as “{schedule}”.",
            words=words,
            schedule=result.shown,
        )
    return ""


def _is_a_course_from_midnight(result: Result) -> bool:
    """Returns whether doses, or anything else that ends, count from a midnight that nobody gave."""
    if "from 00:00" not in result.description or _GIVES_A_START.search(result.phrase):
        return False
    # "q4h" is how a prescription says it.
    return result.ends or result.phrase.startswith("q") or bool(_A_DOSE.search(result.title))


def _may_be_a_sum(figures: str, result: Result) -> bool:
    if figures.startswith("0") or " at " in f" {result.phrase.partition(figures)[0]}":
        return False
    return figures[-1] not in "05" or bool(_MONEY.search(result.title))


def _is_one_day_of_many_times(result: Result) -> bool:
    days = {each.date() for each in result.times}
    return result.ends and result.repeats and len(days) == 1 and not _ANY_END.search(result.phrase)


def _is_taken_for_morning(result: Result) -> bool:
    """Returns whether an hour that has no am or pm was read as one before noon."""
    if not all(0 < each.hour < 12 for each in result.times):
        return False
    return bool(_HOUR_ALONE.search(result.phrase)) and not _IN_THE_MORNING.search(result.line)


def _numbers_in(text: str) -> set[int]:
    return {int(number) for number in re.findall(r"\d{1,6}", text)}


def _unmet(phrase: str, result: Result) -> Iterator[str]:
    """Yields the days, months, times and numbers that are in neither the dates nor their words."""
    described = result.description.lower()
    numbers = _numbers_in(described)
    months = {MONTH_NAMES[each.month - 1][:3] for each in result.times}
    # A season may be described by the months that it leaves out.
    is_moved = "except" in described or _MOVES.search(phrase)
    for found in _MONTH.finditer(phrase):
        if found[0][:3] not in months and found[0][:3] not in described and not is_moved:
            yield found[0]

    # "Friday to Monday" does not fit into one week, so its days would be torn apart.
    stretch = _RANGE_IN_A_WEEK.search(phrase)
    if stretch and DAY_NAMES.index(stretch[1]) > DAY_NAMES.index(stretch[2]):
        yield stretch[0]

    aside = _ASIDE.search(phrase)
    if aside:
        is_an_offset = aside[0] in ("before", "after", "prior", "ahead", "or")
        phrase = "" if is_an_offset else phrase[: aside.start()]
    days = {DAY_NAMES[each.weekday()][:3] for each in result.times}
    for found in _DAY.finditer(phrase):
        is_in_a_group = "weekday" in described or "every day" in described
        if found[1][:3] not in days and found[1][:3] not in described and not is_in_a_group:
            yield found[0]
    if not _IN_A_ZONE.search(result.description) and not _FRACTION.search(phrase):
        yield from _unmet_times(phrase, result)
        yield from _unmet_numbers(phrase, numbers | {each.day for each in result.times})
    for found in _INTERVAL.finditer(phrase):
        if int(found[1][:6]) not in numbers and not _is_a_gap(found, result):
            yield found[0]


def _unmet_numbers(phrase: str, numbers: set[int]) -> Iterator[str]:
    for found in _NUMBER.finditer(phrase):
        number = int(found[1])
        # It may be an hour on either clock. A 1 or a 2 may be said in words, such as "other".
        if number > 2 and numbers.isdisjoint({number, number + 12, number % 12}):
            yield found[0]


def _unmet_times(phrase: str, result: Result) -> Iterator[str]:
    times = {f"{each:%H:%M}" for each in result.times}
    for found in _CLOCK.finditer(phrase):
        hour = int(found[1]) % 12
        if found[3] == "p":
            hour += 12
        said = f"{hour:02}:{found[2] or '00'}"
        if said not in times and said not in result.description:
            yield found[0]


def _is_a_gap(found: re.Match[str], result: Result) -> bool:
    """Returns whether "in 3 weeks" is about as long as the wait, or "every 3 weeks" as a gap."""
    unit = re.sub(r"^\w+ \d+ ?", "", found[0])
    hours = next((hours for name, hours in _HOURS_IN.items() if unit.startswith(name)), None)
    if hours is None:
        return True
    said = timedelta(hours=hours * int(found[1][:4]))
    if found[0].startswith("in") and not result.repeats:
        gap = result.times[0] - result.now
    elif len(result.times) > 1:
        gap = result.times[1] - result.times[0]
    else:
        return True
    # Months differ in length, and a whole day begins before the time of reading.
    return abs(gap - said) <= said / 8 + timedelta(days=1)


_HOURS_IN = {"min": 1 / 60, "h": 1, "day": 24, "week": 168, "month": 730, "year": 8766}
