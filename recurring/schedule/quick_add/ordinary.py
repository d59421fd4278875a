"""Recognises words in a quick-add line that look like a schedule but belong to the title."""

import re

from recurring.schedule.english.grammar.basics import MONTH, ORDINAL
from recurring.schedule.english.grammar.times import PARTS
from recurring.schedule.english.grammar.tokens import Token, tokenize

EVERY = {"every", "each"}
# At the start of a phrase these are more often ordinary words.
ORDINARY = {*PARTS, *(f"{part}s" for part in PARTS)} | set(
    "tom tod we mo tu th fr sa su weekend weekday workday annual only but not to of end start "
    "day days ev skip for and , utc gmt repeat yesterday or once".split()
)
# These count as a schedule only next to other schedule words.
NOT_ALONE = set("sun sat wed weds mon noon midnight".split())
# A number before one of these may be an interval, as in "6 monthly".
COUNTED = {"hourly", "weekly", "monthly", "yearly"}
_NAMES = re.compile(
    r"(?:black|good) friday|cyber monday|(?:palm|easter) sunday|ash wednesday", re.IGNORECASE
)


def is_ordinary(tokens: list[Token], line: str) -> bool:
    """Returns whether tokens that end a line are more likely part of its title than a schedule.

    They may be a verse, a fraction, a bare ordinal, or a short word that is also a day's name.
    """
    first, *rest = tokens
    if first.text == "the" and len(rest) == 1:
        first = rest.pop()
    if _is_short_for_when([token.text for token in tokens], line[first.start : first.end]):
        return False
    if _labels_or_measures(tokens) or first.text in ORDINARY:
        return True

    following = rest[0].text if rest else ""
    # "Check in every monday".
    if first.text in ("in", "on") and following in EVERY:
        return True
    # "Read John 3:16 daily".
    is_small_hour = first.kind == "clock" and first.text[1] == ":" and first.text < "7"
    if is_small_hour and following not in ("am", "pm"):
        return True

    if rest:
        return False
    if first.kind == "word":
        return first.text in NOT_ALONE or ORDINAL([first], 0).status
    if first.kind == "date":
        return not _is_plainly_a_date(first.text)
    return True


def _is_plainly_a_date(text: str) -> bool:
    """Returns whether figures have a year, or only one reading as a date. 3/4 is a fraction."""
    numbers = [int(part) for part in re.findall(r"\d+", text)]
    if max(numbers) > 999:
        return True
    return 1 <= min(numbers) <= 12 < max(numbers) <= 31 and text != "24/7"


def _is_short_for_when(said: list[str], as_typed: str) -> bool:
    """Returns whether words that begin with an `ORDINARY` word still give a time: "once a day"."""
    if as_typed == "tod":
        return True
    opening = " ".join(said[:2])
    if opening in ("day before", "day after", "once a", "once an", "once per", "once every"):
        return True
    if opening == "end of":
        return said[-1] in ("week", "month", "year") or "week" in said[:5] or "month" in said[:5]
    return False


def _labels_or_measures(tokens: list[Token]) -> bool:
    """Returns whether the tokens open with a number that is no time, date or interval.

    Examples are "flat 3a", "at 1500", "pages 10 to 20" and "buy 2 weekly".
    """
    has_preposition = len(tokens) > 1 and tokens[0].text in ("at", "by")
    if has_preposition:
        tokens = tokens[1:]
    number, *rest = tokens
    if number.kind != "number":
        return False
    after = [token.text for token in rest]
    if not after:
        return len(number.text) > 2
    if after in (["a"], ["p"]):
        return True
    if after[0] in COUNTED:
        is_usual_interval = after[0] == "monthly" and number.text in ("3", "6", "12")
        return not is_usual_interval
    # With a hyphen, "2-weekly" is an interval.
    if after[0] == "-" and len(after) > 1 and after[1] in COUNTED:
        return False
    if after[0] in ("to", "-") and not has_preposition:
        is_of_times_or_days = has_clock(rest[1:3]) or MONTH(rest, 2).status
        return not is_of_times_or_days
    return False


def is_a_name(line: str, head: int, tail: int) -> bool:
    """Returns whether the candidate schedule is one word of a name, as in "Black Friday".

    The candidate is the text before index `head` plus the text from index `tail` on.
    """
    words = list(re.finditer(r"\S+", line))
    inside = [each for each in words if each.end() <= head or each.start() >= tail]
    if len(inside) > 1:
        return False
    index = words.index(inside[0])
    texts = [each[0] for each in words]
    word = texts[index]
    tokens = tokenize(word)
    if has_clock(tokens) or any(token.text in {"on", *EVERY} for token in tokens):
        return False
    if index > 0 and _NAMES.fullmatch(f"{texts[index - 1]} {word}"):
        return True
    # A line's first word is capitalised anyway, so its capital is no evidence of a name.
    if index == 1:
        return False
    neighbour = texts[1] if index == 0 else texts[index - 1]
    return word[0].isupper() and neighbour[0].isupper()


def has_clock(tokens: list[Token]) -> bool:
    return any(each.kind == "clock" or each.text in ("am", "pm", "at") for each in tokens)
