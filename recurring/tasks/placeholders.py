"""Placeholders in a task's text, such as `$date` and `${month+1}`."""

import re
from collections import defaultdict, deque
from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from itertools import repeat

from recurring.accounts.date_formats import Formats, format_date
from recurring.i18n import LANGUAGES, Reader, reading_as
from recurring.i18n.dates import clock_time, date_as, month_name, weekday_name


def _month_and_year(wall: datetime, months: int, _: Formats) -> str:
    years, month = divmod(wall.month - 1 + months, 12)
    return date_as("yMMMM", date(wall.year + years, month + 1, 1))


def _quarter(wall: datetime, quarters: int, _: Formats) -> str:
    years, quarter = divmod((wall.month - 1) // 3 + quarters, 4)
    return f"{wall.year + years}-Q{quarter + 1}"


# Each function takes the local time, an offset in the placeholder's unit, and the formats.
# It is called with the formats' own reader.
_VALUES: dict[str, Callable[[datetime, int, Formats], str]] = {
    "date": lambda wall, by, formats: format_date(
        wall + timedelta(days=by), formats.date, formats.language
    ),
    "time": lambda wall, by, _: clock_time(wall + timedelta(minutes=by)),
    "weekday": lambda wall, by, _: weekday_name((wall.weekday() + by) % 7),
    "week": lambda wall, by, _: f"{wall + timedelta(weeks=by):%G-W%V}",
    "month": lambda wall, by, _: month_name((wall.month - 1 + by) % 12 + 1),
    "monthyear": _month_and_year,
    "quarter": _quarter,
    "year": lambda wall, by, _: str(wall.year + by),
}
_LONG = 500
_NAME = "|".join(_VALUES)
_PLACEHOLDER = re.compile(
    rf"(\$\$?(?:(?:{_NAME})(?![A-Za-z0-9_])|\{{(?:{_NAME})(?:[+-][0-9]{{1,4}})?\}}))"
)
_WORD = re.compile(r"\w+")
_FILLED_NUMBER = re.compile(r"[wq]?[0-9]+")


def fill(text: str, wall: datetime, formats: Formats) -> str:
    """Returns the text with each placeholder replaced by its value at that local time."""
    if "$" not in text:
        return text
    if len(text) > _LONG and not has_time(text):
        return _fill_for_a_day(text, wall.date(), formats)
    return _fill(text, wall, formats)


def without_placeholders(text: str) -> str:
    """Returns a task's text as it can stand for all its to-dos, with "…" for what varies."""
    return _PLACEHOLDER.sub(lambda found: found[0][1:] if found[0][1] == "$" else "…", text)


def has_date(text: str) -> bool:
    """Returns whether the text may have a `$date` in it."""
    return "$date" in text or "${date" in text


def has_time(text: str) -> bool:
    """Returns whether the text may have a `$time` in it."""
    return "$time" in text or "${time" in text


# Cached by day: a task can have 1,440 to-dos on one day, and an edit refills all of them.
@lru_cache(maxsize=16)
def _fill_for_a_day(text: str, day: date, formats: Formats) -> str:
    return _fill(text, datetime.combine(day, time()), formats)


def _fill(text: str, wall: datetime, formats: Formats) -> str:
    pieces = _PLACEHOLDER.split(text)
    # The pattern has one group, so every second piece is a placeholder.
    pieces[1::2] = map(_value, pieces[1::2], repeat(wall), repeat(formats))
    return "".join(pieces)


# Cached: a note can repeat a placeholder thousands of times, and many tasks share a time.
@lru_cache(maxsize=8192)
def _value(placeholder: str, wall: datetime, formats: Formats) -> str:
    if placeholder.startswith("$$"):
        return placeholder[1:]
    inside = placeholder.strip("${}")
    name = inside.rstrip("+-0123456789")
    offset = int(inside.removeprefix(name) or 0)
    with reading_as(Reader(formats.language, formats.clock)):
        return _VALUES[name](wall, offset, formats)


def escape(text: str) -> str:
    """Returns the template that fills to exactly `text`."""
    return _PLACEHOLDER.sub(lambda found: f"${found[0]}", text)


def as_edited(template: str, text: str, wall: datetime, formats: Formats) -> str:
    """Returns the template for `text`, which a person made by editing the filled `template`.

    A placeholder whose value they kept is still a placeholder. So changing "Rent for May"
    to "Pay rent for May" turns "Rent for $month" into "Pay rent for $month".
    """
    filled = ""
    placeholder_at = {}
    for index, piece in enumerate(_PLACEHOLDER.split(template)):
        value = fill(piece, wall, formats)
        if index % 2 and not piece.startswith("$$"):
            placeholder_at[len(filled), value] = piece
        filled += value
    if not placeholder_at:
        return escape(text)

    values = sorted({value for _, value in placeholder_at}, key=len, reverse=True)
    any_value = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, values))})(?!\w)")
    # The same word can also stand in the template as plain text, so each keeps its turn.
    meanings = defaultdict[str, deque[str]](deque)
    for found in any_value.finditer(filled):
        meanings[found[0]].append(placeholder_at.get((found.start(), found[0]), found[0]))
    edited = ""
    for index, piece in enumerate(any_value.split(text)):
        if index % 2 and meanings[piece]:
            edited += meanings[piece].popleft()
        else:
            edited += escape(piece)
    # What now stands beside a placeholder, such as a "$", can change how it is read.
    if fill(edited, wall, formats) != text:
        return escape(text)
    return edited


def could_read_as(template: str, text: str) -> bool:
    """Returns whether `text` is the template with its placeholders filled in, or left out."""
    literal = _PLACEHOLDER.sub(" ", template)
    if literal == template:
        return False
    fixed_words = _WORD.findall(literal.casefold())
    words = _WORD.findall(text.casefold())
    unfilled = [word for word in words if word in fixed_words or not _is_filled(word)]
    return bool(fixed_words) and unfilled == fixed_words


def _is_filled(word: str) -> bool:
    return bool(_FILLED_NUMBER.fullmatch(word)) or word in _filled_words()


@cache
def _filled_words() -> set[str]:
    """Returns each word that a placeholder can become in any language, and its short form."""
    # These have every month, every weekday, and both halves of the day.
    walls = [datetime(2000, month, month, 2 * month - 1) for month in range(1, 13)]
    walls += [datetime(2000, 1, day) for day in range(1, 8)]
    filled = [
        fill("$weekday $monthyear $time", wall, Formats(clock=12, language=language))
        for language in LANGUAGES
        for wall in walls
    ]
    words = _WORD.findall(" ".join(filled).casefold())
    return {*words, *(word[:3] for word in words)}
