"""What an ambiguous or mistyped line may have meant, for a person to pick from."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches

from recurring.schedule.country_days import likely_dates
from recurring.schedule.words import MONTHS, WEEKDAYS

# The words that a mistyped one may be corrected to.
_SPELLED = [
    *map(str.lower, (*WEEKDAYS, *MONTHS)),
    *"every other tomorrow today tonight weekday weekdays weekend weekends workday".split(),
    *"daily weekly monthly yearly month months morning evening afternoon mother father".split(),
]
# Phrases that do not say which days or times, each with the schedules to offer for it.
_OFTEN = {
    "twice a day": ("every day at 8am and 8pm", "every day at 9am and 5pm"),
    "three times a day": ("every day at 8am, 2pm and 8pm",),
    "twice a week": ("every monday and thursday", "every tuesday and friday"),
    "three times a week": (
        "every monday, wednesday and friday",
        "every tuesday, thursday and saturday",
    ),
    "twice a month": ("every 1st and 15th", "every 2 weeks"),
    "twice a year": ("every 6 months",),
    "bimonthly": ("every 2 months", "every 1st and 15th"),
    "semimonthly": ("every 1st and 15th",),
    "biannually": ("every 6 months", "every 2 years"),
}
# Other spellings within the keys of `_OFTEN`.
_SAME = {
    "2 times": "twice",
    "2x": "twice",
    "3 times": "three times",
    "3x": "three times",
    "per": "a",
    "-": "",
}
_UNITS = {"hourly": "hours", "weekly": "weeks", "monthly": "months", "yearly": "years"}


def _how_often(found: re.Match[str]) -> Sequence[str]:
    said = found[0].lower()
    for other, usual in _SAME.items():
        said = said.replace(other, usual)
    return _OFTEN.get(said, ())


def _dates(found: re.Match[str]) -> Sequence[str]:
    """Returns 3/4 as "3 April" and "4 March"."""
    first = int(found[1])
    second = int(found[2])
    year = f" {found[3]}" if found[3] else ""
    readings = [(first, second)]
    if first != second:
        readings.append((second, first))
    return [f"{day} {MONTHS[month - 1]}{year}" for day, month in readings if 1 <= month <= 12]


def _interval_or_dose(found: re.Match[str]) -> Sequence[str]:
    """Returns "2 weekly" as "every 2 weeks" and "2 every week"."""
    number = found[1]
    units = _UNITS[found[2].lower()]
    return f"every {number} {units}", f"{number} every {units.removesuffix('s')}"


# Each pattern finds unclear words, and its function gives the words to try in their place.
_REWORDINGS: dict[str, Callable[[re.Match[str]], Sequence[str]]] = {
    r"\b(?:(?:twice|[23] times|[23]x|three times) (?:a|per) \w+|(?:bi|semi)-?\w+ly)\b": _how_often,
    r"(?<=\bat )[1-6](?::\d\d)?\b(?! ?[ap]\.?m?\b|:)": lambda at: (f"{at[0]}pm", f"{at[0]}am"),
    r"(?<![\d/])(\d\d?)/(\d\d?)(?:/(\d{4}))?(?![\d/])": _dates,
    # These match a name's last mention, since the title may have the name too.
    r"\bthanksgiving(?: day)?\b(?!.*thanksgiving)": lambda _: likely_dates("Thanksgiving"),
    r"\bmother['’]?s day\b(?!.*mother)": lambda _: likely_dates("Mother’s Day"),
    r"\bfather['’]?s day\b(?!.*father)": lambda _: likely_dates("Father’s Day"),
    r"\bevery (\d+)th day\b": lambda nth: (f"every {nth[1]}th", f"every {nth[1]} days"),
    r"\b(\d\d?) (hourly|weekly|monthly|yearly)\b": _interval_or_dose,
}


def respelled(text: str) -> str:
    """Returns the text with near-misses of schedule words corrected, such as "tomorow"."""
    return re.sub(r"(?<![#@\w])[^\W\d_]{4,12}\b", _corrected, text)


def _corrected(found: re.Match[str]) -> str:
    typed = found[0]
    close = get_close_matches(typed.lower(), _SPELLED, n=1, cutoff=0.82)
    if not close:
        return typed
    # A plural is no mistake.
    if typed.lower().removesuffix("s") == close[0].removesuffix("s"):
        return typed
    return close[0]


def rewordings(text: str) -> Iterator[str]:
    """Yields the line with its unclear words reworded. Some of these may have no schedule."""
    for pattern, alternatives in _REWORDINGS.items():
        found = re.search(pattern, text, re.IGNORECASE)
        if found is None:
            continue
        for words in alternatives(found):
            yield text[: found.start()] + words + text[found.end() :]
