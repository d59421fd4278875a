"""The English that descriptions are made of. Weekdays are numbered from Monday, 0."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import date, time, tzinfo
from itertools import groupby, pairwise

# Not from `calendar`, whose names follow the server's locale.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
ALL_WEEK = frozenset(range(7))
MONDAY_TO_FRIDAY = frozenset(range(5))
WEEKEND = ALL_WEEK - MONDAY_TO_FRIDAY
ALL_YEAR = frozenset(range(1, 13))


def listing(items: Iterable[str], joint: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joint} {last}" if most else last


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'' if number == 1 else 's'}"


def every(number: int, unit: str) -> str:
    return f"every {unit}" if number == 1 else f"every {number} {unit}s"


def every_minutes(minutes: int) -> str:
    return every(*span_of_minutes(minutes))


def ordinal(number: int) -> str:
    """3 is "3rd", -1 is "last" and -2 is "2nd to last"."""
    if number < 0:
        return "last" if number == -1 else f"{ordinal(-number)} to last"
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def spans(numbers: Iterable[int], name: Callable[[int], str]) -> list[str]:
    """Names each number, and four or more in a row as "first to last"."""
    named = []
    for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        row = [name(number) for _, number in group]
        named += [f"{row[0]} to {row[-1]}"] if len(row) > 3 else row
    return named


def month_name(month: int) -> str:
    return MONTHS[month - 1]


def weekday_list(weekdays: Iterable[int], joint: str = "and") -> str:
    return listing(spans(weekdays, WEEKDAYS.__getitem__), joint)


def every_weekday(weekdays: Collection[int]) -> str:
    named = {ALL_WEEK: "day", MONDAY_TO_FRIDAY: "weekday"}.get(frozenset(weekdays))
    return f"every {named or weekday_list(weekdays)}"


def season(months: Collection[int]) -> str:
    if left_out := ALL_YEAR.difference(months):
        if len(left_out) <= 3:
            return f"except in {listing(map(month_name, sorted(left_out)))}"
        return f"in {listing(spans(months, month_name))}"
    return ""


def long_date(day: date) -> str:
    return f"{day.day} {month_name(day.month)} {day.year}"


def day_in_words(day: date, today: date, date_format: str = "") -> str:
    if near := {-1: "yesterday", 0: "today", 1: "tomorrow"}.get((day - today).days):
        return near
    month = month_name(day.month)[:3]
    numbers = f"{month} {day.day}" if date_format.startswith("mdy") else f"{day.day} {month}"
    year = "" if day.year == today.year else f" {day.year}"
    return f"{WEEKDAYS[day.weekday()][:3]} {numbers}{year}"


def zone_in_words(zone: str) -> str:
    return (
        f"{zone.rpartition('/')[2].replace('_', ' ')} time"
        if "/" in zone and "Etc/" not in zone
        else zone
    )


def even_step(times: Sequence[time]) -> int | None:
    """The minutes between `times`, if there are enough of them and it is always the same."""
    steps = {(b.hour - a.hour) * 60 + b.minute - a.minute for a, b in pairwise(times)}
    return steps.pop() if len(times) > 4 and len(steps) == 1 else None


def times_of_day(times: Sequence[time]) -> str:
    hours, minutes = {each.hour for each in times}, {each.minute for each in times}
    step = even_step(times)
    if step and step <= 60 and len(times) * step == 24 * 60 and times[0] == time():
        return every_minutes(step)
    if step or len(times) <= 8 or len(times) != len(hours) * len(minutes):
        return at_times(times)
    which = "every hour" if len(hours) == 24 else f"the hours {listing(spans(hours, str))}"
    return f"at {listing(spans(minutes, ':{:02}'.format))} past {which}"


def on_days_at(days: str, times: Sequence[time]) -> str:
    if not times:
        return days
    when = times_of_day(times)
    if days == "every day" and (when.startswith("every") or when.endswith("every hour")):
        return when
    return (
        f"{days} {when}"
        if when.startswith("at ") and ", when" not in days and ", and" not in days
        else f"{days}, {when}"
    )


def utc_offset(offset: tzinfo) -> str:
    """As in "UTC-05:00". Never plain "UTC", which names a zone."""
    return "UTC" + time(tzinfo=offset).isoformat("minutes")[5:]


def span_of_minutes(minutes: int) -> tuple[int, str]:
    return (minutes, "minute") if minutes % 60 else (minutes // 60, "hour")


def at_times(times: Sequence[time]) -> str:
    """Unlike `times_of_day`, always in words that the grammar reads back."""
    if step := even_step(times):
        return f"{every_minutes(step)} from {times[0]:%H:%M} to {times[-1]:%H:%M}"
    return f"at {listing(f'{each:%H:%M}' for each in times)}" if times else ""
