"""What an ambiguous or mistyped line may have meant, for a person to pick from."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches

from recurring.schedule.country_days import likely_dates
from recurring.schedule.languages import table_for
from recurring.schedule.languages.gloss import Gloss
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
    "four times a week": ("every monday, tuesday, thursday and friday",),
    "five times a week": ("every weekday",),
    "four times a day": ("every day at 8am, noon, 4pm and 8pm",),
    "twice a month": ("every 1st and 15th", "every 2 weeks"),
    "twice a year": ("every 6 months",),
    "bimonthly": ("every 2 months", "every 1st and 15th"),
    "semimonthly": ("every 1st and 15th",),
    "biannually": ("every 6 months", "every 2 years"),
}
# Other spellings within the keys of `_OFTEN`.
_SAME = {
    "x ": " times ",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "two times": "twice",
    "per": "a",
    "-": "",
}
_FEW = "(?:[1-7]|once|twice|one|two|three|four|five)"
_UNITS = {"hourly": "hours", "weekly": "weeks", "monthly": "months", "yearly": "years"}


def _how_often(found: re.Match[str]) -> Sequence[str]:
    said = found[0].lower()
    for other, usual in _SAME.items():
        said = said.replace(other, usual)
    return _OFTEN.get(said, ())


def _either(found: re.Match[str]) -> Sequence[str]:
    """Returns "2-3 times" as "2 times" and "3 times"."""
    return [each if each.lower().endswith("ce") else f"{each} times" for each in found.groups()]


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


def _pm_or_am(found: re.Match[str]) -> Sequence[str]:
    return f"{found[0]}pm", f"{found[0]}am"


# Each pattern finds unclear words, and its function gives the words to try in their place.
Rewordings = dict[str, Callable[[re.Match[str]], Sequence[str]]]
_REWORDINGS: Rewordings = {
    rf"\b({_FEW})(?: times)?(?: ?[-–] ?| to | or )({_FEW})(?: times| ?x)?(?= (?:a|per) )": _either,
    rf"(?<![-–])\b(?:(?:twice|{_FEW}(?: times|x)) (?:a|per) \w+|(?:bi|semi)-?\w+ly)\b": _how_often,
    # So many times a week counts whole days, so this offers it without the time.
    r"(?:(?<=a week)|(?<=a month)|(?<=per week)) at \d[\d:.]*(?: ?[ap]m)?": lambda _: [""],
    r"(?:(?<=\bat )[1-6](?:[:.]\d\d)?|(?<!\S)[1-6]:\d\d)\b(?! ?[ap]\.?m?\b|:)": _pm_or_am,
    r"\b(?:half|quarter) (?:past |to )?(?:[1-6]|one|two|three|four|five|six)\b": _pm_or_am,
    r"(?<![\d/])(\d\d?)/(\d\d?)(?:/(\d{4}))?(?![\d/])": _dates,
    # These match a name's last mention, since the title may have the name too.
    r"\bthanksgiving(?: day)?\b(?!.*thanksgiving)": lambda _: likely_dates("Thanksgiving"),
    r"\bmother['’]?s day\b(?!.*mother)": lambda _: likely_dates("Mother’s Day"),
    r"\bfather['’]?s day\b(?!.*father)": lambda _: likely_dates("Father’s Day"),
    r"\bevery (\d+)th day\b": lambda nth: (f"every {nth[1]}th", f"every {nth[1]} days"),
    r"\b(\d\d?) (hourly|weekly|monthly|yearly)\b": _interval_or_dose,
}
_DAY = f"(?:{'|'.join(WEEKDAYS)})"
_ANY_DAY = rf"(?:{'|'.join(day[:3] for day in WEEKDAYS)})[a-z]*"
_WEEKS = {"second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_ADVERB = "(?:daily|nightly|weekly|fortnightly|monthly|quarterly|yearly)"
# These turn words that were left in the title into part of the schedule.
_CLARIFICATIONS: Rewordings = {
    rf"^({_ADVERB})\b.*": lambda line: [f"{line[0]} {line[1].lower()}"],
    rf"\bevery ({'|'.join(_WEEKS)}) ({_DAY})\b": lambda nth: [
        f"every {_WEEKS[nth[1].lower()]} weeks on {nth[2]}",
        f"{nth[0]} of the month",
    ],
    rf"\b(?:this )?({_ANY_DAY} (?:and|&) (?:on )?{_ANY_DAY})": lambda days: [
        f"every {days[1]}",
        f"{days[1]} for 2 times",
    ],
    rf"\bfrom {_ANY_DAY} (?:to|until|till) {_ANY_DAY}": lambda days: [
        f"{days[0]} this week",
        f"{days[0]} next week",
    ],
    rf"\b(?:(?:for|on) )?({_DAY})\b": lambda day: [f"on {day[1]}", f"every {day[1]}"],
    r"(?<=\bat )(?:[7-9]|1[01])(?:[:.]\d\d)?\b(?! ?[ap]\.?m?\b|[:.]\d)": _pm_or_am,
    r"\bafter (\w+ (?:min|h|day|week|month)\w*)": lambda wait: [
        f"in {wait[1]}",
        f"{wait[1]} after done",
    ],
    r"(?<!\S)(?<!at )\d\d?\.[0-5]\d(?!\S)": lambda figures: [f"at {figures[0]}"],
    r"\b(?:every|each|q) ?\w+? ?(?:hours|hrs?|h)\b|\b\d+[ -]hourly": lambda hours: [
        f"{hours[0]} starting now"
    ],
    r"\b(?:(?:every|each|on) )?school ?(?:days|(morning)s?)\b|\b(?:every|each) school ?day\b": (
        lambda days: [f"every weekday {days[1] or ''}".strip()]
    ),
    r"\b(?:(?:every|each|on) )?school nights?\b": lambda _: ["every sunday to thursday"],
    r"\bfor (today|tonight|tomorrow|next \w+)\b": lambda day: [day[1]],
    r"\bfor (\d[\d:.]* ?[ap]m|\d\d?:\d\d)\b": lambda time: [f"at {time[1]}"],
    r"\b(?:for|before) (?=(?:the )?\d+(?:st|nd|rd|th| [a-z]{3}))": lambda _: ["on "],
    rf"\bbefore (?={_DAY}|tomorrow)": lambda _: ["by "],
    r"(?<= )(?-i:[A-Z])(?:oday|omorrow|aily|eekly|onthly)\b": lambda word: [word[0].lower()],
}


def respelled(text: str) -> str:
    """Returns the text with near-misses of schedule words corrected, such as "tomorow"."""
    table = table_for()
    if table and not Gloss(table.respelled(text), table).leans_to_english:
        return table.respelled(text)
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
    return _reworded(text, _REWORDINGS)


def clarifications(text: str) -> Iterator[str]:
    """Yields a doubted line, reworded so that a word of time in its title is its schedule's."""
    return _reworded(text, _CLARIFICATIONS)


def _reworded(text: str, in_english: Rewordings) -> Iterator[str]:
    # Of two wordings that mean the same, the first is offered, so the reader's language leads.
    if table := table_for():
        yield from table.rewordings(text)
    for pattern, alternatives in in_english.items():
        found = re.search(pattern, text, re.IGNORECASE | re.ASCII)
        if found is None:
            continue
        for words in alternatives(found):
            yield text[: found.start()] + words + text[found.end() :]
