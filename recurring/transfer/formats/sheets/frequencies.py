"""Putting a row's cells for how often, which day and what time into the words of a schedule."""

import re
from collections.abc import Iterable

from recurring.schedule.words import WEEKDAYS, ordinal
from recurring.transfer.formats.sheets import values
from recurring.transfer.formats.sheets.headings import words_of

_UNITS = {"hr": "hour", "d": "day", "wk": "week", "w": "week", "mo": "month", "yr": "year"}
_UNIT = rf"({values.UNIT}|hr|wk|mo|yr)s?"
_SHORT_LENGTH = re.compile(rf"(?i)({values.NUMBER}) ?({values.UNIT}|{'|'.join(_UNITS)})s?\.?")
_INITIALS = {"m": 0, "mo": 0, "tu": 1, "w": 2, "we": 2, "th": 3, "f": 4, "fr": 4, "sa": 5, "su": 6}
_INITIAL = "|".join(sorted(_INITIALS, key=len, reverse=True))
PERIOD_CODES = {"d": "daily", "w": "weekly", "m": "monthly", "q": "quarterly", "y": "yearly"}
_ANY_DAY = re.compile(r"(?i)any( ?day| ?time)?|whenever|flexible|varies|tb[acd]|null|\?")
_ONCE = re.compile(r"(?i)once( only)?|one[- ]?(off|time)|no repeat|does not repeat")
_SO_MANY_TIMES = re.compile(
    r"(?i)(once|twice|[0-9]{1,2}(?= ?(?:x|times?|/|per|a )))(?: ?(?:x|times?))? ?(?:a |per |/ ?)?"
    r"(day|week|month|year)(?:ly)?"
)


def is_once(cell: str) -> bool:
    return bool(_ONCE.fullmatch(cell))


def is_daily(text: str) -> bool:
    return bool(re.fullmatch("(?i)daily|every ?(1 )?days?", text))


def is_initials(cell: str) -> bool:
    """Returns whether a cell is English weekdays such as "MWF", "M-F" or "Tu/Th"."""
    return bool(re.fullmatch(rf"(?i)(?:(?:{_INITIAL})[ ,/&-]{{0,3}}){{1,7}}", cell))


def has_period_codes(cells: Iterable[str]) -> bool:
    """Returns whether a column's "W" and "M" are periods, as its "D", "Q" or "Y" shows."""
    return any(cell.lower() in ("d", "q", "y") for cell in cells)


def is_a_stretch(days: str) -> bool:
    """Returns whether the days run together, as "Fri-Sun" does, and so could mean any one."""
    return bool(re.search(rf"(?i)weekend|{values.WEEKDAY} ?(-|–|to) ?{values.WEEKDAY}", days))


def can_name_days(frequency: str) -> bool:
    """Returns False for an interval such as "every 10 days", which drifts through the week."""
    every = re.fullmatch("every ([0-9]+) days", frequency)
    return every is None or every[1] == "1" or int(every[1]) % 7 == 0


def is_days_of_month(cell: str) -> bool:
    """Returns whether a cell is such as "17", "day 17" or "15th and 30th"."""
    day = r"[0-9]{1,2}(st|nd|rd|th|\.)?"
    return bool(re.fullmatch(f"(day )?{day}((, | and ){day})*", cell))


def is_no_day(cell: str) -> bool:
    return values.is_blank(cell) or bool(_ANY_DAY.fullmatch(cell))


def unit_in(heading: str) -> str:
    """Returns the unit that a heading names, as "Interval (weeks)" does, or "" if it names none."""
    found = re.search(rf"\b{_UNIT}\b", words_of(heading))
    if found is None:
        return ""
    return _UNITS.get(found[1], found[1])


def counts_times(heading: str) -> bool:
    """Returns whether the numbers under a heading are so many times in its unit."""
    words = words_of(heading.replace("/", " per "))
    return bool(re.search(rf"\b(per|a|each|times) {_UNIT}\b", words))


def how_often(cell: str, heading: str, unit: str) -> str:
    """Returns a frequency in words. `unit` is the row's cell for that, if it has one."""
    if values.is_number(cell):
        number = re.sub(r"[.,]0+$", "", cell)
        if counts_times(heading):
            return _so_many_times(number, unit_in(heading))
        cell = f"{number} {unit.replace('(s)', '') or unit_in(heading) or 'day'}"
        if not _SHORT_LENGTH.fullmatch(cell):
            return f"every {cell}"
    if length := _SHORT_LENGTH.fullmatch(cell):
        written = length[2].lower()
        return f"every {length[1].replace(',', '.')} {_UNITS.get(written, written)}s"
    if times := _SO_MANY_TIMES.fullmatch(cell):
        count = times[1].lower()
        return _so_many_times({"once": "1", "twice": "2"}.get(count, count), times[2].lower())
    if values.is_unit(cell):
        return f"every {cell}"
    with_day = re.fullmatch(r"(\w+ly) ?(?:- |: ?|\()([^()]+)\)?", cell)
    if with_day and _names_a_day(with_day[2]):
        return on_days(with_day[1], with_day[2])
    days = _spelled_out(cell)
    if values.is_weekdays(days):
        return f"every {days}"
    return cell


def _names_a_day(text: str) -> bool:
    return values.is_weekdays(_spelled_out(text)) or bool(
        re.fullmatch(r"[0-9]+(st|nd|rd|th)", text)
    )


def _so_many_times(number: str, unit: str) -> str:
    if number == "1":
        return f"every {unit}"
    if (number, unit) == ("7", "week"):
        return "every day"
    if unit == "year" and number in ("2", "3", "4", "6", "12"):
        return f"every {12 // int(number)} months"
    return f"{number} times a {unit}"


def on_days(frequency: str, cell: str) -> str:
    """Returns the frequency, if there is one, joined to the day or days in a cell."""
    if values.is_frequency(cell) and not frequency:
        return cell
    if is_daily(frequency) and (is_daily(cell) or cell.lower() == "all"):
        return frequency
    days = re.sub(r"(?i)^(every|on|from(?=.* to )) ", "", _spelled_out(cell))
    # "Sunday 2" is the month's second Sunday.
    if nth := re.fullmatch(rf"(?i)({values.WEEKDAY}) #?([1-5])", days):
        days = f"{ordinal(int(nth[2]))} {nth[1]}"
    if frequency and is_days_of_month(days):
        days = re.sub(
            r"([0-9]+)[a-z.]*", lambda day: ordinal(int(day[1])), days.removeprefix("day ")
        )
    if days == "31st":
        # Otherwise five months of the year would go without.
        days = "last day"
    if re.match(r"(?i)[0-9]+(st|nd|rd|th)\b|first|second|third|fourth|last", days):
        return f"{frequency or 'every month'} on the {days}"
    if days.isdigit():
        # With no frequency, it could be a day of the month, of the week or of a course.
        return days
    if not frequency:
        return f"every {days}"
    if re.match("(?i)(in|by) ", days):
        return f"{frequency} {days}"
    return f"{_in_weeks(frequency, days)} on {days}"


def _in_weeks(frequency: str, days: str) -> str:
    """Returns "every 14 days" or "twice a week" as weeks, so that it can be on these days."""
    if every := re.fullmatch("every ([0-9]+) days", frequency):
        weeks, rest = divmod(int(every[1]), 7)
        if not rest:
            return f"every {weeks} weeks"
    named = len(re.findall(values.WEEKDAY, days, re.IGNORECASE))
    if frequency == f"{named} times a week":
        return "every week"
    return frequency


def _spelled_out(cell: str) -> str:
    """Returns weekdays such as "MWF", "M-F" or "Tue/Thu" as the grammar reads them."""
    if is_initials(cell):
        parts = re.findall(rf"{_INITIAL}|-", cell.lower())
        names = ["to" if part == "-" else WEEKDAYS[_INITIALS[part]] for part in parts]
        return ", ".join(names).replace(", to, ", " to ")
    if values.is_weekdays(cell):
        return re.sub(" ?[;/+] ?", ", ", cell)
    return cell
