"""The English that canonical text is made of, which is stored and so must never change.

Weekdays are numbered from Monday, 0. What a person reads is in `describing`.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import time, tzinfo
from itertools import pairwise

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

Amount = tuple[int, str]
"""A count and a unit, such as (3, "day"). A rule counts hours in minutes."""


def listing(items: Iterable[str]) -> str:
    """Returns one or more items as "a, b and c"."""
    *most, last = items
    if not most:
        return last
    return f"{', '.join(most)} and {last}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural(number: int, unit: str) -> str:
    if number == 1:
        return f"1 {unit}"
    return f"{number} {unit}s"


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


def runs(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """Returns the first and last of each four or more in a row. Any other number is both."""
    rows: list[list[int]] = []
    for number in sorted(numbers):
        if rows and rows[-1][-1] == number - 1:
            rows[-1].append(number)
        else:
            rows.append([number])
    found = []
    for row in rows:
        if len(row) > 3:
            found.append((row[0], row[-1]))
        else:
            found.extend(zip(row, row, strict=True))
    return found


def has_run(numbers: Iterable[int]) -> bool:
    return any(first != last for first, last in runs(numbers))


def spans(numbers: Iterable[int], name: Callable[[int], str]) -> list[str]:
    """Returns each number's name, in order. Four or more in a row become "first to last"."""
    return [
        name(first) if first == last else f"{name(first)} to {name(last)}"
        for first, last in runs(numbers)
    ]


def month_name(month: int) -> str:
    return MONTHS[month - 1]


def weekday_list(weekdays: Iterable[int]) -> str:
    return listing(spans(weekdays, WEEKDAYS.__getitem__))


def every_weekday(weekdays: Collection[int]) -> str:
    """Returns "every day", "every weekday", or the days by name."""
    days = frozenset(weekdays)
    if days == ALL_WEEK:
        return "every day"
    if days == MONDAY_TO_FRIDAY:
        return "every weekday"
    return f"every {weekday_list(weekdays)}"


def day_of_year(month: int, day: int) -> str:
    return f"{day} {month_name(month)}"


def few_left_out(months: Collection[int]) -> list[int]:
    """Returns the months that a season lacks, if they are so few that it is named by them."""
    left_out = ALL_YEAR.difference(months)
    return sorted(left_out) if len(left_out) <= 3 else []


def season(months: Collection[int]) -> str:
    """Returns "only in May to August" or "except in July", for less than the whole year."""
    left_out = few_left_out(months)
    if left_out:
        return f"except in {listing(map(month_name, left_out))}"
    return f"only in {listing(spans(months, month_name))}"


def even_step(times: Sequence[time]) -> int | None:
    """Returns the minutes between `times`, if there are five or more and they are evenly spaced."""
    if len(times) < 5:
        return None
    steps = {(b.hour - a.hour) * 60 + b.minute - a.minute for a, b in pairwise(times)}
    return steps.pop() if len(steps) == 1 else None


def utc_offset(offset: tzinfo) -> str:
    """Returns words such as "UTC-05:00". They are never a plain "UTC", which names a zone."""
    midnight = time(tzinfo=offset).isoformat("minutes")
    return "UTC" + midnight.removeprefix("00:00")


def span_of_minutes(minutes: int) -> Amount:
    """Returns a number and a unit: hours if they are whole, and otherwise minutes."""
    if minutes % 60:
        return minutes, "minute"
    return minutes // 60, "hour"


def clock(moment: time) -> str:
    return moment.isoformat("minutes")
