"""What an ambiguous or mistyped line may have meant, for a person to pick from."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches

from recurring.schedule.country_days import likely_dates
from recurring.schedule.words import MONTHS, WEEKDAYS

_SPELLED = [
    *map(str.lower, (*WEEKDAYS, *MONTHS)),
    *"every other tomorrow today tonight weekday weekdays weekend weekends workday".split(),
    *"daily weekly monthly yearly month months morning evening afternoon mother father".split(),
]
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
    one, two, year = int(found[1]), int(found[2]), f" {found[3]}" if found[3] else ""
    pairs = dict.fromkeys(((one, two), (two, one)))
    return [f"{day} {MONTHS[month - 1]}{year}" for day, month in pairs if 1 <= month <= 12]


_REWORDINGS: dict[str, Callable[[re.Match[str]], Sequence[str]]] = {
    r"\b(?:(?:twice|[23] times|[23]x|three times) (?:a|per) \w+|(?:bi|semi)-?\w+ly)\b": _how_often,
    r"(?<=\bat )[1-6](?::\d\d)?\b(?! ?[ap]\.?m?\b|:)": lambda at: (f"{at[0]}pm", f"{at[0]}am"),
    r"(?<![\d/])(\d\d?)/(\d\d?)(?:/(\d{4}))?(?![\d/])": _dates,
    # The last mention, since the title may have the name too.
    r"\bthanksgiving(?: day)?\b(?!.*thanksgiving)": lambda _: likely_dates("Thanksgiving"),
    r"\bmother['’]?s day\b(?!.*mother)": lambda _: likely_dates("Mother’s Day"),
    r"\bfather['’]?s day\b(?!.*father)": lambda _: likely_dates("Father’s Day"),
    r"\bevery (\d+)th day\b": lambda nth: (f"every {nth[1]}th", f"every {nth[1]} days"),
    r"\b(\d\d?) (hourly|weekly|monthly|yearly)\b": lambda n: (
        f"every {n[1]} {_UNITS[n[2].lower()]}",
        f"{n[1]} every {_UNITS[n[2].lower()][:-1]}",
    ),
}


def respelled(text: str) -> str:
    def mended(word: re.Match[str]) -> str:
        close = get_close_matches(word[0].lower(), _SPELLED, 1, 0.82)
        is_right = not close or word[0].lower().removesuffix("s") == close[0].removesuffix("s")
        return word[0] if is_right else close[0]

    return re.sub(r"(?<![#@\w])[^\W\d_]{4,12}\b", mended, text)


def rewordings(text: str) -> Iterator[str]:
    """Lines to try. The caller keeps those that have a schedule."""
    for pattern, instead in _REWORDINGS.items():
        if found := re.search(pattern, text, re.IGNORECASE):
            yield from (
                text[: found.start()] + each + text[found.end() :] for each in instead(found)
            )
