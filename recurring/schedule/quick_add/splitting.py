"""Splitting a line such as "Pay rent on the 1st of every month" into its title and schedule.

It errs toward leaving words in the title: they stay visible there, while a wrong split would
quietly make a wrong schedule.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from parsy import ParseError

from recurring.schedule.english import clauses
from recurring.schedule.english.basics import MONTH, ORDINAL, PLURAL_WEEKDAY, WEEKDAY
from recurring.schedule.english.times import PARTS
from recurring.schedule.english.tokens import Token, tokenize
from recurring.schedule.errors import IsADuration, NotUnderstood, ScheduleError
from recurring.schedule.place import Place
from recurring.schedule.quick_add.ordinary import (
    COUNTED,
    EVERY,
    NOT_ALONE,
    ORDINARY,
    has_clock,
    is_a_name,
    is_ordinary,
)
from recurring.schedule.reading import read
from recurring.schedule.schedule import Schedule
from recurring.schedule.words import WEEKDAYS

_LONGEST = 30
_ARTICLES = set("the a an my your our his her their".split())
# A title that ends in one of these was cut in mid-phrase.
_DANGLING = EVERY | set(
    "and or but not except of for from to until till before after since by other next last this "
    "starting ending dated within about than unless if when between no".split()
)
_OPENERS = EVERY | set("on at in next today tonight tomorrow".split())
_DAY_WORDS = {*map(str.lower, WEEKDAYS), "today", "tomorrow", "weekdays", "weekends"}
_ADVERBS = set("daily weekly fortnightly monthly quarterly yearly annually".split())
_MISSPELLABLE = [*map(str.lower, WEEKDAYS), *"other weekday weekend workday month morning".split()]
_CODE = re.compile(
    r"\s((?:RRULE:|DTSTART[:;]).*|(?=.*\*)[-0-9*/,]+ +[-0-9*/,]+(?: +\S+){3})$", re.IGNORECASE
)
_FIELD_AT_END = re.compile(r"\s[-0-9*/,]+$")
# What would stay in the title, beside the schedule, and is more of it.
_SOME = r"(?:\d+|a|one|two|three|four|six) (?:work|working |business )?(?:day|week|month)s?"
_EDGES = r"(?:at|in|near|towards?) the (?:very )?(?:end|start|beginning|middle)"
_WITHIN = r"mid-?month|(?:first|second|third|last) week"
_MORE_BEFORE = re.compile(rf"\b(?:(?<!for ){_SOME}|{_EDGES}|{_WITHIN})$", re.IGNORECASE)
_MORE_AFTER = re.compile(rf"(?:{_SOME} (?:before|after|later)|{_EDGES})\b", re.IGNORECASE)
_TIME_IN_A_ZONE = re.compile(r"(?:\d ?[apAP][mM]|\d:\d\d) [A-Z]{1,3}[TC]$")
# "Move it from Thursday to Friday" and "Hotel Friday to Sunday" do not repeat.
_DAY = r"(?:mon|tue|wed|thu|fri|sat|sun)\w*"
_FEW_DAYS = re.compile(
    rf"(?!(?:from )?mon\w* to (?:thu|fri|sat))(?:from )?{_DAY} to {_DAY}", re.IGNORECASE
)
_SCATTERED = "Put the whole schedule together, at the start or the end."


class Split(NamedTuple):
    title: str
    phrase: str = ""
    schedule: Schedule | None = None
    doubt: str = ""
    """Why something that looks like a schedule was left in the title."""
    stretches: Sequence[tuple[int, int]] = ()
    """Where the phrase stands in the line."""


def split(line: str, place: Place, now: datetime) -> Split:
    """Raises if the line has a schedule that cannot be, such as "every day at 25:00"."""
    line = line.rstrip(" ,")
    if (code := _CODE.search(line)) and not _FIELD_AT_END.search(line[: code.start()]):
        with suppress(ScheduleError):
            return Split(
                line[: code.start()].strip(), code[1], read(code[1], place, now), "", [code.span(1)]
            )
    tokens = tokenize(line)
    if 0 < len(tokens) <= _LONGEST and tokens[0].text in EVERY and _facts(tokens):
        raise ScheduleError("That is a schedule with no title. Say what to do, too.")
    head = _head(line, tokens)
    tail = _tail(line, tokens, head)
    title = line[head:tail].strip(" \t,:;-–—")
    phrase = f"{line[:head].rstrip(',:;')} {line[tail:]}".strip()
    if not (title and phrase):
        return Split(line, doubt=_doubt(line, place, now))
    if is_a_name(line, head, tail) or _FEW_DAYS.fullmatch(phrase):
        return Split(line)
    if _leaves_some_behind(title, phrase, head > 0, tail < len(line)):
        return Split(line, doubt=_doubt(line, place, now) or _SCATTERED)
    try:
        found = _read(title, phrase, place, now)
        stays = len(phrase) - len(found.phrase)
        ends = [(0, head), (tail, len(line) - stays)] if tail < len(line) else [(0, head - stays)]
        return found._replace(stretches=[(start, end) for start, end in ends if start < end])
    except ScheduleError as error:
        if _is_surely_meant(phrase) and not isinstance(error, NotUnderstood):
            raise
    return Split(line, doubt=_doubt(line, place, now))


def _read(title: str, phrase: str, place: Place, now: datetime) -> Split:
    try:
        return Split(title, phrase, read(phrase, place, now))
    except IsADuration:
        # "Run every day for 30 minutes": that is how long the run takes.
        if not (found := re.fullmatch(r"(.*)\s(for\s.*)", phrase, re.IGNORECASE)):
            raise
        return Split(f"{title} {found[2]}", found[1], read(found[1], place, now))


def _head(line: str, tokens: list[Token]) -> int:
    """Where the longest schedule that opens the line ends, or 0."""
    ends = [word.end() for word in re.finditer(r"\S+(?=\s)", line)][:_LONGEST]
    for end in reversed(ends):
        inside = [each for each in tokens if each.end <= end]
        inside = inside[:-1] if inside and inside[-1].text in (",", ":") else inside
        if inside and not _belongs_to_title(inside) and _facts(inside):
            first = inside[0].text
            opens = first in _OPENERS or (has_clock(inside) and first not in ORDINARY)
            cut_short = line[end:].split()[0].lower() in _DANGLING - {"to", "this", "about"}
            return end if opens and not cut_short and _says_when(inside) else 0
    return 0


def _belongs_to_title(head: list[Token]) -> bool:
    """The last word of "every monday sun" opens "sun salutation"."""
    before, last = ["", *(each.text for each in head)][-2:]
    if last in NOT_ALONE - {"noon", "midnight"}:
        return before not in EVERY | {"and", ",", "-", "/", "on", "to", "other", "next"}
    return last in ("a", "we", "only", "time") or (last in PARTS and before == "day")


def _tail(line: str, tokens: list[Token], head: int) -> int:
    """Where the longest schedule that closes the line starts, or the line's length."""
    starts = [
        word.start()
        for word in re.finditer(r"(?<=\s)\S", line)
        if line[head : word.start()].strip()
    ]
    for start in starts[-_LONGEST:]:
        inside = [each for each in tokens if each.start >= start]
        inside = inside[1:] if line[start] == "(" else inside
        before = [each for each in tokens if each.end <= start][-1:]
        if not (inside and before) or before[0].text in _ARTICLES or is_ordinary(inside, line):
            continue
        if _facts(inside) if head else _says_when(inside):
            return len(line) if _dangles(before[0], inside) else start
    return len(line)


def _dangles(last: Token, phrase: list[Token]) -> bool:
    """Whether a title that ends in `last` was cut in mid-phrase."""
    counts_the_day = ORDINAL([last], 0).status and WEEKDAY(phrase, 0).status
    return (
        last.text in _DANGLING
        or counts_the_day
        or (
            phrase[0].text in ("before", "after")
            and (last.text in PARTS or WEEKDAY([last], 0).status)
        )
        or (last.kind == "number" and int(last.text[:3]) <= 24 and phrase[0].text in COUNTED)
        or bool(get_close_matches(last.text, ["every"], 1, 0.85))
    )


def _facts(tokens: list[Token]) -> set[str]:
    """The names of what the tokens say; none if they do not fit the grammar."""
    for grammar in (clauses.ONCE, clauses.REPEATING):
        try:
            names = {name for name, _ in grammar.parse(tokens)}
        except ParseError:
            continue
        except ScheduleError:
            return {"refusal"}
        return names | {"once"} if grammar is clauses.ONCE else names
    return set()


def _says_when(tokens: list[Token]) -> bool:
    facts = _facts(tokens)
    if "once" in facts:
        return bool(facts & {"date", "times"})
    listed = (
        "moved" in facts or tokens[0].text == "on" or any(each.text == "and" for each in tokens)
    )
    return bool(facts & {"repeats", "refusal"}) or ("days" in facts and listed)


def _is_surely_meant(phrase: str) -> bool:
    tokens = tokenize(phrase)
    said = {each.text for each in tokens}
    return bool(
        said & {"am", "pm", "at", "on", "tomorrow"} or _facts(tokens) & {"repeats", "refusal"}
    )


def _leaves_some_behind(title: str, phrase: str, opens: bool, closes: bool) -> bool:
    """In "Dentist on friday with Bob at 3pm", the time is not the whole of the schedule."""
    tokens = tokenize(phrase)
    if tokens[0].text not in EVERY and _repeat_at(title) is not None:
        return True
    facts = _facts(tokens)
    if (opens and _MORE_AFTER.match(title)) or (closes and _MORE_BEFORE.search(title)):
        return True
    if WEEKDAY(tokens, 0).status and EVERY.intersection(title.lower().split()[-3:]):
        return True
    if closes and "times" not in facts and _TIME_IN_A_ZONE.search(title):
        return True
    return "once" in facts and "date" not in facts and _names_a_day(tokenize(title))


def _names_a_day(tokens: list[Token]) -> bool:
    for index, each in enumerate(tokens):
        after_article = index > 0 and tokens[index - 1].text in _ARTICLES
        beside = tokens[max(0, index - 1) : index + 2]
        if each.text in _DAY_WORDS or each.kind == "date" or PLURAL_WEEKDAY(tokens, index).status:
            return True
        if each.text in _ADVERBS and index > 0 and not after_article:
            return True
        if MONTH(tokens, index).status and any(t.kind in ("number", "ordinal") for t in beside):
            return True
    return False


def _repeat_at(text: str) -> int | None:
    """Where the text has "every" and then something that can follow it, or nearly can."""
    tokens = tokenize(text)
    for index, (each, following) in enumerate(pairwise(tokens)):
        if each.text in EVERY:
            if get_close_matches(following.text, _MISSPELLABLE, cutoff=0.8):
                return each.start
            with suppress(ParseError, ScheduleError):
                clauses.REPEATING.parse_partial(tokens[index : index + 5])
                return each.start
    return None


def _doubt(line: str, place: Place, now: datetime) -> str:
    start = _repeat_at(line)
    try:
        if start is not None:
            read(line[start:], place, now)
    except ScheduleError as error:
        return str(error)
    return ""
