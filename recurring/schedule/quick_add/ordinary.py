"""Words in a quick-add line that look like a schedule, and are not one."""

import re

from recurring.schedule.english.basics import MONTH, ORDINAL
from recurring.schedule.english.times import PARTS
from recurring.schedule.english.tokens import Token, tokenize

EVERY = {"every", "each"}
# At the start of a phrase these are more often ordinary words.
ORDINARY = {*PARTS, *(f"{part}s" for part in PARTS)} | set(
    "tom tod we mo tu th fr sa su weekend weekday workday annual only but not to of end start "
    "day days ev skip for and , utc gmt repeat yesterday or once".split()
)
NOT_ALONE = set("sun sat wed weds mon noon midnight".split())
COUNTED = {"hourly", "weekly", "monthly", "yearly"}
_NAMES = re.compile(
    r"(?:black|good) friday|cyber monday|(?:palm|easter) sunday|ash wednesday", re.IGNORECASE
)


def is_ordinary(tokens: list[Token], line: str) -> bool:
    """A verse, a fraction, a bare ordinal, or a short word that is also a day's name."""
    first, *rest = tokens[1:] if tokens[0].text == "the" and len(tokens) == 2 else tokens
    following = rest[0].text if rest else ""
    said = [each.text for each in tokens]
    if _is_short_for_when(said, line[first.start : first.end]):
        return False
    if _labels_or_measures(tokens):
        return True
    # "Check in every monday", "Read John 3:16 daily".
    is_particle = first.text in ("in", "on") and following in EVERY
    is_verse = first.kind == "clock" and first.text[1] == ":" and following not in ("am", "pm")
    if first.text in ORDINARY or is_particle or (is_verse and first.text < "7"):
        return True
    if first.kind == "word":
        return not rest and (first.text in NOT_ALONE or ORDINAL([first], 0).status)
    return not rest and not (first.kind == "date" and _is_plainly_a_date(first.text))


def _is_plainly_a_date(text: str) -> bool:
    """With a year, or with only one way to read it. 3/4 is a fraction."""
    low, *_, high = sorted(map(int, re.findall(r"\d+", text)))
    return high > 999 or (1 <= low <= 12 < high <= 31 and text != "24/7")


def _is_short_for_when(said: list[str], as_typed: str) -> bool:
    is_period = said[-1] in ("week", "month", "year") or bool({"week", "month"} & set(said[:5]))
    return (
        as_typed == "tod"
        or (said[0] == "day" and said[1:2] in (["before"], ["after"]))
        or (said[0] == "once" and said[1:2] in (["a"], ["an"], ["per"], ["every"]))
        or (said[:2] == ["end", "of"] and is_period)
    )


def _labels_or_measures(tokens: list[Token]) -> bool:
    """As "flat 3a", "at 1500", "pages 10 to 20" and "buy 2 weekly" do."""
    first, *rest = tokens[1:] if tokens[0].text in ("at", "by") and tokens[1:] else tokens
    if first.kind != "number":
        return False
    after = [each.text for each in rest]
    if after[:1] == ["-"] and COUNTED.intersection(after[1:2]):
        return False
    is_range = after[:1] in (["to"], ["-"]) and not (has_clock(rest[1:3]) or MONTH(rest, 2).status)
    if after[:1] and after[0] in COUNTED:
        return (first.text, after[0]) not in (("3", "monthly"), ("6", "monthly"), ("12", "monthly"))
    return (
        after in (["a"], ["p"])
        or (not after and len(first.text) > 2)
        or (is_range and tokens[0] is first)
    )


def is_a_name(line: str, head: int, tail: int) -> bool:
    """A capitalised date word beside another, as in "Black Friday", with no time, on or every."""
    words = list(re.finditer(r"\S+", line))
    inside = [each for each in words if each.end() <= head or each.start() >= tail]
    tokens = tokenize(" ".join(each[0] for each in inside))
    if has_clock(tokens) or any(each.text in {"on", *EVERY} for each in tokens) or len(inside) > 1:
        return False
    at = words.index(inside[0])
    if at and _NAMES.fullmatch(f"{words[at - 1][0]} {inside[0][0]}"):
        return True
    beside = words[1] if at == 0 else words[at - 1] if at > 1 else None
    return beside is not None and inside[0][0][0].isupper() and beside[0][0].isupper()


def has_clock(tokens: list[Token]) -> bool:
    return any(each.kind == "clock" or each.text in ("am", "pm", "at") for each in tokens)
