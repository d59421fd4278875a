"""The English that descriptions are made of. Weekdays are numbered from Monday, 0."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import time, tzinfo
from itertools import pairwise

from recurring.i18n import reader
from recurring.i18n.dates import clock_time

# These are not taken from `calendar`, whose names follow the server's locale.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
ALL_WEEK = frozenset(range(7))
MONDAY_TO_FRIDAY = frozenset(range(5))
WEEKEND = ALL_WEEK - MONDAY_TO_FRIDAY
ALL_YEAR = frozenset(range(1, 13))


def listing(items: Iterable[str], joint: str = "and") -> str:
    """Returns one or more items as "a, b and c"."""
    *most, last = items
    if not most:
        return last
    return f"{', '.join(most)} {joint} {last}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural(number: int, unit: str) -> str:
    if number == 1:
        return f"1 {unit}"
    return f"{number:,} {unit}s"


def every(number: int, unit: str) -> str:
    if number == 1:
        return f"every {unit}"
    return f"every {number} {unit}s"


def every_minutes(minutes: int) -> str:
    return every(*span_of_minutes(minutes))


def ordinal(number: int) -> str:
    """Returns "3rd" for 3, "last" for -1, and "2nd to last" for -2."""
    if number == -1:
        return "last"
    if number < 0:
        return f"{ordinal(-number)} to last"
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def spans(numbers: Iterable[int], name: Callable[[int], str]) -> list[str]:
    """Returns each number's name, in order. Four or more in a row become "first to last"."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    names = []
    for run in runs:
        if len(run) > 3:
            names.append(f"{name(run[0])} to {name(run[-1])}")
        else:
            names.extend(map(name, run))
    return names


def month_name(month: int) -> str:
    return MONTHS[month - 1]


def weekday_list(weekdays: Iterable[int], joint: str = "and") -> str:
    return listing(spans(weekdays, WEEKDAYS.__getitem__), joint)


def every_weekday(weekdays: Collection[int]) -> str:
    """Returns "every day", "every weekday", or the days by name."""
    days = frozenset(weekdays)
    if days == ALL_WEEK:
        return "every day"
    if days == MONDAY_TO_FRIDAY:
        return "every weekday"
    return f"every {weekday_list(weekdays)}"


def season(months: Collection[int]) -> str:
    """Returns "in May to August" or "except in July", or nothing for the whole year."""
    left_out = ALL_YEAR.difference(months)
    if not left_out:
        return ""
    if len(left_out) <= 3:
        return f"except in {listing(map(month_name, sorted(left_out)))}"
    return f"in {listing(spans(months, month_name))}"


def even_step(times: Sequence[time]) -> int | None:
    """Returns the minutes between `times`, if there are five or more and they are evenly spaced."""
    if len(times) < 5:
        return None
    steps = {(b.hour - a.hour) * 60 + b.minute - a.minute for a, b in pairwise(times)}
    return steps.pop() if len(steps) == 1 else None


def times_of_day(times: Sequence[time]) -> str:
    """Returns the times in the shortest words for a person. The grammar may not read them back."""
    step = even_step(times)
    fills_the_day = step and len(times) * step == 24 * 60 and times[0] == time()
    if step and step <= 60 and fills_the_day:
        return every_minutes(step)
    hours = {each.hour for each in times}
    minutes = {each.minute for each in times}
    has_same_minutes_each_hour = len(times) == len(hours) * len(minutes)
    if step or len(times) <= 8 or not has_same_minutes_each_hour:
        return at_times(times, clock_time)
    past = listing(spans(minutes, ":{:02}".format))
    if len(hours) == 24:
        return f"at {past} past every hour"
    return f"at {past} past the hours {listing(spans(hours, _hour_name))}"


def _hour_name(hour: int) -> str:
    if reader().clock == 24:
        return str(hour)
    return clock_time(time(hour))


def on_days_at(days: str, times: Sequence[time]) -> str:
    """Returns the words for some days, joined to the words for their times."""
    if not times:
        return days
    when = times_of_day(times)
    if days == "every day" and (when.startswith("every") or when.endswith("every hour")):
        return when
    has_clause = ", when" in days or ", and" in days
    if when.startswith("at ") and not has_clause:
        return f"{days} {when}"
    return f"{days}, {when}"


def utc_offset(offset: tzinfo) -> str:
    """Returns words such as "UTC-05:00". They are never a plain "UTC", which names a zone."""
    midnight = time(tzinfo=offset).isoformat("minutes")
    return "UTC" + midnight.removeprefix("00:00")


def span_of_minutes(minutes: int) -> tuple[int, str]:
    """Returns a number and a unit: hours if they are whole, and otherwise minutes."""
    if minutes % 60:
        return minutes, "minute"
    return minutes // 60, "hour"


def at_times(times: Sequence[time], write: Callable[[time], str]) -> str:
    """Returns the times in words that the grammar reads back, or nothing if there are none."""
    if not times:
        return ""
    step = even_step(times)
    if step:
        return f"{every_minutes(step)} from {write(times[0])} to {write(times[-1])}"
    return "at " + listing(map(write, times))
