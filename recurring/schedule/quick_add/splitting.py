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

from recurring.schedule.english.grammar import clauses
from recurring.schedule.english.grammar.basics import MONTH, ORDINAL, PLURAL_WEEKDAY, WEEKDAY
from recurring.schedule.english.grammar.times import PARTS
from recurring.schedule.english.grammar.tokens import Token, tokenize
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

# A schedule is looked for in this many words at each end of the line.
_LONGEST = 30
_ARTICLES = set("the a an my your our his her their".split())
# Words that, at the end of a title, show that the line was split in mid-phrase.
_DANGLING = EVERY | set(
    "and or but not except of for from to until till before after since by other next last this "
    "starting ending dated within about than unless if when between no".split()
)
_OPENERS = EVERY | set("on at in next today tonight tomorrow".split())
_DAY_WORDS = {*map(str.lower, WEEKDAYS), "today", "tomorrow", "weekdays", "weekends"}
_ADVERBS = set("daily weekly fortnightly monthly quarterly yearly annually".split())
_MISSPELLABLE = [*map(str.lower, WEEKDAYS), *"other weekday weekend workday month morning".split()]
# An iCalendar rule or a line of cron, at the end of the line.
_CODE = re.compile(
    r"\s((?:RRULE:|DTSTART[:;]).*|(?=.*\*)[-0-9*/,]+ +[-0-9*/,]+(?: +\S+){3})$", re.IGNORECASE
)
_FIELD_AT_END = re.compile(r"\s[-0-9*/,]+$")
# These find words that would stay in the title, next to the schedule, but are part of it.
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
    """A line split into its title and its schedule phrase, if it has one."""

    title: str
    phrase: str = ""
    schedule: Schedule | None = None
    doubt: str = ""
    """Why something that looks like a schedule was left in the title."""
    stretches: Sequence[tuple[int, int]] = ()
    """Where the phrase stands in the line."""


def split(line: str, place: Place, now: datetime) -> Split:
    """Returns the line's title and schedule. The schedule may be at the start, the end, or both.

    Raises ScheduleError if the line has an impossible schedule, such as "every day at 25:00".
    """
    line = line.rstrip(" ,")
    by_code = _split_at_code(line, place, now)
    if by_code:
        return by_code
    tokens = tokenize(line)
    if 0 < len(tokens) <= _LONGEST and tokens[0].text in EVERY and _facts(tokens):
        raise ScheduleError("That is a schedule with no title. Say what to do, too.")

    # The title runs from `head` to `tail`.
    head = _head(line, tokens)
    tail = _tail(line, tokens, head)
    title = line[head:tail].strip(" \t,:;-–—")
    phrase = f"{line[:head].rstrip(',:;')} {line[tail:]}".strip()
    if not (title and phrase):
        return Split(line, doubt=_doubt(line, place, now))
    if is_a_name(line, head, tail) or _FEW_DAYS.fullmatch(phrase):
        return Split(line)
    closes = tail < len(line)
    if _leaves_some_behind(title, phrase, opens=head > 0, closes=closes):
        return Split(line, doubt=_doubt(line, place, now) or _SCATTERED)

    try:
        found = _read(title, phrase, place, now)
    except ScheduleError as error:
        if _is_surely_meant(phrase) and not isinstance(error, NotUnderstood):
            raise
        return Split(line, doubt=_doubt(line, place, now))
    # `_read` may have moved a trailing duration, such as "for 30 minutes", back to the title.
    given_back = len(phrase) - len(found.phrase)
    opening_end = head if closes else head - given_back
    stretches = [(0, opening_end), (tail, len(line) - given_back)]
    return found._replace(stretches=[(start, end) for start, end in stretches if start < end])


def _split_at_code(line: str, place: Place, now: datetime) -> Split | None:
    """Returns the split of a line that ends in valid cron or iCalendar, or None for any other."""
    code = _CODE.search(line)
    if code is None:
        return None
    title = line[: code.start()]
    # With a sixth field before it, it is unclear which five are meant.
    if _FIELD_AT_END.search(title):
        return None
    try:
        schedule = read(code[1], place, now)
    except ScheduleError:
        return None
    return Split(title.strip(), code[1], schedule, stretches=[code.span(1)])


def _read(title: str, phrase: str, place: Place, now: datetime) -> Split:
    try:
        return Split(title, phrase, read(phrase, place, now))
    except IsADuration:
        # "Run every day for 30 minutes": that is how long the run takes.
        found = re.fullmatch(r"(.*)\s(for\s.*)", phrase, re.IGNORECASE)
        if found is None:
            raise
        when, how_long = found.groups()
        return Split(f"{title} {how_long}", when, read(when, place, now))


def _head(line: str, tokens: list[Token]) -> int:
    """Returns where the longest schedule that opens the line ends, or 0 if none does."""
    word_ends = [word.end() for word in re.finditer(r"\S+(?=\s)", line)]
    for end in reversed(word_ends[:_LONGEST]):
        inside = [token for token in tokens if token.end <= end]
        if inside and inside[-1].text in (",", ":"):
            inside.pop()
        if not inside or _belongs_to_title(inside) or not _facts(inside):
            continue
        first = inside[0].text
        opens = first in _OPENERS or (has_clock(inside) and first not in ORDINARY)
        # A title can well begin with "to", "this" or "about", but not with "until".
        next_word = line[end:].split()[0].lower()
        is_cut_short = next_word in _DANGLING - {"to", "this", "about"}
        if opens and not is_cut_short and _says_when(inside):
            return end
        return 0
    return 0


def _belongs_to_title(head: list[Token]) -> bool:
    """Returns whether the last token opens the title, as in "every monday sun salutation"."""
    last = head[-1].text
    before = head[-2].text if len(head) > 1 else ""
    if last in NOT_ALONE - {"noon", "midnight"}:
        return before not in EVERY | {"and", ",", "-", "/", "on", "to", "other", "next"}
    return last in ("a", "we", "only", "time") or (last in PARTS and before == "day")


def _tail(line: str, tokens: list[Token], head: int) -> int:
    """Returns where the longest schedule that closes the line starts, or the line's length."""
    word_starts = [word.start() for word in re.finditer(r"(?<=\s)\S", line)]
    # At least one word must be left for the title.
    starts = [start for start in word_starts if line[head:start].strip()]
    for start in starts[-_LONGEST:]:
        inside = [token for token in tokens if token.start >= start]
        if line[start] == "(":
            inside = inside[1:]
        before = [token for token in tokens if token.end <= start]
        if not inside or not before:
            continue
        if before[-1].text in _ARTICLES or is_ordinary(inside, line):
            continue
        # If the line starts with a schedule, the closing part need not be a whole schedule by
        # itself.
        is_schedule = bool(_facts(inside)) if head else _says_when(inside)
        if not is_schedule:
            continue
        if _dangles(before[-1], inside):
            break
        return start
    return len(line)


def _dangles(last: Token, phrase: list[Token]) -> bool:
    """Returns whether a title that ends in `last` was cut in mid-phrase."""
    if last.text in _DANGLING:
        return True
    # "Second | Friday".
    if ORDINAL([last], 0).status and WEEKDAY(phrase, 0).status:
        return True
    # "Friday | before Easter".
    is_a_day = last.text in PARTS or WEEKDAY([last], 0).status
    if is_a_day and phrase[0].text in ("before", "after"):
        return True
    # "4 | weekly".
    if last.kind == "number" and int(last.text[:3]) <= 24 and phrase[0].text in COUNTED:
        return True
    # "Evry | Friday".
    return bool(get_close_matches(last.text, ["every"], n=1, cutoff=0.85))


def _facts(tokens: list[Token]) -> set[str]:
    """Returns the names of the facts that the tokens give, or none if they fit no grammar.

    The names include "once" if the tokens name a single time.
    """
    for grammar in (clauses.ONCE, clauses.REPEATING):
        try:
            names = {name for name, _ in grammar.parse(tokens)}
        except ParseError:
            continue
        except ScheduleError:
            return {"refusal"}
        if grammar is clauses.ONCE:
            names.add("once")
        return names
    return set()


def _says_when(tokens: list[Token]) -> bool:
    """Returns whether the tokens are a schedule by themselves, and not only a clause of one."""
    facts = _facts(tokens)
    if "once" in facts:
        return "date" in facts or "times" in facts
    if "repeats" in facts or "refusal" in facts:
        return True
    if "days" not in facts:
        return False
    # Days with no "every" need some other sign that they are meant as a schedule.
    is_list = any(token.text == "and" for token in tokens)
    return "moved" in facts or tokens[0].text == "on" or is_list


def _is_surely_meant(phrase: str) -> bool:
    """Returns whether a phrase is so plainly a schedule that its error should be shown."""
    tokens = tokenize(phrase)
    if any(token.text in ("am", "pm", "at", "on", "tomorrow") for token in tokens):
        return True
    facts = _facts(tokens)
    return "repeats" in facts or "refusal" in facts


def _leaves_some_behind(title: str, phrase: str, opens: bool, closes: bool) -> bool:
    """Returns whether the title still has part of the schedule.

    An example is "Dentist on friday with Bo at 3pm". `opens` and `closes` say whether the phrase
    has a part before the title and a part after it.
    """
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
    """Returns whether a title has a day, a date or a word such as "weekly" in it."""
    for index, token in enumerate(tokens):
        if token.text in _DAY_WORDS or token.kind == "date" or PLURAL_WEEKDAY(tokens, index).status:
            return True
        # In "Weekly report" and "Send the weekly report", the word only describes the report.
        if token.text in _ADVERBS and index > 0 and tokens[index - 1].text not in _ARTICLES:
            return True
        if MONTH(tokens, index).status:
            beside = tokens[max(0, index - 1) : index + 2]
            if any(each.kind in ("number", "ordinal") for each in beside):
                return True
    return False


def _repeat_at(text: str) -> int | None:
    """Returns where the text has an "every" that seems to begin a schedule, if it has one."""
    tokens = tokenize(text)
    for index, (token, following) in enumerate(pairwise(tokens)):
        if token.text not in EVERY:
            continue
        if get_close_matches(following.text, _MISSPELLABLE, cutoff=0.8):
            return token.start
        with suppress(ParseError, ScheduleError):
            clauses.REPEATING.parse_partial(tokens[index : index + 5])
            return token.start
    return None


def _doubt(line: str, place: Place, now: datetime) -> str:
    """Returns why the line's "every …" does not parse as a schedule, or "" if there is no error."""
    start = _repeat_at(line)
    if start is None:
        return ""
    try:
        read(line[start:], place, now)
    except ScheduleError as error:
        return str(error)
    return ""
