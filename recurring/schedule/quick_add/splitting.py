"""Splits a line such as "Pay rent on the 1st of every month" into its title and schedule.

The schedule may stand anywhere, in one piece or several. The piece that says most is its core, and
each other piece joins it unless the two say the same kind of thing. Words that may belong to the
title are left there, where `recurring.schedule.doubts` will see them.
"""

import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from recurring.i18n import _
from recurring.schedule.english.after_task import clause_in
from recurring.schedule.english.grammar.facts import DAY_FACTS
from recurring.schedule.english.grammar.tokens import tokenize
from recurring.schedule.errors import IsADuration, NoTitle, NotUnderstood, ScheduleError
from recurring.schedule.kinds.after_task import AfterTask
from recurring.schedule.place import Place
from recurring.schedule.quick_add.ordinary import EVERY, has_clock
from recurring.schedule.quick_add.pieces import TooTangled, pieces_in
from recurring.schedule.quick_add.titles import Stretch, title_outside
from recurring.schedule.quick_add.words import Piece, words_of
from recurring.schedule.reading import read
from recurring.schedule.schedule import Schedule

# An iCalendar rule or a line of cron, at the end of the line.
_CODE = re.compile(
    r"\s((?:RRULE:|DTSTART[:;]).*|(?=.*\*)[-0-9*/,]+ +[-0-9*/,]+(?: +\S+){3})$", re.IGNORECASE
)
_FIELD_AT_END = re.compile(r"\s[-0-9*/,]+$")
_DAYS = DAY_FACTS | {"date"}
# A piece that gives one of these can add to a schedule, though it is none by itself.
_LIMITS = {"start", "until", "lasting", "count", "except", "months", "last_done", "shift", "window"}
_JOINT = re.compile(r"[\s,]*(?:and\s+)?", re.IGNORECASE)
_HOW_LONG = re.compile(r"\bfor\s+(?:\S+\s+){0,4}?\S*(?:min|h|day|week|month)\w*", re.IGNORECASE)


class Split(NamedTuple):
    """A line split into its title and its schedule phrase, if it has one."""

    title: str
    phrase: str = ""
    schedule: Schedule | None = None
    doubt: str = ""
    """Why something that looks like a schedule was left in the title."""
    stretches: Sequence[Stretch] = ()
    """Where the phrase stands in the line."""


def no_tasks(_title: str) -> bool:
    return False


def split(
    line: str, place: Place, now: datetime, is_a_task: Callable[[str], bool] = no_tasks
) -> Split:
    """Returns the line's title and schedule. `is_a_task` says whether a task has some title.

    Raises ScheduleError if the line has an impossible schedule, such as "every day at 25:00".
    """
    line = line.rstrip(" ,")
    whole = _split_at_leader(line, place, now, is_a_task) or _split_at_code(line, place, now)
    if whole:
        return whole
    try:
        pieces = pieces_in(words_of(line, tokenize(line)))
    except TooTangled:
        return Split(line, doubt=_("This has too many dates and times to tell when it’s due."))
    cores = [piece for piece in pieces if _says_when(piece)]
    if not cores:
        return Split(line)
    core = max(cores, key=_weight)
    if not core.before and not core.after:
        raise NoTitle

    chosen = _joined(core, pieces)
    try:
        return _read(line, _stretches_of(chosen, line), place, now)
    except ScheduleError as error:
        if any(map(_is_surely_meant, chosen)) and not isinstance(error, NotUnderstood):
            raise
        return Split(line, doubt=str(error))


def _split_at_leader(
    line: str, place: Place, now: datetime, is_a_task: Callable[[str], bool]
) -> Split | None:
    """Returns the split of a line that follows a task or waits to be run, or None for any other."""
    clause = clause_in(line)
    if clause is None:
        return None
    if clause.unquoted and not is_a_task(line[slice(*clause.unquoted)]):
        # "Paint when the plastering is done" is only a title, unless that is a task.
        return None
    found = _read(line, [(clause.start, clause.end)], place, now)
    if not found.title:
        raise NoTitle
    rule = found.schedule and found.schedule.rule
    is_only_a_name = not found.phrase[-1].isalnum() and found.phrase[-1] not in ".!"
    if isinstance(rule, AfterTask) and is_only_a_name and not is_a_task(str(rule.leader)):
        # So is 'Name the cat after "Garfield"'.
        return None
    return found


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


def _says_when(piece: Piece) -> bool:
    """Returns whether a piece is a schedule by itself, and not only a clause of one."""
    facts = piece.facts
    if "once" in facts:
        return "date" in facts or "times" in facts
    if "repeats" in facts or "refusal" in facts:
        return True
    if "days" not in facts:
        return False
    # Days with no "every" need some other sign that they are meant as a schedule.
    return "moved" in facts or piece.said[0] == "on" or "and" in piece.said


def _weight(piece: Piece) -> tuple[bool, bool, int, int]:
    """Returns how much a piece says. Of two that say as much, the later one weighs more."""
    names_a_day = not _DAYS.isdisjoint(piece.facts)
    return "repeats" in piece.facts, names_a_day, len(piece.tokens), len(piece.before)


def _joined(core: Piece, pieces: list[Piece]) -> list[Piece]:
    """Returns the core and the pieces that add to it, in the order of the line."""
    chosen = [core]
    for piece in sorted(pieces, key=_weight, reverse=True):
        if piece is core or not (_says_when(piece) or piece.facts & (_LIMITS | _DAYS)):
            continue
        if not any(_clash(piece, other) for other in chosen):
            chosen.append(piece)
    return sorted(chosen, key=lambda piece: len(piece.before))


def _stretches_of(pieces: list[Piece], line: str) -> list[Stretch]:
    """Returns where the pieces stand. Two with only an "and" or a comma between them are one."""
    stretches: list[Stretch] = []
    for piece in pieces:
        start, end = piece.stretch
        if stretches and _JOINT.fullmatch(line, stretches[-1][1], start):
            start, _end = stretches.pop()
        stretches.append((start, end))
    return stretches


def _clash(piece: Piece, other: Piece) -> bool:
    """Returns whether two pieces cannot be one schedule, since both say which day or what time."""
    # Beside a repeat, "before June 1" is its end.
    if piece.said[0] == "before" and "date" in piece.facts and "repeats" in other.facts:
        return "times" in piece.facts
    if piece.facts & _DAYS and other.facts & _DAYS:
        return True
    if "interval" in piece.facts & other.facts:
        return True
    # In "Review every day notes every Friday", each is a whole schedule.
    is_daily = any({"day", "daily"} & {*each.said[:2]} for each in (piece, other))
    if is_daily and EVERY & {*piece.said} and EVERY & {*other.said}:
        return True
    return all("times" in each.facts and _has_an_hour(each) for each in (piece, other))


def _has_an_hour(piece: Piece) -> bool:
    return has_clock(piece.tokens) and piece.said != ["at", "night"]


def _read(line: str, stretches: list[Stretch], place: Place, now: datetime) -> Split:
    """Returns the split in which the stretches are the schedule."""
    phrase = " ".join(line[start:end] for start, end in stretches)
    title = title_outside(line, stretches)
    try:
        return Split(title, phrase, read(phrase, place, now), stretches=stretches)
    except IsADuration:
        # "Run every day for 30 minutes": that is how long the run takes.
        shorter = _without_how_long(line, stretches)
        if shorter == stretches:
            raise
        return _read(line, shorter, place, now)


def _without_how_long(line: str, stretches: list[Stretch]) -> list[Stretch]:
    parts = []
    for start, end in stretches:
        found = _HOW_LONG.search(line, start, end)
        if found:
            parts += [(start, found.start()), (found.end(), end)]
        else:
            parts.append((start, end))
    return [(start, end) for start, end in parts if line[start:end].strip(" ,")]


def _is_surely_meant(piece: Piece) -> bool:
    """Returns whether a piece is so plainly a schedule that its error should be shown."""
    if not {"on", "tomorrow"}.isdisjoint(piece.said) or "this or next" in " ".join(piece.said):
        return True
    if len(piece.tokens) > 1 and has_clock(piece.tokens):
        return True
    return "repeats" in piece.facts or "refusal" in piece.facts
